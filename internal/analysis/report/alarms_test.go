package report

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/lab/folder"
	"frobworld/internal/lab/plan"
	"frobworld/internal/testkit"
)

// A madeUpSweep stands in for real runs, so that the truth about it is known.
type madeUpSweep struct {
	sizes    []int // of its axes
	seeds    int
	survival float64
	shared   float64 // the part of a run's luck that comes from its seed
	twins    int     // so many neighbouring points have identical runs
	missing  int     // runs that are not done yet

	// The effects of the first axis, from its first value to its last, in standard deviations of luck.
	onSurvival, onFinal float64
}

func (s madeUpSweep) report(chance *rand.Rand) *Report {
	p := &plan.Plan{}
	points := 1
	for _, size := range s.sizes {
		p.Axes = append(p.Axes, plan.Axis{Labels: make([]string, size), Values: make([]string, size)})
		points *= size
	}
	p.Points = make([]plan.Point, points)
	model := &engine.Model{Metrics: []engine.Metric{{Name: "period"}}, Headline: []string{"period"}}
	r := &Report{Folder: &folder.Folder{Plan: p}, model: model, runs: make([]folder.Run, points*s.seeds)}
	mix := func(ofSeed float64) float64 {
		return math.Sqrt(s.shared)*ofSeed + math.Sqrt(1-s.shared)*chance.NormFloat64()
	}
	for seed := range s.seeds {
		seedLife, seedFinal := chance.NormFloat64(), chance.NormFloat64()
		var life, final float64
		for point := range points {
			if point%max(s.twins, 1) == 0 {
				life, final = mix(seedLife), mix(seedFinal)
			}
			along := float64(p.Coordinates(point)[0])/float64(s.sizes[0]-1) - 0.5
			run := folder.Run{Seed: int64(seed), Point: point}
			run.End = engine.EndExtinct
			if distuv.UnitNormal.CDF(life-along*s.onSurvival) < s.survival {
				run.End = engine.EndLimit
				run.Survived = true
				run.Metrics = []float64{max(36-10*math.Exp(0.5*(final+along*s.onFinal)), 5)}
			}
			r.runs[point*s.seeds+seed] = run
		}
	}
	r.runs = r.runs[:len(r.runs)-s.missing]
	return r
}

// rate returns the share of sweeps in whose report one of the questions that count gets a finding.
func (s madeUpSweep) rate(sweeps int, counts func(question) bool) float64 {
	chance := rand.New(rand.NewPCG(1, uint64(s.sizes[0])))
	found := 0
	for range sweeps {
		r := s.report(chance)
		for q, p := range r.testSweep(r.measures()) {
			if counts(q) && p < stats.Alpha {
				found++
				break
			}
		}
	}
	return float64(found) / float64(sweeps)
}

func anyQuestion(question) bool { return true }

func aboutFinals(q question) bool { return q.measure == "period" }

func (s madeUpSweep) checkFalseAlarms(t *testing.T, sweeps int, counts func(question) bool) {
	rate := s.rate(sweeps, counts)
	t.Logf("%+v: a false alarm in %.1f%% of reports", s, 100*rate)
	if rate > testkit.FivePercent(sweeps) {
		t.Error("that is too many")
	}
}

func TestASweepOfNoEffectSeldomHasAFinding(t *testing.T) {
	madeUpSweep{sizes: []int{20}, seeds: 25, survival: 0.76, shared: 0.5}.checkFalseAlarms(t, 200, anyQuestion)
}

func TestFalseAlarmsInSweeps(t *testing.T) {
	testkit.Slow(t)
	const sweeps = 500
	for _, points := range []int{5, 20, 100} {
		sizes := []int{points}
		for _, shared := range []float64{0, 0.7} {
			madeUpSweep{sizes: sizes, seeds: 25, survival: 0.76, shared: shared}.checkFalseAlarms(t, 4*sweeps, anyQuestion)
		}
		for _, s := range []madeUpSweep{
			{sizes: sizes, seeds: 25, survival: 0.76, twins: points/2 + 1},
			{sizes: sizes, seeds: 25, survival: 0.76, shared: 0.7, missing: 45},
			{sizes: sizes, seeds: 25, survival: 0.02},
			{sizes: sizes, seeds: 25, survival: 0.98},
			{sizes: sizes, seeds: 10, survival: 0.76},
		} {
			s.checkFalseAlarms(t, sweeps, anyQuestion)
		}
	}
	madeUpSweep{sizes: []int{2}, seeds: 150, survival: 0.04}.checkFalseAlarms(t, sweeps, anyQuestion)

	// Settings that change who survives must not seem to change the survivors.
	madeUpSweep{sizes: []int{20}, seeds: 25, survival: 0.5, shared: 0.7, onSurvival: 4}.checkFalseAlarms(t, sweeps, aboutFinals)

	// Nor must one axis lend its effect to others, where curves pool them and the folder is unfinished.
	ofOtherAxes := func(q question) bool { return slices.Contains([]string{"[1]", "[2]"}, q.axes) }
	pooled := madeUpSweep{sizes: []int{3, 3, 3}, seeds: 25, survival: 0.6, shared: 0.5, twins: 3, missing: 110}
	pooled.checkFalseAlarms(t, sweeps, anyQuestion)
	pooled.onSurvival, pooled.onFinal = 2, 2
	pooled.checkFalseAlarms(t, 50, ofOtherAxes)
}

func TestARealEffectIsFoundInASweep(t *testing.T) {
	sweeps := testkit.Size(3, 30)
	for _, points := range []int{5, 20, 100} {
		// Survival goes from 23% to 77%, or the final value moves by one and a half standard deviations.
		for measure, s := range map[string]madeUpSweep{
			"survival": {sizes: []int{points}, seeds: 25, survival: 0.5, shared: 0.5, onSurvival: 1.5},
			"period":   {sizes: []int{points}, seeds: 25, survival: 0.76, shared: 0.5, onFinal: 1.5},
		} {
			rate := s.rate(sweeps, func(q question) bool { return q.measure == measure })
			t.Logf("%s at %d points: found in %.0f%% of reports", measure, points, 100*rate)
			if rate < 0.8 {
				t.Error("that is too few")
			}
		}
	}
}

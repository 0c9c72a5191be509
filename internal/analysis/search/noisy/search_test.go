package noisy_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"frobworld/internal/analysis/search/noisy"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/testkit"
)

// A response has a known mean, over settings that go from 0 to 1.
type response struct {
	noisy.Goal
	mean     func(x []float64) float64
	sd       func(mean float64) float64 // unless it is a share
	presence func(x []float64) float64  // the chance that a run has a value; nil for always
	near     float64                    // how far from the target, or from the best there is, an answer may be
}

type landscape struct {
	name      string
	sizes     []int64
	responses []response
}

func (l landscape) position(place noisy.Place) []float64 {
	x := make([]float64, len(place))
	for i, at := range place {
		x[i] = float64(at) / float64(l.sizes[i]-1)
	}
	return x
}

func (l landscape) solve(t *testing.T, seed, budget int64) *noisy.Result {
	t.Helper()
	random := rand.New(rand.NewPCG(uint64(seed), 99))
	problem := noisy.Problem{Sizes: l.sizes, Budget: budget, Seed: seed, Allows: func(noisy.Place) bool { return true }}
	for _, r := range l.responses {
		problem.Goals = append(problem.Goals, r.Goal)
	}
	var spent int64
	problem.Measure = func(places []noisy.Place, runs int64, _ bool) (samples []noisy.Sample, _ error) {
		if runs < 1 {
			t.Fatalf("a round has %d runs", runs)
		}
		for _, place := range places {
			sample := noisy.Sample{Place: place, Runs: runs}
			for _, r := range l.responses {
				sample.Values = append(sample.Values, r.draw(l.position(place), runs, random))
			}
			spent += runs
			samples = append(samples, sample)
		}
		return samples, nil
	}
	result, err := noisy.Solve(problem)
	if err != nil {
		t.Fatal(err)
	}
	if spent > budget {
		t.Fatalf("it spent %d runs of %d", spent, budget)
	}
	return result
}

func (r response) draw(x []float64, runs int64, random *rand.Rand) (values stats.Moments) {
	mean := r.mean(x)
	for range runs {
		switch {
		case r.presence != nil && random.Float64() >= r.presence(x):
		case !r.IsShare:
			values.Add(mean + r.sd(mean)*random.NormFloat64())
		case random.Float64() < mean:
			values.Add(1)
		default:
			values.Add(0)
		}
	}
	return values
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func steady(sd float64) func(float64) float64 { return func(float64) float64 { return sd } }

func share(target, near float64, mean func(x []float64) float64) response {
	return response{Goal: noisy.Goal{Target: target, IsShare: true}, mean: mean, near: near}
}

var slope = landscape{"a slope", []int64{351}, []response{
	share(0.5, 0.06, func(x []float64) float64 { return logistic(4 - 14*x[0]) }),
}}

// In each of these, Target is the mean that a right answer has, also where the aim is not to hit it.
var reachable = []landscape{
	slope,
	{"stairs", []int64{1000}, []response{
		share(0.6, 0.01, func(x []float64) float64 { return math.Floor(x[0]*5.99) / 5 }),
	}},
	{"a narrow ledge", []int64{500}, []response{
		share(0.45, 0.01, func(x []float64) float64 { return 0.05 + 0.4*math.Floor(min(max((x[0]-0.6)/0.02, 0), 2)) }),
	}},
	{"two settings of five", []int64{100, 100, 100, 100, 100}, []response{
		share(0.6, 0.08, func(x []float64) float64 { return logistic(8*x[1] - 6*x[3] - 3) }),
	}},
	{"growth over three orders of magnitude", []int64{1000}, []response{{
		Goal: noisy.Goal{Target: 100}, near: 10,
		mean: func(x []float64) float64 { return 10 * math.Pow(1000, x[0]) },
		sd:   func(mean float64) float64 { return mean / 3 },
	}}},
	{"no noise", []int64{201}, []response{{
		Goal: noisy.Goal{Target: 49}, near: 0.8, sd: steady(0),
		mean: func(x []float64) float64 { return 100 * x[0] * x[0] },
	}}},
	{"two targets, one of survivors", []int64{200, 200}, []response{
		share(0.6, 0.1, func(x []float64) float64 { return logistic(8*x[0] - 4*x[1] - 2) }),
		{
			Goal: noisy.Goal{Target: 20}, near: 1, sd: steady(5),
			mean:     func(x []float64) float64 { return 10 + 5*x[0] + 20*x[1] },
			presence: func(x []float64) float64 { return logistic(8*x[0] - 4*x[1] - 2) },
		},
	}},
	{"the higher of two peaks", []int64{100, 100}, []response{{
		Goal: noisy.Goal{Aim: noisy.Maximize, Target: 10}, near: 1, sd: steady(5),
		mean: func(x []float64) float64 {
			peak := func(a, b float64) float64 { return math.Exp(-((x[0]-a)*(x[0]-a) + (x[1]-b)*(x[1]-b)) / 0.08) }
			return max(10*peak(0.75, 0.3), 6*peak(0.2, 0.8))
		},
	}}},
	{"a valley beside a desert", []int64{300}, []response{{
		Goal: noisy.Goal{Aim: noisy.Minimize, Target: 5}, near: 0.7, sd: steady(3),
		mean:     func(x []float64) float64 { return 5 + 60*(x[0]-0.35)*(x[0]-0.35) },
		presence: func(x []float64) float64 { return logistic(30 * (0.55 - x[0])) },
	}}},
}

func trials() int64 { return testkit.Size[int64](1, 30) }

func TestItFindsTheTargetAndItsIntervalsCover(t *testing.T) {
	var intervals, uncovered int
	for number, l := range reachable {
		var found, gaps int64
		for trial := range trials() {
			result := l.solve(t, 1000*int64(number)+trial, 2000)
			isNear := true
			for goal, r := range l.responses {
				truth := r.mean(l.position(result.Answer.Place))
				isNear = isNear && math.Abs(truth-r.Target) <= r.near
				if interval, has := r.Interval(result.Answer.Values[goal]); has {
					intervals++
					if truth < interval.Low || truth > interval.High {
						uncovered++
					}
				}
			}
			if isNear {
				found++
			}
			if result.Gap != nil {
				gaps++
			}
		}
		t.Logf("%s: found in %d of %d, with %d false gaps", l.name, found, trials(), gaps)
		if 10*found < 9*trials() || 10*gaps > trials() {
			t.Errorf("%s: that is too few, or too many", l.name)
		}
	}
	rate := float64(uncovered) / float64(intervals)
	t.Logf("%d of %d intervals cover the truth", intervals-uncovered, intervals)
	if rate > testkit.FivePercent(intervals) || testkit.Thorough() && rate < 0.02 {
		t.Errorf("%.1f%% of the intervals miss the truth", 100*rate)
	}
}

func TestItNamesTheGapThatATargetFallsIn(t *testing.T) {
	const edge = 137
	cliff := func(size int64, low, high float64) response {
		return share(0.5, 0, func(x []float64) float64 {
			if math.Round(x[0]*float64(size-1)) < edge {
				return high
			}
			return low
		})
	}
	for _, l := range []landscape{
		{"a cliff", []int64{351}, []response{cliff(351, 0.06, 0.76)}},
		{"a low cliff", []int64{200}, []response{cliff(200, 0.3, 0.7)}},
		{"a cliff and an idle setting", []int64{351, 50}, []response{cliff(351, 0.06, 0.76)}},
	} {
		var named int64
		for trial := range trials() {
			gap := l.solve(t, trial, 2000).Gap
			if gap != nil && gap.Above.Place[0] == edge-1 && gap.Below.Place[0] == edge {
				named++
			}
		}
		t.Logf("%s: named in %d of %d", l.name, named, trials())
		if 10*named < 8*trials() {
			t.Errorf("%s: that is too few", l.name)
		}
	}
}

func TestTheLeastBudgetIsEnoughToFinish(t *testing.T) {
	for _, l := range reachable {
		budget := noisy.LeastBudget(len(l.sizes))
		if runs := l.solve(t, 1, budget).Answer.Runs; runs < 6 {
			t.Errorf("%s: the check has %d runs", l.name, runs)
		}
	}
}

func TestASeedFixesTheSearch(t *testing.T) {
	if !reflect.DeepEqual(slope.solve(t, 5, 300), slope.solve(t, 5, 300)) {
		t.Error("two searches differ")
	}
}

func TestItRunsOnlyWhatIsAllowed(t *testing.T) {
	problem := noisy.Problem{Sizes: []int64{50, 50}, Goals: []noisy.Goal{{Aim: noisy.Maximize}}, Budget: 300}
	problem.Allows = func(place noisy.Place) bool { return place[0] <= place[1] }
	problem.Measure = func(places []noisy.Place, runs int64, _ bool) (samples []noisy.Sample, _ error) {
		for _, place := range places {
			if !problem.Allows(place) {
				t.Errorf("it ran %v", place)
			}
			values := stats.Moments{N: runs, Mean: float64(place[0] - place[1])}
			samples = append(samples, noisy.Sample{Place: place, Runs: runs, Values: []stats.Moments{values}})
		}
		return samples, nil
	}
	if _, err := noisy.Solve(problem); err != nil {
		t.Error(err)
	}
	problem.Allows = func(noisy.Place) bool { return false }
	if _, err := noisy.Solve(problem); !errors.Is(err, noisy.ErrNowhere) {
		t.Errorf("with nothing allowed, the error is %v", err)
	}
}

func TestItSaysWhenNothingMatters(t *testing.T) {
	flat := landscape{"flat", []int64{100}, []response{{
		Goal: noisy.Goal{Aim: noisy.Maximize}, sd: steady(5),
		mean: func([]float64) float64 { return 10 },
	}}}
	seeds := 2 * trials()
	var falseAlarms, misses int64
	for seed := range seeds {
		if !flat.solve(t, seed, 200).IsFlat {
			falseAlarms++
		}
		if slope.solve(t, seed, 200).IsFlat {
			misses++
		}
	}
	t.Logf("of %d searches each, %d found a difference where there is none, and %d missed a slope", seeds, falseAlarms, misses)
	if most := seeds / 6; falseAlarms > most || misses > most {
		t.Errorf("that is more than %d", most)
	}
}

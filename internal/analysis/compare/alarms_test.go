package compare

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"frobworld/engine"
	"frobworld/internal/testkit"
)

// simulate makes up a file of runs like FrobWorld's: deaths come mostly early,
// with a long tail, and the survivors' periods lean against their upper bound.
func simulate(chance *rand.Rand, runs int, survival float64) *Sample {
	s := &Sample{Limit: 10000}
	for range runs {
		run := Run{Days: s.Limit, Survived: true, Final: max(36-8*math.Abs(chance.NormFloat64()), 5)}
		if chance.Float64() >= survival {
			days := int64(1500 * math.Exp(0.7*chance.NormFloat64()))
			run = Run{Days: min(days, s.Limit-1), Final: math.NaN()}
		}
		s.Runs = append(s.Runs, run)
	}
	return s
}

// correctClass returns a reference of 300 runs, and then 30 files under the same rules.
func correctClass(chance *rand.Rand, runs int, survival float64) []*Sample {
	class := []*Sample{simulate(chance, 300, survival)}
	for range 30 {
		class = append(class, simulate(chance, runs, survival))
	}
	return class
}

func differs(c Comparison) bool { return c.Verdict == Differs }

func checkFalseAlarms(t *testing.T, classes, runs int, survival float64) {
	chance := rand.New(rand.NewPCG(uint64(runs), uint64(1000*survival)))
	alarms := 0
	for range classes {
		if slices.ContainsFunc(All(correctClass(chance, runs, survival), engine.Metric{}), differs) {
			alarms++
		}
	}
	rate := float64(alarms) / float64(classes)
	t.Logf("%d runs at %.1f%% survival: a false alarm in %.1f%% of classes", runs, 100*survival, 100*rate)
	if rate > testkit.FivePercent(classes) {
		t.Error("that is too many")
	}
}

// Nearly all the lifetimes tie here, which is the hardest case for a test by ranks.
func TestACorrectClassOfSurvivorsIsSeldomAccused(t *testing.T) { checkFalseAlarms(t, 150, 25, 0.98) }

func TestFalseAlarmsInCorrectClasses(t *testing.T) {
	testkit.Slow(t)
	for _, runs := range []int{10, 25} {
		for _, survival := range []float64{0.02, 0.76, 0.98, 0.995} {
			checkFalseAlarms(t, 400, runs, survival)
		}
	}
}

func TestAWrongFileIsFoundInAClass(t *testing.T) {
	classes := testkit.Size(10, 100)
	for _, c := range []struct {
		right, wrong float64 // their survival
		shift        float64 // of the wrong one's final values
	}{{0.76, 0.25, 0}, {0.98, 0.6, 0}, {0.02, 0.4, 0}, {0.76, 0.76, -6}} {
		chance := rand.New(rand.NewPCG(5, 6))
		found := 0
		for range classes {
			class := correctClass(chance, 25, c.right)
			class[1] = simulate(chance, 25, c.wrong)
			for i := range class[1].Runs {
				class[1].Runs[i].Final += c.shift
			}
			if differs(All(class, engine.Metric{})[0]) {
				found++
			}
		}
		t.Logf("%+v: found in %d of %d classes", c, found, classes)
		if found < classes*8/10 {
			t.Error("that is too few")
		}
	}
}

func TestAShortFileIsNotCalledConsistent(t *testing.T) {
	chance := rand.New(rand.NewPCG(7, 8))
	all := All([]*Sample{simulate(chance, 300, 0.76), simulate(chance, 5, 0.76), simulate(chance, 25, 0.76)}, engine.Metric{})
	if all[0].Verdict != TooFewRuns || all[1].Verdict != Consistent {
		t.Errorf("the verdicts are %s and %s", all[0].Verdict, all[1].Verdict)
	}
}

package stats_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"frobworld/internal/analysis/stats"
	"frobworld/internal/testkit"
)

// A madeUpPair is two experiments whose runs take most of their luck from their seed.
type madeUpPair struct {
	sizes  [2]int
	shared int     // seeds
	shift  float64 // of the second, in standard deviations
	strata int
}

func (p madeUpPair) observe(chance *rand.Rand, value func(luck float64) float64) (observations []stats.Observation) {
	firsts := [2]int{0, p.sizes[0] - p.shared}
	for seed := range firsts[1] + p.sizes[1] {
		ofSeed := chance.NormFloat64()
		for group, first := range firsts {
			if seed < first || seed >= first+p.sizes[group] {
				continue
			}
			for stratum := range max(p.strata, 1) {
				luck := 0.8*ofSeed + 0.6*chance.NormFloat64() + p.shift*float64(group) + 0.3*float64(stratum)
				observations = append(observations, stats.Observation{Seed: int64(seed), Group: group, Stratum: stratum, Value: value(luck)})
			}
		}
	}
	return observations
}

func asItIs(luck float64) float64 { return luck }

func survives(luck float64) float64 {
	if luck > 0 {
		return 1
	}
	return 0
}

var madeUpPairs = []madeUpPair{
	{sizes: [2]int{30, 30}, shared: 30},
	{sizes: [2]int{30, 30}, shared: 15},
	{sizes: [2]int{30, 30}},
	{sizes: [2]int{15, 80}, shared: 10},
}

func TestAlikePairsSeldomDiffer(t *testing.T) {
	trials := testkit.Size(10, 200)
	for _, p := range append(madeUpPairs, madeUpPair{sizes: [2]int{12, 12}, shared: 6, strata: 4}) {
		for name, value := range map[string]func(float64) float64{"skewed values": math.Exp, "shares": survives} {
			chance := rand.New(rand.NewPCG(uint64(p.shared), uint64(len(name))))
			alarms := 0.0
			for range trials {
				if stats.PairDiffers(p.observe(chance, value)) < stats.Alpha {
					alarms++
				}
			}
			t.Logf("%+v, %s: %.1f%% false alarms", p, name, 100*alarms/float64(trials))
			if alarms/float64(trials) > testkit.FivePercent(trials) {
				t.Error("that is too many")
			}
		}
	}
}

func TestADifferenceIsFoundWhateverSeedsAreShared(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 2))
	for _, p := range madeUpPairs {
		p.shift = 0.9
		if got := stats.PairDiffers(p.observe(chance, asItIs)); got >= stats.Alpha {
			t.Errorf("%+v gives p = %v", p, got)
		}
	}
}

func TestIntervalsForAPairCoverTheTruth(t *testing.T) {
	const trials = 600
	chance := rand.New(rand.NewPCG(1, 2))
	for _, p := range madeUpPairs {
		p.shift = 0.5
		gain := math.Erf(p.shift/math.Sqrt2) / 2
		var means, shares float64
		for range trials {
			if interval, _ := stats.PairOf(p.observe(chance, asItIs)).Means(); interval.Low < p.shift && p.shift < interval.High {
				means++
			}
			if interval := stats.PairOf(p.observe(chance, survives)).Shares(); interval.Low < gain && gain < interval.High {
				shares++
			}
		}
		t.Logf("%+v: means are covered in %.1f%%, and shares in %.1f%%", p, 100*means/trials, 100*shares/trials)
		if min(means, shares) < 0.93*trials || max(means, shares) > 0.98*trials {
			t.Error("that is not about 95%")
		}
	}
}

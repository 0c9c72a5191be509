package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

// simulate makes a series from a rule that is given the time, the last value and fresh noise.
func simulate(seed uint64, n int, next func(time, last, noise float64) float64) []float64 {
	random := rand.New(rand.NewPCG(seed, uint64(n)))
	series := make([]float64, n)
	last := 0.0
	for i := range series {
		last = next(float64(i), last, random.NormFloat64())
		series[i] = last
	}
	return series
}

func TestACycleHasItsPeriodAndRange(t *testing.T) {
	for _, period := range []float64{4.5, 12, 37.3, 80} {
		series := simulate(1, 400, func(time, _, noise float64) float64 {
			start := 5000 * math.Exp(-time/6)
			return start + 800 + 300*math.Sin(2*math.Pi*time/period) + 10*noise
		})
		cycle, found := FindCycle(series)
		if !found || math.Abs(cycle.Period/period-1) > 0.03 || math.Abs(cycle.Low-500) > 40 || math.Abs(cycle.High-1100) > 40 {
			t.Errorf("a period of %v from 500 to 1100 gave %+v, %v", period, cycle, found)
		}
	}
}

func TestACycleShowsThroughNoiseAndATrend(t *testing.T) {
	for seed := range uint64(20) {
		series := simulate(seed, 400, func(time, _, noise float64) float64 { return time/20 + 1.5*math.Sin(2*math.Pi*time/30) + noise })
		cycle, found := FindCycle(series)
		if !found || math.Abs(cycle.Period-30) > 4 {
			t.Errorf("seed %d gave %+v, %v", seed, cycle, found)
		}
	}
}

func TestNoCycleIsSeenWhereThereIsNone(t *testing.T) {
	for name, next := range map[string]func(time, last, noise float64) float64{
		"a constant":    func(_, _, _ float64) float64 { return 0.1 },
		"a line":        func(time, _, _ float64) float64 { return time / 3 },
		"noise":         func(_, _, noise float64) float64 { return noise },
		"a trend":       func(time, _, noise float64) float64 { return time/10 + noise },
		"growth":        func(time, _, noise float64) float64 { return 100/(1+math.Exp(8-time/10)) + noise },
		"one boom":      func(time, _, noise float64) float64 { return 100*math.Exp(-(time-50)*(time-50)/200) + noise },
		"a random walk": func(_, last, noise float64) float64 { return last + noise },
		"a tied walk":   func(_, last, noise float64) float64 { return 0.9*last + noise },
		"gaps":          func(time, _, _ float64) float64 { return math.Sqrt(math.Sin(time)) },
	} {
		alarms := 0
		for _, n := range []int{0, 1, 20, 40, 100, 400} {
			for seed := range uint64(100) {
				if _, found := FindCycle(simulate(seed, n, next)); found {
					alarms++
				}
			}
		}
		if alarms > 2 {
			t.Errorf("%d of 600 series of %s had a cycle", alarms, name)
		}
	}
}

func TestALoopNeedsNoEvenPeriod(t *testing.T) {
	angles := simulate(1, 1000, func(time, last, _ float64) float64 { return last + 2*math.Pi/100*(1+0.7*math.Sin(time/50)) })
	var prey, predators []float64
	for _, angle := range angles {
		prey = append(prey, 500+300*math.Cos(angle))
		predators = append(predators, 50+30*math.Sin(angle))
	}
	loop, found := FindLoop(prey, predators)
	if !found || math.Abs(loop.Period-100) > 8 || math.Abs(loop.Low-20) > 3 || math.Abs(loop.High-80) > 3 {
		t.Errorf("got %+v, %v", loop, found)
	}
}

func TestNoLoopIsSeenInWalksOrNoise(t *testing.T) {
	for _, memory := range []float64{0, 0.9, 1} {
		next := func(_, last, noise float64) float64 { return memory*last + noise }
		for seed := range uint64(200) {
			walk := simulate(seed, 300, next)
			_, withAnother := FindLoop(walk, simulate(seed+200, 300, next))
			_, withItself := FindLoop(walk, walk)
			if withAnother || withItself {
				t.Errorf("seed %d has a loop with a memory of %v", seed, memory)
			}
		}
	}
}

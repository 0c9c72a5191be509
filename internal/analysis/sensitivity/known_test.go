package sensitivity

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"frobworld/internal/testkit"
)

// A noise turns the true mean of a point into the value of one run. Luck is the seed's, and the same at every point.
type noise struct {
	name    string
	isShare bool
	value   func(mean, luck float64, chance *rand.Rand) float64
}

// mixed is a standard normal number, half of whose variance is the seed's.
func mixed(luck float64, chance *rand.Rand) float64 {
	return (luck + chance.NormFloat64()) / math.Sqrt2
}

var noises = []noise{
	{"binary", true, func(mean, luck float64, chance *rand.Rand) float64 {
		if distuv.UnitNormal.CDF(mixed(luck, chance)) < mean {
			return 1
		}
		return 0
	}},
	{"normal", false, func(mean, luck float64, chance *rand.Rand) float64 { return mean + 0.4*mixed(luck, chance) }},
	{"skewed, 30% missing", false, func(mean, luck float64, chance *rand.Rand) float64 {
		if chance.Float64() < 0.3 {
			return math.NaN()
		}
		return mean + 0.5*(math.Exp(mixed(luck, chance)/2)-math.Exp(0.125))
	}},
}

// A record counts what happened in many experiments whose answers are known.
type record struct{ experiments, intervals, covered, ranked, alarms float64 }

// add takes the effects of each factor and their true sizes. The first factors are the ones that matter.
func (r *record) add(effects [][]Effect, truths [][]float64, matter int) {
	var all []*Effect
	for factor := range effects {
		for i := range effects[factor] {
			e := &effects[factor][i]
			all = append(all, e)
			if e.HasInterval {
				r.intervals++
			}
			if e.HasInterval && e.Low <= truths[factor][i] && truths[factor][i] <= e.High {
				r.covered++
			}
		}
	}
	Correct(all)
	var best []Effect
	for _, own := range effects {
		best = append(best, slices.MinFunc(own, Compare))
	}
	r.experiments++
	if slices.ContainsFunc(best[matter:], Effect.IsFinding) {
		r.alarms++
	}
	if matter == 0 {
		return
	}
	weakest := slices.MaxFunc(best[:matter], Compare)
	if weakest.IsFinding() && Compare(weakest, slices.MinFunc(best[matter:], Compare)) < 0 {
		r.ranked++
	}
}

// check allows each rate three standard errors.
func (r *record) check(t *testing.T, name string, leastRanked float64) {
	t.Helper()
	coverage := r.covered / r.intervals
	ranked := r.ranked / r.experiments
	alarms := r.alarms / r.experiments
	t.Logf("%-50s covered %.1f%%, found %.1f%%, false alarms %.1f%%", name, 100*coverage, 100*ranked, 100*alarms)
	slack := 3 * math.Sqrt(0.05*0.95/r.experiments)
	if math.Abs(coverage-0.95) > 0.015+slack/2 || ranked < leastRanked-slack || alarms > 0.05+slack {
		t.Errorf("%s: these rates are out of bounds", name)
	}
}

func experiments() int { return testkit.Size(50, 1000) }

func drawLucks(seeds int, chance *rand.Rand) []float64 {
	lucks := make([]float64, seeds)
	for i := range lucks {
		lucks[i] = chance.NormFloat64()
	}
	return lucks
}

func (n noise) row(mean func(seed int) float64, lucks []float64, chance *rand.Rand) []float64 {
	row := make([]float64, len(lucks))
	for seed, luck := range lucks {
		row[seed] = n.value(mean(seed), luck, chance)
	}
	return row
}

func TestMovesWithKnownEffectsAreFound(t *testing.T) {
	cases := []struct {
		name   string
		seeds  int
		matter int
		found  float64
	}{
		{"100 seeds", 100, 3, 0.9},
		{"25 seeds, no effect", 25, 0, 0},
	}
	for _, c := range cases {
		truths := [][]float64{{-0.35, 0.35}, {-0.3, -0.3}, {0, 0.3}}[:c.matter] // a slope, a peak and a threshold
		for len(truths) < 10 {
			truths = append(truths, []float64{0, 0})
		}
		for _, n := range noises {
			chance := rand.New(rand.NewPCG(1, 2))
			var r record
			for range experiments() {
				r.add(n.moveEach(truths, drawLucks(c.seeds, chance), chance), truths, c.matter)
			}
			r.check(t, c.name+", "+n.name, c.found)
		}
	}
}

func (n noise) moveEach(truths [][]float64, lucks []float64, chance *rand.Rand) [][]Effect {
	compare := PairedMeans
	if n.isShare {
		compare = PairedShares
	}
	base := n.row(func(int) float64 { return 0.5 }, lucks, chance)
	effects := make([][]Effect, len(truths))
	for factor, moves := range truths {
		for _, truth := range moves {
			moved := n.row(func(int) float64 { return 0.5 + truth }, lucks, chance)
			effects[factor] = append(effects[factor], compare(base, moved))
		}
	}
	return effects
}

// A shape is what a factor from 0 to 1 adds to the mean, with its true rise and bend.
type shape struct {
	of         func(x float64) float64
	rise, bend float64
}

var (
	slope = shape{of: func(x float64) float64 { return 0.3 * (x - 0.5) }, rise: 0.2}
	// The mean of a cosine over the middle third is -3√3/2π, and over the others half of that, with the other sign.
	peak      = shape{of: func(x float64) float64 { return -0.12 * math.Cos(2*math.Pi*x) }, bend: 0.12 * 9 * math.Sqrt(3) / (4 * math.Pi)}
	threshold = shape{of: func(x float64) float64 { return math.Copysign(0.08, x-0.5) }, rise: 0.16}
	flat      = shape{of: func(float64) float64 { return 0 }}
)

type sampleCase struct {
	name          string
	points, seeds int
	matter        int
	disagreement  float64 // how far the first factor's slope differs from seed to seed
	found         float64
}

func TestSampledFactorsWithKnownEffectsAreFound(t *testing.T) {
	cases := []sampleCase{
		{name: "120 points, 10 seeds", points: 120, seeds: 10, matter: 3, found: 0.85},
		{name: "30 points, 5 seeds, no effect", points: 30, seeds: 5},
	}
	if testkit.Thorough() {
		cases = append(cases,
			sampleCase{name: "120 points, 10 that disagree", points: 120, seeds: 10, matter: 3, disagreement: 0.25, found: 0.5},
			sampleCase{name: "120 points, 1 seed, no effect", points: 120, seeds: 1},
			sampleCase{name: "18 points, 3 seeds, no effect", points: 18, seeds: 3},
		)
	}
	for _, c := range cases {
		shapes := []shape{slope, peak, threshold}[:c.matter]
		for len(shapes) < 6 {
			shapes = append(shapes, flat)
		}
		var truths [][]float64
		for _, s := range shapes {
			truths = append(truths, []float64{s.rise, s.bend})
		}
		for _, n := range noises {
			chance := rand.New(rand.NewPCG(3, 4))
			var r record
			for range experiments() {
				if effects := c.run(shapes, n, chance); effects != nil {
					r.add(effects, truths, c.matter)
				}
			}
			r.check(t, c.name+", "+n.name, c.found)
		}
	}
}

// run returns nil if the sample ranks nothing.
func (c sampleCase) run(shapes []shape, n noise, chance *rand.Rand) [][]Effect {
	var factors []Factor
	for range shapes {
		factors = append(factors, Factor{At: chance.Perm(c.points), Ordered: true})
	}
	lucks := drawLucks(c.seeds, chance)
	slopes := make([]float64, c.seeds)
	for seed := range slopes {
		slopes[seed] = c.disagreement * (2*chance.Float64() - 1)
	}
	var table Table
	for point := range c.points {
		place := func(factor int) float64 { return (float64(factors[factor].At[point]) + 0.5) / float64(c.points) }
		mean := 0.5
		for factor, s := range shapes {
			mean += s.of(place(factor))
		}
		table = append(table, n.row(func(seed int) float64 { return mean + slopes[seed]*(place(0)-0.5) }, lucks, chance))
	}
	fits, err := FitSample(table, factors)
	if err != nil {
		return nil
	}
	effects := make([][]Effect, len(fits))
	for factor, fit := range fits {
		for _, contrast := range fit.Contrasts {
			effects[factor] = append(effects[factor], contrast.Effect)
		}
	}
	return effects
}

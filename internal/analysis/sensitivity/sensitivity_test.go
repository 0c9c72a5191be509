package sensitivity

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func isNear(got, want float64) bool { return math.Abs(got-want) < 5e-4 }

// With no seed changed, Tango's interval is ±z²/(n+z²). Ten losses and no gain have a p of 2/2^10.
func TestPairedSharesInClosedForm(t *testing.T) {
	ones := slices.Repeat([]float64{1}, 20)
	if e := PairedShares(ones, ones); !isNear(e.High, 3.8415/23.8415) || !isNear(e.Low, -e.High) || e.P != 1 {
		t.Errorf("no change gives %+v", e)
	}
	half := slices.Repeat([]float64{0, 1}, 10)
	if e := PairedShares(ones, half); e.Size != -0.5 || !isNear(e.P*512, 1) {
		t.Errorf("ten losses give %+v", e)
	}
}

// These are Student's own data, on hours of sleep under two drugs.
func TestWholePairsGiveThePairedTTest(t *testing.T) {
	first := []float64{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2}
	second := []float64{1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4}
	if e := PairedMeans(first, second); !isNear(e.Low, 0.7001) || !isNear(e.High, 2.4599) || !isNear(100*e.P, 0.2833) {
		t.Errorf("the effect is %+v", e)
	}
	if e := PairedMeans(first[:4], second[:4]); e.HasInterval || e.IsFinding() || !e.IsKnown() {
		t.Errorf("four values give %+v", e)
	}
}

// Ishigami's function is sin a + 7 sin² b + 0.1 c⁴ sin a. It has no slope in b, and c acts only together with a.
func TestWhatASampleSeesOfIshigamisFunction(t *testing.T) {
	const points = 600
	chance := rand.New(rand.NewPCG(5, 6))
	factors := make([]Factor, 3)
	for i := range factors {
		factors[i] = Factor{At: chance.Perm(points), Ordered: true}
	}
	var table Table
	for point := range points {
		angle := func(i int) float64 { return math.Pi * (2*(float64(factors[i].At[point])+0.5)/points - 1) }
		value := math.Sin(angle(0))*(1+0.1*math.Pow(angle(2), 4)) + 7*square(math.Sin(angle(1)))
		table = append(table, []float64{value + chance.NormFloat64(), value + chance.NormFloat64()})
	}
	fits, err := FitSample(table, factors)
	if err != nil {
		t.Fatal(err)
	}
	var effects []*Effect
	for _, fit := range fits {
		effects = append(effects, &fit.Contrasts[0].Effect, &fit.Contrasts[1].Effect)
	}
	Correct(effects)
	for i, want := range []bool{true, false, false, true, false, false} { // the rise of a, and the bend of b
		if effects[i].IsFinding() != want {
			t.Errorf("contrast %d of factor %d is %+v", i%2, i/2, *effects[i])
		}
	}
}

func TestLevelsAreCutAmongThePointsThatHaveAValue(t *testing.T) {
	number := Factor{Ordered: true}
	var name Factor
	var table Table
	for point := range 40 {
		number.At = append(number.At, point)
		name.At = append(name.At, point%3)
		value := 10*float64(point%3) + float64(point%2)/10
		if point >= 18 {
			value = math.NaN()
		}
		table = append(table, []float64{value})
	}
	fits, err := FitSample(table, []Factor{number, name})
	if err != nil {
		t.Fatal(err)
	}
	if top := fits[0].Levels[2]; top.First != 12 || top.Last != 17 {
		t.Errorf("the top third is %+v", top)
	}
	if got := fits[1].Contrasts; !isNear(got[0].Size, 10) || !isNear(got[1].Size, 20) {
		t.Errorf("the names' effects are %+v", got)
	}
}

func TestASampleThatRanksNothingSaysWhy(t *testing.T) {
	rising := Factor{At: []int{0, 1, 2, 3, 4, 5, 6, 7, 8}, Ordered: true}
	varied := Table{{3}, {1}, {4}, {1}, {5}, {9}, {2}, {6}, {5}}
	cases := []struct {
		table   Table
		factors []Factor
		want    error
	}{
		{slices.Repeat(Table{{1}}, 9), []Factor{rising}, ErrConstant},
		{slices.Repeat(Table{{math.NaN()}}, 9), []Factor{rising}, ErrTooFewPoints},
		{varied[:4], []Factor{rising}, ErrTooFewPoints},
		{varied, []Factor{rising, rising}, ErrConfounded},
	}
	for _, c := range cases {
		if _, err := FitSample(c.table, c.factors); !errors.Is(err, c.want) {
			t.Errorf("the error is %v; want %v", err, c.want)
		}
	}
}

// Evolved periods pile up at a few values. Student's test alone takes five in one clump for certainty.
func TestClumpedValuesOnFewSeedsRaiseFewAlarms(t *testing.T) {
	const experiments, moves, seeds = 300, 100, 5
	chance := rand.New(rand.NewPCG(7, 8))
	row := func() (values []float64) {
		for range seeds {
			values = append(values, 19+10*float64(chance.IntN(2))+chance.Float64()/10)
		}
		return values
	}
	alarms := 0
	for range experiments {
		base := row()
		var effects []*Effect
		for range moves {
			effects = append(effects, new(PairedMeans(base, row())))
		}
		Correct(effects)
		if slices.ContainsFunc(effects, (*Effect).IsFinding) {
			alarms++
		}
	}
	if alarms > experiments/50 {
		t.Errorf("%d of %d experiments raise an alarm", alarms, experiments)
	}
}

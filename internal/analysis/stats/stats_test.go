package stats

import (
	"math"
	"slices"
	"testing"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.6g, want %.6g", what, got, want)
	}
}

// Newcombe (1998), Statistics in Medicine 17:857, table II, method 3.
func TestWilson(t *testing.T) {
	for _, c := range []struct {
		k, n      int64
		low, high float64
	}{{81, 263, 0.2553, 0.3662}, {15, 148, 0.0624, 0.1605}, {0, 20, 0, 0.1611}, {1, 29, 0.0061, 0.1718}} {
		near(t, "the low end", Wilson(c.k, c.n).Low, c.low, 5e-5)
		near(t, "the high end", Wilson(c.k, c.n).High, c.high, 5e-5)
	}
}

func TestMomentsKeepTheirPrecision(t *testing.T) {
	var m Moments
	for _, x := range []float64{4, 7, 13, 16} {
		m.Add(1e9 + x)
	}
	near(t, "the mean", m.Mean, 1e9+10, 1e-6)
	near(t, "the sd", m.SD(), math.Sqrt(30), 1e-6)
}

func TestFormats(t *testing.T) {
	for got, want := range map[string]string{
		Percent(0): "0.0%", Percent(0.0164): "1.6%", Percent(0.00002): "0.002%", Percent(0.9999): "99.99%", Percent(1): "100.0%",
		Figure(0): "0.00", Figure(32.444): "32.44", Figure(0.031234): "0.0312",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnIntervalNeverLeavesTheData(t *testing.T) {
	for _, values := range [][]float64{{1601, 1281, 157, 363}, {35, 36, 36, 36, 36, 36, 36, 36}, {7, 7, 7}, {7}} {
		m := MomentsOf(values)
		interval, ok := m.Interval()
		if ok || interval != (Interval{slices.Min(values), slices.Max(values)}) {
			t.Errorf("%v gives %v, %t", values, interval, ok)
		}
	}
	for _, other := range [][]float64{{10, 9000}, {10000, 10000, 10000}} {
		if interval, ok := Welch(MomentsOf([]float64{20, 5000, 9900}), MomentsOf(other)); ok {
			t.Errorf("%v gives %v", other, interval)
		}
	}
}

func TestASurvivalBandAlwaysHasWidth(t *testing.T) {
	curve := KaplanMeier([]Lifetime{{5, true}, {10, false}, {20, false}, {30, false}})
	near(t, "the low end at the start", curve[0].Low, Wilson(4, 4).Low, 1e-12)
	near(t, "the low end once a run is stopped", curve[1].Low, Wilson(3, 3).Low, 1e-12)
	near(t, "the high end when all are dead", curve[len(curve)-1].High, Wilson(0, 3).High, 1e-12)
}

func TestMajority(t *testing.T) {
	near(t, "the p of 4 wins in 4", Majority(Count{4, 4}, 2), 2.0/16, 1e-12)
	near(t, "the p of 9 wins in 10", Majority(Count{9, 10}, 3), 3*11.0/1024, 1e-12)
	near(t, "the p of a minority", Majority(Count{4, 10}, 3), 1, 0)
}

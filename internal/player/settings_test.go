package player

import (
	"math"
	"testing"

	"frobworld/params"
)

func TestStepsOfAValueUndoEachOther(t *testing.T) {
	param := &params.Param{Min: -1e6, Max: 1e6}
	for _, value := range []int64{-1000, -200, -100, -1, 0, 99, 100, 990, 1000, 25000} {
		for _, up := range []bool{true, false} {
			if away := StepValue(param, value, up); away == value || StepValue(param, away, !up) != value {
				t.Errorf("%d goes to %d, and back to %d", value, away, StepValue(param, away, !up))
			}
		}
	}
}

func TestASliderSpansWhatIsWorthTrying(t *testing.T) {
	constant := params.Param{Min: math.MinInt64, Max: math.MaxInt64}
	chance := params.Param{Kind: params.Decimal, Max: params.One}
	for _, c := range []struct {
		param   params.Param
		typical int64
		want    Span
	}{
		{params.Param{Max: 25e6}, 50, Span{0, 200, 1}},
		{params.Param{Max: 25e6}, 0, Span{0, 10, 1}},
		{params.Param{Min: 1, Max: 1e9}, 25000, Span{1000, 100000, 1000}},
		{params.Param{Max: 255}, 3, Span{0, 255, 1}},
		{constant, -200, Span{-1000, 0, 10}},
		{constant, math.MinInt64, Span{}},
		{chance, 30_000, Span{0, params.One, 10_000}},
		{chance, 2_000, Span{0, 10_000, 1_000}},
	} {
		if got, ok := SpanAround(&c.param, c.typical); got != c.want || ok != (c.want != Span{}) {
			t.Errorf("around %d it spans %v, %v; want %v", c.typical, got, ok, c.want)
		}
	}
}

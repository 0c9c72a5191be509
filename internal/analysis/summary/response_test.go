package summary_test

import (
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/run"
	"frobworld/internal/testkit"
)

func TestWhichRunsCountInAResponse(t *testing.T) {
	model := testkit.Load(t, "wolf-classic")
	survivor := run.Outcome{Days: 50, Survived: true, End: engine.EndLimit, Metrics: make([]float64, len(model.Metrics))}
	survivor.Metrics[model.Metric("wolves")] = 12
	died := run.Outcome{Days: 7, End: engine.EndExtinct}
	cutOff := run.Outcome{Days: 9, End: "overcrowded"}
	cases := []struct {
		column  string
		outcome run.Outcome
		value   float64
		counts  bool
	}{
		{"survived", survivor, 1, true},
		{"survived", died, 0, true},
		{"survived", cutOff, 0, false},
		{"Days", died, 7, true},
		{"days", cutOff, 0, false},
		{"wolves", survivor, 12, true},
		{"wolves", died, 0, false},
	}
	for _, c := range cases {
		response, err := summary.FindResponse(model, c.column)
		if err != nil {
			t.Fatal(err)
		}
		value, counts := response.Of(c.outcome)
		if value != c.value || counts != c.counts {
			t.Errorf("%s of %+v is %v, %v; want %v, %v", c.column, c.outcome, value, counts, c.value, c.counts)
		}
	}
}

func TestAnUnknownColumnGetsASuggestion(t *testing.T) {
	_, err := summary.FindResponse(testkit.Load(t, "course"), "mean_perod")
	if err == nil || !strings.Contains(err.Error(), "did you mean mean_period?") {
		t.Errorf("the error is %v", err)
	}
}

package report

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/plotter"

	"frobworld/internal/analysis/stats"
	"frobworld/internal/lab/plan"
)

func TestACaptionFollowsTheMean(t *testing.T) {
	for want, values := range map[string][]float64{
		"the mean stays at 7":                {7, 7, 7},
		"the mean stays between 800 and 811": {800, 810.6, 805},
		"the mean rises from 50 to 851":      {50, 400, 390, 850.7},
		"the mean falls from 50 to 2.5":      {50, 20, 2.5},
		"the mean starts at 50, rises to 130 by day 1, falls to 10 by day 2 and ends at 176": {50, 130, 10, 176},
		"the mean goes up and down between 0 and 9":                                          {0, 9, 0, 9, 0, 9, 0},
	} {
		var line plotter.XYs
		for day, value := range values {
			line = append(line, plotter.XY{X: float64(day), Y: value})
		}
		if got := shape(line, stats.Amount); got != want {
			t.Errorf("%v gives: %s", values, got)
		}
	}
}

func TestACaptionFindsACycleInRunsThatAreOutOfStep(t *testing.T) {
	s := &series{metrics: []string{"hares"}, hasFractions: []bool{false}, fine: map[int][][][]float64{}, fineStride: 5}
	for _, phase := range []float64{0, math.Pi} {
		var hares []float64
		for sample := range 400 {
			hares = append(hares, math.Round(800+500*math.Sin(phase+2*math.Pi*float64(sample)/20)))
		}
		s.fine[0] = append(s.fine[0], [][]float64{hares})
	}
	const want = "a cycle of about 100 days, between about 300 and 1300, in 2 of the first 2 runs"
	if got := s.describe(0, "hares"); got != want {
		t.Error(got)
	}
}

func TestErrorBarsStandApart(t *testing.T) {
	same := []estimate{{value: 1}, {value: 1}, {value: 1}}
	for _, labels := range [][]string{{"1", "2", "3"}, {"1", "2", "1000"}} {
		c := newChart("", "")
		axis := plan.Axis{Numeric: true, Labels: labels}
		places, _ := c.sweepAxis(axis)
		step := c.dodge(places, 6)
		if across := step * columnWidth / (c.X.Max - c.X.Min); across < 3 || 5*step >= leastGap(places) {
			t.Errorf("at %v, six lines are %.1f points apart", labels, across)
		}
		note := c.curves(axis, [][]estimate{same})
		if strings.Contains(note, "not to scale") != (labels[2] == "1000") {
			t.Errorf("at %v, the caption says: %s", labels, note)
		}
	}
}

func TestASweepNamesWhatItDoesNotDraw(t *testing.T) {
	sweep := trial{preset: "course", seeds: "1:1", days: 10, every: 5, vary: []string{"INIT_FROBS=0:9:1"}}
	r := reportOn(t, Options{Metrics: []string{"births"}}, sweep)
	for name, want := range map[string]string{
		"births-by-INIT_FROBS": "Not drawn, since no survivor gives a value: INIT_FROBS=0.",
		"survival":             "Not drawn, to keep the lines apart: 4; 8.",
		"series-births":        "Not drawn, to keep the lines apart: 4; 8.",
	} {
		f := r.figures[slices.IndexFunc(r.figures, func(f figure) bool { return f.name == name })]
		if !strings.Contains(f.finding, want) || f.legend.keys != nil && f.legend.setting != "INIT_FROBS" {
			t.Errorf("%s has the legend %v, and says: %s", name, f.legend, f.finding)
		}
	}
}

func TestAReportLeavesOutChartsThatSayNothing(t *testing.T) {
	drawn := func(e trial) (names []string) {
		for _, f := range reportOn(t, Options{}, e).figures {
			names = append(names, f.name)
		}
		return names
	}
	steady := drawn(trial{preset: "predators", seeds: "1:2", days: 40, every: 20})
	for _, name := range []string{"invasion", "final-mean_period", "series-mean_period"} {
		if slices.Contains(steady, name) {
			t.Errorf("where both species last and the period is fixed, there is a figure %s", name)
		}
	}
	early := []string{"intervention.control.day=20", "intervention.invasion.day=20"}
	invaded := drawn(trial{preset: "invasion", seeds: "1:2", days: 40, every: 20, set: early})
	for _, name := range []string{"invasion", "final-mean_period", "series-mean_period"} {
		if !slices.Contains(invaded, name) {
			t.Errorf("where species arrive late and periods evolve, there is no figure %s among %v", name, invaded)
		}
	}
}

package report

import (
	"bytes"
	"encoding/xml"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/plot/plotter"

	"frobworld/engine"
	"frobworld/internal/lab/folder"
	"frobworld/internal/lab/plan"
	"frobworld/internal/run"
)

func TestASpeciesWinsOnlyBeyondChance(t *testing.T) {
	for _, c := range []struct {
		leads     []int64
		survivors int64
		want      string
	}{
		{[]int64{4, 0}, 4, "does not show that it wins"},
		{[]int64{6, 17}, 23, "survives, it wins more often than not (p = 0.035"},
		{[]int64{3, 17, 3}, 23, "does not show that it wins"},
		{[]int64{5, 5}, 11, "the most was 5 of 11"},
		{[]int64{0, 0}, 3, "No species ended larger"},
	} {
		got := winner([]string{"a", "b", "c"}[:len(c.leads)], c.leads, c.survivors)
		if !strings.Contains(got, c.want) {
			t.Errorf("%v gives: %s", c.leads, got)
		}
	}
}

func TestOnlyAnExtinctionLowersTheCurve(t *testing.T) {
	r := &Report{}
	for day, end := range []string{engine.EndError, "overcrowded", engine.EndExtinct, engine.EndLimit} {
		r.runs = append(r.runs, folder.Run{Outcome: run.Outcome{Days: int64(day), End: end}})
	}
	curve := r.curveOf(0)
	const want = "One population died out, on day 2. The curve falls to half by day 2. " +
		"The curve treats 1 run as censored at the day limit. 1 run stopped sooner without dying out."
	if curve.steps[len(curve.steps)-1].Share != 0.5 || !strings.HasPrefix(curve.describe(), want) {
		t.Errorf("%v: %s", curve.steps, curve.describe())
	}
}

func TestPoolingIdenticalRunsDoesNotNarrowAnInterval(t *testing.T) {
	r := madeUpSweep{sizes: []int{2, 2, 2}, seeds: 25, survival: 0.7, twins: 4}.report(rand.New(rand.NewPCG(1, 2)))
	for _, m := range r.measures() {
		pooled := r.estimates(m, []int{0})[0]
		alone := r.estimates(m, r.allAxes())[0]
		if pooled != alone || !pooled.hasInterval {
			t.Errorf("%s is %v, but pooled %v", m.name, alone, pooled)
		}
	}
}

// wordsOn returns the words of a chart, from an SVG that must be well formed.
func wordsOn(t *testing.T, c *chart) string {
	t.Helper()
	f := c.figure("name", "title", "finding")
	var svg bytes.Buffer
	if err := f.writeSVG(&svg); err != nil {
		t.Fatal(err)
	}
	var parsed struct {
		Level []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(svg.Bytes(), &parsed); err != nil {
		t.Fatal(err)
	}
	return strings.Join(parsed.Level, " ")
}

func TestAnAxisLabelsOnlyTheRangeOfItsData(t *testing.T) {
	for want, points := range map[string]plotter.XYs{
		"0 100":                           {{X: 0, Y: 100}},
		"0 1 2 10 15 20 25 30 35":         {{X: 0, Y: 5.5}, {X: 2, Y: 36}},
		"0 1 2 0 50 100 150 200 250":      {{X: 0, Y: 0}, {X: 2, Y: 255}},
		"0 20 40 60 80 100 0":             {{X: 0, Y: 0}, {X: 100, Y: 0}},
		"0 20 40 60 80 100 -10 -5 0 5 10": {{X: 0, Y: -11}, {X: 100, Y: 11}},
	} {
		c := new(Report).newTimeChart("")
		c.dots(points, color.Black)
		if got := strings.Join(strings.Fields(wordsOn(t, c)), " "); got != "day "+want {
			t.Errorf("the labels of %v are %s", points, got)
		}
	}
	c := newChart("", "")
	c.sweepAxis(plan.Axis{Numeric: true, Labels: []string{"1", "99"}})
	if got := strings.TrimSpace(wordsOn(t, c)); got != "20 40 60 80 0" {
		t.Errorf("the labels of a sweep from 1 to 99 are %s", got)
	}
}

func TestAnyTextLeavesAnSVGWellFormed(t *testing.T) {
	const odd = "a\x01\x1b\uffff\xff<&\nz"
	c := (&Report{marks: []mark{{Name: odd, Times: 1}}}).newTimeChart(odd)
	c.X.Label.Text = odd
	c.keys = []string{odd}
	nameTicks(&c.X, []string{odd})
	if got := wordsOn(t, c); strings.Count(got, "a???\ufffd<&?z") != 4 {
		t.Errorf("the text is %q", got)
	}
}

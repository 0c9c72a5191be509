package browser

import (
	"math"
	"slices"
	"strconv"

	"frobworld/internal/analysis/explain"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
	"frobworld/internal/player/show"
)

type watchCharts struct {
	Shown   []watchChart `json:"shown,omitempty"`
	Count   int          `json:"count"` // of all that there are
	Today   int64        `json:"today"`
	LastDay int64        `json:"lastDay"` // of the axis
	Marks   []watchMark  `json:"marks,omitempty"`
}

type watchChart struct {
	Title string      `json:"title"`
	Axis  string      `json:"axis"`
	Lines []watchLine `json:"lines"`
	Runs  []watchRun  `json:"runs"` // the run itself, and then those that are drawn faintly
}

type watchLine struct {
	Label   string `json:"label"`
	Colour  string `json:"colour"`
	IsRight bool   `json:"isRight"` // whether it has the second scale
}

type watchRun struct {
	Label  string       `json:"label"`
	Days   []int64      `json:"days"`
	Values []watchCurve `json:"values"` // by line
	Today  []string     `json:"today"`  // by line; empty where it has no value today
}

type watchMark struct {
	Name  string `json:"name"`
	Day   int64  `json:"day"`
	Lasts int64  `json:"lasts"`
}

// A watchCurve is the values of one line.
type watchCurve []float64

// MarshalJSON writes no more digits than a chart needs, and null where there is no value.
func (c watchCurve) MarshalJSON() ([]byte, error) {
	text := append(make([]byte, 0, 8*len(c)+2), '[')
	for i, value := range c {
		if i > 0 {
			text = append(text, ',')
		}
		if math.IsNaN(value) || math.IsInf(value, 0) {
			text = append(text, "null"...)
		} else {
			text = strconv.AppendFloat(text, value, 'g', 7, 64)
		}
	}
	return append(text, ']'), nil
}

// reading writes a sample as the numbers of the run are written.
func reading(sample float64) string {
	if sample == math.Floor(sample) && math.Abs(sample) < 1e15 {
		return paint.Commas(int64(sample))
	}
	return paint.Short(sample)
}

// describeCharts gives the first few charts of a frame, or all.
func describeCharts(f *player.Frame, theme *paint.Theme, all bool) watchCharts {
	const (
		few         = 3
		leastDays   = 100 // on the axis
		mostRepeats = 80  // of one intervention's mark
	)
	own := show.ModelCharts(f)
	chief := min(len(own), 2)
	offers := slices.Concat(own[:chief], show.VitalCharts(f), own[chief:])
	charts := watchCharts{Count: len(offers), Today: f.Status.Day, LastDay: max(f.Furthest, min(f.Model.Days, leastDays))}
	if !all {
		offers = offers[:min(len(offers), few)]
	}
	for _, offer := range offers {
		chart := offer.Chart(theme)
		charts.LastDay = max(charts.LastDay, chart.LastDay())
		charts.Shown = append(charts.Shown, describeChart(f, offer.Title, &chart))
	}
	for _, mark := range show.Marks(f.Model, charts.LastDay, charts.LastDay/mostRepeats) {
		charts.Marks = append(charts.Marks, watchMark(mark))
	}
	return charts
}

func describeChart(f *player.Frame, title string, chart *show.Chart) watchChart {
	described := watchChart{Title: title, Axis: chart.Axis}
	for _, samples := range chart.Runs() {
		r := watchRun{Label: samples.Label, Days: append([]int64{}, samples.Days...), Today: make([]string, len(chart.Lines))}
		today := samples.Nearest(f.Status.Day)
		if described.Runs == nil {
			today = samples.UpTo(f.Status.Day) - 1
		}
		for i, values := range samples.Values {
			r.Values = append(r.Values, values)
			if today >= 0 && !math.IsNaN(values[today]) {
				r.Today[i] = reading(values[today])
			}
		}
		described.Runs = append(described.Runs, r)
	}
	for i, line := range chart.Lines {
		described.Lines = append(described.Lines, watchLine{line.Label, cssColour(line.Colour), line.Right})
		if metric := f.Model.Metric(line.Column); metric >= 0 { // the last sample may be some days old
			described.Runs[0].Today[i] = explain.Figure(f.Metrics[metric])
		}
	}
	return described
}

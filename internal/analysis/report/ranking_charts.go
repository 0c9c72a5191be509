package report

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"frobworld/internal/analysis/explain"
	"frobworld/internal/analysis/sensitivity"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/lab/plan"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

// A forestRow is one line of a forest plot.
type forestRow struct {
	label   string
	changes []summary.Change
}

// forestRows gives each number a row, and any other setting a row for each value after its first.
func forestRows(ranking *summary.Ranking) (rows []forestRow) {
	for _, setting := range ranking.Settings {
		known := slices.DeleteFunc(slices.Clone(setting.Changes), func(c summary.Change) bool { return !c.IsKnown() })
		if len(known) > 0 && known[0].Kind != summary.Switch {
			rows = append(rows, forestRow{setting.Name, known})
			continue
		}
		for _, change := range known {
			rows = append(rows, forestRow{setting.Name + "=" + problem.Excerpt(change.To), []summary.Change{change}})
		}
	}
	return rows
}

// plotScale turns a share into a percentage.
func plotScale(response summary.Response) float64 {
	if response.IsShare() {
		return 100
	}
	return 1
}

// forestPlot draws the changes of the leading settings, the first at the top.
func (r *Report) forestPlot(ranking *summary.Ranking) {
	const mostRows, rowHeight, axisHeight = 12, 17, 36
	all := forestRows(ranking)
	rows := all[:min(len(all), mostRows)]
	if len(rows) == 0 {
		return
	}
	c := newChart(withUnit("change in "+ranking.Subject(), ranking.Unit()), "")
	keys := map[summary.ChangeKind]string{
		summary.Down:   "moved down",
		summary.Up:     "moved up",
		summary.Rise:   "rise",
		summary.Bend:   "bend",
		summary.Switch: "against its first value",
	}
	c.line(plotter.XYs{{Y: -0.5}, {Y: float64(len(rows)) - 0.5}}, color.Gray{0x70}, 0.6)
	var kinds []summary.ChangeKind
	for _, row := range rows {
		for _, change := range row.changes {
			kinds = append(kinds, change.Kind)
		}
	}
	kinds = slices.Compact(slices.Sorted(slices.Values(kinds)))
	for _, kind := range kinds {
		c.keys = append(c.keys, keys[kind])
	}
	var ticks plot.ConstantTicks
	for i, row := range rows {
		y := float64(len(rows) - 1 - i)
		ticks = append(ticks, plot.Tick{Value: y, Label: row.label})
		for j, change := range row.changes {
			apart := 0.34 * (float64(len(row.changes)-1)/2 - float64(j))
			c.forestMark(change, y+apart, plotScale(ranking.Response), colour(slices.Index(kinds, change.Kind), 0xff))
		}
	}
	c.Y.Tick.Marker = ticks
	c.Y.Tick.Label.Font = sans(smallSize - 1) // names are long, and a folded one must fit in its row
	title := fmt.Sprintf("What each setting does to %s, with 95%% intervals.", ranking.Subject())
	f := c.figure(ranking.Response.Name+"-ranking", title, r.forestFinding(ranking, len(all)-len(rows)))
	room := (c.X.Max - c.X.Min) / 30 // for a mark at either end
	c.X.Min -= room
	c.X.Max += room
	f.height = vg.Length(axisHeight + rowHeight*max(len(rows), 3))
	r.show(f)
}

// forestMark is filled for a finding, and hollow otherwise.
func (c *chart) forestMark(change summary.Change, y, scale float64, colour color.Color) {
	if change.HasInterval {
		c.line(plotter.XYs{{X: scale * change.Low, Y: y}, {X: scale * change.High, Y: y}}, colour, 1)
	}
	at := plotter.XYs{{X: scale * change.Size, Y: y}}
	c.Add(&plotter.Scatter{XYs: at, GlyphStyle: draw.GlyphStyle{Color: colour, Radius: 2.4, Shape: draw.CircleGlyph{}}})
	if !change.IsFinding() {
		c.Add(&plotter.Scatter{XYs: at, GlyphStyle: draw.GlyphStyle{Color: color.White, Radius: 1.6, Shape: draw.CircleGlyph{}}})
	}
}

func (r *Report) forestFinding(ranking *summary.Ranking, omitted int) string {
	text := "No change is beyond chance, so every dot is hollow and the order may be chance."
	if ranking.Findings() > 0 {
		text = "A filled dot is beyond chance. At the top is " + ranking.Sentence(ranking.Settings[0])
	}
	if r.Plan.Layout.Kind == plan.Each {
		text += fmt.Sprintf(" Each move is by %s, to the nearest legal value.", r.Plan.Layout.Percent)
	}
	if omitted > 0 {
		text += fmt.Sprintf(" The table below has %d more.", omitted)
	}
	return text
}

// leadingSettings draws the response against each setting that has a finding, and at least against the first.
func (r *Report) leadingSettings(ranking *summary.Ranking) {
	const most = 3
	for _, setting := range ranking.Settings[:min(max(ranking.Findings(), 1), most)] {
		if setting.Leading().IsKnown() {
			r.responseAgainst(ranking, setting)
		}
	}
}

// responseAgainst draws the mean of each point of a sample against one setting.
func (r *Report) responseAgainst(ranking *summary.Ranking, setting summary.RankedSetting) {
	axis := r.Plan.Axes[setting.Axis]
	label := withUnit(strings.TrimPrefix(ranking.Subject(), "the "), ranking.Response.Unit)
	if ranking.Response.IsShare() {
		label = withUnit(ranking.Subject(), "%")
	}
	c := newChart(axis.Name, label)
	places := placesOf(axis)
	var points plotter.XYs
	for point, row := range ranking.Values {
		if m := sensitivity.Moments(row); m.N > 0 {
			x := places[r.Plan.Layout.At[point][setting.Axis]]
			points = append(points, plotter.XY{X: x, Y: plotScale(ranking.Response) * m.Mean})
		}
	}
	slices.SortStableFunc(points, func(a, b plotter.XY) int { return cmp.Compare(a.X, b.X) })
	c.dots(points, colour(0, 0x70))
	means := stretchMeans(points, axis.Numeric)
	if axis.Numeric {
		c.line(means, colour(1, 0xff), 1.4)
	}
	c.dots(means, colour(1, 0xff))
	c.keys = []string{"a point", "mean of neighbouring points"}
	if !axis.Numeric {
		c.keys[1] = "their mean"
	}
	if axis.Numeric {
		spanValues(&c.X, places)
	} else {
		nameTicks(&c.X, axis.Labels)
	}

	finding := "No change along it is beyond chance."
	if setting.Leading().IsFinding() {
		finding = ranking.Sentence(setting)
	}
	if len(r.Plan.Axes) > 1 {
		finding += " The other settings differ from point to point, which adds to the scatter."
	}
	if missing := len(ranking.Values) - len(points); missing > 0 {
		finding += fmt.Sprintf(" It leaves out %s without a value.", words.Count(int64(missing), "point"))
	}
	title := fmt.Sprintf("%s against %s.", explain.Capital(ranking.Subject()), axis.Name)
	r.show(c.figure(ranking.Response.Name+"-by-"+axis.Name, title, finding))
}

// stretchMeans cuts some points, which are in order, into stretches, and returns the middle of each. Points of one value stay together.
func stretchMeans(points plotter.XYs, isNumeric bool) (means plotter.XYs) {
	const mostStretches = 12
	stretches := min(max(int(math.Sqrt(float64(len(points)))), 3), mostStretches)
	var x, y stats.Moments
	for i, point := range points {
		x.Add(point.X)
		y.Add(point.Y)
		isFull := !isNumeric || (i+1)*stretches >= (len(means)+1)*len(points)
		if i == len(points)-1 || isFull && points[i+1].X != point.X {
			means = append(means, plotter.XY{X: x.Mean, Y: y.Mean})
			x = stats.Moments{}
			y = stats.Moments{}
		}
	}
	return means
}

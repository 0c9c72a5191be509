package report

import (
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/draw/paint"
	"frobworld/internal/text/sheet"
	"frobworld/internal/text/words"
)

// pooledSurveys returns for each survey the share of creatures with each value. Every population weighs the same.
func pooledSurveys(pool []*replay, trait string) []tallies {
	pooled := make([]tallies, len(pool[0].surveys[trait]))
	for i := range pooled {
		var all []tallies
		for _, played := range pool {
			if surveys := played.surveys[trait]; i < len(surveys) {
				all = append(all, surveys[i])
			}
		}
		pooled[i] = meanShares(all)
	}
	return pooled
}

// meanShares turns each of some tallies into shares, and takes the mean of those that are not empty.
func meanShares(all []tallies) tallies {
	all = slices.DeleteFunc(slices.Clone(all), func(t tallies) bool { return len(t) == 0 })
	mean := tallies{}
	for _, t := range all {
		values, weights := t.sorted()
		total := floats.Sum(weights) * float64(len(all))
		for i, value := range values {
			mean[value] += weights[i] / total
		}
	}
	return mean
}

func (t tallies) sorted() (values, weights []float64) {
	values = slices.Sorted(maps.Keys(t))
	for _, value := range values {
		weights = append(weights, t[value])
	}
	return values, weights
}

func (t tallies) quantile(share float64) float64 {
	values, weights := t.sorted()
	return stat.Quantile(share, stat.Empirical, values, weights)
}

// describe gives the median and the middle 90%.
func (t tallies) describe() string {
	low, high := t.quantile(0.05), t.quantile(0.95)
	if low == high {
		return plain(low) + " (as were nine in ten or more)"
	}
	return fmt.Sprintf("%s (nine in ten from %s to %s)", plain(t.quantile(0.5)), plain(low), plain(high))
}

// bins are the rows of a heat map.
type bins struct {
	first, width float64 // the lowest value that the first holds, and the step to the next
	count        int
	areSingle    bool // whether each holds one whole number
}

// binsFor leaves out the rarest of the extremes, which would squeeze all the rest.
func binsFor(surveys []tallies) bins {
	const mostBins = 64
	all := meanShares(surveys)
	values, _ := all.sorted()
	low, high := values[0], values[len(values)-1]
	if high-low > mostBins {
		low, high = all.quantile(0.001), all.quantile(0.998)
	}
	b := bins{width: 1}
	if !areWhole(values) && high > low || high-low > mostBins {
		b.width = paint.Step((high - low) / mostBins)
	}
	b.areSingle = b.width == 1 && areWhole(values)
	b.first = b.width * math.Floor(low/b.width)
	b.count = int((high-b.first)/b.width) + 1
	return b
}

// shares puts a value that is beyond an end in the bin at that end.
func (b bins) shares(t tallies) []float64 {
	shares := make([]float64, b.count)
	values, weights := t.sorted()
	for i, value := range values {
		shares[min(max(int((value-b.first)/b.width), 0), b.count-1)] += weights[i]
	}
	return shares
}

func (b bins) edge(bin int) float64 {
	if b.areSingle {
		return b.first + float64(bin) - 0.5
	}
	return b.first + float64(bin)*b.width
}

func (b bins) name(bin int) string {
	if b.areSingle {
		return plain(b.first + float64(bin))
	}
	return plain(b.edge(bin)) + " to " + plain(b.edge(bin+1))
}

// piles returns, in order, the few bins that stand out most: each is the fullest within two bins, and has twice what one of those has.
func piles(shares []float64) (found []int) {
	const leastShare, mostPiles = 0.025, 4
	for bin, share := range shares {
		near := shares[max(bin-2, 0):min(bin+3, len(shares))]
		foot := slices.Min(near)
		if share == slices.Max(shares) { // the highest pile may be a broad one
			foot = min(foot, stat.Mean(shares, nil))
		}
		if share >= leastShare && share == slices.Max(near) && share >= 2*foot {
			found = append(found, bin)
		}
	}
	slices.SortStableFunc(found, func(a, b int) int { return cmp.Compare(shares[b], shares[a]) })
	return slices.Sorted(slices.Values(found[:min(len(found), mostPiles)]))
}

// spreadOf says how a trait is spread, and draws that over time.
func (p *portrait) spreadOf(label string) (answer string, figures []figure) {
	trait := p.replayed.Traits[traitIndex(p.replayed, label)]
	metric := engine.Metric{Label: trait.Label, Unit: trait.Unit}
	surveys := pooledSurveys(p.pool, label)
	isEmpty := func(t tallies) bool { return len(t) == 0 }
	for len(surveys) > 0 && isEmpty(surveys[len(surveys)-1]) {
		surveys = surveys[:len(surveys)-1]
	}
	if len(surveys) == 0 {
		return "", nil
	}
	scope := p.subject()
	if len(p.pool) > 1 {
		scope = fmt.Sprintf("%d surviving populations%s", len(p.pool), p.where())
	}
	if all := meanShares(surveys); len(all) == 1 {
		return fmt.Sprintf("In %s, the %s was %s at every look.", scope, label, quantity(plain(all.quantile(0.5)), metric)), nil
	}
	every := p.surveyEvery()
	first := slices.IndexFunc(surveys, func(t tallies) bool { return !isEmpty(t) })
	last := len(surveys) - 1
	answer = fmt.Sprintf("In %s, the median %s was %s on day %d", scope, caption(metric), surveys[first].describe(), int64(first)*every)
	if first == last {
		return answer + ".", nil
	}
	answer += fmt.Sprintf(", and %s on day %d.", surveys[last].describe(), int64(last)*every)

	rows := binsFor(surveys)
	lastQuarter := len(surveys) * 3 / 4
	late := rows.shares(meanShares(surveys[lastQuarter:]))
	var named []string
	for _, bin := range piles(late) {
		named = append(named, fmt.Sprintf("%s (%s)", rows.name(bin), stats.Percent(late[bin])))
	}
	finding := fmt.Sprintf("From day %d on, no value stands out from those beside it.", int64(lastQuarter)*every)
	if named != nil {
		finding = fmt.Sprintf("From day %d on, the values pile up at %s.", int64(lastQuarter)*every, words.List(named, "and"))
		answer += " " + finding
	}
	const medians = " The median is %s at the start and %s at the end."
	finding += fmt.Sprintf(medians, quantity(plain(surveys[first].quantile(0.5)), metric), plain(surveys[last].quantile(0.5)))
	if len(p.pool) > 1 {
		finding += " Each population weighs the same, and a pile that rests on a few may be chance."
	}
	values, _ := meanShares(surveys).sorted()
	if values[0] < rows.edge(0) || values[len(values)-1] > rows.edge(rows.count) {
		finding += " The end rows also hold the few values beyond them."
	}
	c := p.newTimeChart(caption(metric))
	c.shade(surveys, rows, float64(every))
	title := fmt.Sprintf("The spread of %s over time, in %s.", label, scope)
	return answer + " This is a description, and tests nothing.", []figure{c.figure("spread-"+sheet.ColumnName(label), title, finding)}
}

// shades go from few to many, and get darker all the way so that they print in grey.
var shades = []color.NRGBA{
	{0xe9, 0xf2, 0xd4, 0xff}, {0xb9, 0xe0, 0xb8, 0xff}, {0x74, 0xc4, 0xbd, 0xff},
	{0x35, 0x98, 0xc0, 0xff}, {0x22, 0x58, 0xa5, 0xff}, {0x0b, 0x1d, 0x58, 0xff},
}

// shadeFloors returns the percentage at which each shade begins, given the largest share of each column.
// The scale suits most days. Otherwise one early day, when all are alike, would leave the rest pale.
func shadeFloors(fullest []float64) []float64 {
	slices.Sort(fullest)
	usual := cmp.Or(fullest[len(fullest)*3/4], fullest[len(fullest)-1])
	if usual > 0.3 { // even steps would show that one value and no other
		return []float64{0, 1, 3, 10, 25, 50}
	}
	step := math.Ceil(100 * usual / float64(len(shades)+1))
	return floats.Span(make([]float64, len(shades)), 0, step*float64(len(shades)-1))
}

// shade draws a heat map with a column for each survey, and gives the chart its legend.
func (c *chart) shade(surveys []tallies, rows bins, every float64) {
	var columns [][]float64
	var fullest []float64
	for _, survey := range surveys {
		column := rows.shares(survey)
		columns = append(columns, column)
		fullest = append(fullest, slices.Max(column))
	}
	floors := shadeFloors(fullest)
	c.setting = "share (%)"
	for i, shade := range shades {
		key := fmt.Sprintf("%.0f+", floors[i])
		if i == 0 {
			key = ">0"
		}
		c.keys = append(c.keys, key)
		c.colours = append(c.colours, shade)
	}
	c.X.Min, c.X.Max = 0, every*float64(len(surveys)-1)
	c.Y.Min, c.Y.Max = rows.edge(0), rows.edge(rows.count)
	ticks := roundTicks
	if rows.areSingle {
		ticks = wholeTicks
	}
	c.Y.Tick.Marker = plot.ConstantTicks(ticks(c.Y.Min, c.Y.Max))
	c.Add(layer(func(canvas draw.Canvas, p *plot.Plot) {
		toX, toY := p.Transforms(&canvas)
		// Each shade is one shape that lies over the paler ones, so that no seams show between cells.
		for level, shade := range shades {
			var shape vg.Path
			for i, column := range columns {
				left := max(toX(every*(float64(i)-0.5)), canvas.Min.X)
				right := min(toX(every*(float64(i)+0.5)), canvas.Max.X)
				for bin := 0; bin < len(column); bin++ {
					bottom := bin
					for bin < len(column) && column[bin] > 0 && 100*column[bin] >= floors[level] {
						bin++
					}
					if bin > bottom {
						cells := vg.Rectangle{Min: vg.Point{X: left, Y: toY(rows.edge(bottom))}, Max: vg.Point{X: right, Y: toY(rows.edge(bin))}}
						shape = append(shape, cells.Path()...)
					}
				}
			}
			if shape != nil {
				canvas.SetColor(shade)
				canvas.Fill(shape)
			}
		}
	}))
	c.addMarks() // again, since the data have hidden them
}

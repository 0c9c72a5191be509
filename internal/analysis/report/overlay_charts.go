package report

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"frobworld/internal/analysis/explain"
	"frobworld/internal/lab/plan"
	"frobworld/internal/text/words"
)

// sideBySide draws each measure in all the folders.
func (o *overlay) sideBySide() {
	o.doc.Heading("The folders side by side")
	for asked := range o.measured[0] {
		if len(o.Plan.Axes) == 0 {
			o.values(asked)
		}
		for axis := range o.Plan.Axes {
			o.along(asked, axis)
		}
	}
}

// values draws a measure in each of some batches: its mean with an interval, over the values of single runs.
func (o *overlay) values(asked int) {
	const mostDots, cloudWidth = 200, 0.36
	m := o.measured[0][asked]
	c := m.newChart("")
	c.keys = o.keys
	var estimates []estimate
	for i, part := range o.parts {
		own := o.measured[i][asked]
		e := part.estimates(own, nil)[0]
		estimates = append(estimates, e)
		if !e.isKnown() {
			continue
		}
		x := float64(i)
		if m.isShare {
			c.bar(x-0.25, x+0.25, e.value, colour(i, 0x50))
		} else {
			values := part.valuesOf(own)
			var cloud plotter.XYs
			for n, at := range spread(len(values), mostDots) {
				_, across := math.Modf(float64(n) * math.Phi) // which scatters them evenly
				cloud = append(cloud, plotter.XY{X: x - cloudWidth*across, Y: values[at]})
			}
			c.Add(&plotter.Scatter{XYs: cloud, GlyphStyle: draw.GlyphStyle{Color: colour(i, 0x70), Radius: 1, Shape: draw.CircleGlyph{}}})
			x += cloudWidth / 2
		}
		c.errorBar(x, e, colour(i, 0xff))
		c.dots(plotter.XYs{{X: x, Y: e.value}}, colour(i, 0xff))
	}
	if !slices.ContainsFunc(estimates, estimate.isKnown) {
		return
	}
	nameTicks(&c.X, o.names)
	title := explain.Capital(m.label) + " in each folder, with 95% intervals."
	if !m.isShare {
		title = fmt.Sprintf("%s in each folder: the mean with its 95%% interval, beside single runs (up to %d).", explain.Capital(m.label), mostDots)
	}
	finding := o.verdict(asked) + m.unknowns(estimates, func(i int) string { return o.names[i] })
	if slices.ContainsFunc(estimates, func(e estimate) bool { return e.isKnown() && !e.hasInterval }) {
		finding += noIntervalNote
	}
	o.show(c.figure(m.name+"-by-folder", title, finding))
}

// along draws a measure along one axis of some sweeps, with a line for each.
func (o *overlay) along(asked, index int) {
	m := o.measured[0][asked]
	axis := plan.Axis{Name: o.Plan.Axes[index].Name, Numeric: true}
	for _, part := range o.parts {
		own := part.Plan.Axes[axisCalled(part.Plan, axis.Name)]
		axis.Numeric = axis.Numeric && own.Numeric
		for _, label := range own.Labels {
			if !slices.Contains(axis.Labels, label) {
				axis.Labels = append(axis.Labels, label)
			}
		}
	}
	var lines [][]estimate
	var all []estimate
	var places []string
	for i, part := range o.parts {
		own := axisCalled(part.Plan, axis.Name)
		line := slices.Repeat([]estimate{{value: math.NaN()}}, len(axis.Labels))
		for at, e := range part.estimates(o.measured[i][asked], []int{own}) {
			label := part.Plan.Axes[own].Labels[at]
			line[slices.Index(axis.Labels, label)] = e
			all = append(all, e)
			places = append(places, label+" in "+o.names[i])
		}
		lines = append(lines, line)
	}
	if !slices.ContainsFunc(all, estimate.isKnown) {
		return
	}
	c := m.newChart(axis.Name)
	c.keys = o.keys
	note := c.curves(axis, lines)
	title := fmt.Sprintf("%s against %s in each folder, with 95%% intervals.", explain.Capital(m.label), axis.Name)
	if len(o.Plan.Axes) > 1 {
		title += pooledNote
	}
	finding := o.verdict(asked) + m.unknowns(all, func(i int) string { return places[i] }) + note
	o.show(c.figure(m.name+"-by-"+axis.Name, title, finding))
}

// overTime draws the survival curves and the means over time, with a line for each folder.
func (o *overlay) overTime() error {
	bundles := o.bundles()
	followed := o.parts[0].followed()
	sampled := map[*Report]*series{}
	for i, part := range o.parts {
		var points []int
		for _, b := range bundles {
			points = append(points, b.strands[i].point)
		}
		s, err := part.readSeriesOf(points, followed)
		if err != nil {
			return err
		}
		sampled[part] = s
	}
	o.doc.Heading("Over time")
	if len(o.Plan.Axes) > 0 {
		o.doc.Introduce(o.pointsOverTime(bundles), chartHeight)
	}
	for _, b := range bundles {
		o.survivalLines(b)
	}
	for _, metric := range followed {
		for _, b := range bundles {
			o.meanLines(b, sampled, metric)
		}
	}
	return nil
}

// bundles returns the lines of the charts over time: one for each folder, for sweeps at the first and last common point.
func (o *overlay) bundles() (all []bundle) {
	for _, i := range spread(len(o.common), 2) {
		b := bundle{scope: "by folder"}
		for part, point := range o.common[i] {
			b.strands = append(b.strands, strand{of: o.parts[part], point: point, key: o.keys[part], where: "in " + o.names[part]})
		}
		if len(o.Plan.Axes) > 0 {
			b.scope += ", at " + o.Plan.Describe(o.common[i][0])
			b.suffix = fmt.Sprint("-at-point-", o.common[i][0])
		}
		all = append(all, b)
	}
	return all
}

// pointsOverTime says at which points of some sweeps the charts over time are drawn, and names the rest.
func (o *overlay) pointsOverTime(bundles []bundle) string {
	if bundles == nil {
		return "There are no charts over time, since the sweeps have no point in common at which to draw them."
	}
	var others []string
	isNamed := map[string]bool{}
	for i, part := range o.parts {
		for point := range part.Plan.Points {
			labels := part.Plan.Labels(point)
			var values []string
			for _, name := range o.axisNames() {
				values = append(values, labels[axisCalled(part.Plan, name)])
			}
			name := tuple(values)
			if !isNamed[name] && !slices.ContainsFunc(bundles, func(b bundle) bool { return b.strands[i].point == point }) {
				others = append(others, name)
				isNamed[name] = true
			}
		}
	}
	why := "of the values of " + words.List(o.axisNames(), "and")
	return "These charts are drawn at the first and the last point that all the folders have." + notDrawn(why, others)
}

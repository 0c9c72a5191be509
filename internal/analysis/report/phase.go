package report

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"frobworld/internal/analysis/explain"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/text/words"
)

// An orbit is the cycle of two metrics in one replay.
type orbit struct {
	stats.Cycle
	of          *replay
	food, eater string
	isEven      bool // whether its turns are of about one length
}

// orbitOf prefers an even cycle in what eats, and then one in its food, since those give the better period.
func (p *replay) orbitOf(food, eater string) (orbit, bool) {
	for _, metric := range []string{eater, food} {
		if cycle, found := stats.FindCycle(p.series(metric)); found {
			return orbit{Cycle: cycle, of: p, food: food, eater: eater, isEven: true}, true
		}
	}
	cycle, found := stats.FindLoop(p.series(food), p.series(eater))
	return orbit{Cycle: cycle, of: p, food: food, eater: eater}, found
}

func (o orbit) days() float64 { return o.Period * float64(o.of.every) }

// cycles says whether two metrics go round in a cycle. If a third of the replays or more
// have one, it draws that of the typical run, or else of the first that has one.
func (p *portrait) cycles(food, eater string) (answer string, figures []figure) {
	var orbits []orbit
	var periods stats.Moments
	for _, played := range p.pool {
		if o, found := played.orbitOf(food, eater); found {
			orbits = append(orbits, o)
			periods.Add(o.days())
		}
	}
	var pooled string
	if replayed := int64(len(p.pool)); replayed > 1 {
		cycling := stats.Count{K: periods.N, N: replayed}
		const form = " A cycle was found in %d of the %d survivors that were replayed (95%% interval %s)."
		pooled = fmt.Sprintf(form, periods.N, replayed, stats.WilsonText(cycling))
	}
	if shortest, longest := stats.FindablePeriods(len(p.typical.series(food))); longest < shortest {
		return explain.Capital(p.subject()) + " is too short to tell.", nil
	}
	if orbits == nil {
		return p.withoutCycle(food, eater) + pooled, nil
	}
	if 3*len(orbits) < len(p.pool) { // a few wandering populations look like cycles by chance
		return "Not as a rule, so there is no phase plot." + pooled, nil
	}
	shown := orbits[0]
	answer = fmt.Sprintf("In %s they do, about every %.0f days", p.subjectOf(shown.of), shown.days())
	if !shown.isEven {
		answer += ", though the turns differ much in length"
	}
	answer += "." + pooled
	if interval, ok := periods.Interval(); ok {
		answer += fmt.Sprintf(" Their mean period is %.0f days (95%% interval %.0f to %.0f).", periods.Mean, interval.Low, interval.High)
	}
	return answer, []figure{p.lastTurns(shown), p.phasePlot(shown)}
}

// withoutCycle says what was looked for in the typical run, and what its numbers do instead.
func (p *portrait) withoutCycle(food, eater string) string {
	shortest, longest := stats.FindablePeriods(len(p.typical.series(food)))
	var ranges []string
	for _, metric := range []string{food, eater} {
		series := p.typical.series(metric)
		late := series[len(series)/2:]
		ranges = append(ranges, fmt.Sprintf("%s between %s and %s", p.metric(metric).Label, plain(slices.Min(late)), plain(slices.Max(late))))
	}
	every := float64(p.typical.every)
	const form = "No cycle with a period of %.0f to %.0f days was found in %s, so there is no phase plot. Its second half has %s."
	return fmt.Sprintf(form, shortest*every, longest*every, p.subject(), strings.Join(ranges, ", and "))
}

// lastTurns draws the end of the run, closely enough to show single turns.
func (p *portrait) lastTurns(o orbit) figure {
	const turns = 5
	c := p.newTimeChart("count")
	var swings []string
	for i, metric := range []string{o.food, o.eater} {
		series := o.of.series(metric)
		var line plotter.XYs
		for sample := max(len(series)-1-int(turns*o.Period), 0); sample < len(series); sample++ {
			if !math.IsNaN(series[sample]) {
				line = append(line, plotter.XY{X: float64(int64(sample) * o.of.every), Y: series[sample]})
			}
		}
		c.line(line, colour(i, 0xff), 1)
		label := p.metric(metric).Label
		c.keys = append(c.keys, label)
		low, high := o.RangeOf(series)
		swings = append(swings, fmt.Sprintf("%s from %s to %s", label, plain(low), plain(high)))
	}
	c.Y.Min = min(c.Y.Min, 0)
	finding := fmt.Sprintf("A usual turn lasts %.0f days, and takes %s.", o.days(), strings.Join(swings, ", and "))
	return c.figure("cycle", "The last turns of the cycle in "+p.subjectOf(o.of)+".", finding)
}

// lagOf returns by how many samples one series follows another, within half a period either way.
func lagOf(leader, follower []float64, period float64) (lag int) {
	reach := int(period / 2)
	best := math.Inf(-1)
	end := len(leader) - reach
	for shift := -reach; shift <= reach; shift++ {
		correlation := stat.Correlation(leader[reach:end], follower[reach+shift:end+shift], nil)
		if correlation > best {
			best = correlation
			lag = shift
		}
	}
	return lag
}

func (p *portrait) phasePlot(o orbit) figure {
	across := p.metric(o.food)
	up := p.metric(o.eater)
	xs := o.of.series(o.food)[o.From:]
	ys := o.of.series(o.eater)[o.From:]
	var path plotter.XYs
	for i := range xs {
		if !math.IsNaN(xs[i] + ys[i]) {
			path = append(path, plotter.XY{X: xs[i], Y: ys[i]})
		}
	}
	c := newChart(caption(across), caption(up))
	c.line(path, colour(0, 0x78), 0.4)
	turn := path[max(len(path)-1-int(o.Period), 0):]
	c.line(turn, colour(4, 0xff), 1.2)
	c.arrows(turn, color.Black)
	c.keys = []string{fmt.Sprint("from day ", int64(o.From)*o.of.every), "the last turn"}
	c.colours = []color.Color{colour(0, 0x80), colour(4, 0xff)}
	fit(&c.X, 0.03)

	lag := lagOf(xs, ys, o.Period)
	turned := math.Abs(float64(lag)) / o.Period
	days := words.Count(int64(max(lag, -lag))*o.of.every, "day")
	const form = "The path goes round %s: the peaks of %s come about %s after those of %s, which is %.0f%% of a turn."
	var finding string
	switch {
	case turned < 0.05:
		finding = "The two rise and fall together, so the path goes to and fro more than round."
	case turned > 0.45:
		finding = "One is high while the other is low, so the path goes to and fro more than round."
	case lag > 0:
		finding = fmt.Sprintf(form, "anticlockwise", up.Label, days, across.Label, 100*turned)
	default:
		finding = fmt.Sprintf(form, "clockwise", across.Label, days, up.Label, 100*turned)
	}
	return c.figure("phase", fmt.Sprintf("A phase plot of %s against %s in %s.", up.Label, across.Label, p.subjectOf(o.of)), finding)
}

// arrows shows which way a path goes, at a few places along it.
func (c *chart) arrows(path plotter.XYs, colour color.Color) {
	const count, length, halfWidth = 4, 6, 2.4
	c.Add(layer(func(canvas draw.Canvas, p *plot.Plot) {
		toX, toY := p.Transforms(&canvas)
		at := func(i int) vg.Point { return vg.Point{X: toX(path[i].X), Y: toY(path[i].Y)} }
		for arrow := 1; arrow <= count && len(path) > count; arrow++ {
			i := arrow * (len(path) - 1) / count
			tip := at(i)
			way := tip.Sub(at(i - max(len(path)/20, 1)))
			distance := vg.Length(math.Hypot(float64(way.X), float64(way.Y)))
			if distance == 0 {
				continue
			}
			back := tip.Sub(way.Scale(length / distance))
			side := vg.Point{X: -way.Y, Y: way.X}.Scale(halfWidth / distance)
			canvas.FillPolygon(colour, []vg.Point{tip, back.Add(side), back.Sub(side)})
		}
	}))
}

package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot/plotter"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/text/words"
)

// A survivalCurve is how the runs of one point lasted. Only an extinction is a death in it.
type survivalCurve struct {
	steps   []stats.Step
	deaths  []int64 // their days
	last    int64   // the last day on which any run was seen
	atLimit int64   // the runs that reached the day limit
	stopped int64   // those that ended sooner, without dying out
}

// curveOf leaves out the runs that ended with an error, as Q1 does.
func (r *Report) curveOf(point int) (c survivalCurve) {
	var lifetimes []stats.Lifetime
	for _, run := range r.runs {
		if run.Point != point || run.End == engine.EndError {
			continue
		}
		switch run.End {
		case engine.EndExtinct:
			c.deaths = append(c.deaths, run.Days)
		case engine.EndLimit:
			c.atLimit++
		default:
			c.stopped++
		}
		lifetimes = append(lifetimes, summary.LifetimeOf(run.Outcome))
		c.last = max(c.last, run.Days)
	}
	if lifetimes != nil {
		c.steps = stats.KaplanMeier(lifetimes)
	}
	return c
}

// staircase returns the corners of the curve, in percent.
func (c survivalCurve) staircase(height func(stats.Step) float64) (points plotter.XYs) {
	for _, i := range spread(len(c.steps), 600) {
		day := float64(c.steps[i].Day)
		if points != nil {
			points = append(points, plotter.XY{X: day, Y: points[len(points)-1].Y})
		}
		points = append(points, plotter.XY{X: day, Y: 100 * height(c.steps[i])})
	}
	return append(points, plotter.XY{X: float64(c.last), Y: points[len(points)-1].Y})
}

// band returns the outline of the curve's 95% band.
func (c survivalCurve) band() plotter.XYs {
	lower := c.staircase(func(s stats.Step) float64 { return s.Low })
	slices.Reverse(lower)
	return append(c.staircase(func(s stats.Step) float64 { return s.High }), lower...)
}

func shareOf(s stats.Step) float64 { return s.Share }

func (r *Report) newSurvivalChart() *chart {
	c := r.newTimeChart("populations alive (%)")
	c.Y.Min, c.Y.Max = 0, 100
	return c
}

func (r *Report) batchSurvival() {
	curve := r.curveOf(0)
	if curve.steps == nil {
		return
	}
	c := r.newSurvivalChart()
	c.area(curve.band(), colour(0, 0x30))
	c.line(curve.staircase(shareOf), colour(0, 0xff), 1.2)
	r.show(c.figure("survival", "The share of populations still alive, with its 95% band.", curve.describe()+r.lastedNote()))
}

func (c survivalCurve) describe() string {
	text := "No population was seen to die out."
	if len(c.deaths) == 1 {
		text = fmt.Sprintf("One population died out, on day %d.", c.deaths[0])
	} else if len(c.deaths) > 1 {
		const sentence = "The first population died out on day %d, and the last that did on day %d."
		text = fmt.Sprintf(sentence, slices.Min(c.deaths), slices.Max(c.deaths))
	}
	median, halved := stats.Median(c.steps)
	switch {
	case halved && c.stopped > 0:
		text += fmt.Sprintf(" The curve falls to half by day %d.", median)
	case halved:
		text += fmt.Sprintf(" Half had died out by day %d.", median)
	case c.deaths != nil && c.stopped == 0:
		text += " More than half were alive at the end."
	}
	if c.atLimit > 0 {
		text += fmt.Sprintf(" The curve treats %s as censored at the day limit.", words.Count(c.atLimit, "run"))
	}
	return text + stoppedNote(c.stopped)
}

func stoppedNote(stopped int64) string {
	if stopped == 0 {
		return ""
	}
	const note = " %s stopped sooner without dying out. Such a run counts until its last day, and is not a death."
	return fmt.Sprintf(note, words.Count(stopped, "run"))
}

// lastedNote explains why a curve may end above the share that Q1 gives.
func (r *Report) lastedNote() string {
	for _, run := range r.runs {
		if run.End == engine.EndLimit && !run.Survived {
			return " A run that reached the day limit without surviving did not die out, so it stays in the curve."
		}
	}
	return ""
}

// survivalLines draws a survival curve for each strand, with bands if they are few.
func (r *Report) survivalLines(b bundle) {
	const mostWithBands = 3
	c := r.newSurvivalChart()
	c.legend = b.legend()
	var halved, ends, empty []string
	var stopped int64
	var lasted string
	for i, s := range b.strands {
		curve := s.of.curveOf(s.point)
		if curve.steps == nil {
			empty = append(empty, s.key)
			continue
		}
		if len(b.strands) <= mostWithBands {
			c.area(curve.band(), colour(i, 0x20))
		}
		c.line(curve.staircase(shareOf), colour(i, 0xff), 1.1)
		if median, ok := stats.Median(curve.steps); ok {
			halved = append(halved, fmt.Sprintf("day %d %s", median, s.where))
		}
		ends = append(ends, stats.Percent(curve.steps[len(curve.steps)-1].Share)+" "+s.where)
		stopped += curve.stopped
		lasted = cmp.Or(lasted, s.of.lastedNote())
	}
	if ends == nil {
		return
	}
	finding := "None of these curves falls to half. They end with " + strings.Join(ends, "; ") + "."
	if halved != nil && stopped > 0 {
		finding = "The curve falls to half by " + strings.Join(halved, "; ") + "."
	} else if halved != nil {
		finding = "Half had died out by " + strings.Join(halved, "; ") + "."
	}
	finding += " Runs that reach the day limit are censored." + stoppedNote(stopped) + lasted
	finding += " Differences between the curves are not tested." + b.leftOut + notDrawn("for want of runs", empty)
	title := "The share of populations still alive, " + b.scope
	if len(b.strands) <= mostWithBands {
		title += ", with 95% bands"
	}
	r.show(c.figure("survival"+b.suffix, title+".", finding))
}

package report

import (
	"fmt"
	"strings"

	"frobworld/internal/lab/plan"
	"frobworld/internal/text/words"
)

// A strand is the runs of one point of one folder, which make one line of a chart.
type strand struct {
	of    *Report
	point int
	key   string // in the legend
	where string // in a sentence, such as "at 50" or "in results"
}

// A bundle is the strands that share a chart over time.
type bundle struct {
	strands []strand
	setting string // what their keys are values of, if anything
	scope   string // how they differ, for a title
	suffix  string // for the names of files
	leftOut string // a sentence that names what is not drawn, if anything
}

func (b bundle) legend() legend {
	l := legend{setting: b.setting}
	for _, s := range b.strands {
		l.keys = append(l.keys, s.key)
	}
	return l
}

// sweepBundle picks as many of the points that have runs as there are colours.
func (r *Report) sweepBundle() bundle {
	if r.Plan.Layout.Kind == plan.Each {
		return r.moveBundle()
	}
	var all []int
	for point, t := range r.summary.Points {
		if t.Runs+t.CutOff > 0 {
			all = append(all, point)
		}
	}
	names := r.axisNames()
	const mostAxes = 3 // whose values make a key that can be read
	keyOf := func(point int) string { return tuple(r.Plan.Labels(point)) }
	b := bundle{setting: tuple(names), scope: "by " + words.List(names, "and")}
	if len(names) > mostAxes {
		keyOf = func(point int) string { return fmt.Sprint("point ", point) }
		b = bundle{scope: "by point"}
	}
	isShown := make([]bool, len(r.Plan.Points))
	for _, i := range spread(len(all), len(palette)) {
		b.strands = append(b.strands, strand{of: r, point: all[i], key: keyOf(all[i]), where: "at " + keyOf(all[i])})
		isShown[all[i]] = true
	}
	var crowdedOut, empty []string
	for point, t := range r.summary.Points {
		name := keyOf(point)
		if t.Runs+t.CutOff == 0 {
			empty = append(empty, name)
		} else if !isShown[point] {
			crowdedOut = append(crowdedOut, name)
		}
	}
	b.leftOut = notDrawn("to keep the lines apart", crowdedOut) + notDrawn("for want of runs", empty)
	return b
}

// tuple writes one value as it is, and several in parentheses.
func tuple(values []string) string {
	if len(values) == 1 {
		return values[0]
	}
	return "(" + strings.Join(values, ", ") + ")"
}

func (r *Report) axisNames() (names []string) {
	for _, axis := range r.Plan.Axes {
		names = append(names, axis.Name)
	}
	return names
}

// notDrawn names what a chart leaves out, and says why. It is empty if there is nothing, and else starts with a space.
func notDrawn(why string, names []string) string {
	if names == nil {
		return ""
	}
	return fmt.Sprintf(" Not drawn, %s: %s.", why, someOf(names))
}

// someOf lists names, or the first of them if they are very many.
func someOf(names []string) string {
	const mostLetters = 260
	letters := 0
	for i, name := range names {
		letters += len(name) + len("; ")
		if i > 0 && letters > mostLetters {
			return fmt.Sprintf("%s; and %d more, which the table of points has", strings.Join(names[:i], "; "), len(names)-i)
		}
	}
	return strings.Join(names, "; ")
}

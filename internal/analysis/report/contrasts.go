package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"frobworld/internal/analysis/stats"
	"frobworld/internal/text/words"
)

// A contrast compares two folders of an overlay in one measure.
type contrast struct {
	a, b int           // the folders
	gaps stats.Moments // b less a, at each point where both have values; it is not tested if there is none
	pair stats.Pair
	p    float64 // corrected for all the tests of the report
}

// test chooses the measures, and compares each two folders in each.
func (o *overlay) test() {
	sameSpecies := !slices.ContainsFunc(o.parts, func(part *Report) bool { return !slices.Equal(part.model.Species, o.model.Species) })
	for _, part := range o.parts {
		measures := part.measures()
		if !sameSpecies {
			measures = slices.DeleteFunc(measures, func(m measure) bool { return m.name == speciesMeasure })
		}
		o.measured = append(o.measured, measures)
	}
	o.contrasts = make([][]contrast, len(o.measured[0]))
	var ps []float64
	for asked := range o.contrasts {
		for a := range o.parts {
			for b := a + 1; b < len(o.parts); b++ {
				c := o.contrast(asked, a, b)
				o.contrasts[asked] = append(o.contrasts[asked], c)
				if c.gaps.N > 0 {
					ps = append(ps, c.p)
				}
			}
		}
	}
	ps = stats.Holm(ps)
	for _, contrasts := range o.contrasts {
		for i := range contrasts {
			if contrasts[i].gaps.N > 0 {
				contrasts[i].p = ps[0]
				ps = ps[1:]
			}
		}
	}
}

func (o *overlay) contrast(asked, a, b int) contrast {
	var observations []stats.Observation
	common := commonPoints([]*Report{o.parts[a], o.parts[b]})
	means := make([][2]stats.Moments, len(common))
	for group, part := range []int{a, b} {
		strata := map[int]int{}
		for stratum, points := range common {
			strata[points[group]] = stratum
		}
		m := o.measured[part][asked]
		for _, run := range o.parts[part].runs {
			stratum, isCommon := strata[run.Point]
			value := m.of(run.Outcome)
			if m.isShare {
				value /= 100
			}
			if isCommon && !math.IsNaN(value) {
				observations = append(observations, stats.Observation{Seed: run.Seed, Group: group, Stratum: stratum, Value: value})
				means[stratum][group].Add(value)
			}
		}
	}
	c := contrast{a: a, b: b}
	for _, both := range means {
		if both[0].N > 0 && both[1].N > 0 {
			c.gaps.Add(both[1].Mean - both[0].Mean)
		}
	}
	if c.gaps.N > 0 {
		observations = withoutRepeats(observations)
		c.p = stats.PairDiffers(observations)
		c.pair = stats.PairOf(observations)
	}
	return c
}

// withoutRepeats keeps one run of a seed that a list has twice, since both are the same run.
func withoutRepeats(observations []stats.Observation) []stats.Observation {
	isSeen := map[stats.Observation]bool{}
	return slices.DeleteFunc(observations, func(o stats.Observation) bool {
		isRepeat := isSeen[o]
		isSeen[o] = true
		return isRepeat
	})
}

// size writes how far b lies above a, with an interval for batches, and from least to most for sweeps.
func (o *overlay) size(m measure, c contrast) (gap, interval string) {
	write := m.number
	unit := m.unit
	if m.isShare {
		write = func(x float64) string { return fmt.Sprintf("%.1f", 100*x) }
		unit = "percentage points"
	}
	gap = strings.TrimSpace(write(c.gaps.Max) + " " + unit)
	if c.gaps.N > 1 {
		gap = write(c.gaps.Min) + " to " + gap
	}
	if len(o.Plan.Axes) > 0 {
		return gap, ""
	}
	bounds, ok := c.pair.Means()
	if m.isShare {
		bounds, ok = c.pair.Shares(), true
	}
	if !ok {
		return gap, "no interval"
	}
	return gap, write(bounds.Low) + " to " + write(bounds.High)
}

// answer gives a measure in each folder, and then whether they differ.
func (o *overlay) answer(asked int) string {
	var lines []string
	for i, part := range o.parts {
		m := o.measured[i][asked]
		known := slices.DeleteFunc(part.estimates(m, part.allAxes()), func(e estimate) bool { return !e.isKnown() })
		var values stats.Moments
		for _, e := range known {
			values.Add(e.value)
		}
		switch len(known) {
		case 0:
			lines = append(lines, fmt.Sprintf("%s: unknown, because %s.", o.names[i], part.whyUnknown()))
		case 1:
			lines = append(lines, fmt.Sprintf("%s: %s, over %s.", o.names[i], m.withInterval(known[0]), words.Count(int64(len(part.valuesOf(m))), "run")))
		default:
			lines = append(lines, fmt.Sprintf("%s: from %s to %s, over %d points.", o.names[i], m.format(values.Min), m.format(values.Max), len(known)))
		}
	}
	for i, part := range o.parts {
		if ends := part.summary.Whole.Ends(); ends != nil && asked == 0 { // that is survival
			lines = append(lines, "In "+o.names[i]+": "+strings.Join(ends, " "))
		}
	}
	return strings.Join(append(lines, o.verdict(asked)), "\n")
}

// verdict says which folders differ in a measure beyond chance.
func (o *overlay) verdict(asked int) string {
	const mostTold = 3
	m := o.measured[0][asked]
	tested := slices.DeleteFunc(slices.Clone(o.contrasts[asked]), func(c contrast) bool { return c.gaps.N == 0 })
	if len(tested) == 0 {
		return "The folders cannot be compared, since there is no point at which two of them have values."
	}
	var found []string
	least := 1.0
	for _, c := range tested {
		least = min(least, c.p)
		if c.p >= stats.Alpha {
			continue
		}
		gap, interval := o.size(m, c)
		if interval == "" {
			interval = "at " + words.Count(c.gaps.N, "common point")
		}
		found = append(found, fmt.Sprintf("Against %s, %s differs by %s (%s; %s).", o.names[c.a], o.names[c.b], gap, interval, stats.P(c.p)))
	}
	switch {
	case found == nil && len(tested) == 1:
		return fmt.Sprintf("A test does not set the folders apart (%s), so any difference may be chance.", stats.P(least))
	case found == nil:
		return fmt.Sprintf("Tests set no two folders apart (at best %s), so any difference may be chance.", stats.P(least))
	case len(found) > mostTold:
		return fmt.Sprintf("Of %d pairs of folders, %d differ beyond chance. The table of tests has them all.", len(tested), len(found))
	case len(found) < len(tested):
		found = append(found, "No other pair differs beyond chance.")
	}
	return strings.Join(found, " ")
}

// contrastTable lists every test.
func (o *overlay) contrastTable() {
	rows := [][]string{{"measure", "folder", "against", "difference", "95% interval", "shared seeds", "corrected p", "verdict"}}
	if len(o.Plan.Axes) > 0 {
		rows[0][3], rows[0][4] = "differences", "common points"
	}
	for asked, contrasts := range o.contrasts {
		m := o.measured[0][asked]
		for _, c := range contrasts {
			if c.gaps.N == 0 {
				continue
			}
			gap, interval := o.size(m, c)
			if interval == "" {
				interval = fmt.Sprint(c.gaps.N)
			}
			verdict := "not shown"
			if c.p < stats.Alpha {
				verdict = "differ"
			}
			p := strings.TrimPrefix(strings.TrimPrefix(stats.P(c.p), "p "), "= ")
			name := strings.TrimPrefix(m.label, "the ")
			rows = append(rows, []string{name, o.names[c.b], o.names[c.a], gap, interval, fmt.Sprint(c.pair.Shared), p, verdict})
		}
	}
	if len(rows) > 1 {
		o.doc.Heading("The tests")
		o.doc.Table(rows)
	}
}

package feedback

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/analysis/compare"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/analysis/report"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/draw/paint"
	"frobworld/internal/text/words"
)

// A column is a tested measure with the values behind it.
type column struct {
	compare.Measure
	metric engine.Metric
	values report.Sides[[]float64]
	delta  float64 // from -1, if all the student's values are below all the reference's, to 1
}

// columns returns those that were tested, the most telling first: those that differ by how little
// the two sides overlap, and then the main ones. The p cannot order them, since it depends on the rest of the class.
func (p page) columns() (all []column) {
	for _, m := range p.Measures {
		if m.Column == "" || m.Untested != "" {
			continue
		}
		c := column{Measure: m, metric: p.class.metric(m.Column)}
		c.values.Reference, c.values.Yours = p.ValuesOf(m)
		c.delta = cliffsDelta(c.values)
		all = append(all, c)
	}
	slices.SortStableFunc(all, func(a, b column) int { return cmp.Compare(b.weight(), a.weight()) })
	isListed := map[string]bool{} // a column may have been tested over both survivors and deaths
	return slices.DeleteFunc(all, func(c column) bool {
		isRepeated := isListed[c.Column]
		isListed[c.Column] = true
		return isRepeated
	})
}

// weight puts the columns that differ above the main ones, and those above the rest.
func (c column) weight() float64 {
	switch {
	case c.Differs():
		return 2 + math.Abs(c.delta)
	case c.Main:
		return 1.5
	}
	return math.Abs(c.delta)
}

// cliffsDelta is the share of pairs in which the student's value is higher, less the share in which it is lower.
func cliffsDelta(values report.Sides[[]float64]) float64 {
	sorted := slices.Sorted(slices.Values(values.Reference))
	sum := 0
	for _, value := range values.Yours {
		below, _ := slices.BinarySearch(sorted, value)
		notAbove, _ := slices.BinarySearch(sorted, math.Nextafter(value, math.Inf(1)))
		sum += below - (len(sorted) - notAbove)
	}
	return float64(sum) / float64(len(sorted)) / float64(len(values.Yours))
}

// counted names the runs that the column is taken over.
func (c column) counted() string {
	if c.OfDeaths {
		return "runs that died out"
	}
	return "surviving runs"
}

// title names a column in words, and by its heading too if that is different.
func (c column) title() string {
	if label := otherName(c.metric); label != "" {
		return label + " (" + c.Column + ")"
	}
	return clipped(explain.Label(c.metric), longestName)
}

// otherName returns a metric's label, or "" if that says no more than its heading.
func otherName(metric engine.Metric) string {
	label := explain.Label(metric)
	if label == metric.Name || label == strings.ReplaceAll(metric.Name, "_", " ") {
		return ""
	}
	return label
}

// charts draws the survival curves, and the most telling column, or the lengths of the runs if there is none.
func (p page) charts() {
	lifetimes := report.Sides[[]stats.Lifetime]{Reference: p.lifetimes(p.Reference), Yours: p.lifetimes(p.Sample)}
	days := report.Sides[[]float64]{Reference: daysOf(lifetimes.Reference), Yours: daysOf(lifetimes.Yours)}
	longest := max(slices.Max(days.Reference), slices.Max(days.Yours))
	lastDay := int64(min(paint.Step(longest), float64(p.Limit))) // rounded up, so that it is not the length of any run
	p.Survival(lifetimes, lastDay, "How many populations are still alive.",
		"A line steps down as populations die out. Its shaded band shows how far luck could have moved it.")

	const reading = "With enough runs, programs that agree give bars of about equal height."
	columns := p.columns()
	if len(columns) == 0 {
		p.Distribution(days, "days", "runs", "How long the runs lasted.", "Any survivors are at the right. "+reading)
		return
	}
	c := columns[0]
	axis := clipped(explain.Label(c.metric), longestName)
	title := fmt.Sprintf("%s, in the %s.", explain.Capital(axis), c.counted())
	if c.metric.Unit != "" {
		axis += " (" + c.metric.Unit + ")"
	}
	finding := reading
	if c.metric.Help != "" {
		finding = strings.TrimSuffix(c.metric.Help, ".") + ". " + reading
	}
	outliers := clampOutliers(c.values)
	if outliers > 0 {
		finding += fmt.Sprintf(" An end of the chart stands for %s of yours far beyond it.", words.Count(outliers, "value"))
	}
	p.Distribution(c.values, axis, c.counted(), title, finding)
}

// clampOutliers keeps a wild value of the student's, such as that of a variable that was never set, from squeezing the chart
// or from dividing it too finely. It returns how many values it had to move inward.
func clampOutliers(values report.Sides[[]float64]) (outliers int64) {
	const finest = 1e-12
	largest := max(-slices.Min(values.Reference), slices.Max(values.Reference), 1)
	room := math.Pow10(int(math.Log10(largest)) + 2) // a round number, which gives away no value of the reference
	for i, value := range values.Yours {
		if math.Abs(value) > room {
			values.Yours[i] = math.Copysign(room, value)
			outliers++
		} else if math.Abs(value) < finest {
			values.Yours[i] = 0
		}
	}
	return outliers
}

func (p page) lifetimes(s *compare.Sample) (all []stats.Lifetime) {
	for _, run := range s.Runs {
		all = append(all, stats.Lifetime{Days: min(run.Days, p.Limit), Censored: run.Survived || run.Stopped || run.Days > p.Limit})
	}
	return all
}

func daysOf(lifetimes []stats.Lifetime) (days []float64) {
	for _, lifetime := range lifetimes {
		days = append(days, float64(lifetime.Days))
	}
	return days
}

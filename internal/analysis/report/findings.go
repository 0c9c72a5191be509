package report

import (
	"cmp"
	"fmt"
	"slices"

	"frobworld/internal/analysis/explain"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/text/words"
)

// enoughSeeds is about the fewest with which a sweep's tests can show a difference.
const enoughSeeds = 10

// A question asks whether some axes of a sweep, in any order, make a difference to a measure.
type question struct{ measure, axes string }

func ask(m measure, axes []int) question {
	return question{m.name, fmt.Sprint(slices.Sorted(slices.Values(axes)))}
}

func (r *Report) allAxes() []int {
	axes := make([]int, len(r.Plan.Axes))
	for i := range axes {
		axes[i] = i
	}
	return axes
}

// testSweep returns the p of each question that the report will answer, corrected for all of them.
func (r *Report) testSweep(measures []measure) map[question]float64 {
	views := [][]int{r.allAxes()}
	if len(r.Plan.Axes) > 2 { // then the heat map and each curve pool the other axes
		views = append(views, []int{0, 1})
		for axis := range r.Plan.Axes {
			views = append(views, []int{axis})
		}
	}
	var questions []question
	var ps []float64
	for _, m := range measures {
		for _, axes := range views {
			observations, _ := r.observe(m, axes)
			questions = append(questions, ask(m, axes))
			ps = append(ps, stats.GroupsDiffer(observations))
		}
	}
	answers := map[question]float64{}
	for i, p := range stats.Holm(ps) {
		answers[questions[i]] = p
	}
	return answers
}

// finding says where on some axes a measure is lowest and highest, and whether that may be chance.
func (r *Report) finding(m measure, axes []int, describe func(int) string) string {
	estimates := r.estimates(m, axes)
	var known []int
	for i, e := range estimates {
		if e.isKnown() {
			known = append(known, i)
		}
	}
	if known == nil {
		return explain.Capital(m.label) + " cannot be computed, because " + r.whyUnknown() + "."
	}
	byValue := func(i, j int) int { return cmp.Compare(estimates[i].value, estimates[j].value) }
	low := slices.MinFunc(known, byValue)
	high := slices.MaxFunc(known, byValue)
	at := func(i int) string { return m.withInterval(estimates[i]) + " at " + describe(i) }
	switch {
	case len(known) == 1:
		return fmt.Sprintf("%s is %s, the only place where it is known.", explain.Capital(m.label), at(low))
	case byValue(low, high) == 0:
		return fmt.Sprintf("%s is %s in these runs, wherever it is known.", explain.Capital(m.label), m.format(estimates[low].value))
	}
	extremes := fmt.Sprintf("%s ranges from %s to %s. ", explain.Capital(m.label), at(low), at(high))
	compared := "points"
	if len(axes) < len(r.Plan.Axes) {
		compared = "groups of points"
	}
	return extremes + r.verdict(r.answers[ask(m, axes)], len(known), compared)
}

func (r *Report) whyUnknown() string {
	if r.summary.Whole.Survivors > 0 {
		return "no survivor has a value for it"
	}
	return r.summary.Whole.NoSurvivor()
}

// verdict says what the test of so many points, or groups of them, has shown.
func (r *Report) verdict(p float64, count int, compared string) string {
	test := fmt.Sprintf("One test of all %d %s", count, compared)
	if count == 2 {
		test = "A test of the two " + compared
	}
	if p >= stats.Alpha {
		text := fmt.Sprintf("%s does not set them apart (%s), so this may be chance.", test, stats.P(p))
		if r.Plan.Seeds.Count < enoughSeeds {
			text += fmt.Sprintf(" So few seeds can hide even a large difference; use %d or more.", enoughSeeds)
		}
		return text
	}
	text := fmt.Sprintf("%s shows a difference beyond chance (%s).", test, stats.P(p))
	if count > 2 {
		text += " These two were picked as the extremes, so they may overstate it."
	}
	return text
}

func (m measure) withInterval(e estimate) string {
	if !e.hasInterval {
		return m.format(e.value) + " (no interval)"
	}
	return fmt.Sprintf("%s (%s to %s)", m.format(e.value), m.number(e.Low), m.number(e.High))
}

// meanInterval gives the interval for the mean of two or more values, or says why there is none.
func (m measure) meanInterval(values stats.Moments) string {
	interval, ok := values.Interval()
	between := m.number(interval.Low) + " to " + m.format(interval.High)
	switch {
	case ok:
		return fmt.Sprintf("The 95%% interval for the %s is %s.", m.noun, between)
	case values.Min == values.Max:
		return fmt.Sprintf("All %d values for the %s are equal, so they give no interval.", values.N, m.noun)
	}
	const text = "The %d values for the %s are too few or too scattered for a 95%% interval: the true mean may lie outside their range, %s."
	return fmt.Sprintf(text, values.N, m.noun, between)
}

// winner says which species led most often among some survivors, and whether that shows it to be the better.
func winner(names []string, leads []int64, survivors int64) string {
	most := slices.Max(leads)
	if most == 0 {
		return "No species ended larger than all the others in any surviving population."
	}
	best := slices.Index(leads, most)
	if slices.Contains(leads[best+1:], most) {
		return fmt.Sprintf("No species ended largest more often than all the others; the most was %d of %d.", most, survivors)
	}
	wins := stats.Count{K: most, N: survivors}
	p := stats.Majority(wins, len(names))
	conclusion := "That does not show that it wins more often than not"
	if p < stats.Alpha {
		conclusion = "Where a population survives, it wins more often than not"
	}
	const text = "The species %s ended largest in %d of %s (95%% interval %s). %s (%s, allowing for its being picked as the best)."
	return fmt.Sprintf(text, names[best], most, words.Count(survivors, "surviving population"),
		stats.WilsonText(wins), conclusion, stats.P(p))
}

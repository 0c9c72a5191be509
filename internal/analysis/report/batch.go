package report

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot"

	"frobworld/internal/analysis/explain"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/text/words"
)

func (r *Report) batchFindings() {
	tally := r.summary.Points[0]
	responses := r.chosen
	if responses == nil {
		responses = summary.Responses(r.model)
	}
	var measures []measure
	for _, response := range responses[1:] {
		measures = append(measures, r.measureOf(response))
	}
	if r.model.Futile != "" {
		r.doc.Panel("Q1 and Q2 do not apply", strings.Join(append([]string{r.model.Futile + "."}, tally.Ends()...), "\n"))
		return
	}
	r.doc.Panel(r.asked("Q1", "How many populations survive?"), strings.Join(append([]string{tally.Q1()}, tally.Ends()...), "\n"))
	if r.chosen != nil {
		for _, m := range measures {
			r.doc.Panel(r.questionAbout(m), r.meanOf(m))
		}
	} else if measures != nil {
		answer := r.q2(measures)
		if values := tally.Headline[0]; values.N > 1 {
			answer += " " + measures[0].meanInterval(values)
		}
		r.doc.Panel(r.questionAbout(measures[0]), answer+" "+tally.Advice())
	}
	if r.isContest(tally) {
		r.doc.Panel("Which species wins?", tally.Contest())
	}

	r.doc.Heading("Survival and the survivors")
	r.batchSurvival()
	for _, m := range measures {
		r.distribution(m, "")
	}
	if r.isContest(tally) {
		r.contest()
	}
	r.batchInvasions()
}

// q2 gives the mean and sd of each headline metric.
func (r *Report) q2(headline []measure) string {
	tally := r.summary.Points[0]
	var parts []string
	for i, m := range headline {
		values := tally.Headline[i]
		if values.N > 1 {
			parts = append(parts, fmt.Sprintf("%s %s (sd %s)", m.noun, m.format(values.Mean), m.number(values.SD())))
		} else if values.N == 1 {
			parts = append(parts, m.noun+" "+m.format(values.Mean))
		}
	}
	return tally.Q2Of(parts)
}

// counted returns what the runs are called that count in a measure.
func (m measure) counted() string {
	if m.ofSurvivors {
		return "survivor"
	}
	return "run"
}

// meanOf gives the mean of a measure in a batch.
func (r *Report) meanOf(m measure) string {
	values := stats.MomentsOf(r.valuesOf(m))
	switch values.N {
	case 0:
		return explain.Capital(m.label) + " cannot be computed, because " + r.whyUnknown() + "."
	case 1:
		return fmt.Sprintf("The one %s has %s.", m.counted(), m.format(values.Mean))
	}
	return fmt.Sprintf("The mean over the %s is %s (sd %s). %s",
		words.Count(values.N, m.counted()), m.format(values.Mean), m.number(values.SD()), m.meanInterval(values))
}

func (r *Report) contest() {
	tally := r.summary.Points[0]
	c := newChart("species", "populations in which it was largest")
	var names []string
	for i, name := range r.model.Species {
		c.bar(float64(i)-0.3, float64(i)+0.3, float64(tally.Leads[i]), colour(i, 0xff))
		names = append(names, r.metric(name).Label)
	}
	nameTicks(&c.X, names)
	c.Y.Tick.Marker = plot.TickerFunc(wholeTicks)
	finding := winner(names, tally.Leads, tally.Survivors)
	r.show(c.figure("species", "Which species was the largest at the end.", finding))
}

// runTable lists the runs themselves, if they are few.
func (r *Report) runTable() {
	const mostRuns = 50
	if len(r.runs) > mostRuns {
		return
	}
	rows := [][]string{{"run", "seed", "days", "survived", "end"}}
	columns := slices.DeleteFunc(slices.Clone(r.summary.Columns), func(c *summary.Column) bool { return !c.IsOfSurvivors() })
	if r.summary.Whole.Survivors == 0 { // those columns would be empty
		columns = nil
	}
	for _, column := range columns {
		rows[0] = append(rows[0], caption(column.Metric))
	}
	for _, run := range r.runs {
		row := []string{fmt.Sprint(run.Index), fmt.Sprint(run.Seed), fmt.Sprint(run.Days), "no", run.End}
		if run.Survived {
			row[3] = "yes"
		} else if !r.hasFate(run.Outcome) {
			row[3] = "unknown"
		}
		for _, column := range columns {
			cell := ""
			if value, counts := column.Of(run.Outcome); counts {
				cell = column.Write(value)
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	r.doc.Heading("The runs")
	r.doc.Table(rows)
}

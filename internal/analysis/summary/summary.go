// Package summary sums up runs, and answers Q1 and Q2 about them.
package summary

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/lab/plan"
	"frobworld/internal/run"
	"frobworld/internal/text/words"
)

// A Summary is a tally for each point of a plan.
type Summary struct {
	Runs   int64
	Failed int64 // those of the runs that ended with an error
	Points []*Tally
	Whole  *Tally // of all the points together

	plan *plan.Plan
}

// New returns the summary of no runs of a plan.
func New(p *plan.Plan) *Summary {
	s := &Summary{plan: p, Whole: NewTally(p.First)}
	for _, point := range p.Points {
		s.Points = append(s.Points, newTally(p.First, point))
	}
	return s
}

// Add counts one more run.
func (s *Summary) Add(point int, outcome run.Outcome) {
	s.Runs++
	if outcome.End == engine.EndError {
		s.Failed++
	}
	s.Points[point].Add(outcome)
	s.Whole.Add(outcome)
}

// String answers Q1 and Q2: in words for a batch, and as a table for a sweep.
func (s *Summary) String() string {
	if len(s.plan.Axes) == 0 {
		return s.Points[0].Summary(!s.plan.Loaded)
	}
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range s.Table() {
		for i, cell := range row {
			row[i] = strings.Join(strings.Fields(cell), " ") // a tab or a form feed in a formula would break the columns
		}
		_, _ = fmt.Fprintln(columns, strings.TrimRight(strings.Join(row, "\t"), "\t")) // it writes to memory
	}
	_ = columns.Flush()
	if ends := s.Whole.Ends(); ends != nil {
		text.WriteString("note: " + strings.Join(ends, "\n      ") + "\n")
	}
	if twins := s.Twins(); twins != "" {
		text.WriteString("note: " + twins + "\n")
	}
	return text.String()
}

// Table returns a header, then a row for each point that has runs.
func (s *Summary) Table() [][]string {
	model := s.plan.First
	header := []string{"point"}
	for _, axis := range s.plan.Axes {
		header = append(header, axis.Name)
	}
	header = append(header, "survived", "95% interval", "mean days")
	for _, name := range model.Headline {
		header = append(header, model.Metrics[model.Metric(name)].Label+" (sd)")
	}
	for _, name := range model.Species {
		header = append(header, model.Metrics[model.Metric(name)].Label+" largest")
	}
	rows := [][]string{append(header, "")}
	for point, t := range s.Points {
		if t.Runs+t.Failed+t.CutOff > 0 {
			rows = append(rows, s.row(point))
		}
	}
	return rows
}

func (s *Summary) row(point int) []string {
	t := s.Points[point]
	row := append([]string{fmt.Sprint(point)}, s.plan.Labels(point)...)
	row = append(row, fmt.Sprintf("%d of %d", t.Survivors, t.Runs))
	if t.Runs == 0 {
		row = append(row, "-", "-")
	} else {
		interval := stats.Wilson(t.Survivors, t.Runs)
		row = append(row, stats.Percent(interval.Low)+" to "+stats.Percent(interval.High), fmt.Sprintf("%.0f", t.Days.Mean))
	}
	for _, m := range t.Headline {
		row = append(row, meanAndSD(m))
	}
	for _, leads := range t.Leads {
		row = append(row, fmt.Sprint(leads))
	}
	var remarks []string
	if ends := t.Remarks(); ends != "" {
		remarks = append(remarks, ends)
	}
	if twin := s.plan.Points[point].Twin; twin != point {
		remarks = append(remarks, fmt.Sprint("identical to point ", twin))
	}
	return append(row, strings.Join(remarks, "; "))
}

func meanAndSD(m stats.Moments) string {
	switch m.N {
	case 0:
		return "-"
	case 1:
		return stats.Figure(m.Mean)
	}
	return fmt.Sprintf("%s (%s)", stats.Figure(m.Mean), stats.Figure(m.SD()))
}

// Twins explains the points whose rules come out identical, if there are any.
func (s *Summary) Twins() string {
	var twins int64
	for i, point := range s.plan.Points {
		if point.Twin != i {
			twins++
		}
	}
	if twins == 0 {
		return ""
	}
	return fmt.Sprintf("At %s the rules come out identical to those of an earlier one, so the runs are the same too. "+
		"Rounding may cancel a change; `frob preset check` shows the tables.", words.Count(twins, "point"))
}

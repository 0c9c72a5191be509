// Package summary sums up runs, and answers Q1 and Q2 about them.
package summary

import (
	"fmt"
	"strings"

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

	Columns     []*Column // the chosen responses other than survival, or else the headline metrics
	RoundCounts bool      // whether the table leaves the decimals off large means of counts
	isChosen    bool

	plan    *plan.Plan
	ledger  *ledger  // nil unless the design ranks its settings
	pairing *pairing // nil unless the sweep sets one thing in two species
}

// New returns the summary of no runs of a plan. Its table has the responses from [Choose], if there are any.
func New(p *plan.Plan, chosen ...Response) *Summary {
	s := &Summary{plan: p, Whole: NewTally(p.First), pairing: findPairing(p), isChosen: chosen != nil}
	s.ledger = newLedger(p, chosen)
	if chosen == nil {
		chosen = Responses(p.First)
	}
	for _, point := range p.Points {
		if p.Altered { // the preset does not tell what came into that run
			point.Arrivals = nil
		}
		s.Points = append(s.Points, newTally(p.First, point))
	}
	for _, response := range chosen[1:] {
		s.Columns = append(s.Columns, &Column{Response: response, Points: make([]stats.Moments, len(s.Points)), IsCount: true})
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
	s.notePair(point, outcome)
	s.noteForRanking(point, outcome)
	for _, column := range s.Columns {
		column.add(point, outcome)
	}
}

// String answers Q1 and Q2: in words for a batch, and as a table for a sweep.
func (s *Summary) String() string {
	if len(s.plan.Axes) == 0 && !s.isChosen {
		return s.Points[0].Summary(!s.plan.Loaded)
	}
	if s.plan.IsRanked() {
		return s.rankingText()
	}
	var text strings.Builder
	text.WriteString(aligned(s.Table()))
	if ends := s.Whole.Ends(); ends != nil {
		text.WriteString("note: " + strings.Join(ends, "\n      ") + "\n")
	}
	if twins := s.Twins(); twins != "" {
		text.WriteString("note: " + twins + "\n")
	}
	return text.String() + s.invasions()
}

// Table returns a header, then a row for each point that has runs.
func (s *Summary) Table() [][]string {
	header := []string{"point"}
	for _, axis := range s.plan.Axes {
		header = append(header, axis.Name)
	}
	header = append(header, "survived", "95% interval")
	header = append(header, s.measureTitles()...)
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
		row = append(row, "-")
	} else {
		row = append(row, stats.WilsonText(t.survived()))
	}
	row = append(row, s.measureCells(point)...)
	var remarks []string
	if ends := t.Remarks(); ends != "" {
		remarks = append(remarks, ends)
	}
	if twin := s.plan.Points[point].Twin; twin != point {
		remarks = append(remarks, fmt.Sprint("identical to point ", twin))
	}
	return append(row, strings.Join(remarks, "; "))
}

// measureTitles names the columns of the table that follow survival.
func (s *Summary) measureTitles() (titles []string) {
	if s.isChosen {
		for _, column := range s.Columns {
			titles = append(titles, column.Name+" (sd)", "95% interval")
		}
		return titles
	}
	model := s.plan.First
	titles = append(titles, "mean days")
	for _, column := range s.Columns {
		titles = append(titles, column.Label+" (sd)")
	}
	for i := range model.Species {
		titles = append(titles, speciesName(model, i)+" largest")
	}
	return titles
}

func (s *Summary) measureCells(point int) (cells []string) {
	if s.isChosen {
		for _, column := range s.Columns {
			cells = append(cells, meanAndSD(column.Points[point], column.Write), column.interval(point))
		}
		return cells
	}
	t := s.Points[point]
	cells = append(cells, "-")
	if t.Runs > 0 {
		cells[0] = fmt.Sprintf("%.0f", t.Days.Mean)
	}
	for _, column := range s.Columns {
		write := stats.Figure
		if s.RoundCounts {
			write = column.Write
		}
		cells = append(cells, meanAndSD(column.Points[point], write))
	}
	for _, leads := range t.Leads {
		cells = append(cells, fmt.Sprint(leads))
	}
	return cells
}

func meanAndSD(m stats.Moments, write func(float64) string) string {
	switch m.N {
	case 0:
		return "-"
	case 1:
		return write(m.Mean)
	}
	return fmt.Sprintf("%s (%s)", write(m.Mean), write(m.SD()))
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

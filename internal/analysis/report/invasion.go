package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"frobworld/internal/analysis/stats"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/run"
	"frobworld/internal/text/words"
)

// hasInvasions reports whether some species arrives late, or is lost from a population that survives.
// Otherwise each persists just as often as the population does, which Q1 has said.
func hasInvasions(s *summary.Summary) bool {
	for _, tally := range s.Points {
		for _, invasion := range tally.Invasions {
			isLost := invasion.Count(summary.Persists).K < tally.Survivors
			if invasion.Arrival.Happens() && (invasion.Arrival.Day > 0 || isLost) {
				return true
			}
		}
	}
	return false
}

// batchInvasions shows how each species of a batch fared from its arrival.
func (r *Report) batchInvasions() {
	if !hasInvasions(r.summary) {
		return
	}
	invasions := r.summary.Points[0].Invasions
	r.doc.Heading("Which species persist, and which take over?")
	var scopes []string
	var counted []summary.Invasion
	for _, invasion := range invasions {
		scopes = append(scopes, "The species "+invasion.Scope())
		if invasion.Reached > 0 {
			counted = append(counted, invasion)
		}
	}
	r.doc.Paragraph(summary.InvasionTerms + " " + strings.Join(scopes, " "))
	if counted == nil {
		return
	}
	r.doc.Table(r.summary.InvasionTable())
	r.show(invasionFigure(counted))
}

// invasionFigure has a row for each species, with a dot and a bar for each degree of success.
func invasionFigure(invasions []summary.Invasion) figure {
	const apart, rowHeight, tallest = 0.22, 22, 420
	c := newChart("runs that reached its arrival (%)", "")
	var species []string
	for row, invasion := range slices.Backward(invasions) {
		species = append(species, invasion.Species)
		for i, success := range summary.Successes {
			y := float64(len(invasions)-1-row) + apart*float64(1-i)
			count := invasion.Count(success)
			interval := stats.Wilson(count.K, count.N)
			c.line(plotter.XYs{{X: 100 * interval.Low, Y: y}, {X: 100 * interval.High, Y: y}}, colour(i, 0xff), 1)
			c.dots(plotter.XYs{{X: 100 * count.Share(), Y: y}}, colour(i, 0xff))
		}
	}
	for _, success := range summary.Successes {
		c.keys = append(c.keys, success.String())
	}
	nameTicks(&c.Y, species)
	c.X.Min, c.X.Max = 0, 100
	f := c.figure("invasion", "How far each species got, with 95% intervals.", describeInvasions(invasions))
	f.height = min(max(f.height*2/3, vg.Length(40+rowHeight*len(invasions))), tallest)
	return f
}

// describeInvasions tells of the species that come last, since those are the invaders.
func describeInvasions(invasions []summary.Invasion) string {
	const mostTold = 4
	latestFirst := slices.Clone(invasions)
	slices.SortStableFunc(latestFirst, func(a, b summary.Invasion) int { return cmp.Compare(b.Arrival.Day, a.Arrival.Day) })
	var sentences []string
	for _, v := range latestFirst[:min(len(latestFirst), mostTold)] {
		const sentence = "The species %s persists in %d of %s, and takes over in %d."
		persists := v.Count(summary.Persists)
		sentences = append(sentences, fmt.Sprintf(sentence, v.Species, persists.K, words.Count(persists.N, "run"), v.Count(summary.TakesOver).K))
	}
	return strings.Join(sentences, " ")
}

// invasionMeasures are for a sweep's charts of the first few species that arrive late.
// There are none if the user chose the columns, or if the sweep is pairwise and so has its own plot.
func (r *Report) invasionMeasures() (measures []measure) {
	const mostInvaders = 3
	if r.summary.IsPairwise() || r.chosen != nil {
		return nil
	}
	var invaders int
	for i, invasion := range r.summary.Points[0].Invasions {
		isLate := func(t *summary.Tally) bool { return t.Invasions[i].Arrival.Day > 0 }
		if invaders == mostInvaders || !slices.ContainsFunc(r.summary.Points, isLate) {
			continue
		}
		invaders++
		for _, success := range []summary.Success{summary.Persists, summary.TakesOver} {
			measures = append(measures, r.invasionMeasure(i, invasion.Species+" "+success.String(), success))
		}
	}
	return measures
}

func (r *Report) invasionMeasure(species int, event string, success summary.Success) measure {
	judge := func(o run.Outcome) (holds, counts bool) {
		point, _ := r.Plan.Locate(o.Index)
		return r.summary.Points[point].Invasions[species].Of(o, success)
	}
	counts := func(o run.Outcome) bool {
		_, counts := judge(o)
		return counts
	}
	holds := func(o run.Outcome) bool {
		holds, _ := judge(o)
		return holds
	}
	name := summary.InvasionColumn(r.model.Species[species], success.Column())
	return share(name, "the share of runs in which "+event+" after its arrival", event+" (% of runs)", counts, holds)
}

// invasibility answers the question of a pairwise sweep, and draws its plots.
func (r *Report) invasibility() {
	plots := r.summary.Invasibility()
	shown := plots[:min(len(plots), summary.MostPlots)]
	if len(plots) == 1 {
		r.doc.Panel("Does some resident resist invasion?", strings.Join(plots[0].Finding(), " "))
	}
	if plots != nil {
		r.doc.Heading("Pairwise invasibility")
	}
	if len(shown) < len(plots) {
		r.doc.Paragraph(fmt.Sprintf("These are the first %d of %d combinations of the other settings.", len(shown), len(plots)))
	}
	reach := reachOf(shown)
	for _, v := range shown {
		r.show(invasibilityFigure(v, reach))
	}
}

// invasionTable lists each species at each point. The scope ends its heading.
func (r *Report) invasionTable(s *summary.Summary, scope string) {
	rows := s.InvasionTable()
	if rows == nil || !hasInvasions(s) {
		return
	}
	r.doc.Heading("Each species from its arrival" + scope)
	notes := append([]string{summary.InvasionTerms}, s.InvasionNotes()...)
	if len(rows) > mostRows+1 {
		notes = append(notes, fmt.Sprintf("These are the first %d of %d rows; frob report -o FILE.csv gives them all.", mostRows, len(rows)-1))
	}
	r.doc.Paragraph(strings.Join(notes, " "))
	r.doc.Table(rows[:min(len(rows), mostRows+1)])
}

func (o *overlay) invasionTables() {
	for i, part := range o.parts {
		o.invasionTable(part.summary, ", in "+o.names[i])
	}
}

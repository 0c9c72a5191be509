package summary

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/lab/plan"
	"frobworld/internal/run"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

// A Success is how far a species has got when a run ends. Each implies those before it.
type Success int

// The degrees of success.
const (
	Persists  Success = iota // some of it are alive
	Majority                 // it is more than half of the population
	TakesOver                // it is the whole population, which geneticists call fixation
)

// Successes lists them all.
var Successes = []Success{Persists, Majority, TakesOver}

// String returns words that follow the name of a species.
func (s Success) String() string { return [...]string{"persists", "is the majority", "takes over"}[s] }

// Column returns a word for the name of a column.
func (s Success) Column() string { return [...]string{"persists", "majority", "takes_over"}[s] }

// holds reports whether a species of some size has that success in a population of some size.
func (s Success) holds(size, population float64) bool {
	switch s {
	case Persists:
		return size > 0
	case Majority:
		return size > population/2
	}
	return size > 0 && size >= population
}

// An Invasion sums up how one species fared in the runs of one point.
type Invasion struct {
	Species string // its name
	Arrival plan.Arrival
	Reached int64 // the runs that count: they reached the arrival, and their fate is known
	Missed  int64 // runs whose fate is known, and that ended too soon
	DiedOut int64 // those of the runs that count in which the whole population died out

	successes    [TakesOver + 1]int64
	position     int           // among the model's species
	model        *engine.Model // for its columns, which all the points of a plan share
	isUnmeasured bool          // whether the rows lack a count that is needed
}

// newInvasions returns one for each species that has an arrival.
func newInvasions(model *engine.Model, arrivals []plan.Arrival) (invasions []Invasion) {
	for i, arrival := range arrivals {
		invasions = append(invasions, Invasion{Species: speciesName(model, i), Arrival: arrival, position: i, model: model})
	}
	return invasions
}

func speciesName(model *engine.Model, position int) string {
	return model.Metrics[model.Metric(model.Species[position])].Label
}

// Count returns in how many of the runs that count the species had a success.
func (v *Invasion) Count(success Success) stats.Count {
	return stats.Count{K: v.successes[success], N: v.Reached}
}

// Of reports whether the species had a success in a run of this point, and whether that run counts.
// If the whole population died out after the species came, the run counts, as a failure.
func (v *Invasion) Of(outcome run.Outcome, success Success) (holds, counts bool) {
	if !v.Arrival.Happens() || v.isUnmeasured || !EndingOf(outcome).HasFate(v.model) || v.endedTooSoon(outcome) {
		return false, false
	}
	if !outcome.Survived {
		return false, true
	}
	size := outcome.Species(v.model)[v.position]
	population := populationOf(v.model, outcome)
	if math.IsNaN(size) || math.IsNaN(population) { // the folder lacks a column
		return false, false
	}
	return success.holds(size, population), true
}

// endedTooSoon is true on the day of a late arrival too. Some worlds date a
// death in a day's last turn to the next day, which then has no interventions.
func (v *Invasion) endedTooSoon(outcome run.Outcome) bool {
	return v.Arrival.Day > 0 && outcome.Days <= v.Arrival.Day
}

// populationOf counts a survivor's creatures, with those of no species if the world tells of them.
func populationOf(model *engine.Model, outcome run.Outcome) (population float64) {
	for _, size := range outcome.Species(model) {
		population += size
	}
	if len(model.Populations) == 1 {
		population = max(population, outcome.Metrics[model.Metric(model.Populations[0].Count)])
	}
	return population
}

// add counts a run whose fate is known.
func (v *Invasion) add(outcome run.Outcome) {
	if !v.Arrival.Happens() || v.isUnmeasured {
		return
	}
	if v.endedTooSoon(outcome) {
		v.Missed++
		return
	}
	if _, counts := v.Of(outcome, Persists); !counts { // then only the deaths are known, and they alone would mislead
		*v = Invasion{Species: v.Species, Arrival: v.Arrival, position: v.position, model: v.model, isUnmeasured: true}
		return
	}
	v.Reached++
	if outcome.End == engine.EndExtinct {
		v.DiedOut++
	}
	for _, success := range Successes {
		if holds, _ := v.Of(outcome, success); holds {
			v.successes[success]++
		}
	}
}

// when says when the species comes, in words that follow its name.
func (v *Invasion) when() string {
	when := fmt.Sprint("arrives on day ", v.Arrival.Day)
	if v.Arrival.Day == 0 {
		when = "is there from day 0"
	}
	if v.Arrival.Last > v.Arrival.Day {
		when += fmt.Sprintf(", and more come as late as day %d", v.Arrival.Last)
	}
	return when
}

const neverArrives = " never arrives from outside: it has no founders, and no intervention adds any before the day limit."

// Scope says when the species arrives, and which runs count.
func (v *Invasion) Scope() string {
	if !v.Arrival.Happens() {
		return v.Species + neverArrives
	}
	scope := v.Species + " " + v.when()
	switch {
	case v.isUnmeasured:
		return scope + ", but the rows lack a count that would tell how it fared."
	case v.Reached == 0:
		return scope + ", but no run with a known fate got past that day."
	case v.Missed > 0:
		scope += fmt.Sprintf(", which %d of %s got past", v.Reached, words.Count(v.Reached+v.Missed, "run"))
	}
	if v.DiedOut > 0 {
		return scope + fmt.Sprintf("; it fails in the %s where the whole population then died out.", words.Count(v.DiedOut, "run"))
	}
	return scope + "."
}

// InvasionTerms says briefly what the degrees of success mean.
const InvasionTerms = "A species persists if any of it is alive at the end, and takes over if nothing else is. Intervals are Wilson's, of 95%."

// invasionSummary is the part of a batch's summary that follows each species from its arrival.
func (t *Tally) invasionSummary() string {
	if len(t.Invasions) == 0 {
		return ""
	}
	text := "Invasion: " + InvasionTerms + "\n"
	for _, invasion := range t.Invasions {
		text += "    " + invasion.Scope() + "\n"
		if invasion.Reached == 0 {
			continue
		}
		for _, success := range Successes {
			count := invasion.Count(success)
			const line = "        It %s in %d of %d: %s (%s).\n"
			text += fmt.Sprintf(line, success, count.K, count.N, stats.Percent(count.Share()), stats.WilsonText(count))
		}
	}
	return text
}

// InvasionTable returns a header, then a row for each species at each point that has runs.
// It leaves out a species that arrives at no point, and is nil if there are no rows.
func (s *Summary) InvasionTable() [][]string {
	arrives := s.speciesThatArrive()
	var rows [][]string
	for point, t := range s.Points {
		for i, invasion := range t.Invasions {
			if t.Runs > 0 && arrives[i] {
				rows = append(rows, append([]string{s.namePoint(point)}, invasion.row()...))
			}
		}
	}
	if rows == nil {
		return nil
	}
	header := []string{"point", "species", "arrives", "runs"}
	for _, success := range Successes {
		header = append(header, success.String())
	}
	rows = slices.Insert(rows, 0, header)
	if len(s.plan.Axes) == 0 { // a batch has only one point
		for i := range rows {
			rows[i] = rows[i][1:]
		}
	}
	return rows
}

// namePoint gives its number, and its values if they are few.
func (s *Summary) namePoint(point int) string {
	const mostValues = 3
	if len(s.plan.Axes) > mostValues {
		return fmt.Sprint(point)
	}
	return fmt.Sprintf("%d (%s)", point, problem.Excerpt(strings.Join(s.plan.Labels(point), ", ")))
}

// speciesThatArrive reports for each whether it does at any point.
func (s *Summary) speciesThatArrive() []bool {
	arrives := make([]bool, len(s.plan.First.Species))
	for _, point := range s.plan.Points {
		for i, arrival := range point.Arrivals {
			arrives[i] = arrives[i] || arrival.Happens()
		}
	}
	return arrives
}

// InvasionNotes says which runs and species [Summary.InvasionTable] has.
func (s *Summary) InvasionNotes() []string {
	notes := []string{"Only the runs that got past a species' arrival count. If the whole population then died out, the species failed."}
	for i, arrives := range s.speciesThatArrive() {
		if !arrives {
			notes = append(notes, "The species "+speciesName(s.plan.First, i)+neverArrives)
		}
	}
	return notes
}

func (v *Invasion) row() []string {
	arrives := fmt.Sprint("day ", v.Arrival.Day)
	switch {
	case !v.Arrival.Happens():
		arrives = "never"
	case v.Arrival.Last > v.Arrival.Day:
		arrives = fmt.Sprintf("days %d to %d", v.Arrival.Day, v.Arrival.Last)
	}
	row := []string{v.Species, arrives, fmt.Sprint(v.Reached)}
	for _, success := range Successes {
		count := v.Count(success)
		if count.N == 0 {
			row = append(row, "-")
		} else {
			row = append(row, fmt.Sprintf("%s (%s)", stats.Percent(count.Share()), stats.WilsonText(count)))
		}
	}
	return row
}

// InvasionColumn names a column that tells something of a species, after the metric that counts it.
func InvasionColumn(metric, what string) string {
	return cmp.Or(tableOf(metric), metric+".") + what
}

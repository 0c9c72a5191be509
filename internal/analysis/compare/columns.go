package compare

import (
	"fmt"
	"math"
	"slices"

	"frobworld/engine"
	"frobworld/internal/text/sheet"
)

// aboutTheProgram are names of columns that tell how a program ran, rather than what happened in its world.
var aboutTheProgram = []string{
	"id", "index", "job", "thread", "time", "timestamp", "elapsed", "duration", "runtime", "seconds", "secs", "ms", "millis",
	"elapsed_ms", "elapsed_seconds", "time_ms", "runtime_ms", "wall_time", "cpu_time", "memory",
}

// A sharedColumn is one that both samples have.
type sharedColumn struct {
	name              string
	reference, sample int // its place among the columns of each
}

// sharedColumns returns the columns of results that both samples have, and those that only the reference has.
// A column that is empty in every run is as good as absent.
func (c *Comparison) sharedColumns() (shared []sharedColumn, missing []string) {
	for i, name := range c.Reference.Columns {
		if slices.Contains(aboutTheProgram, name) || c.Reference.isEmpty(i) || c.Reference.numbersTheRows(i) {
			continue
		}
		j := slices.Index(c.Sample.Columns, name)
		if j < 0 {
			missing = append(missing, name)
			continue
		}
		shared = append(shared, sharedColumn{name, i, j})
	}
	return shared, missing
}

func (s *Sample) isEmpty(column int) bool {
	return !slices.ContainsFunc(s.Runs, func(r Run) bool { return isNumber(r.Values[column]) })
}

// numbersTheRows reports whether a column goes up by one from each run to the next.
func (s *Sample) numbersTheRows(column int) bool {
	for i, run := range s.Runs {
		if run.Values[column] != s.Runs[0].Values[column]+float64(i) {
			return false
		}
	}
	return len(s.Runs) > leastSample
}

func isNumber(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// isPlaceholder reports whether a program might write the number where it has none.
func isPlaceholder(x float64) bool { return x == 0 || x == -1 }

func isSurvivor(r Run) bool { return r.Survived }

// isDeath reports whether a run died in a way that the other sample's limit would have shown too.
func (c *Comparison) isDeath(r Run) bool {
	return !r.Survived && !r.Stopped && (c.sameLimit() || r.Days < c.Limit)
}

func (c *Comparison) sameLimit() bool { return c.Reference.Limit == c.Sample.Limit }

// finalColumn stands for the final values among the places of a sample's columns.
const finalColumn = -1

// valuesOf returns one column of the chosen runs, empty cells included.
func (s *Sample) valuesOf(column int, chosen func(Run) bool) []float64 {
	values := make([]float64, 0, len(s.Runs))
	for _, run := range s.Runs {
		switch {
		case !chosen(run):
		case column == finalColumn:
			values = append(values, run.Final)
		default:
			values = append(values, run.Values[column])
		}
	}
	return values
}

// measureFinals tests the survivors' headline metric.
func (c *Comparison) measureFinals(final engine.Metric) Measure {
	m := Measure{Name: "final " + final.Label}
	a := c.Reference.valuesOf(finalColumn, isSurvivor)
	b := c.Sample.valuesOf(finalColumn, isSurvivor)
	switch {
	case c.Sample.Metric.Name == "" && !slices.ContainsFunc(b, isNumber):
		m.Untested = "the file has no column " + final.Name
	case c.Reference.Metric.Name == "" && !slices.ContainsFunc(a, isNumber):
		m.Untested = "the reference has no column " + final.Name
	case !c.sameLimit():
		m.Untested = limitsDiffer
	default:
		m = printedMeans(m.Name, final.Unit, a, b, "too few survivors with a "+m.Name)
	}
	m.Column = final.Name
	return m
}

// Reasons not to test a column.
const (
	limitsDiffer = "the day limits differ"
	neverVaries  = "it is the same in every run"
)

// measureColumns tests each shared column over the survivors, since only their runs are of one length.
// Where most runs die, the survivors tell little, so it tests the column over the deaths too.
func (c *Comparison) measureColumns(final engine.Metric) {
	var shared []sharedColumn
	shared, c.Missing = c.sharedColumns()
	for _, column := range shared {
		if sheet.ColumnName(column.name) != sheet.ColumnName(final.Name) {
			c.Measures = append(c.Measures, c.measureSurvivors(column))
		}
		if !c.mostDie {
			continue
		}
		a := c.Reference.valuesOf(column.reference, c.isDeath)
		b := c.Sample.valuesOf(column.sample, c.isDeath)
		if !tellsOfDeaths(a) || !tellsOfDeaths(b) {
			continue
		}
		m := printedMeans(column.name+" at death", "", a, b, "too few deaths")
		m.Column = column.name
		m.OfDeaths = true
		if m.Untested == "" {
			c.Measures = append(c.Measures, m)
		}
	}
}

// tellsOfDeaths reports whether a column's values in the runs that died are more than gaps and placeholders.
func tellsOfDeaths(values []float64) bool {
	return slices.ContainsFunc(values, func(x float64) bool { return isNumber(x) && !isPlaceholder(x) })
}

func (c *Comparison) measureSurvivors(column sharedColumn) Measure {
	m := Measure{Name: column.name}
	a := c.Reference.valuesOf(column.reference, isSurvivor)
	b := c.Sample.valuesOf(column.sample, isSurvivor)
	decimals := min(decimalsOf(a), decimalsOf(b))
	switch {
	case !c.sameLimit():
		m.Untested = limitsDiffer
	case c.Sample.isEmpty(column.sample):
		m.Untested = "the file leaves it empty"
	case !isConstant(a) || !isConstant(b):
		m = printedMeans(m.Name, "", a, b, "too few survivors have a value")
	case rounded(a[0], decimals) == rounded(b[0], decimals) || truncated(a[0], decimals) == truncated(b[0], decimals):
		m.Untested = neverVaries
	default:
		m.Untested = fmt.Sprintf("always %s against %s, like a setting", exact(b[0]), exact(a[0]))
	}
	m.Column = column.name
	return m
}

func isConstant(values []float64) bool {
	return len(values) >= leastSample && slices.Min(values) == slices.Max(values)
}

// withoutGaps returns the cells that hold a result. A gap is an empty cell, or -1 in a column with no other negative
// number. Where one program leaves a gap, another may write 0, so if either side has gaps, both lose their zeros too.
func withoutGaps(a, b []float64) (keptOfA, keptOfB []float64) {
	both := slices.Concat(a, b)
	isSigned := slices.ContainsFunc(both, func(x float64) bool { return x < 0 && x != -1 })
	isGap := func(x float64) bool { return !isNumber(x) || x == -1 && !isSigned }
	if !slices.ContainsFunc(both, isGap) {
		return a, b
	}
	mayBeGap := func(x float64) bool { return !isNumber(x) || isPlaceholder(x) }
	return slices.DeleteFunc(both[:len(a)], mayBeGap), slices.DeleteFunc(both[len(a):], mayBeGap)
}

// ValuesOf returns the values behind the test of a column, as a chart of it needs them.
func (c *Comparison) ValuesOf(m Measure) (reference, sample []float64) {
	chosen := isSurvivor
	if m.OfDeaths {
		chosen = c.isDeath
	}
	of := func(s *Sample) []float64 {
		if m.Main {
			return s.valuesOf(finalColumn, chosen)
		}
		return s.valuesOf(slices.Index(s.Columns, m.Column), chosen)
	}
	return withoutGaps(of(c.Reference), of(c.Sample))
}

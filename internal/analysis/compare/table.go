package compare

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/text/number"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/sheet"
)

// noDays stands for the days of a survivor whose record has none, until the day limit is known.
const noDays = -1

// A rowReader turns rows into the runs of a file.
type rowReader struct {
	*file
	mayLackDays bool
	columns     []*column
	byName      map[string]*column
	lines       []int // of each run
	hasFullRow  bool
	shortRow    error // the first in which the seed or the days may have moved
}

// A column is one that may hold numbers.
type column struct {
	name       string
	at         int // among the values of a run
	hasNumbers bool
	fault      error // the first cell that is not a number
	grouped    error // the first cell such as 19,166, which may have decimals or thousands
}

// isBookkeeping reports whether a column says which run a row is or how it ended, and so measures nothing.
func isBookkeeping(column string) bool {
	names := []string{"seed", "days", "survived", "end", "run", "trial", "point"}
	return slices.Contains(names, column) || strings.HasPrefix(column, "set.")
}

func (f *file) readTable(rows *sheet.Reader, row *sheet.Row) error {
	t := &rowReader{file: f}
	applied, unapplied := row.Renamed()
	f.renamed = slices.Concat(applied, unapplied)
	for _, rename := range unapplied {
		const note = "it has a column %s already, so %s keeps its name; put --for and this file before --column to insist"
		f.warnf(note, rename.Ours, rename.Theirs)
	}
	f.doubts.isPlaced = slices.ContainsFunc(applied, func(r sheet.Rename) bool { return r.Ours == "days" })
	settings := row.Settings()
	for row != nil {
		switch {
		case len(f.Runs) == maxRows:
			return row.Errorf("the file is over the limit of 1 million rows; shorten it, or give the folder that --out wrote")
		case row.Settings() != settings:
			return f.sweepError()
		}
		if err := t.addRow(row); err != nil {
			return err
		}
		if err := t.checkShape(row); err != nil {
			return err
		}
		var err error
		row, err = rows.Next()
		if err != nil {
			return err
		}
	}
	if !t.hasFullRow && t.shortRow != nil {
		return t.shortRow
	}
	f.Reading.Skipped = rows.Skipped()
	f.doubts.lines = t.lines
	t.finish()
	return nil
}

// addRow takes in the run of a row, and learns what it shows about the day limit.
func (t *rowReader) addRow(row *sheet.Row) (err error) {
	if row.Has("day") && row.Has("run") && !row.Has("end") && row.Has("events") {
		return row.Errorf("this is a time series, with many rows for each run; give runs.csv, or its folder")
	}
	end := row.Text("end")
	if end == engine.EndError {
		t.failed++
		return nil
	}
	r := Run{Seed: plainSeed(row.Seed()), Days: noDays, Final: math.NaN()}
	t.stated = row.Has("survived")
	if t.stated && (!t.mayLackDays || row.Text("survived") != "") {
		r.Survived, err = row.Truth("survived")
		if err != nil {
			return err
		}
	}
	isDeath := t.stated && !r.Survived && row.Text("survived") != ""
	if row.Text("days") != "" || !t.mayLackDays || isDeath {
		r.Days, err = row.Count("days")
		if err != nil {
			return err
		}
	} else {
		r.Survived = true
	}
	if end == engine.EndLimit || r.Survived && t.limitBehind(end) == "" {
		t.Limit = max(t.Limit, r.Days)
	}
	t.isExactLimit = t.isExactLimit || end == engine.EndLimit && row.Has("run")
	isInRow := func(m engine.Metric) bool { return row.Has(headingOf(row, m.Name)) }
	if i := slices.IndexFunc(t.metrics, isInRow); i >= 0 {
		t.Metric = t.metrics[i]
		r.Final, err = row.Number(headingOf(row, t.Metric.Name))
		if err != nil {
			return err
		}
	}
	r.Values = t.valuesOf(row)
	t.makeRoom()
	t.add(r, end)
	t.lines = append(t.lines, row.Line())
	return t.checkNotProgress(row)
}

// makeRoom grows the lists of runs in large steps, since append's small ones would leave four times as much to
// collect. The last step starts from a short list, so that two long ones are never held at once.
func (t *rowReader) makeRoom() {
	size := len(t.Runs)
	if size < cap(t.Runs) {
		return
	}
	more := 3 * size
	if size > maxRows/20 {
		more = max(maxRows-size, 0)
	}
	t.Runs = slices.Grow(t.Runs, more)
	t.lines = slices.Grow(t.lines, more)
}

func headingOf(row *sheet.Row, name string) string {
	if row.Has(name) {
		return name
	}
	return sheet.ColumnName(name)
}

// valuesOf reads the other columns. Each line of JSON has its own, so they may grow.
func (t *rowReader) valuesOf(row *sheet.Row) []float64 {
	if t.byName == nil {
		t.byName = map[string]*column{}
	}
	const mostColumns = 1000
	for _, name := range row.Columns() {
		if t.byName[name] == nil && !isBookkeeping(name) && len(t.columns) < mostColumns {
			t.byName[name] = &column{name: name, at: len(t.columns)}
			t.columns = append(t.columns, t.byName[name])
		}
	}
	values := slices.Repeat([]float64{math.NaN()}, len(t.columns))
	if row.IsShort() && len(t.columns) > 1 {
		return values // nothing shows which cells are missing
	}
	for _, c := range t.columns {
		if c.fault != nil && c.hasNumbers {
			continue
		}
		value, err := row.Number(c.name)
		switch {
		case err != nil && c.fault == nil:
			c.fault = err
		case err == nil && !math.IsNaN(value):
			values[c.at] = value
			c.hasNumbers = true
			if c.grouped == nil && t.reference != nil && hasThreeDecimals(row.Text(c.name)) {
				c.grouped = row.Errorf("%s: %s may have a thousands separator; write the digits alone", c.name, row.Text(c.name))
			}
		}
	}
	return values
}

func hasThreeDecimals(cell string) bool {
	return strings.LastIndexAny(cell, ",.") == len(cell)-4 && number.Grouped(cell)
}

// finish keeps the columns that hold numbers, and says why it leaves out any that matters.
func (t *rowReader) finish() {
	var kept []*column
	for _, c := range t.columns {
		fault := c.fault
		if fault == nil && c.grouped != nil && t.reference.isCount(c.name) {
			fault = c.grouped
		}
		matters := c.hasNumbers
		if t.reference != nil {
			matters = slices.Contains(t.reference.Columns, c.name)
		}
		switch {
		case fault == nil:
			kept = append(kept, c)
			t.Columns = append(t.Columns, c.name)
		case matters:
			t.Warnings = append(t.Warnings, fmt.Sprintf("%v. Until then, that column is left out", fault))
		}
	}
	for i, r := range t.Runs {
		if len(r.Values) == len(t.columns) && len(kept) == len(t.columns) {
			continue
		}
		t.Runs[i].Values = slices.Repeat([]float64{math.NaN()}, len(kept))
		for place, c := range kept {
			if c.at < len(r.Values) {
				t.Runs[i].Values[place] = r.Values[c.at]
			}
		}
	}
	for _, r := range t.Runs {
		t.doubts.fates = append(t.doubts.fates, fate{days: r.Days, survived: r.Survived})
	}
	t.doubts.isUnended = len(t.Runs) > 0 && t.endsIn(t.Runs[len(t.Runs)-1].Days)
}

// isCount reports whether the sample has a column of whole numbers by a name.
func (s *Sample) isCount(name string) bool {
	at := slices.Index(s.Columns, name)
	return at >= 0 && !slices.ContainsFunc(s.Runs, func(r Run) bool { return math.Abs(math.Mod(r.Values[at], 1)) > 0 })
}

// checkNotProgress refuses rows that follow one run through its days.
func (t *rowReader) checkNotProgress(row *sheet.Row) error {
	const least = 3
	if len(t.Runs) < least {
		return nil
	}
	last := t.Runs[len(t.Runs)-least:]
	step := last[1].Days - last[0].Days
	if last[0].Seed == last[1].Seed && last[1].Seed == last[2].Seed && step > 0 && last[2].Days-last[1].Days == step {
		return row.Errorf("seed %s has a row every %d days, so this is a time series; keep only the last row of each run",
			problem.Excerpt(last[0].Seed), step)
	}
	return nil
}

// checkShape looks for signs that the seed and the days are not where they were taken to be.
func (t *rowReader) checkShape(row *sheet.Row) error {
	if row.HasHeader() {
		t.hasFullRow = t.hasFullRow || !row.IsShort()
		if row.IsShort() && !row.StartsWithRun() && t.shortRow == nil {
			t.shortRow = row.Errorf("the header has more words than any row has cells, so the columns cannot be matched; " +
				"part the headings with commas, or with two spaces")
		}
		return nil
	}
	cells := row.Cells()
	if len(cells) > 2 && len(cells[1]) <= 3 && cells[2] == "000" {
		return row.Errorf("%s and 000 may be one number of days; write it with no separator", cells[1])
	}
	if t.failed == 0 {
		t.doubts.addBareRow(row)
	}
	return nil
}

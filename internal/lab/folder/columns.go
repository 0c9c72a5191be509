package folder

import (
	"slices"

	"frobworld/internal/lab/plan"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/sheet"
	"frobworld/internal/text/table"
)

// Columns are those of a folder's two tables. A folder keeps the columns that it
// began with, also when its world has gained metrics since.
type Columns struct {
	Runs   []string `toml:"runs"`
	Series []string `toml:"series,omitempty"` // nil if there is no series
}

// AllColumns returns every column that a plan can fill.
func AllColumns(p *plan.Plan) Columns {
	columns := Columns{Runs: p.Columns()}
	if p.Every > 0 {
		columns.Series = p.SeriesColumns()
	}
	return columns
}

// within returns those of the columns that other has too.
func (c Columns) within(other Columns) Columns {
	return Columns{
		Runs:   filter(c.Runs, func(column string) bool { return slices.Contains(other.Runs, column) }),
		Series: filter(c.Series, func(column string) bool { return slices.Contains(other.Series, column) }),
	}
}

func filter(columns []string, keep func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(columns), func(column string) bool { return !keep(column) })
}

func (f *Folder) findColumns() error {
	if f.Manifest.Format == 1 {
		f.Columns = f.columnsOfHeaders()
		return nil
	}
	f.Columns = f.Manifest.Columns
	all := AllColumns(f.Plan)
	if _, err := table.Select(all.Runs, f.Columns.Runs); err != nil {
		return problem.Errorf(f.path(manifestFile), "%w", err)
	}
	if _, err := table.Select(all.Series, f.Columns.Series); err != nil {
		return problem.Errorf(f.path(manifestFile), "%w", err)
	}
	if !slices.Equal(f.withoutMetrics(all.Runs), f.withoutMetrics(f.Columns.Runs)) ||
		!slices.Equal(f.withoutMetrics(all.Series), f.withoutMetrics(f.Columns.Series)) {
		return problem.Errorf(f.path(manifestFile), "the manifest is damaged: its [columns] do not fit its plan; restore it from a copy")
	}
	return nil
}

func (f *Folder) isMetric(column string) bool { return f.Plan.First.Metric(column) >= 0 }

func (f *Folder) withoutMetrics(columns []string) []string {
	return filter(columns, func(column string) bool { return !f.isMetric(column) })
}

// columnsOfHeaders is for format 1, whose manifest does not name the columns.
// A table that has been lost takes its metrics from the other.
func (f *Folder) columnsOfHeaders() Columns {
	inRuns := f.metricsIn(runsFile)
	inSeries := f.metricsIn(seriesFile)
	switch {
	case inRuns == nil && inSeries == nil:
		return AllColumns(f.Plan)
	case inRuns == nil:
		inRuns = inSeries
	case inSeries == nil:
		inSeries = inRuns
	}
	all := AllColumns(f.Plan)
	return Columns{
		Runs:   filter(all.Runs, func(column string) bool { return inRuns[column] || !f.isMetric(column) }),
		Series: filter(all.Series, func(column string) bool { return inSeries[column] || !f.isMetric(column) }),
	}
}

// metricsIn returns the metrics in a table's header, or nil if it has no whole header.
func (f *Folder) metricsIn(name string) map[string]bool {
	rows, err := sheet.Open(f.path(name), nil)
	if err != nil {
		return nil // reading the runs reports what is wrong
	}
	defer rows.Close()
	first, _ := rows.Next()
	if first == nil && !rows.Has("end") {
		return nil
	}
	present := map[string]bool{}
	for _, metric := range f.Plan.First.Metrics {
		present[metric.Name] = rows.Has(headingOf(rows, metric.Name))
	}
	return present
}

// headingOf returns the name under which a table has a column. A spreadsheet may have changed its case or punctuation.
func headingOf(rows *sheet.Reader, column string) string {
	if rows.Has(column) {
		return column
	}
	return sheet.ColumnName(column)
}

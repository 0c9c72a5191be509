package report

import (
	"io"
	"slices"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/lab/folder"
	"frobworld/internal/text/table"
)

// Points is the table of the points of some folders, for other programs to read.
type Points struct {
	Warnings []string

	parts []*Report
}

// NewPoints reads the folders, which must be fit to overlay. Of the options it uses Metrics.
func NewPoints(folders []*folder.Folder, options Options) (*Points, error) {
	parts, err := readAll(folders, options)
	if err != nil {
		return nil, err
	}
	p := &Points{parts: parts}
	for _, part := range parts {
		for _, c := range part.cautions(len(parts) > 1) {
			p.Warnings = append(p.Warnings, c.text)
		}
	}
	return p, nil
}

// WriteCSV writes a row for each point, also for one that has no runs yet. A cell is empty where there is no number.
func (p *Points) WriteCSV(w io.Writer) error {
	first := p.parts[0]
	var columns []string
	if len(p.parts) > 1 {
		columns = append(columns, "folder")
	}
	columns = append(columns, "point")
	for _, name := range first.axisNames() {
		columns = append(columns, "set."+name)
	}
	columns = append(columns, "runs", "left_out", "survivors")
	columns = append(columns, summary.EstimateColumns("survived")...)
	for _, column := range first.summary.Columns {
		columns = append(columns, summary.EstimateColumns(column.Name)...)
		columns = append(columns, column.Name+"_sd", column.Name+"_n")
	}
	species := p.species()
	columns = append(columns, invasionColumns(species)...)
	encoder := table.NewEncoder(table.CSV, columns)
	text := encoder.Header()
	for _, part := range p.parts {
		for point := range part.Plan.Points {
			var row []engine.Value
			if len(p.parts) > 1 {
				row = append(row, engine.Text(part.Dir))
			}
			row = append(row, engine.Int(int64(point)))
			labels := part.Plan.RunLabels(point)
			for _, name := range first.axisNames() {
				row = append(row, labels[slices.Index(part.axisNames(), name)].Value)
			}
			row = append(row, survivalCells(part.summary.Points[point])...)
			for _, column := range part.summary.Columns {
				row = append(row, meanCells(column.Points[point])...)
			}
			row = append(row, part.invasionCells(point, species)...)
			text = encoder.Append(text, row)
		}
	}
	_, err := w.Write(text)
	return err
}

func survivalCells(t *summary.Tally) []engine.Value {
	cells := []engine.Value{engine.Int(t.Runs), engine.Int(t.Failed + t.CutOff), engine.Int(t.Survivors)}
	return append(cells, shareCells(stats.Count{K: t.Survivors, N: t.Runs})...)
}

func meanCells(m stats.Moments) []engine.Value {
	var mean, sd, low, high engine.Value
	if m.N > 0 {
		mean = summary.Decimal(m.Mean)
	}
	if m.N > 1 {
		sd = summary.Decimal(m.SD())
	}
	if interval, ok := m.Interval(); ok {
		low, high = summary.Decimal(interval.Low), summary.Decimal(interval.High)
	}
	return []engine.Value{mean, low, high, sd, engine.Int(m.N)}
}

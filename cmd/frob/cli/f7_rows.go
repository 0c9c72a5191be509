package cli

import (
	"slices"

	"frobworld/engine"
	"frobworld/internal/lang/f7"
	"frobworld/internal/text/table"
)

// A genomeRow is what the columns of one genome are made from.
type genomeRow struct {
	*f7.Member
	f7.Figures
	model   *f7.Model
	neutral engine.Value // empty if there is no parent to compare with
}

type genomeColumn struct {
	name  string
	value func(*genomeRow) engine.Value
}

var genomeColumns = []genomeColumn{
	{"name", func(r *genomeRow) engine.Value { return engine.Text(r.Name) }},
	{"letters", func(r *genomeRow) engine.Value { return engine.Int(int64(r.Len())) }},
	{"sections", func(r *genomeRow) engine.Value { return engine.Int(int64(r.Sections)) }},
	{"parts", func(r *genomeRow) engine.Value { return engine.Int(int64(len(r.model.Parts))) }},
	{"joints", func(r *genomeRow) engine.Value { return engine.Int(int64(len(r.model.Joints))) }},
	{"neurons", func(r *genomeRow) engine.Value { return engine.Int(int64(len(r.model.Neurons))) }},
	{"connections", func(r *genomeRow) engine.Value { return engine.Int(int64(len(r.model.Connections))) }},
	{"sensors", func(r *genomeRow) engine.Value { return engine.Int(int64(r.Sensors)) }},
	{"muscles", func(r *genomeRow) engine.Value { return engine.Int(int64(r.Muscles)) }},
	{"source", func(r *genomeRow) engine.Value { return table.TextOrEmpty(r.Source) }},
	{"parent", func(r *genomeRow) engine.Value { return nameIfAny(r.Parent) }},
	{"mate", func(r *genomeRow) engine.Value { return nameIfAny(r.Mate) }},
	{"change", func(r *genomeRow) engine.Value { return table.TextOrEmpty(r.Change) }},
	{"neutral", func(r *genomeRow) engine.Value { return r.neutral }},
}

// lettersColumn has the marker, so that the cells of several rows are read as several genomes.
var lettersColumn = genomeColumn{"genome", func(r *genomeRow) engine.Value { return engine.Text(r.Marked()) }}

func nameIfAny(m *f7.Member) engine.Value {
	if m == nil {
		return engine.Value{}
	}
	return engine.Text(m.Name)
}

func (a *app) printGenomeRows(f *f7Flags, members []*f7.Member) error {
	columns := genomeColumns
	if f.genome {
		columns = append(slices.Clone(columns), lettersColumn)
	}
	var names []string
	for _, column := range columns {
		names = append(names, column.name)
	}
	encoder := table.NewEncoder(f.format.value, names)
	out := table.NewWriter(a.stdout)
	err := out.Write(encoder.Header())
	if err != nil {
		return err
	}
	parentsF0 := map[*f7.Member]string{}
	values := make([]engine.Value, len(columns))
	for _, m := range members {
		row := &genomeRow{Member: m}
		row.model, row.Figures = f7.Measure(m.Genome, f.options())
		if m.Parent != nil {
			if parentsF0[m.Parent] == "" {
				parentsF0[m.Parent] = f7.Convert(m.Parent.Genome, f.options()).F0()
			}
			row.neutral = engine.Bool(row.model.F0() == parentsF0[m.Parent])
		}
		for i, column := range columns {
			values[i] = column.value(row)
		}
		err = out.Write(encoder.Append(nil, values))
		if err != nil {
			return err
		}
	}
	return out.Flush()
}

package run

import (
	"fmt"
	"io"
	"maps"

	"frobworld/engine"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/table"
	"frobworld/internal/text/words"
)

// FindExport returns a model's export of the given name, or the first of its own if that is empty.
func FindExport(model *engine.Model, name string) (engine.Export, error) {
	for _, export := range model.Exports {
		if export.Name == name || name == "" {
			return export, nil
		}
	}
	offers := describeExports(model.Exports)
	if _, ok := engine.As[engine.CensusTaker](model.New()); ok {
		if name == CensusExport.Name {
			return CensusExport, nil
		}
		offers = append(offers, describeExports([]engine.Export{CensusExport})...)
	}
	world := model.Preset.Schema.World
	switch {
	case offers == nil:
		const advice = "--save keeps a whole world, and `frob map` shows one"
		return engine.Export{}, problem.Errorf("", "the world %s has nothing to export; %s", world, advice)
	case name == "":
		return engine.Export{}, problem.Errorf("", "the world %s has nothing to export without a name; it offers %s", world, offers[0])
	}
	return engine.Export{}, problem.Errorf("", "cannot export %q; the world %s offers %s", name, world, words.List(offers, "and"))
}

// describeExports gives the help once for neighbours that share it.
func describeExports(exports []engine.Export) (offers []string) {
	for i, export := range exports {
		if i+1 < len(exports) && exports[i+1].Help == export.Help {
			offers = append(offers, export.Name)
		} else {
			offers = append(offers, fmt.Sprintf("%s (%s)", export.Name, export.Help))
		}
	}
	return offers
}

// exports hold what each export has written day by day, so that a saved world can carry that on.
type exports struct {
	keep    bool
	open    map[string][]byte // by name
	carried map[string][]byte // from the saved world, until each is opened
	census  *census           // nil unless one is being written
	daily   []*dailyExport
	fate    *fate // nil unless one creature is being exported
}

// stored returns what a saved world holds of each open export, by name.
func (e *exports) stored() map[string][]byte {
	all := map[string][]byte{}
	maps.Copy(all, e.open)
	if e.census != nil {
		all[CensusExport.Name] = e.census.save()
	}
	for _, daily := range e.daily {
		all[dailyKey(daily.export)] = daily.save()
	}
	return all
}

// KeepExports has the run remember what its exports write from now on, for [Run.Store].
func (r *Run) KeepExports() { r.exports.keep = true }

// HasExport reports whether a loaded run had an export open when it was saved.
// If that is one to be taken every so many days, the run must have kept those days too.
func (r *Run) HasExport(name string, every int64) bool {
	if export, err := FindExport(r.Model, name); err == nil && export.Daily && every > 0 {
		name = dailyKey(export)
	}
	_, ok := r.exports.carried[name]
	return ok
}

// WriteExport writes any export that [FindExport] returns. Unless every is 0, a census
// or a Daily export is also taken on each day that is a multiple of it. A census has
// those days among its rows, and a Daily export passes each of them to writeDay.
func (r *Run) WriteExport(export engine.Export, every int64, out io.Writer, writeDay func(int64, []byte) error, play func() error) error {
	switch {
	case export == CensusExport:
		return r.WriteCensus(every, out, play)
	case export.Daily && every > 0:
		return r.exportDaily(export, every, out, writeDay, play)
	}
	return r.Export(export, out, play)
}

// Export writes one of the world's exports, over the days that play takes the
// run through, and those that it covered before the run was saved.
func (r *Run) Export(export engine.Export, out io.Writer, play func() error) error {
	if r.exports.open == nil {
		r.exports.open = map[string][]byte{}
	}
	open := r.exports.open
	text := table.NewWriter(out)
	playing := false // the world writes a heading before that, and its last state after
	finish := r.World.(engine.Exporter).Export(export.Name, func(piece []byte) {
		_ = text.Write(piece) // Flush reports any failure
		if playing && r.exports.keep {
			open[export.Name] = append(open[export.Name], piece...)
		}
	})
	open[export.Name] = r.exports.carried[export.Name]
	_ = text.Write(open[export.Name])
	playing = true
	if err := play(); err != nil {
		return err
	}
	playing = false
	finish()
	return text.Flush()
}

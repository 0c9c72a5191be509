package run

import (
	"fmt"
	"io"

	"frobworld/engine"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/table"
	"frobworld/internal/text/words"
)

// FindExport returns a model's export of the given name, or its first if that is empty.
func FindExport(model *engine.Model, name string) (engine.Export, error) {
	var offers []string
	for _, export := range model.Exports {
		if export.Name == name || name == "" {
			return export, nil
		}
		offers = append(offers, fmt.Sprintf("%s (%s)", export.Name, export.Help))
	}
	world := model.Preset.Schema.World
	if offers == nil {
		const advice = "--save keeps a whole world, and `frob map` shows one"
		return engine.Export{}, problem.Errorf("", "the world %s has nothing to export; %s", world, advice)
	}
	return engine.Export{}, problem.Errorf("", "cannot export %q; the world %s offers %s", name, world, words.List(offers, "and"))
}

// exports hold what each export has written day by day, so that a saved world can carry that on.
type exports struct {
	keep    bool
	open    map[string][]byte // by name
	carried map[string][]byte // from the saved world, until each is opened
}

// KeepExports has the run remember what its exports write from now on, for [Run.Store].
func (r *Run) KeepExports() { r.exports.keep = true }

// HasExport reports whether a loaded run had an export open when it was saved.
func (r *Run) HasExport(name string) bool {
	_, ok := r.exports.carried[name]
	return ok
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

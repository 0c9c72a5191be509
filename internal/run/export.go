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

// Export writes one of the world's exports, over the days that play takes the run through.
func (r *Run) Export(export engine.Export, out io.Writer, play func() error) error {
	text := table.NewWriter(out)
	finish := r.World.(engine.Exporter).Export(export.Name, func(piece []byte) {
		_ = text.Write(piece) // Flush reports any failure
	})
	if err := play(); err != nil {
		return err
	}
	finish()
	return text.Flush()
}

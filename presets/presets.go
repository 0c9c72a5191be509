// Package presets holds the built-in presets and the list of worlds, and loads
// a preset into a model that is ready to run.
package presets

import (
	"bufio"
	"embed"
	"fmt"
	"slices"
	"sync"

	"frobworld/engine"
	"frobworld/engine/eruntic"
	"frobworld/engine/evolve"
	"frobworld/engine/frobworld"
	"frobworld/engine/wolfisland"
	"frobworld/params"
)

// Default is the preset that commands use when none is named.
const Default = "v1.0"

//go:embed *.toml programs
var builtins embed.FS

// worlds are shared by all libraries, so that each can build the presets of another.
var worlds = sync.OnceValue(func() []*engine.Definition {
	return []*engine.Definition{
		frobworld.Definition(),
		wolfisland.Definition(),
		eruntic.Definition(),
		evolve.Definition(),
	}
})

// Load builds the model of a built-in preset or a preset file, with any
// NAME=VALUE overrides.
func Load(reference string, overrides ...string) (*engine.Model, error) {
	return NewLibrary().Load(reference, overrides...)
}

// A Library is the built-in worlds and presets, and any of your own.
type Library struct {
	catalog params.Catalog
	worlds  []*engine.Definition
}

// NewLibrary returns a library with some extra worlds.
func NewLibrary(extra ...*engine.Definition) *Library {
	l := &Library{worlds: slices.Concat(worlds(), extra)}
	for _, world := range l.worlds {
		l.catalog.Schemas = append(l.catalog.Schemas, &world.Schema)
		if world.Presets != nil {
			l.catalog.Builtins = append(l.catalog.Builtins, world.Presets)
		}
	}
	// These come last, so that a new one takes no name away from an extra world.
	l.catalog.Builtins = append(l.catalog.Builtins, builtins)
	return l
}

// Catalog returns the library's catalog, which reads presets without building them.
func (l *Library) Catalog() *params.Catalog { return &l.catalog }

// Load is the package's [Load], with the library's worlds.
func (l *Library) Load(reference string, overrides ...string) (*engine.Model, error) {
	preset, err := l.catalog.Load(reference)
	if err != nil {
		return nil, err
	}
	preset, err = preset.With(overrides...)
	if err != nil {
		return nil, err
	}
	return l.Build(preset)
}

// Import offers a file to each world's [engine.Definition.Import], and returns nil if none knows its kind.
func (l *Library) Import(name string, file *bufio.Reader) (*engine.Imported, error) {
	for _, world := range l.worlds {
		if world.Import == nil {
			continue
		}
		imported, err := world.Import(&l.catalog, name, file)
		if imported != nil || err != nil {
			return imported, err
		}
	}
	return nil, nil
}

// Build compiles a preset from the library's catalog.
func (l *Library) Build(preset *params.Preset) (*engine.Model, error) {
	for _, world := range l.worlds {
		if preset.Schema == &world.Schema {
			return world.Build(preset)
		}
	}
	return nil, fmt.Errorf("preset %s is from another library", preset.Name)
}

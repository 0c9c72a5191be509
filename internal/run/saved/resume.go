package saved

import (
	"errors"
	"slices"

	"frobworld/engine"
	"frobworld/internal/run"
	"frobworld/internal/snapshot"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/table"
	"frobworld/params"
)

// A Loaded is a run that goes on from a file.
type Loaded struct {
	*run.Run
	Change   *engine.Intervention // that records the overrides of its loading, if they changed a value
	Imported bool                 // whether another program saved the file

	source string // the checksum of the file
	// followsOn says that saving the run over that file loses nothing, since it goes on under the same rules.
	followsOn bool
}

// IsOf reports whether the file holds the run of a model and a seed. If that is
// loaded from an origin, the file must not be behind it.
func (f *File) IsOf(model *engine.Model, seed int64, origin *Loaded) bool {
	switch {
	case f.Imported || f.Seed != seed || f.Preset.TOML() != model.Preset.TOML():
		return false
	case origin == nil:
		return !f.Altered
	case f.Day < origin.Status.Day || f.checksum == origin.source:
		return false
	case origin.Altered:
		return f.ancestor == origin.source
	}
	return !f.Altered
}

// ResumeUnder returns the run, ready to go on under a model of its world. If that
// has other rules, they apply at once, and its preset and seed do not repeat the run.
func (f *File) ResumeUnder(model *engine.Model) (*Loaded, error) {
	changed := rulesDiffer(model.Preset, f.Preset)
	loaded, err := f.resumeUnder(model, changed)
	if err == nil && changed {
		loaded.Altered = true
	}
	return loaded, err
}

func (f *File) resumeUnder(model *engine.Model, changed bool) (*Loaded, error) {
	if changed {
		if err := f.checkShape(model); err != nil {
			return nil, err
		}
	}
	if model.Days < f.Day {
		const message = "the world was saved on day %d, after the limit of %d days; raise %s"
		return nil, problem.Errorf(f.name, message, f.Day, model.Days, engine.Length().Name)
	}
	if err := run.CheckFits(model); err != nil {
		return nil, err
	}
	r, err := run.New(run.Setup{Model: model, Seed: f.Seed, From: &f.Stored})
	switch {
	case errors.Is(err, snapshot.ErrNewer), errors.Is(err, table.ErrUnknownColumn):
		return nil, problem.Errorf(f.name, "%v", err)
	case err != nil && changed:
		return nil, problem.Errorf(f.name, "the world cannot go on under these settings, and may without --set (to them, %v)", err)
	case err != nil:
		return nil, problem.Errorf(f.name, "%v; restore the file from a copy", err)
	}
	return &Loaded{Run: r, Imported: f.Imported, source: f.checksum, followsOn: !changed}, nil
}

// checkShape refuses a model whose grid or columns are not those of the saved one.
func (f *File) checkShape(model *engine.Model) error {
	own, err := f.library.Build(f.Preset)
	if err != nil {
		return err
	}
	if model.Grid != own.Grid || !slices.Equal(run.Columns(model), run.Columns(own)) {
		return problem.Errorf(f.name, "a saved world cannot change its size or its columns; leave out that --set")
	}
	return nil
}

// rulesDiffer reports whether two presets differ in more than when a run stops.
func rulesDiffer(a, b *params.Preset) bool {
	return slices.ContainsFunc(a.Settings(), func(s params.Setting) bool { return !s.Stops && !isSame(s.Name, a, b) })
}

func isSame(name string, a, b *params.Preset) bool {
	if !a.Has(name) || !b.Has(name) {
		return a.Has(name) == b.Has(name)
	}
	return a.Text(name) == b.Text(name)
}

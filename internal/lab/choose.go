package lab

import (
	"slices"

	"frobworld/engine"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run"
	"frobworld/internal/run/saved"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/table"
	"frobworld/internal/text/words"
)

// A RunChoice names one run to look into: by preset and seed, as a row of an
// output folder, or as a saved world. The preset's overrides apply to all three.
type RunChoice struct {
	Preset PresetChoice
	Seed   int64 // 0 to draw one

	From  string
	Index *int64 // which run of that folder; it may be nil if there is only one

	Load string
	// Days are those that the run must be able to show. A saved world may be past them.
	Days []int64
}

// A Chosen is a run that is ready to start.
type Chosen struct {
	Model  *engine.Model
	Seed   int64
	Loaded *saved.Loaded // nil unless it is a saved world

	// These are set if it is a row of a folder.
	index   int64
	labels  []run.Label
	columns []string
}

// Choose finds a run, and announces it.
func (l *Lab) Choose(choice RunChoice) (*Chosen, error) {
	switch {
	case choice.Load != "":
		return l.chooseSaved(&choice)
	case choice.From != "":
		return l.chooseStored(&choice)
	}
	model, err := l.Model(choice.Preset)
	if err != nil {
		return nil, err
	}
	if err := run.CheckFits(model); err != nil {
		return nil, err
	}
	if choice.Seed == 0 {
		choice.Seed = seeds.Draw()
		l.SayDrawn(choice.Seed)
	}
	return &Chosen{Model: model, Seed: choice.Seed}, nil
}

func (l *Lab) chooseSaved(choice *RunChoice) (*Chosen, error) {
	loaded, err := l.load(choice.Load, choice.Preset.Overrides)
	if err != nil {
		return nil, err
	}
	l.announce(loaded.Model.Preset, loaded.Model.Warnings)
	for _, day := range choice.Days {
		if day < loaded.Status.Day {
			const message = "the world was saved on day %d, and cannot go back to day %d; name a later day"
			return nil, problem.Errorf(choice.Load, message, loaded.Status.Day, day)
		}
	}
	return &Chosen{Model: loaded.Model, Seed: loaded.Seed, Loaded: loaded}, nil
}

func (l *Lab) chooseStored(choice *RunChoice) (*Chosen, error) {
	stored, err := l.repeatable(choice.From)
	if err != nil {
		return nil, err
	}
	runs := stored.Plan.Runs()
	var index int64
	if choice.Index != nil {
		index = *choice.Index
	}
	if index >= runs || choice.Index == nil && runs > 1 {
		return nil, problem.Errorf(choice.From, "this experiment has %s; give --run N, from 0 to %d", words.Count(runs, "run"), runs-1)
	}
	point, seed := stored.Plan.Locate(index)
	model, err := stored.Plan.Model(point)
	if err != nil {
		return nil, err
	}
	chosen := &Chosen{Model: model, Seed: seed, index: index, labels: stored.Plan.RunLabels(point), columns: stored.Columns.Runs}
	if choice.Preset.Overrides != nil {
		chosen = &Chosen{Seed: seed} // it is another run now
		chosen.Model, err = model.With(choice.Preset.Overrides...)
		if err != nil {
			return nil, err
		}
	}
	if err := run.CheckFits(chosen.Model); err != nil {
		return nil, err
	}
	l.protectFilesOf(chosen.Model.Preset)
	l.announce(chosen.Model.Preset, chosen.Model.Warnings)
	l.sayf("run %d has seed %d", index, seed)
	return chosen, nil
}

// Start returns the run, which can be saved.
func (c *Chosen) Start() (*run.Run, error) {
	if c.Loaded != nil {
		return c.Loaded.Run, nil
	}
	return run.New(run.Setup{Model: c.Model, Seed: c.Seed, Curves: true})
}

// StartOrResume is [Chosen.Start], but goes on from the saver's file if that has the run, not yet past a day.
func (l *Lab) StartOrResume(c *Chosen, saver *saved.Saver, day int64) (*run.Run, error) {
	if saver == nil {
		return c.Start()
	}
	want := wanted{model: c.Model, seed: c.Seed, origin: c.Loaded, lastDay: day}
	if c.Loaded != nil {
		want.every, want.lineage = c.Loaded.Keeps()
	}
	if later := l.pickUp(saver, want); later != nil {
		return later.Run, nil
	}
	return c.Start()
}

// AsStored returns the columns and the values of a row that the window gave. If
// the chosen run is a folder's and the model is still its own, they are as that folder has them.
func (c *Chosen) AsStored(model *engine.Model, row []engine.Value) ([]string, []engine.Value) {
	if c.columns == nil || model != c.Model {
		return run.Columns(model), row
	}
	all := run.Columns(model, c.labels...)
	if row[slices.Index(all, "seed")] == engine.Int(c.Seed) {
		row[slices.Index(all, "run")] = engine.Int(c.index)
	}
	for _, label := range c.labels {
		row = append(row, label.Value)
	}
	selection, _ := table.Select(all, c.columns) // a folder's columns are checked when it is loaded
	return c.columns, selection.Append(nil, row)
}

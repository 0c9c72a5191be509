package lab

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"frobworld/internal/lab/folder"
	"frobworld/internal/lab/plan"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run"
	"frobworld/internal/run/lineage"
	"frobworld/internal/run/saved"
	"frobworld/internal/text/problem"
)

// A single is the one run of an experiment that is loaded, or saved, or both.
type single struct {
	loaded     *saved.Loaded // nil if it starts on day 0
	saver      *saved.Saver  // nil if it is not saved
	every      int64         // of the series that it keeps, whether or not that is written
	lineage    lineage.Mode
	pickedUp   bool // whether loaded is from the saver's own file
	awaitsSeed bool // which a folder may have drawn already
}

func (e *Experiment) planFromSave(request *Request) error {
	loaded, err := e.lab.load(request.Load, request.Preset.Overrides)
	if err != nil {
		return err
	}
	if loaded.Imported && request.Lineage != nil && *request.Lineage != lineage.Off {
		return problem.Errorf(request.Load, "a lineage starts on day 0, and an imported world has no record of its past; "+
			"leave out --lineage, and use `frob tree --load` for what descends from it")
	}
	if loaded.Imported && request.Every > 0 {
		if err := loaded.StartSeries(request.Every); err != nil {
			return err
		}
	}
	design := plan.Design{
		Preset:  loaded.Model.Preset,
		Seeds:   seeds.Sequence{First: loaded.Seed, Count: 1},
		Exports: request.exports(),
		Loaded:  true,
		Altered: loaded.Altered,
	}
	design.Every, design.Lineage = loaded.Keeps()
	if loaded.Series != nil {
		design.FirstDay = loaded.Series.FirstDay()
	}
	if request.Every > 0 && request.Every != design.Every || request.Lineage != nil && *request.Lineage != design.Lineage {
		return problem.Errorf(request.Load, "a series and a lineage start on day 0, and a saved world carries on its own; "+
			"leave out --every and --lineage, or start the run again with them")
	}
	e.single = &single{loaded: loaded}
	return e.adopt(design)
}

func (e *Experiment) makeSingle(saving Saving) (err error) {
	if e.single == nil {
		e.single = &single{}
	}
	s := e.single
	s.every = e.Plan.Every
	s.lineage = e.Plan.Lineage
	if e.out != "" {
		folder.Protect(e.lab.Guard(), e.Dir(), e.Plan)
	}
	s.saver, err = e.lab.Saver(saving, s.loaded)
	if err != nil {
		return err
	}
	s.awaitsSeed = e.Plan.Undrawn() && e.out != ""
	if !s.awaitsSeed {
		e.pickUp()
	}
	if s.loaded != nil && s.loaded.Series != nil {
		e.columns.Series = s.loaded.Series.Columns()
	}
	if e.out == "" && (s.every > 0 || s.lineage != lineage.Off) {
		e.lab.Say("note: the series or lineage stays in the saved world; --load with --out DIR writes it")
		e.Plan.Every = 0
		e.Plan.Files = slices.DeleteFunc(e.Plan.Files, func(file plan.RunFile) bool { return file == plan.LineageFile })
	}
	return nil
}

func (e *Experiment) pickUp() {
	s := e.single
	if s.saver == nil {
		return
	}
	_, seed := e.Plan.Locate(0)
	later := e.lab.pickUp(s.saver, wanted{
		model:   e.Plan.First,
		seed:    seed,
		anySeed: e.Plan.Undrawn(),
		origin:  s.loaded,
		lastDay: run.Never,
		every:   s.every,
		lineage: s.lineage,
		exports: e.Plan.Exports,
	})
	if later == nil {
		return
	}
	s.loaded = later
	s.pickedUp = true
	if e.Plan.Undrawn() {
		e.Plan.Seeds.First = later.Seed
	}
}

func (e *Experiment) doSingle(ctx context.Context, to destination) error {
	if e.single.awaitsSeed {
		e.pickUp()
	}
	r, err := e.single.start(e.Plan, e.columns)
	if err != nil {
		return err
	}
	play := func() error {
		err := e.lab.Play(ctx, r, e.single.saver, run.Never)
		if e.single.saver != nil && ctx.Err() != nil && errors.Is(err, context.Cause(ctx)) {
			return fmt.Errorf("%w, as does the same command", err)
		}
		return err
	}
	switch {
	case to.Tasks() == 0 && r.Status.Ended() && e.single.pickedUp:
		return nil
	case to.Tasks() == 0 && e.Plan.Altered && !r.Status.Ended(): // its preset and seed cannot show that it is the same run
		return problem.Errorf(e.out, "this folder has a finished run already; name another, or leave out --out")
	case to.Tasks() == 0 && e.single.saver == nil:
		return nil
	case to.Tasks() == 0: // the folder is finished, but the save is not
		return play()
	case e.Plan.Every > 0 && !slices.Equal(r.Series.Columns(), e.columns.Series):
		return problem.Errorf(e.out, "this folder's series has other columns than that of the saved world; use another --out")
	}
	done, err := newWorker(e, to).finish(0, r, play)
	if err != nil {
		return err
	}
	return e.commit(to, done)
}

func (s *single) start(p *plan.Plan, columns folder.Columns) (*run.Run, error) {
	if s.loaded != nil {
		return s.loaded.Run, nil
	}
	_, seed := p.Locate(0)
	sampling := run.Sampling{Every: s.every, Columns: columns.Series}
	return run.New(run.Setup{Model: p.First, Seed: seed, Sampling: sampling, Lineage: s.lineage, Curves: true})
}

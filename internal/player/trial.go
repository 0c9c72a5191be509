package player

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"time"

	"frobworld/engine"
	"frobworld/internal/analysis/compare"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/lab"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run"
	"frobworld/presets"
)

// TrialSeeds is how many seeds a trial runs.
const TrialSeeds = 25

// A Trial is a small batch that runs in the background: the same seeds under
// the rules being watched, and under the baseline's if those are others.
type Trial struct {
	FirstSeed int64  // as for frob batch --seed
	Days      int64  // after which each run is ended, or 0 for the rules' own limit
	Sides     []Side // the baseline's comes first

	Running    bool
	Spent      time.Duration       // since it was last started
	Left       time.Duration       // a guess, or 0 if there is none yet
	Problem    string              // why it broke off, if it did
	Outdated   bool                // the rules being watched, or the baseline, have changed since
	Comparison *compare.Comparison // nil until two sides have run all the seeds
}

// A Side is the runs of a trial under one set of rules.
type Side struct {
	Model    *engine.Model
	Outcomes []run.Outcome // in the order of the seeds; never changed in place
	Tally    summary.Tally

	rules rulesKey
}

// Progress returns how many of its runs are done, and how many it has.
func (t *Trial) Progress() (done, all int) {
	for _, side := range t.Sides {
		done += len(side.Outcomes)
	}
	return done, TrialSeeds * len(t.Sides)
}

// A trial is a [Trial] with the goroutine that does its runs. The zero trial has not been started.
type trial struct {
	Trial
	of         []rulesKey // of the sides, before their days were limited
	checked    [2]*engine.Model
	stop       context.CancelFunc
	reports    chan report
	began      time.Time
	doneBefore int // the runs that it took over from the trial before
}

// A report is a finished run, or else the end of the work.
type report struct {
	side    int
	outcome run.Outcome
	isEnd   bool
	err     error
}

// modelsToCompare returns the rules that a trial would compare now.
func (p *Player) modelsToCompare() []*engine.Model {
	if p.pin.Model == nil {
		return []*engine.Model{p.model}
	}
	p.refreshPin()
	if p.pin.Foreign || p.pin.sameRules {
		return []*engine.Model{p.model}
	}
	return []*engine.Model{p.pin.Model, p.model}
}

// StartTrial starts a trial whose runs last at most some days, or their whole length if that is 0.
// Runs that the last trial has done under the same rules are not done again.
func (p *Player) StartTrial(days int64) error {
	models := p.modelsToCompare()
	if !slices.ContainsFunc(models, func(model *engine.Model) bool { return model.Futile == "" }) {
		return errors.New("Q1 and Q2 do not apply, because no run can survive: " + p.model.Futile)
	}
	next := trial{Trial: Trial{FirstSeed: p.seeds.First, Days: days}, began: p.now}
	for _, model := range models {
		side, err := p.sideFor(model, days)
		if err != nil {
			return err
		}
		next.Sides = append(next.Sides, side)
		next.of = append(next.of, keyOf(model))
	}
	p.StopTrial()
	next.start(p.options.Library)
	p.trial = next
	return nil
}

func (p *Player) sideFor(model *engine.Model, days int64) (side Side, err error) {
	if days > 0 && days < model.Days {
		model, err = model.With(fmt.Sprint(engine.Length().Name, "=", days))
		if err != nil {
			return side, err
		}
	}
	side = Side{Model: model, Tally: *summary.NewTally(model), rules: keyOf(model)}
	for _, known := range p.trial.Sides {
		if known.rules == side.rules && p.trial.FirstSeed == p.seeds.First {
			return known, nil
		}
	}
	return side, nil
}

// StopTrial ends the work of a trial. What it has found stays.
func (p *Player) StopTrial() {
	if p.trial.Running {
		p.trial.stop()
		p.trial.Running = false
	}
}

// ClearTrial stops a trial, and forgets it.
func (p *Player) ClearTrial() {
	p.StopTrial()
	p.trial = trial{}
}

func (t *trial) start(library *presets.Library) {
	ctx, stop := context.WithCancel(context.Background())
	done, all := t.Progress()
	reports := make(chan report, all+1) // so that the goroutine never waits for the player
	t.stop = stop
	t.reports = reports
	t.doneBefore = done
	t.Running = true
	sides := slices.Clone(t.Sides)
	sequence := seeds.Sequence{First: t.FirstSeed}
	go func() {
		reports <- report{isEnd: true, err: runSides(ctx, library, sides, sequence, reports)}
	}()
}

// runSides has the sides take turns, so that both have results early. A turn
// has one run for each core but one, which is left to the window.
func runSides(ctx context.Context, library *presets.Library, sides []Side, sequence seeds.Sequence, reports chan<- report) error {
	turn := max(runtime.GOMAXPROCS(0)-1, 1)
	for first := 0; first < TrialSeeds; first += turn {
		for i, side := range sides {
			var list []int64
			for n := max(first, len(side.Outcomes)); n < min(first+turn, TrialSeeds); n++ {
				list = append(list, sequence.At(int64(n)))
			}
			err := runSeeds(ctx, library, side.Model, list, func(outcome run.Outcome) { reports <- report{side: i, outcome: outcome} })
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func runSeeds(ctx context.Context, library *presets.Library, model *engine.Model, list []int64, found func(run.Outcome)) error {
	if len(list) == 0 {
		return nil
	}
	quiet := &lab.Lab{Library: library, Say: func(string) {}}
	experiment, err := quiet.Prepare(lab.Request{
		Preset: lab.PresetChoice{Loaded: model.Preset},
		Seeds:  lab.SeedChoice{Fixed: &seeds.Sequence{Kind: seeds.Listed, List: list, Count: int64(len(list))}},
	})
	if err != nil {
		return err
	}
	return experiment.Run(ctx, lab.Output{
		Rows:     io.Discard,
		Outcome:  func(_ int, outcome run.Outcome) { found(outcome) },
		Progress: func(int64) {},
	})
}

// followTrial takes in what the trial's goroutine has reported.
func (p *Player) followTrial() {
	t := &p.trial
	if !t.Running {
		return
	}
	if spent := p.now.Sub(t.began).Truncate(time.Second); spent != t.Spent {
		t.Spent = spent
		p.version++
	}
	for t.Running && len(t.reports) > 0 {
		got := <-t.reports
		p.version++
		switch {
		case got.err != nil:
			p.StopTrial()
			t.Problem = got.err.Error()
		case got.isEnd:
			p.StopTrial()
			t.Comparison = t.compare()
		default:
			t.add(got)
		}
	}
}

func (t *trial) add(got report) {
	t.Sides = slices.Clone(t.Sides) // a frame may hold the old ones
	side := &t.Sides[got.side]
	got.outcome.Index = int64(len(side.Outcomes)) // the lab numbers the runs of each turn from 0
	side.Outcomes = append(slices.Clip(side.Outcomes), got.outcome)
	side.Tally = side.Tally.Clone()
	side.Tally.Add(got.outcome)
	done, all := t.Progress()
	t.Left = t.Spent / time.Duration(done-t.doneBefore) * time.Duration(all-done)
}

// compare judges two sides as frob compare would.
func (t *trial) compare() *compare.Comparison {
	if len(t.Sides) < 2 {
		return nil
	}
	var samples []*compare.Sample
	for _, side := range t.Sides {
		sample := compare.SampleOf(side.Model, side.Outcomes)
		if len(sample.Runs) == 0 {
			return nil
		}
		samples = append(samples, sample)
	}
	return &compare.All(samples, samples[0].Metric)[0]
}

// describeTrial adds the trial to a frame, if there is one.
func (p *Player) describeTrial(f *Frame) {
	t := &p.trial
	if t.Sides == nil {
		return
	}
	if present := [2]*engine.Model{p.pin.Model, p.model}; present != t.checked {
		t.checked = present
		isOf := func(model *engine.Model, key rulesKey) bool { return keyOf(model) == key }
		t.Outdated = !slices.EqualFunc(p.modelsToCompare(), t.of, isOf)
	}
	shown := t.Trial
	f.Trial = &shown
}

package player

import (
	"fmt"
	"path/filepath"
	"slices"

	"frobworld/engine"
	"frobworld/internal/run"
)

// A Baseline is a run or a set of rules that the viewer has pinned, to compare others with.
type Baseline struct {
	Name    string // says what was pinned, in a few words
	Model   *engine.Model
	Seed    int64
	OwnSeed bool // it is a run, which keeps its seed; a set of rules takes that of the run being watched
	Altered bool // it is a run that its preset and seed do not repeat

	Foreign     bool          // it is of another world than the run being watched
	Differences []Difference  // of the rules being watched from its own
	Status      engine.Status // how far it is known
}

func (b *Baseline) name() string {
	preset := b.Model.Preset
	name := filepath.Base(preset.Name)
	if preset.TOML() != preset.Original().TOML() {
		name += " (changed)"
	}
	if b.OwnSeed {
		name += fmt.Sprint(", seed ", b.Seed)
	}
	return name
}

// A pin holds the baseline, and plays it in step with the run being watched. The zero pin holds none.
type pin struct {
	Baseline
	curves *run.Curves // as far as Status; nil if nothing is known of this seed yet
	shadow *run.Run    // that adds to the curves, while one is needed

	against   *engine.Model // the rules for which Differences holds
	sameRules bool
}

// PinRun makes the present run the baseline. It keeps its seed.
func (p *Player) PinRun() { p.pinAs(Baseline{OwnSeed: true, Altered: p.run.Altered}) }

// PinRules makes the present rules the baseline. They are run on each seed that is watched.
func (p *Player) PinRules() { p.pinAs(Baseline{}) }

func (p *Player) pinAs(baseline Baseline) {
	baseline.Model = p.model
	baseline.Seed = p.run.Seed
	baseline.Name = baseline.name()
	p.pin = pin{Baseline: baseline}
	if baseline.Altered {
		p.pin.learn(p.run)
	}
	p.refreshPin()
}

// Unpin drops the baseline.
func (p *Player) Unpin() { p.pin = pin{} }

// refreshPin brings the pin up to date with the rules and the seed being watched.
func (p *Player) refreshPin() {
	b := &p.pin
	if b.against != p.model {
		b.against = p.model
		b.sameRules = keyOf(b.Model) == keyOf(p.model)
		b.Foreign = b.Model.Preset.Schema != p.model.Preset.Schema
		b.Differences = nil
		if !b.Foreign {
			b.Differences = differences(b.Model, p.model)
		}
	}
	if !b.OwnSeed && b.Seed != p.run.Seed {
		b.Seed = p.run.Seed
		b.Status = engine.Status{}
		b.curves = nil
		b.shadow = nil
	}
	if p.watchesBaseline() {
		b.learn(p.run)
	}
}

// watchesBaseline reports whether the run being watched is the baseline itself.
func (p *Player) watchesBaseline() bool {
	return p.pin.sameRules && p.pin.Seed == p.run.Seed && !p.pin.Altered && !p.run.Altered
}

// learn takes the curves of a run of the baseline, if it has come further than was known.
func (b *pin) learn(r *run.Run) {
	if b.Status.Ended() {
		return
	}
	if b.curves == nil || r.Status.Ended() || lastDay(r.Curves) > lastDay(b.curves) {
		b.curves = r.Curves.Frozen()
	}
	if r.Status.Ended() || r.Status.Day > b.Status.Day {
		b.Status = r.Status
	}
}

func lastDay(curves *run.Curves) int64 { return curves.Days[len(curves.Days)-1] }

// playBaseline does a slice of the baseline's run if that is behind, and reports whether it was.
// It goes only as far as the run being watched has come, and to its own end once that has ended.
func (p *Player) playBaseline() (busy bool) {
	b := &p.pin
	if done, _ := p.Done(); done || b.Model == nil || p.search.active {
		return false
	}
	p.refreshPin()
	goal := p.timeline.furthest
	if p.run.Status.Ended() {
		goal = run.Never
	}
	if b.Foreign || b.Altered || p.watchesBaseline() || b.Status.Ended() || b.curves != nil && b.Status.Day >= goal {
		return false
	}
	if err := b.step(goal); err != nil {
		p.Announce(Warning, "The baseline cannot be run, so it is unpinned: "+err.Error())
		p.Unpin()
	}
	p.version++
	return true
}

func (b *pin) step(goal int64) (err error) {
	const slice = 20_000
	if b.shadow == nil {
		b.shadow, err = run.New(run.Setup{Model: b.Model, Seed: b.Seed, Curves: true})
	} else {
		err = b.shadow.Step(min(goal, b.Model.Days), slice)
	}
	if err != nil {
		return err
	}
	r := b.shadow
	if r.Status.Ended() {
		r.Curves.Sample(r)
		b.shadow = nil
	}
	b.learn(r)
	return nil
}

// describeBaseline adds the baseline to a frame, if there is one.
func (p *Player) describeBaseline(f *Frame) {
	if p.pin.Model == nil {
		return
	}
	p.refreshPin()
	baseline := p.pin.Baseline
	f.Baseline = &baseline
	if p.pin.curves != nil && !baseline.Foreign && !p.watchesBaseline() {
		// It takes the place of the earlier rules, which are often the same.
		f.Others = append(slices.Clip(p.futures), OtherCurves{Label: "baseline", Curves: p.pin.curves, Pinned: true})
	}
}

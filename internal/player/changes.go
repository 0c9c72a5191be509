package player

import (
	"errors"
	"fmt"
	"slices"

	"frobworld/engine"
	"frobworld/params"
)

// Whatever the viewer does to a run becomes part of its preset. This file keeps
// those changes, so that they can be undone; intervene.go makes them.

// An act is an intervention that the viewer has made.
type act struct {
	stem   string // of its name, which is numbered if it is taken
	day    int64
	fields []string       // the rest of its table, as FIELD=VALUE
	preset *params.Preset // the result of it and of all before it
}

// A draft is a preset in the viewer's hands. It is never changed in place.
type draft struct {
	rules *params.Preset // with the values that were changed from day 0
	acts  []act          // in order of day
}

func (d draft) preset() *params.Preset {
	if len(d.acts) == 0 {
		return d.rules
	}
	return d.acts[len(d.acts)-1].preset
}

// with returns the draft with more acts after its own.
func (d draft) with(acts ...act) (draft, error) {
	for _, a := range acts {
		before := d.preset()
		name := a.stem
		for n := 2; before.Has("intervention." + name); n++ {
			name = fmt.Sprint(a.stem, "_", n)
		}
		var err error
		a.preset, err = before.WithIntervention(name, append([]string{fmt.Sprint("day=", a.day)}, a.fields...)...)
		if err != nil {
			return d, err
		}
		d.acts = append(slices.Clip(d.acts), a)
	}
	return d, nil
}

// until returns the draft without the acts that come after a day.
func (d draft) until(day int64) draft {
	if later := slices.IndexFunc(d.acts, func(a act) bool { return a.day > day }); later >= 0 {
		d.acts = d.acts[:later]
	}
	return d
}

// A step leads from the present draft to another.
type step struct {
	draft
	what string // the change, in a few words
	day  int64  // the first on which the two differ, or fromTheStart
}

// fromTheStart is the day of a change that the making of the world sees too.
const fromTheStart = -1

// changes are the present draft, and the ways back and forth from it.
type changes struct {
	draft
	undo, redo []step // the next to take is the last
}

// changesOf returns the changes that lead to a draft one act at a time.
func changesOf(d draft) changes {
	c := changes{draft: d}
	for i, a := range d.acts {
		c.undo = append(c.undo, step{draft{d.rules, d.acts[:i]}, a.stem, a.day})
	}
	return c
}

func nextOf(steps []step) string {
	if len(steps) == 0 {
		return ""
	}
	next := steps[len(steps)-1]
	if next.day == fromTheStart {
		return next.what + " from day 0"
	}
	return fmt.Sprintf("%s on day %d", next.what, next.day)
}

// commit makes a change that can be undone, unless it changes nothing.
func (p *Player) commit(s step) error {
	if s.preset().TOML() == p.model.Preset.TOML() {
		return nil
	}
	back, err := p.take(s, s.day)
	if err == nil {
		p.changes.undo = append(p.changes.undo, back)
		p.changes.redo = nil
	}
	return err
}

// take goes over to a step's draft, and returns the step that leads back. A change
// from day 0 restarts the seed, and any other leaves the run on the given day.
func (p *Player) take(s step, day int64) (back step, err error) {
	model, err := p.options.Library.Build(s.preset())
	if err != nil {
		return back, err
	}
	back = step{p.changes.draft, s.what, s.day}
	p.changes.draft = s.draft
	if s.day == fromTheStart {
		p.change(model)
	} else {
		p.branch(model, s.day, day)
	}
	return back, nil
}

// branch has the run take another course from a day on, and go to a day of that.
func (p *Player) branch(model *engine.Model, from, to int64) {
	p.search.stop()
	p.playOnIfHeld()
	if !p.leaveRules(model) || p.futures == nil {
		p.keepFuture(from)
	}
	p.adopt(model)
	p.pacer = pacer{}
	p.stopOn(p.timeline.branch(model, from, to))
	p.autosave.followFromHere()
	if p.err == nil {
		p.advance(to)
	}
}

// Undo takes back the viewer's last change. A run that has passed its day goes back to that day.
func (p *Player) Undo() {
	p.retrace(&p.changes.undo, &p.changes.redo, "undo", func(s step) int64 { return min(s.day, p.timeline.destination()) })
}

// Redo makes the change that was last undone again, and goes to its day.
func (p *Player) Redo() {
	p.retrace(&p.changes.redo, &p.changes.undo, "redo", func(s step) int64 { return s.day })
}

func (p *Player) retrace(from, to *[]step, verb string, dayOf func(step) int64) {
	if len(*from) == 0 {
		p.tell(Info, "There is nothing to "+verb+".")
		return
	}
	last := len(*from) - 1
	back, err := p.take((*from)[last], dayOf((*from)[last]))
	if err != nil {
		p.Report(err)
		return
	}
	*from = (*from)[:last]
	*to = append(*to, back)
}

// Revert drops all of the viewer's changes, and those of --set, in one step that can be undone.
func (p *Player) Revert() {
	s := step{draft{rules: p.changes.rules.Original()}, "taking back all changes", fromTheStart}
	if len(p.changes.acts) > 0 && s.rules.TOML() == p.changes.rules.TOML() {
		s.day = p.changes.acts[0].day
	}
	p.Report(p.commit(s))
}

// Report tells the viewer why a command was refused, if it was.
func (p *Player) Report(err error) {
	if err != nil {
		p.tell(Warning, err.Error())
	}
}

var errEnded = errors.New("this run has ended; to change its course, first rewind it on the timeline")

// Changes tell a frame what the viewer has done to the preset, and can do.
type Changes struct {
	Rules          *params.Preset // the preset without the viewer's interventions
	ByHand         int            // how many of the model's interventions, the last ones, are the viewer's
	ToUndo, ToRedo string         // each in a few words; empty if there is nothing
	TooLate        bool           // whether the run must be rewound before anything more is done to it
	CanFreeze      bool
	LastFrozen     *Frozen // nil until a creature has been frozen
}

func (p *Player) describeChanges() Changes {
	_, canFreeze := engine.As[engine.Freezer](p.run.World)
	return Changes{
		Rules: p.changes.rules, ByHand: len(p.changes.acts),
		ToUndo: nextOf(p.changes.undo), ToRedo: nextOf(p.changes.redo),
		TooLate: p.isOver(), CanFreeze: canFreeze, LastFrozen: p.lastFrozen,
	}
}

// Package player plays runs for the window: it paces them, rewinds them, keeps
// their curves and outcomes, and reloads their preset. It draws nothing, and is
// told the time rather than reading a clock.
package player

import (
	"fmt"
	"math"
	"time"

	"frobworld/engine"
	"frobworld/internal/experiment"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run/lineage"
	"frobworld/internal/run/saved"
	"frobworld/presets"
)

// Options say what to play.
type Options struct {
	Library *presets.Library
	Model   *engine.Model
	Seed    int64
	Runs    int64   // stop after this many have finished; 0 for never
	Speed   float64 // days a second; 0 for the model's pace
	Paused  bool
	Resume  *experiment.Run // if not nil, the first run
	Saver   *saved.Saver    // if not nil, it follows the first run

	Finished func(model *engine.Model, row []engine.Value) error // called with each finished run's row
	Say      func(line string)                                   // for messages that the terminal should have too
}

// A Player is not safe for concurrent use. A [Runner] gives it a goroutine.
type Player struct {
	options Options
	model   *engine.Model
	world   engine.World
	source  source
	now     time.Time

	Controls
	first, next int64 // the sequence of seeds, and the index of the next to take from it
	run         run
	ghost       *experiment.Curves // the same run under the rules before the last change
	history     history
	finished    int64
	searched    int64 // runs since the search for a survivor began

	target  int64     // a day to reach at once, or -1
	credit  float64   // days that the pace allows but that have not run yet
	endedAt time.Time // when the end of the run came on screen

	saver   *saved.Saver // nil once its run is left
	unsaved error        // why the last save failed, if it did

	notice  Notice
	watch   watch
	version int64 // rises whenever a new frame would differ
	err     error
}

// A run is one seed being played.
type run struct {
	*experiment.Run
	status    engine.Status
	furthest  int64 // the latest day reached
	reported  bool  // whether it has finished before, and been rewound
	script    script
	snapshots snapshots
}

// New returns a player at the start of its first run.
func New(options Options) *Player {
	p := &Player{options: options, first: options.Seed}
	p.Paused, p.Speed = options.Paused, options.Speed
	p.source = newSource(options.Model.Preset)
	p.adopt(options.Model)
	if options.Resume == nil {
		p.NextSeed()
	} else {
		p.resume(options.Resume)
	}
	p.saver = options.Saver
	return p
}

// Done reports whether the player has finished its runs, or failed.
func (p *Player) Done() (bool, error) {
	return p.err != nil || p.options.Runs > 0 && p.finished >= p.options.Runs, p.err
}

// Do carries out a command, after which there is a new frame to show.
func (p *Player) Do(command func(*Player)) {
	command(p)
	p.version++
}

func (p *Player) start(index, seed int64) {
	p.leave()
	played := &experiment.Run{Model: p.model, World: p.world, Index: index, Seed: seed, Curves: experiment.NewCurves(p.model)}
	played.KeepLineage(lineage.Off)
	played.Reset()
	p.begin(played)
}

// resume starts with a saved world, which cannot be rewound past the day of its saving.
func (p *Player) resume(played *experiment.Run) {
	p.world, p.next = played.World, 1
	p.begin(played)
	r := &p.run
	r.snapshots.base.day = r.status.Day
	if r.snapshots.base.state, p.err = r.Snapshot(nil); r.status.Ended() {
		p.Paused = true
		p.finish()
	}
}

func (p *Player) begin(played *experiment.Run) {
	status := played.Advance(0, 0)
	p.run = run{Run: played, status: status, furthest: status.Day, snapshots: newSnapshots()}
	p.target, p.credit, p.endedAt, p.Steering = -1, 0, time.Time{}, false
	p.version++
}

// Work does about a millisecond of whatever is due, and reports whether more is.
func (p *Player) Work(now time.Time) (busy bool) {
	elapsed := now.Sub(p.now)
	if p.now.IsZero() {
		elapsed = 0
	}
	p.now = now
	p.pollFiles()
	if p.saver != nil && p.saver.Overdue(now) {
		p.autosave()
	}
	switch done, _ := p.Done(); {
	case done:
		return false
	case p.run.status.Ended():
		p.target = -1
		return p.afterEnd()
	case p.target >= 0:
		if p.advance(p.target); p.run.status.Day >= p.target {
			p.target = -1
		}
		return true
	case p.Searching || p.Speed == FlatOut && !p.held():
		p.advance(p.model.Days)
		return true
	case p.held():
		return false
	}
	// A backlog is capped, so that a world too heavy for the pace does not race later.
	p.credit = min(p.credit+elapsed.Seconds()*p.Speed, 1+p.Speed/10)
	if before := p.run.status.Day; p.credit >= 1 {
		p.advance(before + int64(p.credit))
		p.credit -= float64(p.run.status.Day - before)
	}
	return p.credit >= 1
}

func (p *Player) held() bool { return p.Paused || p.Scrubbing }

// advance runs one slice toward a day, stopping wherever a cue, a snapshot or a save is due.
func (p *Player) advance(day int64) {
	const slice = 20_000
	r, saveDay := &p.run, int64(math.MaxInt64)
	if p.saver != nil {
		saveDay = p.saver.NextDay(r.status.Day)
	}
	r.status = r.Advance(min(day, r.script.due(), r.snapshots.due(), saveDay), slice)
	r.furthest = max(r.furthest, r.status.Day)
	p.version++
	if r.status.Ended() {
		p.finish()
		return
	}
	if r.status.Day == r.script.due() {
		p.world.(engine.Steerable).Steer(r.script.cues[r.script.next].input)
		r.script.next++
	}
	if r.status.Day == r.snapshots.due() {
		p.err = r.snapshots.take(r.Run, r.status.Day)
	}
	if r.status.Day == saveDay {
		p.autosave()
	}
}

func (p *Player) finish() {
	r := &p.run
	p.Paused = p.Paused || p.PauseAtEnd && !p.Searching
	if r.reported {
		return
	}
	r.reported = true
	r.Curves.Sample(p.world, r.status.Day)
	if p.saveAndSay(); r.Altered {
		p.options.Say("note: this run was steered or its rules changed partway, so its preset and seed alone do not repeat its row")
	}
	row := experiment.AppendRow(nil, p.world, r.Index, r.Seed)
	p.history.add(Record{Index: r.Index, Seed: r.Seed, End: r.status.End, Outcome: experiment.OutcomeOf(p.model, row)})
	p.finished++
	p.err = p.options.Finished(p.model, row)
}

// afterEnd leaves the outcome on screen for a moment, then starts the next run.
func (p *Player) afterEnd() (busy bool) {
	if p.endedAt.IsZero() {
		p.endedAt = p.now
	}
	linger := 2500 * time.Millisecond
	switch {
	case p.Searching && p.run.status.Survived:
		p.tell(Info, fmt.Sprintf("Seed %d survives; it was run %d of the search. Here it is from the start.", p.run.Seed, p.searched+1))
		p.Searching, p.Paused = false, p.Speed == FlatOut
		p.GoTo(0)
		return true
	case p.Searching:
		p.searched++
		p.nextSeed()
		return true
	case p.held():
		return false
	case p.Speed == FlatOut && p.options.Runs > 0:
		linger = 0
	case p.Speed == FlatOut:
		linger /= 5
	}
	if p.now.Sub(p.endedAt) < linger {
		return false
	}
	p.nextSeed()
	return true
}

func (p *Player) nextSeed() {
	p.ghost = nil
	p.start(p.next, seeds.Sequence{First: p.first}.At(p.next))
	p.next++
}

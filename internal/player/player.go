// Package player plays runs for the window and the web page: it paces them, rewinds them, keeps
// their curves and outcomes, and reloads their preset. It draws nothing, and is
// told the time rather than reading a clock.
package player

import (
	"cmp"
	"fmt"
	"time"

	"frobworld/engine"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run"
	"frobworld/internal/run/saved"
	"frobworld/presets"
)

// Options say what to play.
type Options struct {
	Library *presets.Library
	Model   *engine.Model
	Seed    int64
	Runs    int64   // stop after this many have finished; 0 for never
	Speed   float64 // days a second; 0 for the model's pace, +Inf for flat out
	Paused  bool
	OnPage  bool         // it plays for the web page; see page.go
	Resume  *run.Run     // if not nil, the first run; it must keep curves
	Saver   *saved.Saver // if not nil, it follows the first run; the player sets its Warn and Now

	Finished func(model *engine.Model, row []engine.Value) error // called with each finished run's row
	Say      func(line string)                                   // for messages that the terminal should have too

	Drawn func(Layout) // if not nil, the window tells it where its controls are; only tests set it
}

// A Player coordinates the parts that play runs. It is not safe for concurrent
// use. A [Runner] gives it a goroutine.
type Player struct {
	Controls
	options Options
	model   *engine.Model
	now     time.Time

	run      *run.Run
	timeline *timeline // of that run
	pacer    pacer
	search   search
	autosave autosave
	watcher  watcher
	history  history
	overview overview
	story    story
	ending   ending
	pin      pin
	trial    trial

	keepsFamilies bool // whether each new run follows its founder families

	seeds     seeds.Sequence
	nextIndex int64 // of the next seed to take from the sequence
	finished  int64 // how many runs have

	pasts
	changes    changes
	lastFrozen *Frozen
	heldAtEnd  bool // it is paused because a run ended, and not by the viewer

	notice  Notice
	version int64 // rises whenever a new frame would differ
	err     error
}

// New returns a player at the start of its first run.
func New(options Options) *Player {
	p := &Player{
		Controls: Controls{Paused: options.Paused, Speed: min(options.Speed, FlatOut)},
		options:  options,
		seeds:    seeds.Sequence{First: options.Seed},
	}
	if options.OnPage {
		p.PauseAtEnd = true
	} else {
		p.watch(options.Model.Preset.Files)
	}
	p.adopt(options.Model)
	if options.Resume == nil {
		p.nextSeed()
	} else {
		p.resume(options.Resume)
	}
	if options.Saver != nil {
		options.Saver.Now = func() time.Time { return p.now }
		p.autosave = newAutosave(options.Saver, p.timeline, p.Announce)
	}
	return p
}

// Done reports whether the player has finished its runs, or failed.
func (p *Player) Done() (bool, error) {
	return p.err != nil || p.options.Runs > 0 && p.finished >= p.options.Runs, p.err
}

// stopOn ends the playing if there is an error. The first one is kept.
func (p *Player) stopOn(err error) { p.err = cmp.Or(p.err, err) }

// Close leaves the run, and returns the failure of its last save.
func (p *Player) Close() error {
	p.StopTrial()
	p.autosave.leave()
	return p.autosave.failure
}

// Do carries out a command, after which there is a new frame to show.
func (p *Player) Do(command func(*Player)) {
	command(p)
	p.version++
}

func (p *Player) nextSeed() {
	p.pasts = pasts{}
	if p.options.OnPage && p.nextIndex > 0 {
		p.start(0, seedAfter(p.run.Seed))
		return
	}
	p.start(p.nextIndex, p.seeds.At(p.nextIndex))
	p.nextIndex++
}

func (p *Player) start(index, seed int64) {
	p.autosave.leave()
	setup := run.Setup{Model: p.model, Index: index, Seed: seed, Curves: true, Families: p.keepsFamilies}
	if p.run != nil && p.run.Model == p.model {
		setup.World = p.run.World
	}
	r, err := run.New(setup)
	if err != nil {
		p.stopOn(err)
		return
	}
	p.begin(r)
}

// resume starts with a saved world, which cannot be rewound past the day of its saving.
func (p *Player) resume(r *run.Run) {
	p.nextIndex = 1
	p.begin(r)
	p.stopOn(p.timeline.startHere())
	if r.Status.Ended() {
		p.Paused = true
		p.finish()
	}
}

func (p *Player) begin(r *run.Run) {
	p.run = r
	p.timeline = newTimeline(r)
	p.pacer = pacer{}
	p.playOnIfHeld()
	p.Steering = false
	p.version++
}

// Work does about a millisecond of whatever is due, and reports whether more is.
func (p *Player) Work(now time.Time) (busy bool) {
	p.checkStory() // while the run still stands where a command has left it
	busy = p.workOnRun(now)
	return p.workOnStory() || busy
}

func (p *Player) workOnRun(now time.Time) (busy bool) {
	var elapsed time.Duration
	if !p.now.IsZero() {
		elapsed = now.Sub(p.now)
	}
	p.now = now
	if p.watcher.poll(now) {
		p.reload()
	}
	p.stopOn(p.autosave.checkClock())
	p.followTrial()
	busy = p.play(elapsed)
	return p.playBaseline() || busy
}

// play does what is due in the run being watched.
func (p *Player) play(elapsed time.Duration) (busy bool) {
	done, _ := p.Done()
	switch {
	case done:
		return false
	case p.run.Status.Ended() && !p.timeline.endReported: // an intervention of day 0 has ended it
		p.finish()
		return true
	case p.run.Status.Ended():
		return p.afterEnd()
	case p.timeline.seeking:
		p.advance(p.timeline.target)
		return true
	case p.search.active || p.Speed == FlatOut && !p.held():
		p.advance(p.model.Days)
		return true
	case p.held():
		return false
	}
	p.pacer.allow(elapsed, p.Speed)
	if p.pacer.daysDue() > 0 {
		before := p.run.Status.Day
		p.advance(before + p.pacer.daysDue())
		p.pacer.spend(p.run.Status.Day - before)
	}
	return p.pacer.daysDue() > 0
}

func (p *Player) held() bool { return p.Paused || p.Scrubbing || p.Painting }

// playOnIfHeld ends a pause that was only for the end of a run.
func (p *Player) playOnIfHeld() {
	if p.heldAtEnd {
		p.Paused = false
		p.heldAtEnd = false
	}
}

// advance runs one slice toward a day.
func (p *Player) advance(day int64) {
	const slice = 20_000
	p.stopOn(p.run.Step(day, slice))
	p.version++
	if p.run.Status.Ended() {
		p.finish()
	}
}

// finish reports a run that has ended, unless it came to the same end before a rewind.
func (p *Player) finish() {
	waits := p.PauseAtEnd || p.timeline.branched && p.options.Runs == 0
	if waits && !p.search.active && !p.Paused {
		p.Paused = true
		p.heldAtEnd = true
	}
	if p.timeline.endReported {
		return
	}
	p.timeline.endReported = true
	p.run.Curves.Sample(p.run)
	p.autosave.save()
	if p.run.Altered {
		p.options.Say("note: this run was imported, steered or changed partway, so its preset and seed alone do not repeat its row")
	}
	if failure := p.run.Failure(); failure != nil {
		p.Announce(Warning, failure.Error())
		p.search.active = false
		p.Paused = p.options.Runs == 0 // so that the message can be read
	}
	row, err := p.run.Row(nil)
	if err != nil {
		p.stopOn(err)
		return
	}
	p.history.add(p.run, row)
	p.finished++
	p.stopOn(p.options.Finished(p.model, row))
}

// afterEnd leaves the outcome on screen for a moment, then starts the next run.
func (p *Player) afterEnd() (busy bool) {
	shown := p.pacer.sinceEnd(p.now)
	switch {
	case p.search.active && p.run.Status.Survived:
		const found = "Seed %d survives; it was run %d of the search. Here it is from the start."
		p.tell(Info, fmt.Sprintf(found, p.run.Seed, p.search.failures+1))
		p.Paused = p.Speed == FlatOut
		p.GoTo(0)
		return true
	case p.search.active:
		p.search.failures++
	case p.options.OnPage || p.held() || p.isShowingEnd(shown):
		return false
	}
	p.nextSeed()
	return true
}

package player

import (
	"slices"

	"frobworld/engine"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/run"
)

// A story learns the life of the followed creature by playing the run again in a second world,
// a slice at a time. It first searches the snapshots for the last one before the creature's
// birth. It then plays on from there until the creature dies, but never beyond the run itself.
type story struct {
	thing engine.ID    // what the viewer selected: the creature, or a part of it
	life  explain.Life // its ID is 0 if nobody is followed
	fault error        // why the life cannot be told

	// The life holds for as long as these do.
	timeline *timeline
	model    *engine.Model
	furthest int64

	replay        *timeline // of the second world; nil before it is needed, and after
	unborn, begun int64     // the days of two snapshots, between which the birth lies
	playing       bool      // whether the search is over
}

// follow starts the story of a selected thing, if it is a creature and has none yet.
func (p *Player) follow(thing engine.ID) {
	p.checkStory()
	s := &p.story
	switch {
	case thing == 0:
		*s = story{}
	case thing == s.thing:
	case s.life.IsRelative(thing): // it need not be alive today
		p.startStory(thing, thing, s.life.Kind)
	default:
		*s = story{}
		if biographer, ok := engine.As[engine.Biographer](p.run.World); ok {
			creature, kind := biographer.Creature(thing)
			p.startStory(thing, creature, kind)
		}
	}
}

func (p *Player) startStory(thing, creature engine.ID, kind string) {
	if creature == 0 {
		return
	}
	p.story = story{
		thing: thing, life: explain.Life{ID: creature, Kind: kind},
		timeline: p.timeline, model: p.model, furthest: p.timeline.furthest,
		unborn: p.timeline.firstDay(), begun: run.Never,
	}
}

// checkStory tells the life afresh if the run has taken another course. It drops one that had
// not begun by then, since the id may now be given to something else.
func (p *Player) checkStory() {
	s := &p.story
	switch {
	case s.life.ID == 0:
	case s.timeline != p.timeline:
		*s = story{}
	case s.model == p.model && s.furthest <= p.timeline.furthest:
		s.furthest = p.timeline.furthest
	case s.life.Known && s.life.From < p.timeline.furthest:
		p.startStory(s.thing, s.life.ID, s.life.Kind)
	default:
		*s = story{}
	}
}

// workOnStory does one slice of what the story needs, and reports whether there was any.
func (p *Player) workOnStory() (busy bool) {
	p.checkStory()
	s := &p.story
	if s.life.ID == 0 || s.life.Death != nil || s.fault != nil {
		return false
	}
	switch {
	case s.replay == nil:
		s.fault = s.makeWorld()
	case !s.playing:
		s.fault = s.searchForBirth()
	case s.isUpToDate():
		return false
	default:
		s.fault = s.playOn()
	}
	if s.life.Death != nil || s.fault != nil {
		s.replay = nil
	}
	s.life.Known = s.life.Known || s.life.Death != nil || s.replay != nil && s.playing && s.isUpToDate()
	p.version++
	return true
}

func (s *story) makeWorld() error {
	second, err := run.New(run.Setup{Model: s.model, Seed: s.timeline.run.Seed})
	if err != nil {
		return err
	}
	s.replay = &timeline{run: second}
	second.Watch(&s.replay.script)
	return nil
}

// searchForBirth looks at one snapshot. When none is left to look at, it sets out from the last before the birth.
func (s *story) searchForBirth() error {
	candidates := slices.DeleteFunc(slices.Clone(s.timeline.snapshots.kept), func(one snapshot) bool {
		return one.day <= s.unborn || one.day >= s.begun
	})
	if len(candidates) == 0 {
		start := s.timeline.snapshots.base
		for _, one := range s.timeline.snapshots.kept {
			if one.day <= s.unborn {
				start = one
			}
		}
		s.life.From = start.day
		s.life.Through = start.day
		s.playing = true
		s.biographer().Follow(s.life.ID, s.life.Add)
		return s.jump(start)
	}
	middle := candidates[len(candidates)/2]
	if err := s.jump(middle); err != nil {
		return err
	}
	if s.biographer().Begun(s.life.ID) {
		s.begun = middle.day
	} else {
		s.unborn = middle.day
	}
	return nil
}

func (s *story) biographer() engine.Biographer {
	biographer, _ := engine.As[engine.Biographer](s.replay.run.World) // the first world is one
	return biographer
}

func (s *story) jump(to snapshot) error {
	s.replay.script.cues = s.timeline.script.cues
	err := s.replay.jump(to)
	if second := s.replay.run; second.Series != nil {
		second.Unwatch(second.Series) // it came with the snapshot, and nobody will read it
	}
	return err
}

// horizon returns the day before which the run has done all its turns, or will do so today.
func (s *story) horizon() int64 {
	t := s.timeline
	if t.endReported || t.run.IsPast(t.furthest) {
		return t.furthest + 1
	}
	return t.furthest
}

func (s *story) isUpToDate() bool {
	status := s.replay.run.Status
	return status.Ended() || status.Day >= s.horizon()
}

func (s *story) playOn() error {
	const slice = 60_000 // more than the run's own, so that it catches up with one that plays flat out
	s.replay.script.cues = s.timeline.script.cues
	err := s.replay.run.Step(s.horizon(), slice)
	s.life.Through = min(s.replay.run.Status.Day, s.timeline.furthest)
	return err
}

// addStory gives a frame the life of the selected thing, if it has one.
func (p *Player) addStory(f *Frame) {
	p.follow(f.Selected)
	if p.story.life.ID == 0 {
		return
	}
	life := p.story.life
	f.Life = &life
	f.LifeFault = p.story.fault
	if f.Details == nil && life.ID != f.Selected { // the selected part is gone, but the creature may not be
		if details, ok := p.run.World.Inspect(life.ID); ok {
			f.Details = &details
		}
	}
}

// Visit pauses on a day of this run.
func (p *Player) Visit(day int64) {
	p.Paused = true
	p.GoTo(day)
}

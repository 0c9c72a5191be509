package evolve

import (
	"image"

	"frobworld/engine"
)

// interrupt forces a call of a block. A cell that interrupts itself has yet to
// finish its instruction, and so skips the handler's first slot and does the
// instruction again afterwards. That is what the original does.
func (c *cell) interrupt(block int16) { c.Interrupt(&c.organism.program, block) }

func (c *cell) deliver(message, handler int16) {
	c.message = message
	c.interrupt(handler)
}

func (w *world) moodAt(c *cell, offset image.Point) int16 {
	if other := w.relative(c, offset); other != nil {
		return other.mood
	}
	return 0
}

func (w *world) send(c *cell, offset image.Point, message int16) {
	if other := w.relative(c, offset); other != nil {
		other.deliver(message, c.organism.strain.send.number(sendInterrupt))
	}
}

func (w *world) broadcast(c *cell, message int16) {
	c.message = message
	for _, other := range c.organism.cells {
		if other != c {
			other.deliver(message, c.organism.strain.broadcast.number(sendInterrupt))
		}
	}
}

// findHearers returns a bit for the tag.class of each cell that the strain's shouts reach.
func (s *strain) findHearers(strains []*strain) (classes uint64) {
	for _, hearer := range strains {
		if !s.bars(hearer, s.shout, shoutNoKin, 0) && !s.bars(hearer, hearer.shout, 0, shoutDeaf) {
			classes |= 1 << newTag(cellKind, hearer.number)
		}
	}
	return classes
}

// shout finds all its hearers before it tells any, so that they come from memory together, as in prefetch.
func (w *world) shout(c *cell, message int16) (deliveries int16) {
	o := c.organism
	rays := &w.scratch.rays
	w.castAll(rays, c.at, o.hearing(o.strain.shout))
	var hits shortlist
	for i := range rays {
		t := rays[i].tag
		hits.addIf(o.strain.hearers>>t.class()&1 == 1 && t != o.tag, i)
	}
	var hearers [len(compass)]*cell
	for n, i := range hits.all() {
		hearers[n] = w.squares[rays[i].square].cell
		w.scratch.sum += int(hearers[n].message)
	}
	for _, hearer := range hearers[:hits.length] {
		hearer.deliver(message, o.strain.shout.number(shoutInterrupt))
	}
	return int16(hits.length)
}

// cellAlong returns the first thing on a ray if that is a cell, and otherwise nil.
func (w *world) cellAlong(c *cell, way image.Point, m mode) (*cell, int16) {
	if way == (image.Point{}) {
		return nil, 0
	}
	r := w.cast(c.at, way, w.sight(c.organism, m))
	return w.squares[r.square].cell, int16(r.length)
}

func (w *world) say(c *cell, way image.Point, message int16) int16 {
	s := c.organism.strain
	other, distance := w.cellAlong(c, way, s.say)
	if other == nil || other.organism == c.organism && s.say.has(sayNoSelf) {
		return 0
	}
	hearer := other.organism.strain
	if s.bars(hearer, s.say, sayNoKin, sayNoOthers) || s.bars(hearer, hearer.say, 0, sayDeaf) {
		return 0
	}
	other.deliver(message, hearer.say.number(sayInterrupt))
	return distance
}

func (w *world) listen(c *cell, way image.Point) (mood, distance int16) {
	if other, distance := w.cellAlong(c, way, c.organism.strain.listen); other != nil {
		return other.mood, distance
	}
	return 0, 0
}

func (w *world) exude(o *organism, at image.Point, odour int16) {
	s := w.square(at)
	barred := [...]mode{barrier: exudeNoBarriers, organic: exudeNoOrganic, sporeKind: exudeNoSpores, edge: 0}[s.kind]
	if s.kind != blank {
		barred |= exudeOnlyBlank
	}
	if s.kind == cellKind && s.cell.organism != o {
		barred |= exudeNoBodies
	}
	if owner := w.strainOn(s); owner != nil && owner != o.strain {
		barred |= exudeNoOthers
	}
	if s.kind != edge && !o.strain.exude.has(barred) {
		s.odour = odour
	}
}

// Steer sets what KEY-PRESS and MOUSE-POS give, and interrupts the strains that ask to be told of a change.
func (w *world) Steer(in engine.Input) {
	if !in.Pointing || !w.holds(in.Pointer) {
		in.Pointing = false
		in.Pointer = image.Point{}
	}
	in.Key = rune(capped(max(in.Key, 0)))
	before := w.input
	w.input = in
	for _, c := range w.order {
		if c.organism != nil && in.Key != before.Key {
			c.interrupt(c.organism.strain.key.number(keyInterrupt))
		}
		if c.organism != nil && (in.Pointing != before.Pointing || in.Pointer != before.Pointer) {
			c.interrupt(c.organism.strain.key.number(mouseInterrupt))
		}
	}
}

// setMouse undoes mouse, and raises no interrupt.
func (w *world) setMouse(at image.Point) {
	if at != image.Pt(-1, -1) {
		w.input.Pointer = at
		w.input.Pointing = true
	}
}

func (w *world) mouse() image.Point {
	if !w.input.Pointing {
		return image.Pt(-1, -1)
	}
	return w.input.Pointer
}

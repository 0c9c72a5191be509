package evolve

import (
	"image"

	"frobworld/internal/lang/kforth"
)

// ownCell returns the organism's cell on a square of the grid or its frame, or nil.
func (w *world) ownCell(o *organism, at image.Point) *cell {
	if w.tag(at) == o.tag {
		return w.square(at).cell
	}
	return nil
}

// relative returns the cell of the same organism at any offset, or nil.
func (w *world) relative(c *cell, offset image.Point) *cell {
	if at := c.at.Add(offset); w.holds(at) {
		return w.ownCell(c.organism, at)
	}
	return nil
}

func (w *world) neighbours(c *cell) (mask int16) {
	for bit := range compass {
		if w.ownCell(c.organism, c.at.Add(compass[(4-bit)&7])) != nil {
			mask |= 1 << bit
		}
	}
	return mask
}

func (w *world) newMark() uint64 {
	w.scratch.mark++
	return w.scratch.mark
}

// flood gives a new mark to the cells that are connected to one, and counts them.
func (w *world) flood(from *cell, withDead bool) int {
	o := from.organism
	mark := w.newMark()
	from.mark = mark
	found := w.scratch.cells[:0]
	found = append(found, from)
	for i := 0; i < len(found) && len(found) < len(o.cells); i++ {
		for _, way := range &compass {
			if c := w.ownCell(o, found[i].at.Add(way)); c != nil && c.mark != mark && (withDead || !c.Halted) {
				c.mark = mark
				found = append(found, c)
			}
		}
	}
	w.scratch.cells = found
	w.extraWork += len(found)
	return len(found)
}

// exchange moves cells to their targets, and leaves in targets where they were.
func (w *world) exchange(cells []*cell, targets []image.Point) {
	for _, c := range cells {
		w.put(c.at, square{})
	}
	for i, c := range cells {
		from := c.at
		w.settle(c, targets[i])
		targets[i] = from
	}
	w.extraWork += len(cells) - 1
}

// reshape moves cells to their targets if the body is then connected, and returns how many moved.
func (w *world) reshape(cells []*cell, targets []image.Point) int {
	w.exchange(cells, targets)
	if size := len(cells[0].organism.cells); size > 1 && w.flood(cells[0], true) < size {
		w.exchange(cells, targets)
		return 0
	}
	w.noteMove(cells[0].organism)
	return len(cells)
}

// admits reports whether a square is blank or the organism's own. It has no branch between the two.
func (t tag) admits(o *organism) bool { return min(t, t^o.tag) == 0 }

// plan returns where each cell would go, or nil unless all of that is blank or the organism's own.
func (w *world) plan(o *organism, move func(image.Point) image.Point) []image.Point {
	w.scratch.targets = w.scratch.targets[:0]
	for _, c := range o.cells {
		to := move(c.at)
		if !w.holds(to) || !w.tag(to).admits(o) {
			return nil
		}
		w.scratch.targets = append(w.scratch.targets, to)
	}
	return w.scratch.targets
}

func (w *world) moveCell(c *cell, way image.Point) int {
	if w.tag(c.at.Add(way)).kind() != blank {
		return 0
	}
	return w.reshape([]*cell{c}, []image.Point{c.at.Add(way)})
}

func (w *world) moveBody(o *organism, way image.Point) int {
	if way == (image.Point{}) {
		return 0
	}
	for _, c := range o.cells {
		if !w.tag(c.at.Add(way)).admits(o) {
			return 0
		}
	}
	for _, c := range o.cells {
		w.put(c.at, square{})
	}
	for _, c := range o.cells {
		w.settle(c, c.at.Add(way))
	}
	w.extraWork += len(o.cells) - 1
	w.noteMove(o)
	return len(o.cells)
}

// shift slides a cell and the line of its own ahead of it.
func (w *world) shift(c *cell, way image.Point) int {
	if way == (image.Point{}) {
		return 0
	}
	var few [16]*cell
	row := few[:0]
	targets := w.scratch.targets[:0]
	for next := c; next != nil; next = w.ownCell(c.organism, next.at.Add(way)) {
		row = append(row, next)
		targets = append(targets, next.at.Add(way))
	}
	w.scratch.targets = targets
	if w.square(targets[len(targets)-1]).kind != blank {
		return 0
	}
	return w.reshape(row, targets)
}

func (w *world) rotate(c *cell, sense int) int {
	if sense == 0 {
		return 0
	}
	o := c.organism
	pivot := c.at
	if o.strain.rotate.has(rotateCentre) {
		low, high := c.at, c.at
		for _, part := range o.cells {
			low = image.Pt(min(low.X, part.at.X), min(low.Y, part.at.Y))
			high = image.Pt(max(high.X, part.at.X), max(high.Y, part.at.Y))
		}
		pivot = low.Add(high).Div(2)
	}
	targets := w.plan(o, func(at image.Point) image.Point {
		offset := at.Sub(pivot)
		if o.strain.rotate.has(rotateQuarter) {
			return pivot.Add(image.Pt(sense*offset.Y, -sense*offset.X))
		}
		return pivot.Add(eighthTurn(offset, sense))
	})
	if targets == nil {
		return 0
	}
	return w.reshape(o.cells, targets)
}

// eighthTurn moves an offset along its square ring by the ring's radius. That
// is the sum of the offset and its quarter turn, brought back to the ring.
func eighthTurn(offset image.Point, sense int) image.Point {
	radius := reach(offset)
	sum := offset.Add(image.Pt(sense*offset.Y, -sense*offset.X))
	return image.Pt(min(max(sum.X, -radius), radius), min(max(sum.Y, -radius), radius))
}

// grow forks a cell onto a neighbouring square, and returns the new cell or nil.
func (w *world) grow(c *cell, way image.Point) *cell {
	o := c.organism
	at := c.at.Add(way)
	s := o.strain
	size := len(o.cells)
	if w.tag(at).kind() != blank || int64(o.energy) < int64(size+1)*int64(s.growEnergy) || s.growSize > 0 && size >= s.growSize {
		return nil
	}
	bud := w.addCell(o, at, w.newPartID())
	w.diary.Did("grew")
	bud.Machine = c.Machine
	bud.mood = c.mood
	bud.message = c.message
	return bud
}

func (w *world) growHere(c *cell, way image.Point) int16 {
	bud := w.grow(c, way)
	if bud == nil {
		return 0
	}
	bud.Operands()[0] = -1
	bud.Finish(1)
	return 1
}

func (w *world) growAt(c *cell, way image.Point, block int16) int16 {
	if !c.Reaches(&c.organism.program, block) {
		return 0
	}
	bud := w.grow(c, way)
	if bud == nil {
		return 0
	}
	bud.Jump(&c.organism.program, kforth.Place{Block: block})
	return 1
}

package evolve

import (
	"encoding/binary"
	"image"

	"frobworld/engine"
	"frobworld/internal/lang/kforth"
	"frobworld/internal/snapshot"
)

// A saver writes each distinct block once, where it first occurs, and its number after that.
type saver struct {
	snapshot.Writer
	blocks map[string]int64
	key    []byte
}

const (
	// stateVersion goes up when Save changes in any way but by a new counter.
	stateVersion = 4
	// versionWithOwnOrders is the first to have flags, and each organism's own order of cells.
	versionWithOwnOrders = 4
	// versionWithProtectors is the first to say whose count of protected blocks a program has.
	versionWithProtectors = 3
	// countersInVersion1 is how many counters a state of version 1 has. It never changes.
	countersInVersion1 = 5
)

// counters lists the counts that are saved. A new one goes at the end.
func (s *state) counters() []*int64 {
	return []*int64{
		&s.steps, &s.born, &s.died, &s.lastOrganism, &s.lastID, &s.removed, &s.energyIn, &s.energyOut, &s.drained, &s.halted,
		&s.seed,
	}
}

// Save writes the counters, the squares that have anything but a cell, and then
// the cells from the back of the list. An organism comes with the first of its cells.
// Last come the organisms whose own order of cells is not that of the list.
func (w *world) Save(dst []byte) []byte {
	out := saver{Writer: dst, blocks: map[string]int64{}}
	out.Version(stateVersion)
	out.Int(w.day, int64(w.rand.Rear))
	out.Counters(w.counters())
	for _, word := range w.rand.State {
		out.Int(int64(word))
	}
	out.values(append(w.strainGlobals[:], w.global, int16(w.input.Key), int16(w.mouse().X), int16(w.mouse().Y)))
	w.saveSquares(&out)

	out.Int(int64(len(w.order) - w.holes))
	written := make(map[*organism]int, w.alive()) // how many cells of each
	reordered := map[*organism]bool{}
	for i, c := range w.order {
		if o := c.organism; o != nil {
			out.Int(int64(o.id))
			before := written[o]
			written[o]++
			if o.cells[before] != c {
				reordered[o] = true
			}
			if before == 0 {
				out.Int(int64(o.strain.number), int64(o.energy), int64(o.countdown))
				out.Int(o.age, o.generation, int64(o.parents[0]), int64(o.parents[1]))
				out.program(&o.program, o.protector)
				out.Int(int64(o.flags))
			}
			out.cell(c)
			out.Bool(i == w.cursor)
		}
	}
	out.Int(int64(len(reordered)))
	for o := range w.living() {
		if reordered[o] {
			out.Int(int64(o.id))
			for _, c := range o.cells {
				out.Int(int64(c.at.X), int64(c.at.Y))
			}
		}
	}
	return out.Writer
}

// saveSquares writes each square after its distance from the one before, and ends with a 0.
func (w *world) saveSquares(out *saver) {
	last := -1
	for x, y := range (engine.Sight{Area: w.grid.Bounds()}).Cells() {
		s := *w.square(image.Pt(x, y))
		if s.kind == cellKind {
			s.kind = blank
		}
		if s.kind == blank && s.odour == 0 {
			continue
		}
		out.Int(int64(w.grid.Cell(x, y)-last), int64(s.kind), int64(s.odour), int64(s.energy))
		last = w.grid.Cell(x, y)
		if s.kind == sporeKind {
			egg := w.spores[image.Pt(x, y)]
			out.Int(int64(s.strain), int64(egg.id-partIDs), int64(egg.parent))
			out.program(&egg.program, egg.protector)
			out.Int(int64(egg.flags))
		}
	}
	out.Int(0)
}

func (out *saver) values(values []int16) {
	for _, value := range values {
		out.Int(int64(value))
	}
}

func (out *saver) program(p *kforth.Program, protector uint8) {
	out.Int(int64(protector))
	if protector == noProtector {
		out.Int(int64(p.Protected))
	}
	out.Int(int64(len(p.Blocks)))
	for _, block := range p.Blocks {
		out.key = out.key[:0]
		for _, slot := range block {
			out.key = binary.LittleEndian.AppendUint16(out.key, slot.Code())
		}
		number, known := out.blocks[string(out.key)]
		out.Int(number)
		if !known {
			out.blocks[string(out.key)] = int64(len(out.blocks) + 1)
			out.Int(int64(len(block)))
			out.Bytes(out.key)
		}
	}
}

func (out *saver) cell(c *cell) {
	out.Int(int64(c.at.X), int64(c.at.Y), int64(c.id&^partIDs))
	out.Bool(c.id >= partIDs)
	out.Bool(c.Halted)
	out.values([]int16{c.mood, c.message, c.At.Block, c.At.Slot})
	out.values(c.Register[:])
	out.Int(int64(len(c.Stack())), int64(len(c.Returns())))
	out.values(c.Stack())
	for _, place := range c.Returns() {
		out.values([]int16{place.Block, place.Slot})
	}
}

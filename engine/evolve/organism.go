package evolve

import (
	"cmp"
	"image"
	"iter"
	"slices"

	"frobworld/engine"
	"frobworld/internal/lang/kforth"
)

// The fields that most steps read come first, and fill one line of the processor's cache. The padding
// makes the size a multiple of a line, so that every organism of the pool starts on one. A cell is laid out alike.
type organism struct {
	countdown int32 // steps until its next check
	energy    int32
	age       int64
	hurt      bool  // whether it has a dead cell
	protector uint8 // the strain whose count of protected blocks its program has
	flags     flags
	tag       tag     // of its squares
	cells     []*cell // the newest last; the original's list order is backward through them
	strain    *strain
	id        engine.ID

	program kforth.Program
	descent
	_ [40]byte
}

type descent struct {
	parents    [2]engine.ID
	generation int64
}

// A cell is dead if its machine has halted.
type cell struct {
	organism      *organism // nil once it is removed
	at            image.Point
	mood, message int16
	kforth.Machine
	id   engine.ID // that of its organism, for the first cell
	mark uint64    // of the last search that reached it
	_    [80]byte
}

// Things other than organisms have ids apart, so that those count from 1 as in the original.
const (
	partIDs   engine.ID = 1 << 62 // spores and grown cells
	squareIDs engine.ID = 1 << 63
)

func (w *world) newPartID() engine.ID {
	w.lastID++
	return partIDs | engine.ID(w.lastID)
}

// create makes an organism of one cell, which starts at the given block.
func (w *world) create(s *strain, program kforth.Program, energy int32, at image.Point, block int16, from descent) *cell {
	w.lastOrganism++
	o := w.newOrganism(organism{
		countdown: 1, energy: energy, protector: s.number, strain: s, program: program, id: engine.ID(w.lastOrganism), descent: from,
	})
	c := w.addCell(o, at, o.id)
	c.Start(&o.program, block)
	o.hurt = c.Halted
	w.diary.NoteBirth(w.day, at, o.id, o.parents)
	if w.registry != nil {
		w.registry.Born(o.id, o.parents, w.day, o.lineageTraits())
	}
	return c
}

func (w *world) newOrganism(from organism) *organism {
	o := w.organisms.Get()
	body := o.tag.body()
	if o.tag == 0 { // it is new, and not one that the pool has had back
		body = len(w.bodies)
		w.bodies = append(w.bodies, o)
	}
	from.tag = newTag(cellKind, from.strain.number).withBody(body)
	from.cells = o.cells[:0]
	*o = from
	w.population[o.strain.number]++
	return o
}

// addCell leaves the cell's machine to be set.
func (w *world) addCell(o *organism, at image.Point, id engine.ID) *cell {
	c := w.cells.Get()
	c.organism = o
	c.id = id
	c.mood = 0
	c.message = 0
	o.cells = append(o.cells, c)
	w.order = append(w.order, c)
	w.settle(c, at)
	return c
}

func (w *world) settle(c *cell, at image.Point) {
	c.at = at
	w.put(at, square{kind: cellKind, cell: c})
}

func (c *cell) kill() {
	c.Halted = true
	c.organism.hurt = true
}

// share returns the energy that an organism has for each cell.
func (o *organism) share() int32 { return o.energy / int32(len(o.cells)) }

// sync must follow the replacement of a block of the program.
func (o *organism) sync() {
	for _, c := range o.cells {
		c.Sync(&o.program)
	}
}

// prune removes the dead cells and those that they cut off, or every cell if no energy is left.
func (w *world) prune(o *organism) {
	kept := w.largestPart(o)
	drained := o.energy == 0
	at := o.cells[0].at
	left := int32(len(o.cells))
	for _, c := range slices.Backward(o.cells) {
		if c.mark != kept {
			remains := o.energy / left
			o.energy -= remains
			left--
			w.remove(c, remains)
		}
	}
	o.cells = slices.DeleteFunc(o.cells, func(c *cell) bool { return c.organism == nil })
	o.hurt = false
	if len(o.cells) > 0 {
		w.diary.Did("shrank")
		return
	}
	w.died++
	if drained {
		w.drained++
		w.forgetOrganism(o, at, drainedMetric)
	} else {
		w.halted++
		w.forgetOrganism(o, at, haltedMetric)
	}
}

// forgetOrganism reports the death of one whose cells are gone.
func (w *world) forgetOrganism(o *organism, at image.Point, cause string) {
	if w.diary.Follows(o.id) {
		w.diary.Note(w.day, at, engine.LifeEvent{Kind: engine.Died, Cause: cause})
	}
	w.population[o.strain.number]--
	if w.registry != nil {
		engine.ReportDeath(w.registry, o.id, w.day, cause)
	}
	o.program = kforth.Program{}
	w.organisms.Put(o)
}

// largestPart marks the connected groups of live cells, and returns the mark of the one that lives on.
func (w *world) largestPart(o *organism) (kept uint64) {
	kept = w.newMark()
	most := 0
	before := kept
	for _, dead := range slices.Backward(o.cells) {
		if !dead.Halted || o.energy == 0 {
			continue
		}
		for _, way := range [...]image.Point{{0, -1}, {0, 1}, {1, 0}, {-1, 0}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
			if c := w.ownCell(o, dead.at.Add(way)); c != nil && !c.Halted && c.mark < before {
				if size := w.flood(c, false); size > most {
					kept = c.mark
					most = size
				}
			}
		}
	}
	return kept
}

func (w *world) remove(c *cell, remains int32) {
	if remains > 0 {
		w.put(c.at, square{kind: organic, energy: remains})
	} else {
		w.put(c.at, square{})
	}
	c.organism = nil
	c.Halted = true
	w.holes++
}

// living yields the organisms, by the age of their oldest cells.
func (w *world) living() iter.Seq[*organism] {
	return func(yield func(*organism) bool) {
		for _, c := range w.order {
			if o := c.organism; o != nil && o.cells[0] == c && !yield(o) {
				return
			}
		}
	}
}

// livingByID returns the organisms in the order in which they were made.
func (w *world) livingByID() []*organism {
	return slices.SortedFunc(w.living(), func(a, b *organism) int { return cmp.Compare(a.id, b.id) })
}

// findCell returns the cell that has an id, or the oldest cell of the organism that has it, or else nil.
func (w *world) findCell(id engine.ID) *cell {
	for _, c := range w.order {
		if c.organism != nil && (c.id == id || c.organism.id == id) {
			return c
		}
	}
	return nil
}

func (w *world) LineageColumns() []string {
	return []string{"strain", "generation", "energy", "blocks", "slots"}
}

func (o *organism) lineageTraits() []engine.Value {
	return []engine.Value{
		engine.Int(int64(o.strain.number)), engine.Int(o.generation), engine.Int(int64(o.energy)),
		engine.Int(int64(len(o.program.Blocks))), engine.Int(int64(o.program.Size())),
	}
}

func (w *world) Register(registry engine.Registry) { w.registry = registry }

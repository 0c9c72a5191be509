package evolve

import (
	"encoding/binary"
	"image"
	"math"

	"frobworld/engine"
	"frobworld/internal/lang/kforth"
	"frobworld/internal/snapshot"
)

// A loader undoes what a saver did.
type loader struct {
	*snapshot.Reader
	*world
	version int64
	blocks  [][]kforth.Slot
	byID    map[engine.ID]*organism
	energy  int64 // in what has been read
}

func (w *world) Load(state []byte) error {
	w.wipe()
	in := loader{Reader: snapshot.NewReader(state), world: w, byID: map[engine.ID]*organism{}}
	in.version = in.Version(stateVersion)
	w.day = in.Int("day", 0, w.days)
	w.rand.Rear = uint8(in.Int("generator", 0, int64(len(w.rand.State)-1)))
	in.Counters(w.counters(), countersInVersion1)
	for i := range w.rand.State {
		w.rand.State[i] = uint32(in.Int("generator", 0, math.MaxUint32))
	}
	if w.rand.Degenerate() {
		in.Fail("no seed leads to its generator")
	}
	in.values(w.strainGlobals[:])
	w.global = in.value()
	w.input.Key = rune(in.value())
	w.setMouse(offset(in.value(), in.value()))
	in.loadSquares()

	w.cursor = -1
	for n := in.Len("cells", w.grid.Cells()); n > 0 && in.Err() == nil; n-- {
		in.loadCell(in.loadOrganism())
		if in.Bool("cursor") {
			w.cursor = len(w.order) - 1
		}
	}
	if w.cursor < 0 && len(w.order) > 0 {
		in.Fail("no cell is next")
	}
	if in.version >= versionWithOwnOrders {
		for n := in.Len("bodies", len(in.byID)); n > 0 && in.Err() == nil; n-- {
			in.loadOwnOrder()
		}
	}
	for o := range w.living() {
		if w.flood(o.cells[0], true) < len(o.cells) || int(o.countdown) > len(o.cells) {
			in.Fail("organism %d is in pieces", o.id)
		}
	}
	if in.energy != w.totalEnergy() {
		in.Fail("it holds %d energy, not %d", in.energy, w.totalEnergy())
	}
	if in.energy > maxEnergy {
		in.Fail("it is over the limit of %d energy", maxEnergy)
	}
	return in.Finish()
}

func (in *loader) value() int16 { return int16(in.Int("value", math.MinInt16, math.MaxInt16)) }

func (in *loader) values(dst []int16) {
	for i := range dst {
		dst[i] = in.value()
	}
}

func (in *loader) amount(least, most int64) int32 {
	energy := in.Int("energy", least, most)
	in.energy += energy
	return int32(energy)
}

func (in *loader) organismID() engine.ID { return engine.ID(in.Int("id", 0, in.lastOrganism)) }

// parent may be any id, since the original can paste in an organism from another world.
func (in *loader) parent() engine.ID { return engine.ID(in.Int("id", 0, int64(partIDs-1))) }

func (in *loader) flags() flags {
	if in.version < versionWithOwnOrders {
		return 0
	}
	return flags(in.Int("flags", 0, math.MaxUint8))
}

func (in *loader) point() image.Point {
	return image.Pt(int(in.Int("x", 0, int64(in.size.X-1))), int(in.Int("y", 0, int64(in.size.Y-1))))
}

func (in *loader) strain() *strain { return in.strainNumbered(in.Int("strain", 0, maxStrains-1)) }

func (in *loader) strainNumbered(number int64) *strain {
	s := in.strains[number]
	if s == nil {
		in.Fail("it has a strain that the preset lacks")
		return in.enabled[0]
	}
	return s
}

func (in *loader) loadSquares() {
	for index := -1; ; {
		distance := in.Int("next square", 0, int64(in.grid.Cells()-1-index))
		index += int(distance)
		if distance == 0 {
			return
		}
		at := image.Pt(in.grid.XY(index))
		s := square{kind: kind(in.Int("square", 0, int64(sporeKind)))}
		in.square(at).odour = in.value()
		if s.kind < organic {
			in.amount(0, 0)
		} else {
			s.energy = in.amount(1, maxEnergy)
		}
		if s.kind == sporeKind {
			owner := in.strain()
			s.strain = owner.number
			egg := &spore{id: partIDs | engine.ID(in.Int("id", 1, in.lastID)), parent: in.parent()}
			egg.program, egg.protector = in.program(owner)
			egg.flags = in.flags()
			in.spores[at] = egg
		}
		in.put(at, s)
	}
}

// protection returns whose count of protected blocks a program of the strain has, and that count if it is nobody's.
func (in *loader) protection(s *strain) (protector uint8, blocks int) {
	if in.version < versionWithProtectors {
		blocks = int(in.Int("protection", 0, kforth.MaxBlocks))
		return in.likelyProtector(s, blocks), blocks
	}
	number := in.Int("protector", 0, noProtector)
	if number == noProtector {
		return noProtector, int(in.Int("protection", 0, kforth.MaxBlocks))
	}
	return in.strainNumbered(number).number, 0
}

// likelyProtector returns a strain that protects so many blocks, and for choice the program's own.
func (in *loader) likelyProtector(own *strain, blocks int) uint8 {
	if own.program.Protected == blocks {
		return own.number
	}
	for _, other := range in.enabled {
		if other.program.Protected == blocks {
			return other.number
		}
	}
	return noProtector
}

func (in *loader) program(s *strain) (p kforth.Program, protector uint8) {
	protector, p.Protected = in.protection(s)
	in.govern(&p, s.number, protector)
	for range in.Int("number of blocks", 1, kforth.MaxBlocks) {
		number := int(in.Int("block", 0, int64(len(in.blocks))))
		if number == 0 {
			in.blocks = append(in.blocks, in.block())
			number = len(in.blocks)
		}
		p.Blocks = append(p.Blocks, in.blocks[number-1])
	}
	return p, protector
}

func (in *loader) block() []kforth.Slot {
	block := make([]kforth.Slot, in.Len("slots", kforth.MaxSlots))
	for i := range block {
		var code [2]byte
		in.Bytes("slot", code[:])
		slot, ok := kforth.Decode(binary.LittleEndian.Uint16(code[:]))
		if !ok {
			in.Fail("a program has an unknown instruction")
		}
		block[i] = slot
	}
	return block
}

func (in *loader) loadOrganism() *organism {
	id := in.organismID()
	if in.byID[id] == nil {
		o := organism{id: id}
		o.strain = in.strain()
		o.energy = in.amount(0, maxEnergy)
		o.countdown = int32(in.Int("countdown", 1, maxSide*maxSide))
		o.age = in.Count("age")
		o.generation = in.Int("generation", 0, in.born+math.MaxInt32)
		o.parents = [2]engine.ID{in.parent(), in.parent()}
		o.program, o.protector = in.program(o.strain)
		o.flags = in.flags()
		in.byID[id] = in.newOrganism(o)
	}
	return in.byID[id]
}

// loadOwnOrder puts the cells of one organism in another order than that of their steps.
func (in *loader) loadOwnOrder() {
	o := in.byID[in.organismID()]
	if o == nil {
		in.Fail("it orders the cells of an organism that it lacks")
		return
	}
	placed := in.newMark()
	cells := make([]*cell, len(o.cells))
	for i := range cells {
		cells[i] = in.ownCell(o, in.point())
		if cells[i] == nil || cells[i].mark == placed {
			in.Fail("organism %d has its cells in no order", o.id)
			return
		}
		cells[i].mark = placed
	}
	copy(o.cells, cells)
}

func (in *loader) place(o *organism) kforth.Place {
	return kforth.Place{
		Block: int16(in.Int("block", 0, int64(len(o.program.Blocks)-1))), Slot: int16(in.Int("slot", 0, kforth.MaxSlots)),
	}
}

func (in *loader) loadCell(o *organism) {
	at := in.point()
	id := engine.ID(in.Int("id", 1, int64(partIDs-1)))
	if in.Bool("growth") {
		id |= partIDs
	}
	if in.square(at).kind != blank {
		in.Fail("two things are on one square")
	}
	c := in.addCell(o, at, id)
	c.Halted = in.Bool("death")
	c.mood = in.value()
	c.message = in.value()
	c.Jump(&o.program, in.place(o))
	o.hurt = o.hurt || c.Halted
	in.values(c.Register[:])
	data := make([]int16, in.Len("values", kforth.StackSize))
	returns := make([]kforth.Place, in.Len("calls", kforth.StackSize))
	in.values(data)
	for i := range returns {
		returns[i] = in.place(o)
	}
	c.SetStacks(data, returns)
}

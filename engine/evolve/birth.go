package evolve

import (
	"cmp"
	"image"

	"frobworld/engine"
	"frobworld/internal/lang/kforth"
)

// A spore's energy and strain are on its square, where rays find them.
type spore struct {
	id        engine.ID
	parent    engine.ID // 0 if an intervention made it
	program   kforth.Program
	protector uint8 // as for an organism
	flags     flags
}

// What MAKE-SPORE gives.
const (
	sporeLaid       = 1
	sporeFertilised = -1
)

func (w *world) makeSpore(o *organism, at image.Point, energy int32) int16 {
	s := w.square(at)
	enough := int(energy) >= o.strain.sporeEnergy
	m := o.strain.makeSpore
	switch { // an empty case is a reason to fail
	case energy < 0 || energy > o.energy:
	case s.kind == blank && energy > 0 && enough && !m.has(sporeNoLaying):
		w.lay(o, at, energy)
		return sporeLaid
	case s.kind != sporeKind || s.strain != o.strain.number || m.has(sporeNoFertilising) || m.has(sporeCostly) && !enough:
	case m.has(sporeNotOwn) && w.spores[at].parent == o.id, m.has(sporeOnlyOwn) && w.spores[at].parent != o.id:
	default:
		w.fertilise(o, at, energy)
		return sporeFertilised
	}
	return 0
}

func (w *world) lay(o *organism, at image.Point, energy int32) {
	o.energy -= energy
	w.diary.Did("laid_spore")
	w.spores[at] = &spore{w.newPartID(), o.id, o.program.Share(), o.protector, o.flags & traced}
	w.put(at, square{kind: sporeKind, energy: energy, strain: o.strain.number})
	if w.registry != nil {
		w.registry.Hold(o.id)
	}
}

func (w *world) fertilise(o *organism, at image.Point, energy int32) {
	egg := w.spores[at]
	program := o.strain.merge.Merge(&o.program, &egg.program, &w.rand)
	o.strain.rates.Mutate(&program, &w.rand)
	o.energy -= energy
	w.born++
	parents := [2]engine.ID{cmp.Or(egg.parent, o.id), o.id}
	child := w.create(o.strain, program, w.square(at).energy+energy, at, 0, descent{parents, o.generation + 1})
	child.organism.protector = o.protector
	child.organism.flags = (o.flags | egg.flags) & traced
	if egg.program.Protected > o.program.Protected {
		child.organism.protector = egg.protector
	}
	w.forgetSpore(at)
}

func (w *world) removeSpore(at image.Point) {
	w.put(at, square{})
	w.forgetSpore(at)
}

func (w *world) forgetSpore(at image.Point) {
	if w.registry != nil && w.spores[at].parent != 0 {
		w.registry.Release(w.spores[at].parent)
	}
	delete(w.spores, at)
}

// spawn makes an organism, of any strain, without a spore.
func (w *world) spawn(c *cell, at image.Point, energy int32, strainNumber, block int16) int16 {
	o := c.organism
	m := o.strain.spawn
	if w.square(at).kind != blank || energy < 1 || energy >= o.energy || uint(strainNumber) >= maxStrains ||
		uint(block) >= uint(len(o.program.Blocks)) {
		return 0
	}
	s := w.strains[strainNumber]
	if s == nil || s != o.strain && !m.has(spawnOthers) {
		return 0
	}
	forbidden := o.program.Protected
	if m.has(spawnProtection) {
		forbidden = s.program.Protected // as in the original, though the child keeps the other count
	}
	if int(block) < forbidden && !c.Privileged(&o.program) {
		return 0
	}
	program := o.program.Share()
	program.Set = s.program.Set
	protector := o.protector
	if s != o.strain && !m.has(spawnProtection) {
		protector = s.number
		program.Protected = s.program.Protected
	}
	if !m.has(spawnExact) {
		o.strain.rates.Mutate(&program, &w.rand)
	}
	o.energy -= energy
	w.born++
	child := w.create(s, program, energy, at, block, descent{[2]engine.ID{o.id, o.id}, o.generation + 1})
	child.organism.protector = protector
	child.organism.flags = o.flags & traced
	if m.has(spawnRegisters) {
		child.Register = c.Register
	}
	stack := c.Stack()
	child.SetStacks(stack[max(len(stack)-int(m.number(spawnStack)), 0):], nil)
	return 1
}

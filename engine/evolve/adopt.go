package evolve

import (
	"frobworld/engine"
	"frobworld/internal/lang/kforth"
)

// A program's protector is the strain whose protected_blocks it goes by. That
// is its own strain, unless SPAWN kept the protection of another in an ancestor.
//
// noProtector leaves a program with a count of its own. It is for a state that
// names no protectors, where a count may match none of the strains.
const noProtector = maxStrains

// govern gives a program the instruction set of its strain and the protection of its protector.
func (l *laws) govern(p *kforth.Program, strain, protector uint8) {
	p.Set = l.strains[strain].program.Set
	if protector != noProtector {
		p.Protected = l.strains[protector].program.Protected
	}
}

// Adopt renews all that organisms and spores hold of their strains. The rest is read from the laws at each step.
func (e *editor) Adopt(adopted engine.World) {
	w := adopted.(*world)
	w.laws = e.laws
	w.metrics = e.metrics
	for o := range w.living() {
		o.strain = w.strains[o.strain.number]
		w.govern(&o.program, o.strain.number, o.protector)
	}
	for at, egg := range w.spores {
		w.govern(&egg.program, w.square(at).strain, egg.protector)
	}
}

package evolve

import (
	"fmt"
	"image"
	"reflect"

	"frobworld/engine"
	"frobworld/internal/lang/kforth"
)

// CheckInvariants verifies that energy is conserved, that bodies are whole, and
// that squares, rays, cells and counts agree.
func CheckInvariants(checked engine.World) error {
	w, ok := checked.(*world)
	if !ok { // the engine has wrapped it, for its interventions
		w = reflect.ValueOf(checked).Elem().FieldByName("World").Interface().(*world)
	}
	var energy, cells int64
	var counts [edge + 1]int64
	for x, y := range (engine.Sight{Area: w.grid.Bounds()}).Cells() {
		at := image.Pt(x, y)
		s := w.square(at)
		energy += int64(s.energy)
		counts[s.kind]++
		if (s.kind == cellKind) != (s.cell != nil && s.cell.at == at) || (s.kind == sporeKind) != (w.spores[at] != nil) || (s.energy > 0) != (s.kind == organic || s.kind == sporeKind) {
			return fmt.Errorf("the square at %v is %+v", at, *s)
		}
		way := compass[(x+3*y)%8]
		gap := 1
		for w.square(at.Add(way.Mul(gap))).kind == blank {
			gap++
		}
		if r := w.cast(at, way, filter{classes: 1 << blank}); r.length != gap {
			return fmt.Errorf("the ray from %v toward %v is %d long, not %d", at, way, r.length, gap)
		}
		want := newTag(s.kind, s.strain)
		if s.cell != nil {
			want = s.cell.organism.tag
		}
		if w.tag(at) != want {
			return fmt.Errorf("the square at %v has the tag %d, not %d", at, w.tag(at), want)
		}
	}
	organisms := 0
	for o := range w.living() {
		if o.energy < 0 || w.flood(o.cells[0], true) != len(o.cells) {
			return fmt.Errorf("organism %d has %d energy, or is in pieces", o.id, o.energy)
		}
		if o.strain != w.strains[o.strain.number] || !w.governs(&o.program, o.strain.number, o.protector) {
			return fmt.Errorf("organism %d goes by values that are not in force", o.id)
		}
		energy += int64(o.energy)
		cells += int64(len(o.cells))
		organisms++
	}
	for at, egg := range w.spores {
		if !w.governs(&egg.program, w.square(at).strain, egg.protector) {
			return fmt.Errorf("the spore at %v goes by values that are not in force", at)
		}
	}
	if energy > maxEnergy || int64(organisms) != w.lastOrganism-w.died-w.removed {
		return fmt.Errorf("%d energy and %d organisms, after %+v", energy, organisms, w.state)
	}
	counts[blank] = w.counts[blank]
	counts[edge] = w.counts[edge]
	if energy != w.totalEnergy() || counts != w.counts || cells != counts[cellKind] || organisms != w.alive() || w.energyIn == 0 && w.founders != nil && w.lastOrganism != int64(len(w.founders))+w.born {
		return fmt.Errorf("%d of %d energy; %d organisms with %d cells; squares %v, counted as %v", energy, w.totalEnergy(), organisms, cells, counts, w.counts)
	}
	return nil
}

func (l *laws) governs(p *kforth.Program, strain, protector uint8) bool {
	return p.Set == l.strains[strain].program.Set && (protector == noProtector || p.Protected == l.strains[protector].program.Protected)
}

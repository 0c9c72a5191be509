package frobworld

import "frobworld/rules"

// chooseDirection picks one by weight (S.10.3.3.3).
func (w *world) chooseDirection(f *body, step *[directions]int) int {
	if w.moveWeight.dynamic {
		return w.chooseBySight(f, step)
	}
	dna := &f.frob.dna
	k := w.kinds
	cell := int(f.cell)
	toNorth := w.weight(dna, north, k[cell+step[north]])
	toSouth := toNorth + w.weight(dna, south, k[cell+step[south]])
	toEast := toSouth + w.weight(dna, east, k[cell+step[east]])
	total := toEast + w.weight(dna, west, k[cell+step[west]])
	return directionOf(w.rand.Below(total), toNorth, toSouth, toEast)
}

// weight returns how strongly a frob is drawn in a direction where k lies, if move_weight is a table.
func (l *laws) weight(dna *genome, direction int, k kind) int {
	return int(l.moveWeights.results[dna.pref(direction, k)])
}

// chooseBySight takes the weights from the table of sights, where that has them all.
func (w *world) chooseBySight(f *body, step *[directions]int) int {
	t := &w.sights
	if t.weights == nil {
		return w.chooseByRule(f)
	}
	cell := int(f.cell)
	own := t.weights[int(f.frob.species)*t.perSpecies:]
	var upTo [directions]int
	total := 0
	for direction := range directions {
		there := w.kinds[cell+step[direction]]
		at := direction*t.perDirection + int(there)*t.perKind + int(f.frob.dna.pref(direction, there))
		if t.perOtherSpecies != 0 {
			at += int(w.speciesIn(cell+step[direction])) * t.perOtherSpecies
		}
		if own[at] == 0 {
			return w.chooseByRule(f) // which fails, and says why
		}
		total += int(own[at])
		upTo[direction] = total
	}
	return directionOf(w.rand.Below(total), upTo[north], upTo[south], upTo[east])
}

func (w *world) chooseByRule(f *body) int {
	w.observe(w.moveWeight.needs, f)
	var upTo [directions]int
	total := 0
	for direction := range directions {
		w.observeCell(w.moveWeight.needs, f, direction)
		total += int(w.moveWeight.formula.Eval(&w.situation))
		upTo[direction] = total
	}
	return directionOf(w.rand.Below(total), upTo[north], upTo[south], upTo[east])
}

// directionOf counts the running totals of weight that a draw has reached, rather than branch on each.
func directionOf(draw, toNorth, toSouth, toEast int) int {
	return int(bit(draw >= toNorth) + bit(draw >= toSouth) + bit(draw >= toEast))
}

// A sightTable holds the results of a dynamic move_weight that reads only who is
// looking which way at what. Most that people write are of this sort, and since the
// rule is evaluated four times a turn, a table more than halves the time of their runs.
type sightTable struct {
	weights []int32 // 0 where the rule fails; nil if the rule reads more, or the table would be too large

	// These say how far apart the weights are that differ by 1 in an input, and are 0 for one that
	// is not read. For pref that is always 1.
	perDirection, perKind, perSpecies, perOtherSpecies int
}

func newSightTable(r *turnRule, species int) sightTable {
	const sightInputs = 1<<atPref | 1<<atDirection | 1<<atSees | 1<<atSpecies | 1<<atOtherSpecies
	const prefs, mostWeights = 256, 1 << 16
	if r.draws || r.needs&^sightInputs != 0 {
		return sightTable{}
	}
	var t sightTable
	axes := []struct {
		place, values int
		stride        *int
	}{
		{atDirection, directions, &t.perDirection},
		{atSees, kinds, &t.perKind},
		{atSpecies, 1 + species, &t.perSpecies},
		{atOtherSpecies, 1 + species, &t.perOtherSpecies},
	}
	size := prefs
	for _, axis := range axes {
		if r.needs&(1<<axis.place) != 0 {
			*axis.stride = size
			size *= axis.values
		}
	}
	if size > mostWeights {
		return sightTable{}
	}
	situation := &rules.Situation{Failed: func(string, error) {}} // a failure counts only if a run meets it
	t.weights = make([]int32, size)
	for at := range t.weights {
		situation.Values[atPref] = int64(at % prefs)
		for _, axis := range axes {
			situation.Values[axis.place] = int64(at / max(*axis.stride, 1) % axis.values)
		}
		t.weights[at] = int32(r.formula.Eval(situation))
	}
	return t
}

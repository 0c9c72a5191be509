package frobworld

import "frobworld/rules"

// chooseDirection picks one by weight (S.10.3.3.3).
func (w *world) chooseDirection(f *body, step *[directions]int) int {
	if w.moveWeight.dynamic {
		if w.sights.weights != nil {
			return w.chooseBySight(f, step)
		}
		return w.chooseByRule(f)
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

// chooseBySight is chooseDirection with the weights from the table of sights.
func (w *world) chooseBySight(f *body, step *[directions]int) int {
	t := &w.sights
	dna := &f.frob.dna
	k := w.kinds
	cell := int(f.cell)
	own := t.weights[int(f.frob.species)*t.perSpecies:]
	weight := func(direction int) int {
		there := k[cell+step[direction]] % kinds
		at := t.starts[direction][there] + int(dna.pref(direction, there))
		if t.perOtherSpecies != 0 && there == frob {
			at += int(w.beings[cell+step[direction]].Value.frob.species) * t.perOtherSpecies
		}
		return int(own[at])
	}
	toNorth := weight(north)
	toSouth := toNorth + weight(south)
	toEast := toSouth + weight(east)
	total := toEast + weight(west)
	return directionOf(w.rand.Below(total), toNorth, toSouth, toEast)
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
// rule is evaluated four times a turn, a table about halves the time of their runs.
type sightTable struct {
	weights []int32 // nil if the rule reads more, if it can fail, or if the table would be too large

	// A weight is at the sum of its pref, of the start for its direction and kind, and of each
	// species times its stride. An input that the rule does not read has a stride of 0.
	starts                      [directions][kinds]int
	perSpecies, perOtherSpecies int
}

func newSightTable(r *turnRule, species int) sightTable {
	const sightInputs = 1<<atPref | 1<<atDirection | 1<<atSees | 1<<atSpecies | 1<<atOtherSpecies
	const prefs, mostWeights = 256, 1 << 16
	if r.draws || r.needs&^sightInputs != 0 {
		return sightTable{}
	}
	var t sightTable
	var perDirection, perKind int
	axes := []struct {
		place, values int
		stride        *int
	}{
		{atDirection, directions, &perDirection},
		{atSees, kinds, &perKind},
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
	for direction := range directions {
		for k := range kinds {
			t.starts[direction][k] = direction*perDirection + k*perKind
		}
	}
	failed := false
	situation := &rules.Situation{Failed: func(string, error) { failed = true }}
	t.weights = make([]int32, size)
	for at := range t.weights {
		situation.Values[atPref] = int64(at % prefs)
		for _, axis := range axes {
			situation.Values[axis.place] = int64(at / max(*axis.stride, 1) % axis.values)
		}
		t.weights[at] = int32(r.formula.Eval(situation))
		if failed {
			return sightTable{} // a failure counts only if a run meets it
		}
	}
	return t
}

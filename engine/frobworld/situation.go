package frobworld

import "math/bits"

// This file evaluates turn rules. It first puts the inputs that a rule needs
// into the world's situation, where the rule's formula finds them.

// apply returns a rule's result for the being whose turn it is.
func (w *world) apply(r *turnRule, actor *body) int64 {
	if r.isFixed {
		return r.fixed
	}
	return w.evaluate(r, actor)
}

// applyToward is apply for a rule about the cell in a direction.
func (w *world) applyToward(r *turnRule, actor *body, direction int) int64 {
	if r.isFixed {
		return r.fixed
	}
	return w.evaluateToward(r, actor, direction)
}

// evaluate does not return if the rule fails: the turn and the run end there.
func (w *world) evaluate(r *turnRule, actor *body) int64 {
	w.observe(r.needs, actor)
	return r.formula.Eval(&w.situation)
}

func (w *world) evaluateToward(r *turnRule, actor *body, direction int) int64 {
	w.observe(r.needs, actor)
	w.observeCell(r.needs, actor, direction)
	return r.formula.Eval(&w.situation)
}

// A ruleFailure is the panic with which a failed rule leaves a turn, and Advance
// recovers from it. The turns thus need no check after each rule that they apply.
type ruleFailure struct {
	rule string
	err  error
}

func leaveTheTurn(rule string, err error) { panic(ruleFailure{rule, err}) }

// endAtFailure must be deferred. The world stays as the rule found it, and can be watched and saved.
func (w *world) endAtFailure() {
	switch cause := recover().(type) {
	case nil:
	case ruleFailure:
		w.fault = w.preset.Blame(cause.err, cause.rule).Error()
	default:
		panic(cause)
	}
}

// The inputs that are worked out together.
const (
	bodyInputs  inputSet = 1<<atDay | 1<<atX | 1<<atY | 1<<atMass | 1<<atPeriod
	nearInputs  inputSet = 1<<atGrassNear | 1<<atFrobsNear | 1<<atRocksNear
	countInputs inputSet = 1<<atFrobs | 1<<atGrass
	frobInputs  inputSet = 1<<atAge | 1<<atGeneration | 1<<atSpecies | 1<<atBirthMass
)

// observe fills in the inputs that are about the actor and the world.
func (w *world) observe(needs inputSet, actor *body) {
	w.observeBody(actor)
	w.observeMore(needs, actor)
}

// observeBody fills in those that cost less to give than to ask whether they are needed.
func (w *world) observeBody(actor *body) {
	inputs := &w.situation.Values
	inputs[atDay] = w.queue.Today()
	inputs[atMass] = actor.mass
	inputs[atPeriod] = int64(actor.period)
	inputs[atX], inputs[atY] = w.position(actor.cell)
}

func (w *world) observeMore(needs inputSet, actor *body) {
	inputs := &w.situation.Values
	if needs&nearInputs != 0 {
		near := &nearCounts[w.around(int(actor.cell))]
		inputs[atGrassNear] = int64(near[grass])
		inputs[atFrobsNear] = int64(near[frob])
		inputs[atRocksNear] = int64(near[rock])
	}
	if needs&countInputs != 0 {
		inputs[atFrobs] = int64(len(w.frobs))
		inputs[atGrass] = int64(w.queue.Len() - len(w.frobs))
	}
	if needs&frobInputs != 0 {
		inputs[atAge] = w.queue.Today() - int64(actor.frob.born)
		inputs[atGeneration] = int64(actor.frob.generation)
		inputs[atSpecies] = int64(actor.frob.species)
		inputs[atBirthMass] = int64(actor.frob.birthMass)
	}
	for bytes := uint64(needs >> atDNA); bytes != 0; bytes &= bytes - 1 {
		i := bits.TrailingZeros64(bytes)
		inputs[atDNA+i] = int64(actor.frob.dna[i])
	}
}

// observeCell fills in the inputs that are about the cell in a direction from a frob.
func (w *world) observeCell(needs inputSet, actor *body, direction int) {
	inputs := &w.situation.Values
	cell := w.neighbour(int(actor.cell), direction)
	there := w.kinds[cell]
	inputs[atDirection] = int64(direction)
	inputs[atSees] = int64(there)
	inputs[atPref] = int64(actor.frob.dna.pref(direction, there))
	if needs&(1<<atOtherMass) != 0 {
		inputs[atOtherMass] = 0
		if there >= grass {
			inputs[atOtherMass] = w.beings[cell].Value.mass
		}
	}
	if needs&(1<<atOtherSpecies) != 0 {
		inputs[atOtherSpecies] = int64(w.speciesIn(cell))
	}
}

// speciesIn returns the species of the frob in a cell, or 0 if it has none or there is no frob.
func (w *world) speciesIn(cell int) uint8 {
	if w.kinds[cell] != frob {
		return 0
	}
	return w.beings[cell].Value.frob.species
}

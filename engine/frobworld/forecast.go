package frobworld

import (
	"strconv"

	"frobworld/engine"
	"frobworld/rules"
)

// A forecast is what a rule will give at a being's next turn, if nothing about it changes
// before then. Making one draws no random number, and a rule that fails does not end the run.
type forecast struct {
	result int64
	doubt  string // why there is no result, if there is none
}

func (f forecast) field(name string) engine.Field {
	if f.doubt != "" {
		return engine.Field{Name: name, Value: f.doubt}
	}
	return engine.Field{Name: name, Value: strconv.FormatInt(f.result, 10)}
}

// A drawDetector stands in for the generator, and only notes that it was asked.
type drawDetector struct{ drawn bool }

func (d *drawDetector) Below(int) int {
	d.drawn = true
	return 0
}

// foresee evaluates a rule in the situation that has been observed, but on the day of a being's next turn.
func (w *world) foresee(r *turnRule, b *being) forecast {
	detector := new(drawDetector)
	failed := false
	situation := &rules.Situation{Values: w.situation.Values, Random: detector, Failed: func(string, error) { failed = true }}
	situation.Values[atDay] = b.Key()
	situation.Values[atAge] += b.Key() - w.queue.Today()
	result := r.formula.Eval(situation)
	switch {
	case detector.drawn:
		return forecast{doubt: "left to random"}
	case failed:
		return forecast{doubt: r.name + " would fail"}
	}
	return forecast{result: result}
}

func (w *world) foreseeTax(r *turnRule, b *being) forecast {
	w.observe(r.needs, &b.Value)
	return w.foresee(r, b)
}

// foreseeWeights returns the weight of each direction once a frob has paid its tax, or else why they are not known.
func (w *world) foreseeWeights(b *being, tax forecast) (weights []int64, doubt string) {
	afterTax := b.Value
	afterTax.mass -= tax.result
	if w.moveWeight.needs&(1<<atMass) != 0 {
		switch {
		case tax.doubt != "":
			return nil, tax.doubt
		case afterTax.mass <= 0:
			return nil, "it will starve first"
		}
	}
	w.observe(w.moveWeight.needs, &afterTax)
	for direction := range directions {
		w.observeCell(w.moveWeight.needs, &afterTax, direction)
		weight := w.foresee(&w.moveWeight, b)
		if weight.doubt != "" {
			return nil, weight.doubt
		}
		weights = append(weights, weight.result)
	}
	return weights, ""
}

package rules

import (
	"errors"
	"fmt"

	"frobworld/internal/text/words"
)

// maxValues is a power of two, so that a mask can take the place of a bounds check.
const maxValues = 64

// A Situation holds what a [Func] reads. One can serve all the rules of a
// world, but only one goroutine.
type Situation struct {
	// Values are the inputs, at the places that [Rule.Bind] was given.
	Values [maxValues]int64
	// Random gives random(n) its number from 0 to n-1.
	Random interface{ Below(n int) int }
	// Failed is called when the named rule fails. The error gives the cause, and the inputs that the rule reads.
	Failed func(rule string, err error)

	err error // the first failure of the evaluation
}

// fail notes a failure. The evaluation goes on to its end, which is cheaper than
// a test after every step, but it draws nothing more and its result is not used.
func (s *Situation) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// A Place says where in a [Situation] an input is.
type Place struct {
	Index int // This is its position in Values.
	// Max, if positive, promises that the input is from 0 to Max. Arithmetic
	// that then cannot overflow goes unchecked, which is much quicker.
	Max int64
}

// A Func is a rule in the form that is quickest to evaluate. It is safe for concurrent use.
type Func struct {
	result  source
	allowed interval
	rule    *Rule
	places  map[string]Place
}

// Bind returns the rule as a function of a [Situation]. Each of the rule's
// [Rule.Inputs] but random must have a place. A missing one is a mistake in the
// program, and panics. Bind keeps the map, which must not change.
func (r *Rule) Bind(places map[string]Place) *Func {
	for _, read := range r.readings {
		if place, ok := places[read.name]; !ok || place.Index < 0 || place.Index >= maxValues {
			panic(fmt.Sprintf("rules: %s reads %s, which has no place in a Situation", r.spec.Name, read.name))
		}
	}
	result := builder{places: places}.build(r.tree)
	return &Func{result: result.source, allowed: between(r.spec.Min, r.spec.Max), rule: r, places: places}
}

// Eval evaluates the rule from left to right, and allocates nothing. If the
// arithmetic fails or the result is out of range, it calls s.Failed and returns 0.
func (f *Func) Eval(s *Situation) int64 {
	result := f.result.get(s)
	if s.err != nil || !f.allowed.holds(result) {
		f.report(s, result)
		return 0
	}
	return result
}

func (f *Func) report(s *Situation, result int64) {
	var inputs []string
	for _, read := range f.rule.readings {
		value := s.Values[f.places[read.name].Index]
		if value >= 0 && value < int64(len(read.choices)) {
			inputs = append(inputs, fmt.Sprintf("%s = '%s'", read.name, read.choices[value]))
		} else {
			inputs = append(inputs, fmt.Sprintf("%s = %d", read.name, value))
		}
	}
	s.Failed(f.rule.spec.Name, f.rule.failure(s, result, inputs))
}

// failure words what went wrong, and leaves the situation fit for another evaluation.
func (r *Rule) failure(s *Situation, result int64, inputs []string) error {
	when := ""
	if inputs != nil {
		when = " when " + words.List(inputs, "and")
	}
	cause, inArithmetic := errors.AsType[arithmeticError](s.err)
	s.err = nil
	if inArithmetic {
		return fmt.Errorf("%s %s%s; %s", r.spec.Name, cause.what, when, cause.remedy)
	}
	return fmt.Errorf("%s is %d%s; it must be from %d to %d", r.spec.Name, result, when, r.spec.Min, r.spec.Max)
}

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

	err error // the first failure of the evaluation
}

// fail notes a failure. The evaluation goes on to its end, which is cheaper than
// a test after every step, but it draws nothing more and its result is not used.
func (s *Situation) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// A Func is a rule in the form that is quickest to evaluate. It is safe for concurrent use.
type Func struct {
	call    closure
	allowed interval
	rule    *Rule
	places  map[string]int
}

// Bind returns the rule as a function of a [Situation]. For each of the rule's
// [Rule.Inputs] but random, places must give an index into Situation.Values.
// A missing one is a mistake in the program, and panics.
func (r *Rule) Bind(places map[string]int) *Func {
	own := map[string]int{}
	for _, read := range r.readings {
		place, ok := places[read.name]
		if !ok || place < 0 || place >= maxValues {
			panic(fmt.Sprintf("rules: %s reads %s, which has no place in a Situation", r.spec.Name, read.name))
		}
		own[read.name] = place
	}
	call := builder{places: own}.build(r.tree).closure()
	return &Func{call: call, allowed: between(r.spec.Min, r.spec.Max), rule: r, places: own}
}

// Eval evaluates the rule from left to right, and allocates nothing. If it
// reports false, call [Func.Failure] before the situation is used again.
func (f *Func) Eval(s *Situation) (result int64, ok bool) {
	result = f.call(s)
	return result, s.err == nil && f.allowed.holds(result)
}

// Failure says why Eval reported false along with the given result, and names
// the inputs that the rule reads. It leaves the situation fit for use.
func (f *Func) Failure(s *Situation, result int64) error {
	var inputs []string
	for _, read := range f.rule.readings {
		value := s.Values[f.places[read.name]]
		if value >= 0 && value < int64(len(read.choices)) {
			inputs = append(inputs, fmt.Sprintf("%s = '%s'", read.name, read.choices[value]))
		} else {
			inputs = append(inputs, fmt.Sprintf("%s = %d", read.name, value))
		}
	}
	return f.rule.failure(s, result, inputs)
}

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

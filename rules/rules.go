// Package rules compiles the formulas of a preset into integer functions.
//
// A rule is an expression in the language of github.com/expr-lang/expr, cut
// down to integer arithmetic as Java and Go do it. It can read its inputs and
// the [Names] it is given, and nothing else. Overflow and division by zero are
// errors, never wrong numbers.
//
// Evaluating a rule is slow beside a simulation event, so a world calls
// [Rule.Table] or [Rule.Eval] for every input when it loads and keeps the results.
package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/vm"
)

const maxSource = 4 << 10

// A Spec says what a rule is given and what it must give back.
type Spec struct {
	Name     string
	Help     string // one line
	Inputs   []Input
	Min, Max int64 // the range of results, ends included
}

// An Input is a value that differs from one use of a rule to the next.
type Input struct {
	Name string
	// Len, if positive, makes the input an array such as dna. A rule may read
	// one fixed element of it, and Eval takes the value of that element.
	Len int
}

// Names are the fixed values that a rule may read. Keys are in upper case;
// rules may write them in any case.
type Names struct {
	Ints  map[string]int64
	Bools map[string]bool
}

// A Rule is a compiled formula. It is safe for concurrent use.
type Rule struct {
	spec     Spec
	program  *vm.Program
	elements []int // for each array input, the element read, or -1
	reads    []string
}

// Compile checks source and compiles it. An error names the rule, the cause
// and the remedy.
func Compile(spec Spec, source string, names Names) (*Rule, error) {
	rule := &Rule{spec: spec, elements: slices.Repeat([]int{-1}, len(spec.Inputs))}
	tree, err := parse(source)
	if err == nil {
		rule.program, err = (&lowering{rule: rule, names: names}).compile(tree)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", spec.Name, err)
	}
	return rule, nil
}

// Reads returns the keys of the [Names] that the rule reads.
func (r *Rule) Reads() []string { return slices.Clone(r.reads) }

// Element returns which element of an array input the rule reads, if any.
func (r *Rule) Element(input int) (index int, ok bool) {
	return max(r.elements[input], 0), r.elements[input] >= 0
}

// InputName returns an input as the rule reads it: "period" or "dna[2]".
func (r *Rule) InputName(input int) string {
	if index, ok := r.Element(input); ok {
		return fmt.Sprintf("%s[%d]", r.spec.Inputs[input].Name, index)
	}
	return r.spec.Inputs[input].Name
}

// Eval applies the rule to one value for each input. It fails, naming the
// inputs, if the arithmetic does or if the result is out of the spec's range.
func (r *Rule) Eval(inputs ...int64) (int64, error) {
	if len(inputs) != len(r.spec.Inputs) {
		return 0, fmt.Errorf("%s takes %d inputs, not %d", r.spec.Name, len(r.spec.Inputs), len(inputs))
	}
	result, err := run(r.program, inputs)
	if failure, ok := errors.AsType[arithmeticError](err); ok {
		return 0, fmt.Errorf("%s %s%s; %s", r.spec.Name, failure.what, r.when(inputs), failure.remedy)
	}
	if err != nil {
		return 0, fmt.Errorf("%s fails%s: %w", r.spec.Name, r.when(inputs), err)
	}
	if result < r.spec.Min || result > r.spec.Max {
		return 0, fmt.Errorf("%s is %d%s; it must be from %d to %d", r.spec.Name, result, r.when(inputs), r.spec.Min, r.spec.Max)
	}
	return result, nil
}

// Table applies a rule of one input to each of the given values.
func (r *Rule) Table(inputs []int64) ([]int64, error) {
	results := make([]int64, len(inputs))
	for i, input := range inputs {
		var err error
		results[i], err = r.Eval(input)
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}

// when words the inputs for a message: " when dna[2] = 32".
func (r *Rule) when(inputs []int64) string {
	var parts []string
	for i, value := range inputs {
		if _, read := r.Element(i); read || r.spec.Inputs[i].Len == 0 {
			parts = append(parts, fmt.Sprintf("%s = %d", r.InputName(i), value))
		}
	}
	if parts == nil {
		return ""
	}
	return " when " + strings.Join(parts, " and ")
}

func run(program *vm.Program, inputs []int64) (int64, error) {
	out, err := vm.Run(program, inputs)
	if located, ok := errors.AsType[*file.Error](err); ok && located.Prev != nil {
		return 0, located.Prev
	}
	result, _ := out.(int64) // lowering admits only programs that give a number
	return result, err
}

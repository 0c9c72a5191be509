// Package rules compiles the formulas of a preset into integer functions.
//
// A rule is an expression in the language of github.com/expr-lang/expr, cut
// down to integer arithmetic as Java and Go do it. It can read its inputs and
// the [Names] it is given, and nothing else. Overflow and division by zero are
// errors, never wrong numbers.
//
// Where a rule has few possible inputs, a world calls [Rule.Table] or
// [Rule.Eval] for each when it loads, and keeps the results. A rule that is
// [Rule.Dynamic] has too many, so the world evaluates it as it runs: see [Rule.Bind].
package rules

import (
	"fmt"
	"slices"

	"frobworld/internal/text/words"

	"github.com/expr-lang/expr/ast"
)

const maxSource = 4 << 10

// A Spec says what a rule is given and what it must give back.
type Spec struct {
	Name     string
	Help     string // one line
	Inputs   []Input
	Min, Max int64 // the range of results, ends included
	// Condition makes the result true or false, which is given as 1 or 0. Min and Max do not apply.
	Condition bool
	// AddedLater is for a rule that is newer than some presets. A constant of the same name hides it.
	AddedLater bool
}

// mayDraw reports whether the rule may call random, as it may if the world can evaluate it during a run.
func (s *Spec) mayDraw() bool {
	return slices.ContainsFunc(s.Inputs, func(in Input) bool { return in.Dynamic })
}

// An Input is a value that differs from one use of a rule to the next.
type Input struct {
	Name string
	// Len, if positive, makes the input an array such as dna. A rule may read
	// one fixed element of it, and Eval takes the value of that element. If the
	// input is Dynamic, the rule may read any number of fixed elements.
	Len int
	// Dynamic is for an input that is known only during a run. Eval takes no
	// value for it. A rule that has such an input may also call random.
	Dynamic bool
	// Choices, if there are any, make the input one that is compared with names
	// in quotes. They are parted by spaces, and the input's value is the position of its name.
	Choices string
	// ChoiceTable names a table of the preset, such as species. The keys of its entries follow Choices.
	ChoiceTable string
	// AddedLater is for an input that is newer than some presets. A value of the same name in Names hides it.
	AddedLater bool
}

func (in *Input) named() bool { return in.Choices != "" }

// Names are the fixed values that a rule may read. The keys of Ints and Bools
// are in upper case; rules may write them in any case.
type Names struct {
	Ints    map[string]int64
	Bools   map[string]bool
	Choices map[string][]string // It maps the name of each table of the preset to the keys of its entries.
}

// A Rule is a compiled formula. It is safe for concurrent use.
type Rule struct {
	spec     Spec
	tree     ast.Node  // as lowering left it
	readings []reading // in the order of their first mention
	draws    bool      // whether it calls random
	reads    []string
	warnings []string
	static   *Func // for Eval; it finds each reading at its position in readings
}

// A reading is an input that a rule reads, or one element of it.
type reading struct {
	name    string // as people write it: "period" or "dna[2]"
	input   int    // its position among the spec's inputs
	element int
	choices []string
}

// Compile checks source and compiles it. An error names the rule, the cause
// and the remedy.
func Compile(spec Spec, source string, names Names) (*Rule, error) {
	if spec.Condition {
		spec.Min = 0
		spec.Max = 1
	}
	rule := &Rule{spec: spec, warnings: warnings(spec.Name, source)}
	tree, err := parse(source)
	if err == nil {
		rule.tree, err = (&lowering{rule: rule, names: names}).result(tree)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", spec.Name, err)
	}
	if !rule.Dynamic() {
		places := map[string]Place{}
		for i, read := range rule.readings {
			places[read.name] = Place{Index: i}
		}
		rule.static = rule.Bind(places)
	}
	return rule, nil
}

// Reads returns the keys of the [Names] that the rule reads.
func (r *Rule) Reads() []string { return slices.Clone(r.reads) }

// Inputs returns the inputs that the rule reads, such as "mass" and "dna[2]",
// in the order of their first mention. If it calls random, "random" comes last.
func (r *Rule) Inputs() []string {
	var names []string
	for _, read := range r.readings {
		names = append(names, read.name)
	}
	if r.draws {
		names = append(names, random)
	}
	return names
}

// Dynamic reports whether the rule reads a Dynamic input or calls random, so
// that it can be evaluated only during a run.
func (r *Rule) Dynamic() bool {
	return r.draws || slices.ContainsFunc(r.readings, func(read reading) bool { return r.spec.Inputs[read.input].Dynamic })
}

// Warnings returns sentences about what is legal in the rule but unlikely to be meant. Each names the rule.
func (r *Rule) Warnings() []string { return slices.Clone(r.warnings) }

// Element returns which element of an array input the rule reads, if any. Of several, it is the first.
func (r *Rule) Element(input int) (index int, ok bool) {
	for _, read := range r.readings {
		if read.input == input && r.spec.Inputs[input].Len > 0 {
			return read.element, true
		}
	}
	return 0, false
}

// InputName returns an input as the rule reads it: "period" or "dna[2]".
func (r *Rule) InputName(input int) string {
	if index, ok := r.Element(input); ok {
		return fmt.Sprintf("%s[%d]", r.spec.Inputs[input].Name, index)
	}
	return r.spec.Inputs[input].Name
}

// Eval applies the rule to one value for each input that is not Dynamic. It
// fails, naming the inputs, if the arithmetic does or if the result is out of
// the spec's range. It always fails for a rule that is [Rule.Dynamic].
func (r *Rule) Eval(inputs ...int64) (int64, error) { return r.eval(new(Situation), inputs) }

// Table applies a rule of one input to each of the given values.
func (r *Rule) Table(inputs []int64) ([]int64, error) {
	results := make([]int64, len(inputs))
	situation := new(Situation)
	for i := range inputs {
		var err error
		results[i], err = r.eval(situation, inputs[i:i+1])
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}

func (r *Rule) eval(situation *Situation, values []int64) (int64, error) {
	if r.static == nil {
		return 0, fmt.Errorf("%s reads %s, so it has a value only during a run", r.spec.Name, words.List(r.Inputs(), "and"))
	}
	if wanted := r.spec.position(len(r.spec.Inputs)); len(values) != wanted {
		return 0, fmt.Errorf("%s takes %d inputs, not %d", r.spec.Name, wanted, len(values))
	}
	for i, read := range r.readings {
		situation.Values[i] = values[r.spec.position(read.input)]
	}
	result := r.static.result.get(situation)
	if situation.err != nil || result < r.spec.Min || result > r.spec.Max {
		return 0, r.failure(situation, result, r.describe(values))
	}
	return result, nil
}

// position returns where Eval takes the value of an input: after those before it that are not Dynamic.
func (s *Spec) position(input int) int {
	position := 0
	for i := range input {
		if !s.Inputs[i].Dynamic {
			position++
		}
	}
	return position
}

// describe words the values that Eval was given, each as "dna[2] = 32".
func (r *Rule) describe(values []int64) []string {
	var parts []string
	for i, input := range r.spec.Inputs {
		_, hasElement := r.Element(i)
		if !input.Dynamic && (hasElement || input.Len == 0) {
			parts = append(parts, fmt.Sprintf("%s = %d", r.InputName(i), values[r.spec.position(i)]))
		}
	}
	return parts
}

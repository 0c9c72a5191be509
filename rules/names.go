package rules

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"

	"github.com/expr-lang/expr/ast"
)

// This file lowers the names in a rule: inputs, elements of arrays, and fixed values.

func (l *lowering) name(name string) (term, error) {
	if i := l.input(name); i >= 0 {
		input := &l.rule.spec.Inputs[i]
		switch {
		case input.Len > 0:
			return term{}, fmt.Errorf("%s needs an index, as in %s[0]", name, name)
		case input.named():
			return term{}, fmt.Errorf("%s is a name, not a number or a condition; compare it, as in %s", name, example(input))
		}
		return l.read(reading{name: input.Name, input: i})
	}
	key := strings.ToUpper(name)
	if !l.names.has(key) {
		return term{}, l.unknown(name)
	}
	if !slices.Contains(l.rule.reads, key) {
		l.rule.reads = append(l.rule.reads, key)
	}
	if truth, isBool := l.names.Bools[key]; isBool {
		return term{node: &ast.BoolNode{Value: truth}, condition: true}, nil
	}
	return constant(l.names.Ints[key]), nil
}

func (n *Names) has(key string) bool {
	_, isNumber := n.Ints[key]
	_, isBool := n.Bools[key]
	return isNumber || isBool
}

// input returns the position of the named input, or -1 if there is none or it is hidden.
func (l *lowering) input(name string) int {
	i := slices.IndexFunc(l.rule.spec.Inputs, func(in Input) bool { return strings.EqualFold(in.Name, name) })
	if i >= 0 && l.rule.spec.Inputs[i].AddedLater && l.names.has(strings.ToUpper(name)) {
		return -1
	}
	return i
}

func (l *lowering) inputNames() []string {
	var names []string
	for _, in := range l.rule.spec.Inputs {
		names = append(names, in.Name)
	}
	return names
}

// readable lists all that the rule may read, for a message.
func (l *lowering) readable() string {
	names := l.inputNames()
	if l.rule.spec.mayDraw() {
		names = append(names, "random(n)")
	}
	return "this rule can read " + words.List(append(names, "parameters", "names defined under [constants]"), "and")
}

func (l *lowering) unknown(name string) error {
	if strings.EqualFold(name, random) && l.rule.spec.mayDraw() {
		return errors.New("random needs an argument; random(6) is a number from 0 to 5")
	}
	known := slices.Concat(l.inputNames(), slices.Sorted(maps.Keys(l.names.Ints)), slices.Sorted(maps.Keys(l.names.Bools)))
	return problem.UnknownName{Name: name, Nearest: problem.Nearest(name, known), Readable: l.readable()}
}

func (l *lowering) read(read reading) (term, error) {
	if l.inIndex {
		return term{}, fmt.Errorf("an index cannot depend on %s; write a number or a constant", l.rule.spec.Inputs[read.input].Name)
	}
	if !slices.ContainsFunc(l.rule.readings, func(other reading) bool { return other.name == read.name }) {
		if len(l.rule.readings) == maxValues {
			return term{}, fmt.Errorf("the rule is over the limit of %d different inputs; read fewer", maxValues)
		}
		l.rule.readings = append(l.rule.readings, read)
	}
	return term{node: &ast.IdentifierNode{Value: read.name}}, nil
}

// element lowers dna[...], and holds the rule to one element unless the input is dynamic.
func (l *lowering) element(n *ast.MemberNode) (term, error) {
	array, ok := n.Node.(*ast.IdentifierNode)
	if _, dotted := n.Property.(*ast.StringNode); !ok || dotted {
		return term{}, notAllowed(n)
	}
	i := l.input(array.Value)
	if i < 0 || l.rule.spec.Inputs[i].Len == 0 {
		if _, err := l.name(array.Value); err != nil {
			return term{}, err
		}
		return term{}, fmt.Errorf("%s is a single value; leave the index out", array.Value)
	}
	input := &l.rule.spec.Inputs[i]
	index, err := l.index(array.Value, n.Property)
	if err != nil {
		return term{}, err
	}
	if index < 0 || index >= int64(input.Len) {
		return term{}, fmt.Errorf("%s[%d] does not exist; the index must be from 0 to %d", array.Value, index, input.Len-1)
	}
	if other, ok := l.rule.Element(i); ok && int64(other) != index && !input.Dynamic {
		return term{}, fmt.Errorf("reads both %s and %s[%d]; this rule may read only one byte of %s", l.rule.InputName(i),
			array.Value, index, array.Value)
	}
	return l.read(reading{name: fmt.Sprintf("%s[%d]", input.Name, index), input: i, element: int(index)})
}

// index works out what stands between the brackets after an array.
func (l *lowering) index(array string, n ast.Node) (int64, error) {
	tree, err := (&lowering{rule: l.rule, names: l.names, inIndex: true}).number(n)
	if err != nil {
		return 0, err
	}
	situation := new(Situation)
	built := builder{}.build(tree)
	index := built.get(situation)
	if situation.err != nil {
		return 0, fmt.Errorf("the index of %s %w", array, situation.err)
	}
	return index, nil
}

package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"

	"github.com/expr-lang/expr/ast"
)

// This file lowers comparisons of names, such as sees == 'rock'. Each name
// becomes its position among the input's choices, so no text is left for a run.

// namedInput returns the input with choices that an expression stands for, or nil.
func (l *lowering) namedInput(node ast.Node) *Input {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		if i := l.input(n.Value); i >= 0 && l.rule.spec.Inputs[i].named() {
			return &l.rule.spec.Inputs[i]
		}
	case *ast.ConditionalNode:
		if n.Cond != n.Exp1 {
			return cmp.Or(l.namedInput(n.Exp1), l.namedInput(n.Exp2))
		}
	}
	return nil
}

func (l *lowering) choices(input *Input) []string {
	return slices.Concat(strings.Fields(input.Choices), l.names.Choices[input.ChoiceTable])
}

func (l *lowering) compareNames(n *ast.BinaryNode, input *Input) (term, error) {
	if n.Operator != "==" && n.Operator != "!=" {
		return term{}, fmt.Errorf("%s compares numbers, and %s is a name; use == or !=, as in %s", n.Operator, input.Name, example(input))
	}
	left, err := l.oneOf(input, n.Left)
	if err != nil {
		return term{}, err
	}
	right, err := l.oneOf(input, n.Right)
	return term{node: &ast.BinaryNode{Operator: n.Operator, Left: left, Right: right}, condition: true}, err
}

// oneOf lowers an expression that must give one of an input's choices.
func (l *lowering) oneOf(input *Input, node ast.Node) (ast.Node, error) {
	switch n := node.(type) {
	case *ast.StringNode:
		return l.quotedName(input, n.Value)
	case *ast.IdentifierNode:
		other := l.namedInput(n)
		if other != nil && slices.Equal(l.choices(other), l.choices(input)) {
			read, err := l.read(reading{name: other.Name, input: l.input(other.Name), choices: l.choices(other)})
			return read.node, err
		}
		if indexOfName(l.choices(input), n.Value) >= 0 {
			return nil, fmt.Errorf("%s needs quotes here; write %s == '%s'", n.Value, input.Name, n.Value)
		}
	case *ast.ConditionalNode:
		if n.Cond != n.Exp1 {
			return l.eitherOf(input, n)
		}
	}
	return nil, fmt.Errorf("%s cannot be compared with %s; it is %s", input.Name, show(node), listNames(l.choices(input)))
}

func (l *lowering) eitherOf(input *Input, n *ast.ConditionalNode) (ast.Node, error) {
	test, err := l.condition(n.Cond)
	if err != nil {
		return nil, err
	}
	yes, err := l.oneOf(input, n.Exp1)
	if err != nil {
		return nil, err
	}
	no, err := l.oneOf(input, n.Exp2)
	return &ast.ConditionalNode{Ternary: true, Cond: test, Exp1: yes, Exp2: no}, err
}

func (l *lowering) quotedName(input *Input, name string) (ast.Node, error) {
	choices := l.choices(input)
	i := indexOfName(choices, name)
	if i < 0 {
		advice := "it is " + listNames(choices)
		if near := problem.Nearest(name, choices); near != "" {
			advice = fmt.Sprintf("did you mean '%s'? (%s)", near, advice)
		}
		return nil, fmt.Errorf("%s is never '%s'; %s", input.Name, problem.Excerpt(name), advice)
	}
	if indexOfName(choices[i+1:], name) >= 0 {
		return nil, fmt.Errorf("'%s' is ambiguous: it has a meaning of its own for %s, and there is also a [%s.%s]; rename that",
			name, input.Name, input.ChoiceTable, name)
	}
	return constant(int64(i)).node, nil
}

// strayName words the error for a name in quotes that is not compared with an input that has choices.
func (l *lowering) strayName(n *ast.StringNode) error {
	var inputs []string
	for _, input := range l.rule.spec.Inputs {
		switch {
		case !input.named():
		case l.input(input.Name) < 0 && indexOfName(l.choices(&input), n.Value) >= 0:
			return fmt.Errorf("'%s' cannot be compared with %s, because a constant of that name hides the input; rename the constant",
				n.Value, input.Name)
		default:
			inputs = append(inputs, input.Name)
		}
	}
	if inputs == nil {
		return notAllowed(n)
	}
	return fmt.Errorf("'%s' is not allowed here; a name in quotes can only be compared, by == or !=, with %s",
		problem.Excerpt(n.Value), words.List(inputs, "or"))
}

func indexOfName(names []string, name string) int {
	return slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

func listNames(names []string) string {
	inQuotes := make([]string, len(names))
	for i, name := range names {
		inQuotes[i] = "'" + name + "'"
	}
	return words.List(inQuotes, "or")
}

func example(input *Input) string {
	return fmt.Sprintf("%s == '%s'", input.Name, strings.Fields(input.Choices)[0])
}

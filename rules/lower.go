package rules

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"

	"github.com/expr-lang/expr/ast"
)

// A lowering checks a parsed rule and rewrites it as a smaller kind of tree.
// Parameters and quoted names become constants, inputs become identifiers in
// their proper spelling, and operators become calls of the checked functions of
// arithmetic.go. Whatever it does not know, it refuses, so it is also the list
// of what a rule may contain.
type lowering struct {
	rule    *Rule
	names   Names
	inIndex bool // inside the brackets of dna[...], where only constants may stand
}

// A term is a lowered expression.
type term struct {
	node      ast.Node
	condition bool // true or false, rather than a number
}

// result lowers a whole rule.
func (l *lowering) result(tree ast.Node) (ast.Node, error) {
	if l.rule.spec.Condition {
		return l.condition(tree)
	}
	return l.number(tree)
}

func (l *lowering) number(n ast.Node) (ast.Node, error) {
	t, err := l.lower(n)
	if err == nil && t.condition {
		err = fmt.Errorf("%s is true or false where a number is needed; write CONDITION ? 1 : 0", show(n))
	}
	return t.node, err
}

func (l *lowering) condition(n ast.Node) (ast.Node, error) {
	t, err := l.lower(n)
	if err == nil && !t.condition {
		err = fmt.Errorf("%s is a number where a condition is needed; compare it, as in x != 0", show(n))
	}
	return t.node, err
}

func (l *lowering) lower(node ast.Node) (term, error) {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return constant(int64(n.Value)), nil
	case *ast.BoolNode:
		return term{node: n, condition: true}, nil
	case *ast.IdentifierNode:
		return l.name(n.Value)
	case *ast.StringNode:
		return term{}, l.strayName(n)
	case *ast.MemberNode:
		return l.element(n)
	case *ast.UnaryNode:
		return l.unary(n)
	case *ast.BinaryNode:
		return l.binary(n)
	case *ast.ConditionalNode:
		return l.choice(n)
	case *ast.BuiltinNode:
		return l.function(n.Name, n.Arguments)
	case *ast.CallNode:
		if callee, ok := n.Callee.(*ast.IdentifierNode); ok {
			return l.function(callee.Value, n.Arguments)
		}
	}
	return term{}, notAllowed(node)
}

func (l *lowering) unary(n *ast.UnaryNode) (term, error) {
	switch n.Operator {
	case "-", "+":
		return l.apply(n.Operator, &ast.IntegerNode{}, n.Node)
	default: // ! and not
		operand, err := l.condition(n.Node)
		return term{node: &ast.UnaryNode{Operator: "!", Node: operand}, condition: true}, err
	}
}

func (l *lowering) binary(n *ast.BinaryNode) (term, error) {
	if _, ok := operators[n.Operator]; ok {
		return l.apply(n.Operator, n.Left, n.Right)
	}
	switch n.Operator {
	case "&&", "and", "||", "or":
		// expr reads a < b < c as a < b && b < c, with one node for both b's.
		left, leftOK := n.Left.(*ast.BinaryNode)
		right, rightOK := n.Right.(*ast.BinaryNode)
		if leftOK && rightOK && left.Right == right.Left {
			return term{}, errors.New("comparisons cannot be chained; write a < b && b < c")
		}
		return l.logic(n)
	case "==", "!=", "<", "<=", ">", ">=":
		return l.comparison(n)
	case "in":
		if input := l.namedInput(n.Left); input != nil {
			return term{}, fmt.Errorf("in is not allowed in a rule; write %[1]s == 'a' || %[1]s == 'b'", input.Name)
		}
	}
	return term{}, notAllowed(n)
}

func (l *lowering) logic(n *ast.BinaryNode) (term, error) {
	left, err := l.condition(n.Left)
	if err != nil {
		return term{}, err
	}
	right, err := l.condition(n.Right)
	return term{node: &ast.BinaryNode{Operator: n.Operator, Left: left, Right: right}, condition: true}, err
}

func (l *lowering) comparison(n *ast.BinaryNode) (term, error) {
	if input := cmp.Or(l.namedInput(n.Left), l.namedInput(n.Right)); input != nil {
		return l.compareNames(n, input)
	}
	left, right, err := l.alike(n.Left, n.Right)
	if err == nil && left.condition && n.Operator != "==" && n.Operator != "!=" {
		err = fmt.Errorf("%s compares numbers, not conditions; use == or !=", n.Operator)
	}
	return term{node: &ast.BinaryNode{Operator: n.Operator, Left: left.node, Right: right}, condition: true}, err
}

func (l *lowering) choice(n *ast.ConditionalNode) (term, error) {
	if n.Cond == n.Exp1 {
		return term{}, errors.New("?: needs a value between ? and :, as in CONDITION ? a : b")
	}
	test, err := l.condition(n.Cond)
	if err != nil {
		return term{}, err
	}
	yes, no, err := l.alike(n.Exp1, n.Exp2)
	return term{node: &ast.ConditionalNode{Ternary: true, Cond: test, Exp1: yes.node, Exp2: no}, condition: yes.condition}, err
}

// alike lowers two expressions that must both be numbers or both conditions.
func (l *lowering) alike(a, b ast.Node) (first term, second ast.Node, err error) {
	first, err = l.lower(a)
	if err != nil {
		return first, nil, err
	}
	if first.condition {
		second, err = l.condition(b)
	} else {
		second, err = l.number(b)
	}
	return first, second, err
}

func (l *lowering) function(written string, arguments []ast.Node) (term, error) {
	name := strings.ToLower(written)
	if name == random {
		return l.random(arguments)
	}
	f, ok := functions[name]
	switch {
	case !ok:
		known := slices.Sorted(maps.Keys(functions))
		if l.rule.spec.mayDraw() {
			known = append(known, random)
		}
		return term{}, fmt.Errorf("unknown function %s; rules have %s", problem.Excerpt(written), words.List(known, "and"))
	case len(arguments) < f.arity || len(arguments) > f.arity && !f.variadic:
		return term{}, fmt.Errorf("%s takes %s, not %d", name, words.Count(int64(f.arity), "argument"), len(arguments))
	}
	return l.apply(name, arguments...)
}

// random is the one function whose result does not follow from its arguments.
const random = "random"

func (l *lowering) random(arguments []ast.Node) (term, error) {
	switch {
	case !l.rule.spec.mayDraw():
		return term{}, fmt.Errorf("random is not allowed in a rule that is worked out before the run; %s", l.readable())
	case l.inIndex:
		return term{}, errors.New("an index cannot depend on random; write a number or a constant")
	case len(arguments) != 1:
		return term{}, fmt.Errorf("random takes 1 argument, not %d; random(6) is a number from 0 to 5", len(arguments))
	}
	l.rule.draws = true
	return l.apply(random, arguments...)
}

// apply calls a checked function or operator on numbers.
func (l *lowering) apply(name string, operands ...ast.Node) (term, error) {
	lowered := make([]ast.Node, len(operands))
	for i, operand := range operands {
		var err error
		lowered[i], err = l.number(operand)
		if err != nil {
			return term{}, err
		}
	}
	return term{node: call(name, lowered...)}, nil
}

func call(name string, arguments ...ast.Node) ast.Node {
	return &ast.CallNode{Callee: &ast.IdentifierNode{Value: name}, Arguments: arguments}
}

func constant(n int64) term { return term{node: &ast.ConstantNode{Value: n}} }

func notAllowed(n ast.Node) error {
	const allowed = "whole numbers, names, + - * / % **, comparisons, ? : and functions such as min"
	return fmt.Errorf("%s is not allowed in a rule; use %s", show(n), allowed)
}

// show quotes a part of the rule. Printing a tree whose nodes are shared, as in
// nested chains of comparisons, takes exponential time, so it names only leaves.
func show(node ast.Node) string {
	switch n := node.(type) {
	case *ast.IdentifierNode, *ast.IntegerNode, *ast.BoolNode, *ast.StringNode, *ast.NilNode:
		return problem.Excerpt(n.String())
	case *ast.BinaryNode:
		return "an expression with " + n.Operator
	case *ast.UnaryNode:
		return "an expression with " + n.Operator
	case *ast.ArrayNode, *ast.SliceNode, *ast.MapNode:
		return "a list"
	case *ast.MemberNode, *ast.ChainNode:
		return "an index or a dotted name"
	}
	return "a part of the formula"
}

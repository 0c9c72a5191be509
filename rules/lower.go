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
	"github.com/expr-lang/expr/compiler"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"
)

// A lowering rewrites a parsed rule before expr compiles it. Names become
// constants, and operators become the checked functions of arithmetic.go.
// Whatever it does not know, it refuses, so it is also the list of what a rule
// may contain.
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

func (l *lowering) compile(tree ast.Node) (*vm.Program, error) {
	node, err := l.number(tree)
	if err != nil {
		return nil, err
	}
	return compiler.Compile(&parser.Tree{Node: node}, exprConfig())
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

func (l *lowering) name(name string) (term, error) {
	if i := l.input(name); i >= 0 {
		if l.rule.spec.Inputs[i].Len > 0 {
			return term{}, fmt.Errorf("%s needs an index, as in %s[0]", name, name)
		}
		return l.read(i)
	}
	key := strings.ToUpper(name)
	number, isNumber := l.names.Ints[key]
	truth, isBool := l.names.Bools[key]
	if !isNumber && !isBool {
		return term{}, l.unknown(name)
	}
	if !slices.Contains(l.rule.reads, key) {
		l.rule.reads = append(l.rule.reads, key)
	}
	if isBool {
		return term{node: &ast.BoolNode{Value: truth}, condition: true}, nil
	}
	return constant(number), nil
}

func (l *lowering) unknown(name string) error {
	var inputs []string
	for _, in := range l.rule.spec.Inputs {
		inputs = append(inputs, in.Name)
	}
	known := slices.Concat(inputs, slices.Sorted(maps.Keys(l.names.Ints)), slices.Sorted(maps.Keys(l.names.Bools)))
	readable := "this rule can read " + words.List(append(inputs, "parameters", "names defined under [constants]"), "and")
	if near := problem.Nearest(name, known); near != "" {
		readable = fmt.Sprintf("did you mean %s? (%s)", near, readable)
	}
	return fmt.Errorf("unknown name %s; %s", problem.Excerpt(name), readable)
}

// input returns the position of the named input, or -1.
func (l *lowering) input(name string) int {
	return slices.IndexFunc(l.rule.spec.Inputs, func(in Input) bool { return strings.EqualFold(in.Name, name) })
}

func (l *lowering) read(i int) (term, error) {
	if l.inIndex {
		return term{}, fmt.Errorf("an index cannot depend on %s; write a number or a constant", l.rule.spec.Inputs[i].Name)
	}
	return term{node: call(readInput, &ast.IdentifierNode{Value: "$env"}, &ast.IntegerNode{Value: i})}, nil
}

// element lowers dna[...], and holds the rule to one element.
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
	program, err := (&lowering{rule: l.rule, names: l.names, inIndex: true}).compile(n.Property)
	if err != nil {
		return term{}, err
	}
	index, err := run(program, nil)
	if err != nil {
		return term{}, fmt.Errorf("the index of %s %w", array.Value, err)
	}
	if size := l.rule.spec.Inputs[i].Len; index < 0 || index >= int64(size) {
		return term{}, fmt.Errorf("%s[%d] does not exist; the index must be from 0 to %d", array.Value, index, size-1)
	}
	if other, ok := l.rule.Element(i); ok && int64(other) != index {
		return term{}, fmt.Errorf("reads both %s and %s[%d]; a rule may read only one byte of %s", l.rule.InputName(i),
			array.Value, index, array.Value)
	}
	l.rule.elements[i] = int(index)
	return l.read(i)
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
	f, ok := functions[name]
	switch {
	case !ok:
		known := slices.Sorted(maps.Keys(functions))
		return term{}, fmt.Errorf("unknown function %s; rules have %s", problem.Excerpt(written), words.List(known, "and"))
	case len(arguments) < f.arity || len(arguments) > f.arity && !f.variadic:
		return term{}, fmt.Errorf("%s takes %s, not %d", name, words.Count(int64(f.arity), "argument"), len(arguments))
	}
	return l.apply(name, arguments...)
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
	return fmt.Errorf("%s is not allowed in a rule; use whole numbers, names, + - * / %% **, comparisons, ? : and functions such as min", show(n))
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

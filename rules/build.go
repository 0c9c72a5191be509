package rules

import (
	"fmt"

	"github.com/expr-lang/expr/ast"
)

// A builder turns a lowered tree into closures, and works out at once whatever is constant.
type builder struct {
	places map[string]Place
}

func (b builder) build(node ast.Node) operand {
	switch n := node.(type) {
	case *ast.ConstantNode:
		return known(n.Value.(int64))
	case *ast.IdentifierNode:
		return input(b.places[n.Value])
	case *ast.CallNode:
		return b.call(n.Callee.(*ast.IdentifierNode).Value, n.Arguments)
	case *ast.ConditionalNode:
		return choose(b.test(n.Cond), b.build(n.Exp1), b.build(n.Exp2))
	case *ast.BoolNode, *ast.UnaryNode, *ast.BinaryNode:
		return b.test(n).operand()
	}
	panic(fmt.Sprintf("rules: lowering left a %T in the tree", node))
}

func (b builder) call(name string, arguments []ast.Node) operand {
	first := b.build(arguments[0])
	switch {
	case name == random:
		return draw(first)
	case len(arguments) == 1:
		return combine(name, first, known(0))
	}
	for _, argument := range arguments[1:] {
		first = combine(name, first, b.build(argument))
	}
	return first
}

// test builds a condition.
func (b builder) test(node ast.Node) test {
	switch n := node.(type) {
	case *ast.BoolNode:
		return settled(n.Value)
	case *ast.UnaryNode:
		return b.test(n.Node).not()
	case *ast.BinaryNode:
		switch n.Operator {
		case "&&", "and":
			return both(b.test(n.Left), b.test(n.Right))
		case "||", "or":
			return both(b.test(n.Left).not(), b.test(n.Right).not()).not()
		}
		return compare(n.Operator, b.build(n.Left), b.build(n.Right))
	}
	return isTrue(b.build(node))
}

package rules

import (
	"fmt"

	"github.com/expr-lang/expr/ast"
)

// A closure evaluates one part of a rule. A condition gives 1 or 0.
type closure func(*Situation) int64

// An operand is a part of a rule, as the closure of the part around it sees it.
// A call costs more than most arithmetic, so inputs and constants need none.
type operand struct {
	call    closure // nil for an input or a constant
	isInput bool
	place   uint8 // of an input
	number  int64 // of a constant
}

func known(number int64) operand { return operand{number: number} }

func computed(call closure) operand { return operand{call: call} }

func (o operand) isKnown() bool { return o.call == nil && !o.isInput }

// closure returns a function that gives the operand's value.
func (o operand) closure() closure {
	number := o.number
	place := o.place
	switch {
	case o.isKnown():
		return func(*Situation) int64 { return number }
	case o.isInput:
		return func(s *Situation) int64 { return s.Values[place%maxValues] }
	}
	return o.call
}

// A source is an operand in the form that a closure keeps: a call, or else the place of an input.
type source struct {
	call  closure
	place uint8
}

func (o operand) source() source {
	if o.isInput {
		return source{place: o.place}
	}
	return source{call: o.closure()}
}

func (o source) get(s *Situation) int64 {
	if o.call != nil {
		return o.call(s)
	}
	return s.Values[o.place%maxValues]
}

// A builder turns a lowered tree into closures, and works out at once whatever is constant.
type builder struct {
	places map[string]int
}

func (b builder) build(node ast.Node) operand {
	switch n := node.(type) {
	case *ast.ConstantNode:
		return known(n.Value.(int64))
	case *ast.IdentifierNode:
		return operand{isInput: true, place: uint8(b.places[n.Value])}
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
		return computed(draw(first.source()))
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

package rules

import (
	"math"
	"math/bits"
)

// combine applies an operator or a function to two operands. If both are
// constants it does so at once, unless that fails: the failure must wait, since
// it may lie in a branch that is never taken.
func combine(name string, left, right operand) operand {
	apply, isOperator := operators[name]
	if !isOperator {
		apply = functions[name].apply
	}
	if left.isKnown() && right.isKnown() {
		if result, err := apply(left.number, right.number); err == nil {
			return known(result)
		}
	}
	var call closure
	switch {
	case right.isKnown():
		call = withConstant(name, left.source(), right.number)
	case left.isKnown():
		call = constantWith(name, left.number, right.source())
	}
	if call == nil {
		call = withOperands(name, apply, left.source(), right.source())
	}
	return computed(call)
}

// checked returns the result of an operation, and notes its failure.
func (s *Situation) checked(result int64, err error) int64 {
	if err != nil {
		s.fail(err)
	}
	return result
}

// withOperands makes the closure for any operation. The commonest are written
// out, so that the compiler puts their arithmetic in line.
func withOperands(name string, apply operation, a, b source) closure {
	switch name {
	case "+":
		return func(s *Situation) int64 { return s.checked(add(a.get(s), b.get(s))) }
	case "-":
		return func(s *Situation) int64 { return s.checked(subtract(a.get(s), b.get(s))) }
	case "*":
		return func(s *Situation) int64 { return s.checked(multiply(a.get(s), b.get(s))) }
	}
	return func(s *Situation) int64 { return s.checked(apply(a.get(s), b.get(s))) }
}

// withConstant makes a quicker closure for "a NAME c", or returns nil if it knows none.
func withConstant(name string, a source, c int64) closure {
	switch {
	case name == "+":
		return scaled(a, 1, c)
	case name == "-" && c != math.MinInt64:
		return scaled(a, 1, -c)
	case name == "*":
		return scaled(a, c, 0)
	case name == "min":
		return func(s *Situation) int64 { return min(a.get(s), c) }
	case name == "max":
		return func(s *Situation) int64 { return max(a.get(s), c) }
	case c < 2 || c > math.MaxUint32:
		return nil
	}
	by := newDivisor(c)
	switch name {
	case "/":
		return func(s *Situation) int64 { return by.quotient(a.get(s)) }
	case "%":
		return func(s *Situation) int64 {
			n := a.get(s)
			return n - by.quotient(n)*by.value
		}
	case "floordiv":
		return func(s *Situation) int64 {
			// For a negative n, the complement of n is -n-1, and that of its quotient is the floor.
			n := a.get(s)
			sign := n >> 63
			return by.quotient(n^sign) ^ sign
		}
	}
	return nil
}

// constantWith makes a quicker closure for "c NAME b", or returns nil if it knows none.
func constantWith(name string, c int64, b source) closure {
	switch name {
	case "+", "*", "min", "max":
		return withConstant(name, b, c)
	case "-":
		return func(s *Situation) int64 { return s.checked(subtract(c, b.get(s))) }
	}
	return nil
}

// scaled makes the closure for a*factor + offset.
func scaled(a source, factor, offset int64) closure {
	if factor == 1 {
		return func(s *Situation) int64 { return s.checked(add(a.get(s), offset)) }
	}
	return func(s *Situation) int64 { return s.checked(multiply(a.get(s), factor)) }
}

// A divisor is a constant from 2 to 2^32-1. Multiplying by its reciprocal is
// several times as fast as dividing, and is exact for a dividend of 32 bits.
type divisor struct {
	value      int64
	reciprocal uint64 // 2^64/value, rounded up
}

func newDivisor(value int64) divisor {
	return divisor{value: value, reciprocal: math.MaxUint64/uint64(value) + 1}
}

// quotient truncates, as / does.
func (d divisor) quotient(n int64) int64 {
	sign := n >> 63
	size := uint64(n ^ sign - sign)
	if size > math.MaxUint32 {
		return n / d.value
	}
	quotient, _ := bits.Mul64(size, d.reciprocal)
	return int64(quotient) ^ sign - sign
}

// draw makes the closure for random(n).
func draw(bound source) closure {
	return func(s *Situation) int64 {
		n := bound.get(s)
		if n < 1 {
			s.fail(errNoChoice)
		}
		if s.err != nil {
			return 0
		}
		return int64(s.Random.Below(int(n)))
	}
}

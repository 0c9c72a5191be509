package rules

import (
	"math"
	"math/bits"
	"slices"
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
		if result, err := apply(left.offset, right.offset); err == nil {
			return known(result)
		}
	}
	if quick, ok := withConstant(name, left, right); ok {
		return quick
	}
	if total, ok := sum(name, left, right); ok {
		return total
	}
	// The commonest operations are written out, so that the compiler puts their arithmetic in line.
	switch name {
	case "+":
		return computed(sizeOf(add(left.size, right.size)), func(s *Situation) int64 {
			return s.checked(add(left.get(s), right.get(s)))
		})
	case "-":
		return computed(sizeOf(add(left.size, right.size)), func(s *Situation) int64 {
			return s.checked(subtract(left.get(s), right.get(s)))
		})
	case "*":
		return computed(sizeOf(multiply(left.size, right.size)), func(s *Situation) int64 {
			return s.checked(multiply(left.get(s), right.get(s)))
		})
	case "min":
		return computed(max(left.size, right.size), func(s *Situation) int64 { return min(left.get(s), right.get(s)) })
	case "max":
		return computed(max(left.size, right.size), func(s *Situation) int64 { return max(left.get(s), right.get(s)) })
	}
	return computed(unbounded, func(s *Situation) int64 { return s.checked(apply(left.get(s), right.get(s))) })
}

// sum reports whether the operation is an addition or a subtraction that cannot
// overflow, and if so returns it. A whole chain of those takes one call.
func sum(name string, left, right operand) (operand, bool) {
	isSum := name == "+"
	if name == "-" {
		right, isSum = right.scaled(-1, 0)
	}
	size := sizeOf(add(left.size, right.size))
	if !isSum || size == unbounded {
		return operand{}, false
	}
	addends := slices.Concat(left.asAddends(), right.asAddends())
	total := computed(size, func(s *Situation) (total int64) {
		for i := range addends {
			total += addends[i].get(s)
		}
		return total
	})
	total.addends = addends
	return total, true
}

func (o operand) asAddends() []source {
	if o.addends != nil {
		return o.addends
	}
	return []source{o.source}
}

// checked returns the result of an operation, and notes its failure.
func (s *Situation) checked(result int64, err error) int64 {
	if err != nil {
		s.fail(err)
	}
	return result
}

// withConstant reports whether one operand is a constant that allows a quicker way, and returns that.
func withConstant(name string, left, right operand) (operand, bool) {
	switch {
	case name == "+" && left.isKnown():
		return right.scaled(1, left.offset)
	case name == "-" && left.isKnown():
		return right.scaled(-1, left.offset)
	case name == "*" && left.isKnown():
		return right.scaled(left.offset, 0)
	case !right.isKnown():
		return operand{}, false
	case name == "+":
		return left.scaled(1, right.offset)
	case name == "-":
		return left.scaled(1, -right.offset)
	case name == "*":
		return left.scaled(right.offset, 0)
	case right.offset >= 2 && right.offset <= math.MaxUint32:
		return divided(name, left, newDivisor(right.offset))
	}
	return operand{}, false
}

// divided reports whether the operation is a kind of division, and if so returns it.
func divided(name string, dividend operand, by divisor) (operand, bool) {
	size := dividend.size/by.value + 1
	isSmall := dividend.call == nil && dividend.size <= math.MaxInt32 && by.value <= math.MaxInt32
	switch {
	case name == "/" && isSmall:
		return newSmallDivision(dividend.source, by.value, 0, 1).operand(size), true
	case name == "%" && isSmall:
		return newSmallDivision(dividend.source, by.value, 1, -by.value).operand(by.value), true
	case name == "/":
		return computed(size, func(s *Situation) int64 { return by.quotient(dividend.get(s)) }), true
	case name == "%":
		return computed(by.value, func(s *Situation) int64 {
			n := dividend.get(s)
			return n - by.quotient(n)*by.value
		}), true
	case name == "floordiv":
		return computed(size, func(s *Situation) int64 {
			// For a negative n, the complement of n is -n-1, and that of its quotient is the floor.
			n := dividend.get(s)
			sign := n >> 63
			return by.quotient(n^sign) ^ sign
		}), true
	}
	return operand{}, false
}

// A smallDivision is n*ofDividend + n/divisor*ofQuotient, where n needs no call and both
// n and the divisor fit in 32 bits. That is most divisions, such as day%1000 or
// -4*period/10, and with no call and no branch in it, it takes half the time.
type smallDivision struct {
	dividend               source
	reciprocal             int64
	shift                  uint
	ofDividend, ofQuotient int64
}

func newSmallDivision(dividend source, divisor, ofDividend, ofQuotient int64) *smallDivision {
	shift := uint(31 + bits.Len64(uint64(divisor-1)))
	return &smallDivision{
		dividend: dividend, reciprocal: 1<<shift/divisor + 1, shift: shift,
		ofDividend: ofDividend, ofQuotient: ofQuotient,
	}
}

// get multiplies by a reciprocal that is a little too large, by less than could change any such
// quotient. The shift then rounds down, so a negative dividend needs 1 added to be truncated.
func (d *smallDivision) get(s *Situation) int64 {
	n := s.Values[d.dividend.place%maxValues]*d.dividend.factor + d.dividend.offset
	quotient := n*d.reciprocal>>(d.shift%64) - n>>63
	return n*d.ofDividend + quotient*d.ofQuotient
}

func (d *smallDivision) operand(size int64) operand {
	result := computed(size, d.get)
	result.division = d
	return result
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

// draw is random(n). If it were inlined, the compiler would inline nothing into its closure.
//
//go:noinline
func draw(bound operand) operand {
	return computed(bound.size, func(s *Situation) int64 {
		n := bound.get(s)
		if n < 1 {
			s.fail(errNoChoice)
		}
		if s.err != nil {
			return 0
		}
		return int64(s.Random.Below(int(n)))
	})
}

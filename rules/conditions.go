package rules

import "math"

// An interval is the numbers from low to low+span. It may run past the greatest
// int64 and on from the least, so what lies outside one is an interval too.
type interval struct {
	low  int64
	span uint64
}

func between(low, high int64) interval { return interval{low: low, span: uint64(high - low)} }

func (i interval) holds(n int64) bool { return uint64(n-i.low) <= i.span }

// A test is a condition in the one form that closures need: that a value lies
// in an interval. Any comparison with a constant is one, and so needs no call of
// its own. The interval never holds every number.
type test struct {
	value operand
	interval
}

func isTrue(condition operand) test { return test{condition, between(1, 1)} }

func settled(truth bool) test { return isTrue(known(bit(truth))) }

func bit(truth bool) int64 {
	if truth {
		return 1
	}
	return 0
}

func (t test) not() test { return test{t.value, between(t.low+int64(t.span)+1, t.low-1)} }

// operand returns the test as a value, 1 or 0.
func (t test) operand() operand {
	if t.value.isKnown() {
		return known(bit(t.holds(t.value.offset)))
	}
	return computed(1, func(s *Situation) int64 { return bit(t.holds(t.value.get(s))) })
}

func compare(operator string, left, right operand) test {
	switch operator {
	case "!=":
		return equal(left, right).not()
	case "<":
		return less(left, right)
	case ">=":
		return less(left, right).not()
	case ">":
		return greater(left, right)
	case "<=":
		return greater(left, right).not()
	}
	return equal(left, right)
}

func equal(left, right operand) test {
	switch {
	case right.isKnown():
		return test{left, between(right.offset, right.offset)}
	case left.isKnown():
		return equal(right, left)
	}
	return isTrue(computed(1, func(s *Situation) int64 { return bit(left.get(s) == right.get(s)) }))
}

func less(left, right operand) test {
	switch {
	case right.isKnown() && right.offset > math.MinInt64:
		return test{left, between(math.MinInt64, right.offset-1)}
	case left.isKnown() && left.offset < math.MaxInt64:
		return test{right, between(left.offset+1, math.MaxInt64)}
	}
	return isTrue(computed(1, func(s *Situation) int64 { return bit(left.get(s) < right.get(s)) }))
}

func greater(left, right operand) test {
	if left.isKnown() || right.isKnown() {
		return less(right, left) // a constant neither draws nor fails, so the order cannot show
	}
	return isTrue(computed(1, func(s *Situation) int64 { return bit(left.get(s) > right.get(s)) }))
}

// both is &&. It looks at the second only if the first holds.
func both(first, second test) test {
	if first.value.isKnown() {
		if first.holds(first.value.offset) {
			return second
		}
		return settled(false)
	}
	return isTrue(computed(1, func(s *Situation) int64 {
		return bit(first.holds(first.value.get(s)) && second.holds(second.value.get(s)))
	}))
}

// choose is ? :. It evaluates only the branch that it takes. It is kept out of line for the same reason as draw.
//
//go:noinline
func choose(condition test, yes, no operand) operand {
	if condition.value.isKnown() {
		if condition.holds(condition.value.offset) {
			return yes
		}
		return no
	}
	return computed(max(yes.size, no.size), func(s *Situation) int64 {
		var tested int64
		if condition.value.division != nil {
			tested = condition.value.division.get(s)
		} else {
			tested = condition.value.get(s)
		}
		taken := &no
		if condition.holds(tested) {
			taken = &yes
		}
		if taken.division != nil {
			return taken.division.get(s)
		}
		return taken.get(s)
	})
}

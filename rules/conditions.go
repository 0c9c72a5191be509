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
		return known(bit(t.holds(t.value.number)))
	}
	value := t.value.source()
	wanted := t.interval
	return computed(func(s *Situation) int64 { return bit(wanted.holds(value.get(s))) })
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
		return test{left, between(right.number, right.number)}
	case left.isKnown():
		return equal(right, left)
	}
	a, b := left.source(), right.source()
	return isTrue(computed(func(s *Situation) int64 { return bit(a.get(s) == b.get(s)) }))
}

func less(left, right operand) test {
	switch {
	case right.isKnown() && right.number > math.MinInt64:
		return test{left, between(math.MinInt64, right.number-1)}
	case left.isKnown() && left.number < math.MaxInt64:
		return test{right, between(left.number+1, math.MaxInt64)}
	}
	a, b := left.source(), right.source()
	return isTrue(computed(func(s *Situation) int64 { return bit(a.get(s) < b.get(s)) }))
}

func greater(left, right operand) test {
	if left.isKnown() || right.isKnown() {
		return less(right, left) // a constant neither draws nor fails, so the order cannot show
	}
	a, b := left.source(), right.source()
	return isTrue(computed(func(s *Situation) int64 { return bit(a.get(s) > b.get(s)) }))
}

// both is &&. It looks at the second only if the first holds.
func both(first, second test) test {
	if first.value.isKnown() {
		if first.holds(first.value.number) {
			return second
		}
		return settled(false)
	}
	a, b := first.value.source(), second.value.source()
	wantedA, wantedB := first.interval, second.interval
	return isTrue(computed(func(s *Situation) int64 { return bit(wantedA.holds(a.get(s)) && wantedB.holds(b.get(s))) }))
}

// choose is ? :. It evaluates only the branch that it takes.
func choose(condition test, yes, no operand) operand {
	if condition.value.isKnown() {
		if condition.holds(condition.value.number) {
			return yes
		}
		return no
	}
	value := condition.value.source()
	wanted := condition.interval
	ifSo, ifNot := yes.source(), no.source()
	return computed(func(s *Situation) int64 {
		if wanted.holds(value.get(s)) {
			return ifSo.get(s)
		}
		return ifNot.get(s)
	})
}

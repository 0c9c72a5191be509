package rules

import (
	"math"
	"math/bits"
)

// An arithmeticError is an operation that has no int64 result.
type arithmeticError struct{ what, remedy string }

func (e arithmeticError) Error() string { return e.what + "; " + e.remedy }

var (
	errZeroDivisor   error = arithmeticError{"divides by zero", "keep the divisor from 0, as in max(1, x)"}
	errOverflow      error = arithmeticError{"overflows 64 bits", "use smaller numbers, or divide sooner"}
	errNegativePower error = arithmeticError{"raises to a negative power", "divide by the power instead"}
	errShiftCount    error = arithmeticError{"shifts by a count out of range", "keep the count from 0 to 63"}
	errNoChoice      error = arithmeticError{"calls random with a number below 1", "keep it at 1 or more, as in random(max(1, n))"}
)

type operation func(a, b int64) (int64, error)

// operators replace expr's own, whose / and ** are floating point and whose
// others wrap round.
var operators = map[string]operation{
	"+": add, "-": subtract, "*": multiply, "/": divide, "%": remainder, "**": power,
}

// functions are all that a rule may call, besides random. One of arity 1 ignores b, and a
// variadic one is folded over its arguments.
var functions = map[string]struct {
	apply    operation
	arity    int
	variadic bool
}{
	"floordiv": {apply: floorDivide, arity: 2},
	"min":      {apply: func(a, b int64) (int64, error) { return min(a, b), nil }, arity: 2, variadic: true},
	"max":      {apply: func(a, b int64) (int64, error) { return max(a, b), nil }, arity: 2, variadic: true},
	"abs":      {apply: absolute, arity: 1},
	"bitand":   {apply: func(a, b int64) (int64, error) { return a & b, nil }, arity: 2},
	"bitor":    {apply: func(a, b int64) (int64, error) { return a | b, nil }, arity: 2},
	"bitxor":   {apply: func(a, b int64) (int64, error) { return a ^ b, nil }, arity: 2},
	"bitnand":  {apply: func(a, b int64) (int64, error) { return a &^ b, nil }, arity: 2},
	"bitnot":   {apply: func(a, _ int64) (int64, error) { return ^a, nil }, arity: 1},
	"bitshl":   {apply: shift(shiftLeft), arity: 2},
	"bitshr":   {apply: shift(func(a, n int64) (int64, error) { return a >> n, nil }), arity: 2},
	"bitushr":  {apply: shift(func(a, n int64) (int64, error) { return int64(uint64(a) >> n), nil }), arity: 2},
}

func add(a, b int64) (int64, error) {
	if sum := a + b; (sum > a) == (b > 0) {
		return sum, nil
	}
	return 0, errOverflow
}

func subtract(a, b int64) (int64, error) {
	if difference := a - b; (difference < a) == (b > 0) {
		return difference, nil
	}
	return 0, errOverflow
}

func multiply(a, b int64) (int64, error) {
	// The product fits if the upper half of its 128 bits only repeats the sign of the lower.
	high, low := bits.Mul64(uint64(a), uint64(b))
	if int64(high)-(a>>63)&b-(b>>63)&a == int64(low)>>63 {
		return int64(low), nil
	}
	return 0, errOverflow
}

func divide(a, b int64) (int64, error) {
	switch {
	case b == 0:
		return 0, errZeroDivisor
	case a == math.MinInt64 && b == -1:
		return 0, errOverflow
	}
	return a / b, nil
}

func remainder(a, b int64) (int64, error) {
	if b == 0 {
		return 0, errZeroDivisor
	}
	return a % b, nil
}

func floorDivide(a, b int64) (int64, error) {
	quotient, err := divide(a, b)
	if err == nil && a%b != 0 && (a < 0) != (b < 0) {
		quotient--
	}
	return quotient, err
}

func power(base, exponent int64) (int64, error) {
	if exponent < 0 {
		return 0, errNegativePower
	}
	// Past 64, only 0, 1 and -1 have a power, and only its parity matters.
	result := int64(1)
	for range min(exponent, 64+exponent%2) {
		var err error
		result, err = multiply(result, base)
		if err != nil {
			return 0, err
		}
	}
	return result, nil
}

func absolute(a, _ int64) (int64, error) {
	if a < 0 {
		return subtract(0, a)
	}
	return a, nil
}

func shift(apply operation) operation {
	return func(a, count int64) (int64, error) {
		if count < 0 || count > 63 {
			return 0, errShiftCount
		}
		return apply(a, count)
	}
}

func shiftLeft(a, count int64) (int64, error) {
	if shifted := a << count; shifted>>count == a {
		return shifted, nil
	}
	return 0, errOverflow
}

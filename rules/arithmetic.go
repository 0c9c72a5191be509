package rules

import (
	"math"
	"sync"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/conf"
)

// An arithmeticError is an operation that has no int64 result.
type arithmeticError struct{ what, remedy string }

func (e arithmeticError) Error() string { return e.what + "; " + e.remedy }

var (
	errZeroDivisor   = arithmeticError{"divides by zero", "keep the divisor from 0, as in max(1, x)"}
	errOverflow      = arithmeticError{"overflows 64 bits", "use smaller numbers, or divide sooner"}
	errNegativePower = arithmeticError{"raises to a negative power", "divide by the power instead"}
	errShiftCount    = arithmeticError{"shifts by a count out of range", "keep the count from 0 to 63"}
)

type operation func(a, b int64) (int64, error)

// operators replace expr's own, whose / and ** are floating point and whose
// others wrap round.
var operators = map[string]operation{
	"+": add, "-": subtract, "*": multiply, "/": divide, "%": remainder, "**": power,
}

// functions are all that a rule may call. One of arity 1 ignores b, and a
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

// readInput names the function that fetches an input. No rule can spell it.
const readInput = "read input"

// exprConfig offers the checked operations to expr's compiler, and nothing else.
var exprConfig = sync.OnceValue(func() *conf.Config {
	config := conf.CreateNew()
	expr.Optimize(false)(config)
	expr.Function(readInput, func(args ...any) (any, error) {
		return args[0].([]int64)[args[1].(int)], nil
	})(config)
	for name, apply := range operators {
		expr.Function(name, apply.call)(config)
	}
	for name, f := range functions {
		expr.Function(name, f.apply.call)(config)
	}
	return config
})

// call adapts an operation to expr. Lowering has checked that args are numbers.
func (apply operation) call(args ...any) (any, error) {
	result := args[0].(int64)
	if len(args) == 1 {
		return apply(result, 0)
	}
	for _, arg := range args[1:] {
		var err error
		result, err = apply(result, arg.(int64))
		if err != nil {
			return nil, err
		}
	}
	return result, nil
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
	if product := a * b; a == 0 || product/a == b && (a != -1 || b != math.MinInt64) {
		return product, nil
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

package rules

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/compiler"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"
	"pgregory.net/rapid"
)

// A recorder is a generator that remembers each bound that it was given.
type recorder struct {
	rand   *rand.Rand
	bounds []int
}

func newRecorder(seed uint64) *recorder { return &recorder{rand: rand.New(rand.NewPCG(seed, 0))} }

func (r *recorder) Below(n int) int {
	r.bounds = append(r.bounds, n)
	return r.rand.IntN(n)
}

// onMachine runs a rule's checked tree on expr's own machine, with nothing folded.
func onMachine(rule *Rule, inputs map[string]any, chance *recorder) (int64, error) {
	config := conf.CreateNew()
	expr.Optimize(false)(config)
	offer := func(name string, apply operation) {
		expr.Function(name, func(args ...any) (result any, err error) {
			result = args[0]
			if len(args) == 1 {
				return apply(result.(int64), 0)
			}
			for i := 1; i < len(args) && err == nil; i++ {
				result, err = apply(result.(int64), args[i].(int64))
			}
			return result, err
		})(config)
	}
	for name, apply := range operators {
		offer(name, apply)
	}
	for name, f := range functions {
		offer(name, f.apply)
	}
	offer(random, func(n, _ int64) (int64, error) {
		if n < 1 {
			return 0, errNoChoice
		}
		return int64(chance.Below(int(n))), nil
	})
	program, err := compiler.Compile(&parser.Tree{Node: rule.tree}, config)
	if err != nil {
		return 0, err
	}
	result, err := vm.Run(program, inputs)
	if located, ok := errors.AsType[*file.Error](err); ok && located.Prev != nil {
		return 0, located.Prev
	}
	if truth, ok := result.(bool); ok {
		return bit(truth), nil
	}
	number, _ := result.(int64)
	return number, err
}

// Each of these inputs has other bounds, and so takes other ways through the closures.
var (
	boundedPlaces = map[string]Place{
		"wide": {0, 0}, "wild": {1, 0}, "big": {2, math.MaxInt32}, "huge": {3, 1 << 61}, "small": {4, 100_000},
		"dna[0]": {5, 255}, "dna[3]": {6, 255}, "sees": {7, 2},
	}
	situated = []Input{
		{Name: "wide", Dynamic: true}, {Name: "wild", Dynamic: true}, {Name: "big", Dynamic: true}, {Name: "huge", Dynamic: true},
		{Name: "small", Dynamic: true}, {Name: "dna", Len: 4, Dynamic: true},
		{Name: "sees", Dynamic: true, Choices: "a b c"},
	}
	edges = []int64{
		math.MinInt64, math.MinInt64 + 1, -1 << 32, math.MinInt32 - 1, math.MinInt32, -1000, -7, -2, -1, 0, 1, 2, 3, 7, 8, 63, 64, 1000,
		math.MaxInt32, math.MaxInt32 + 1, math.MaxUint32, math.MaxUint32 + 1, 3037000500, 1 << 62, math.MaxInt64 - 1, math.MaxInt64,
	}
)

// An author writes random rules. It mostly picks small numbers, so that not all of them overflow.
type author struct {
	*rand.Rand
	constants map[string]int64
}

func pick[T any](a author, among ...T) T { return among[a.IntN(len(among))] }

func (a author) value() int64 {
	return pick(a, a.Int64N(20), a.Int64N(20), a.Int64N(2000)-1000, pick(a, edges...), int64(a.Uint64())>>a.IntN(64))
}

func (a author) number(depth int) string {
	if depth == 0 || a.IntN(6) == 0 {
		if a.IntN(2) == 0 {
			return pick(a, "wide", "wild", "big", "huge", "small", "small", "dna[0]", "dna[1+2]")
		}
		name := "K" + strconv.Itoa(len(a.constants))
		a.constants[name] = a.value()
		return name
	}
	first, second := a.number(depth-1), a.number(a.IntN(depth))
	switch a.IntN(10) {
	case 0:
		return fmt.Sprintf("(%s ? %s : %s)", a.condition(depth-1), first, second)
	case 1:
		return fmt.Sprintf("%s(%s)", pick(a, "-", "+", "abs", "bitnot", "random", "random"), first)
	case 2:
		return fmt.Sprintf("%s(%s, %s, %s)", pick(a, "min", "max"), first, second, a.number(0))
	case 3:
		name := pick(a, "floordiv", "min", "max", pick(a, "bitand", "bitor", "bitxor", "bitnand", "bitshl", "bitshr", "bitushr"))
		return fmt.Sprintf("%s(%s, %s)", name, first, second)
	case 4:
		first, second = second, first
	}
	return fmt.Sprintf("(%s %s %s)", first, pick(a, "+", "-", "*", "/", "%", "+", "-", "*", "/", "%", "**"), second)
}

func (a author) condition(depth int) string {
	switch kind := a.IntN(8); {
	case kind == 0:
		return pick(a, "true", "false", "(sees == 'a')", "('C' != sees)", "(sees == (random(2) == 0 ? 'b' : 'c'))")
	case depth == 0 || kind < 4:
		return fmt.Sprintf("(%s %s %s)", a.number(a.IntN(depth+1)), pick(a, "==", "!=", "<", "<=", ">", ">="), a.number(a.IntN(depth+1)))
	case kind == 4:
		return "(!" + a.condition(depth-1) + ")"
	case kind == 5:
		return fmt.Sprintf("(%s ? %s : %s)", a.condition(depth-1), a.condition(depth-1), a.condition(0))
	}
	return fmt.Sprintf("(%s %s %s)", a.condition(depth-1), pick(a, "&&", "||", "and", "or", "==", "!="), a.condition(depth-1))
}

// The closures give the same result or the same failure, after the same draws.
func TestClosuresAgreeWithExprsMachine(t *testing.T) {
	outcomes := map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		a := author{Rand: rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))}
		for range 60 {
			a.constants = map[string]int64{}
			spec := Spec{Name: "r", Inputs: situated, Min: -1 << 62, Max: math.MaxInt64, Condition: a.IntN(4) == 0}
			source := a.number(1 + a.IntN(4))
			if spec.Condition {
				source = a.condition(a.IntN(4))
			}
			rule, err := Compile(spec, source, Names{Ints: a.constants})
			if err != nil {
				t.Fatalf("%s: %v", source, err)
			}
			for range 3 {
				outcomes[compareWithMachine(t, a, rule, source)]++
			}
		}
	})
	for _, outcome := range []error{errZeroDivisor, errOverflow, errNegativePower, errShiftCount, errNoChoice} {
		if outcomes[outcome.Error()] == 0 {
			t.Errorf("no rule failed with %q, which tests too little", outcome)
		}
	}
	if outcomes["drew"] == 0 || outcomes["it must be from"] == 0 || outcomes["plain"] < outcomes[errOverflow.Error()] {
		t.Errorf("the outcomes %v test too little", outcomes)
	}
}

func compareWithMachine(t *rapid.T, a author, rule *Rule, source string) (outcome string) {
	seed := a.Uint64()
	ours, theirs := newRecorder(seed), newRecorder(seed)
	failure := ""
	situation := &Situation{Random: ours, Failed: func(_ string, err error) { failure = err.Error() }}
	inputs := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(boundedPlaces)) {
		place := boundedPlaces[name]
		value := a.value()
		if place.Max > 0 {
			value = pick(a, place.Max, a.Int64N(place.Max+1), min(max(value, 0), place.Max))
		}
		situation.Values[place.Index] = value
		inputs[name] = value
	}
	got := rule.Bind(boundedPlaces).Eval(situation)
	want, err := onMachine(rule, inputs, theirs)
	cause, inArithmetic := errors.AsType[arithmeticError](err)
	agrees := failure == "" && got == want && err == nil
	switch {
	case inArithmetic:
		outcome = cause.Error()
		agrees = strings.Contains(failure, cause.what)
	case want < rule.spec.Min:
		outcome = "it must be from"
		agrees = strings.HasPrefix(failure, fmt.Sprint("r is ", want))
	case len(theirs.bounds) > 0:
		outcome = "drew"
	default:
		outcome = "plain"
	}
	if !agrees || !slices.Equal(ours.bounds, theirs.bounds) {
		t.Fatalf("%s with %v and %v: the closures give %d, %q after drawing %v; the machine %d, %v after %v",
			source, a.constants, inputs, got, failure, ours.bounds, want, err, theirs.bounds)
	}
	return outcome
}

// Division by a constant multiplies by a reciprocal, whose errors would show only next to a multiple of the divisor.
func TestDivisionByAConstantIsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		divisor := rapid.OneOf(rapid.Int64Range(1, 1<<33), rapid.SampledFrom(edges[10:])).Draw(t, "divisor")
		for source, exact := range map[string]operation{"%s / D": divide, "%s %% D": remainder, "floordiv(%s, D)": floorDivide} {
			for dividend, sign := range map[string]int64{"wide": 1, "-wide": -1, "big": 1, "(-big)": -1} {
				spec := Spec{Inputs: situated, Min: math.MinInt64, Max: math.MaxInt64}
				rule, err := Compile(spec, fmt.Sprintf(source, dividend), Names{Ints: map[string]int64{"D": divisor}})
				if err != nil {
					t.Fatal(err)
				}
				formula := rule.Bind(boundedPlaces)
				for _, top := range []int64{divisor, math.MaxInt32, math.MaxInt32 + 1, math.MaxUint32, 1 << 40} {
					for _, n := range []int64{top, top / divisor * divisor, max(top/divisor*divisor-1, 0)} {
						if strings.Contains(dividend, "big") && n > math.MaxInt32 {
							continue
						}
						want, _ := exact(sign*n, divisor)
						if got := formula.Eval(&Situation{Values: [maxValues]int64{n, 0, n}}); got != want {
							t.Fatalf(source+" is %d when D = %d, want %d", strconv.FormatInt(sign*n, 10), got, divisor, want)
						}
					}
				}
			}
		}
	})
}

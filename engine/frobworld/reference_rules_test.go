package frobworld_test

import (
	"cmp"
	"errors"
	"math/big"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
)

// A rule of the reference model gives a condition as 1 or 0.
type rule func(situation) int

type turnRules struct {
	grassTax, grassBackoff, frobTax, moveWeight rule
	meal, rockPenalty, hitPenalty, hitGain      rule
	mayBreed, inherit, mutationOdds, mutate     rule
	readsMate                                   bool
}

// defaultRules leaves out the taxes, the backoff and the weight, which each test gives.
func defaultRules() turnRules {
	return turnRules{
		meal:         func(s situation) int { return s.other().mass },
		rockPenalty:  func(s situation) int { return s.world.rockLoss },
		hitPenalty:   func(s situation) int { return s.world.hitLoss },
		hitGain:      func(situation) int { return 0 },
		mayBreed:     func(situation) int { return 1 },
		inherit:      func(s situation) int { return s.byte },
		mutationOdds: func(s situation) int { return s.world.odds },
		mutate:       func(s situation) int { return s.byte ^ 1<<s.world.rand.Below(8) },
	}
}

type situation struct {
	world                  *reference
	actor, mate            *thing
	direction, locus, byte int
}

var nothing = thing{kind: ' '}

func (s situation) other() *thing {
	_, _, there := s.world.beside(s.actor, s.direction)
	return cmp.Or(there, &nothing)
}

func (s situation) sees() int { return strings.IndexByte(" RGF", s.other().kind) }

func (s situation) pref() int { return int(s.actor.dna[3+4*s.direction+s.sees()]) }

func (s situation) dna() (numbers []int) {
	for _, b := range s.actor.dna {
		numbers = append(numbers, int(b))
	}
	return numbers
}

func (s situation) near(kind byte) (count int) {
	for s.direction = range compass {
		if s.other().kind == kind {
			count++
		}
	}
	return count
}

var (
	sights     = []string{"empty", "rock", "grass", "frob"}
	directions = []string{"north", "south", "east", "west"}
)

var inputs = map[string]func(situation) any{
	"day":           func(s situation) any { return s.world.today },
	"x":             func(s situation) any { return s.actor.x },
	"y":             func(s situation) any { return s.actor.y },
	"mass":          func(s situation) any { return s.actor.mass },
	"period":        func(s situation) any { return s.actor.period },
	"grass_near":    func(s situation) any { return s.near('G') },
	"frobs_near":    func(s situation) any { return s.near('F') },
	"rocks_near":    func(s situation) any { return s.near('R') },
	"frobs":         func(s situation) any { return s.world.alive },
	"grass":         func(s situation) any { return s.world.grassAlive },
	"age":           func(s situation) any { return s.world.today - s.actor.born },
	"generation":    func(s situation) any { return s.actor.generation },
	"species":       func(s situation) any { return cmp.Or(s.actor.species, "none") },
	"birth_mass":    func(s situation) any { return s.world.birthMass(s.actor.dna) },
	"dna":           func(s situation) any { return s.dna() },
	"direction":     func(s situation) any { return directions[s.direction] },
	"sees":          func(s situation) any { return sights[s.sees()] },
	"pref":          func(s situation) any { return s.pref() },
	"other_mass":    func(s situation) any { return s.other().mass },
	"other_species": func(s situation) any { return cmp.Or(s.other().species, "none") },
	"locus":         func(s situation) any { return s.locus },
	"byte":          func(s situation) any { return s.byte },
	"mate_byte":     func(s situation) any { return int(s.mate.dna[s.locus]) },

	"FROB_HIT_PENALTY": func(s situation) any { return s.world.hitLoss },
}

// exactOperators take the place of expr's, which wrap round or give fractions.
var exactOperators = map[string]func(z, a, b *big.Int) *big.Int{
	"+": (*big.Int).Add, "-": (*big.Int).Sub, "*": (*big.Int).Mul, "/": (*big.Int).Quo, "%": (*big.Int).Rem,
}

// callPatcher turns each input and each arithmetic operator into a call.
type callPatcher struct{}

func (callPatcher) Visit(node *ast.Node) {
	call := func(function, name string, arguments ...ast.Node) {
		arguments = append([]ast.Node{&ast.StringNode{Value: name}}, arguments...)
		ast.Patch(node, &ast.CallNode{Callee: &ast.IdentifierNode{Value: function}, Arguments: arguments})
	}
	switch n := (*node).(type) {
	case *ast.IdentifierNode:
		if inputs[n.Value] != nil {
			call("input", n.Value)
		}
	case *ast.BinaryNode:
		if exactOperators[n.Operator] != nil {
			call("operate", n.Operator, n.Left, n.Right)
		}
	}
}

func operate(args ...any) (any, error) {
	operator := args[0].(string)
	a, b := big.NewInt(int64(args[1].(int))), big.NewInt(int64(args[2].(int)))
	if b.Sign() == 0 && (operator == "/" || operator == "%") {
		return nil, errors.New("division by zero")
	}
	if result := exactOperators[operator](a, a, b); !result.IsInt64() {
		return nil, errors.New("overflow")
	}
	return int(a.Int64()), nil
}

// onMachine returns a rule that runs on expr's machine. It shares nothing with
// package rules: names stay text, and inputs are looked up as they are reached.
func onMachine(name, source string, least, most int) rule {
	var now situation
	input := func(args ...any) (any, error) { return inputs[args[0].(string)](now), nil }
	random := func(args ...any) (any, error) {
		if args[0].(int) < 1 {
			return nil, errors.New("nothing to draw from")
		}
		return now.world.rand.Below(args[0].(int)), nil
	}
	program, err := expr.Compile(source, expr.Optimize(false), expr.Patch(callPatcher{}),
		expr.Function("input", input), expr.Function("operate", operate), expr.Function("random", random))
	if err != nil {
		panic(err)
	}
	return func(s situation) int {
		now = s
		value, err := expr.Run(program, nil)
		result, _ := value.(int)
		if value == true {
			result = 1
		}
		if err != nil || result < least || result > most {
			panic(failedRule(name))
		}
		return result
	}
}

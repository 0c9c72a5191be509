package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"frobworld/rules"
)

var (
	turnSpec = rules.Spec{Name: "tax", Min: -100, Max: 100, Inputs: []rules.Input{
		{Name: "period"},
		{Name: "age", Dynamic: true, AddedLater: true},
		{Name: "dna", Len: 19, Dynamic: true},
		{Name: "sees", Dynamic: true, AddedLater: true, Choices: "empty rock"},
		{Name: "species", Dynamic: true, Choices: "none", ChoiceTable: "species"},
		{Name: "other_species", Dynamic: true, Choices: "none", ChoiceTable: "species"},
	}}
	turnNames  = rules.Names{Choices: map[string][]string{"species": {"Wolf", "007", "a--b", "élan"}}}
	turnPlaces = map[string]rules.Place{
		"period": {Index: 0}, "age": {Index: 1}, "dna[0]": {Index: 2}, "dna[5]": {Index: 3},
		"sees": {Index: 4}, "species": {Index: 5}, "other_species": {Index: 6},
	}
)

// highest is a generator that always gives the most that it may.
type highest struct{}

func (highest) Below(n int) int { return n - 1 }

// evalTurn runs source for a wolf of age 40 that sees a rock.
func evalTurn(spec rules.Spec, source string, names rules.Names) (result int64, err error) {
	rule, err := rules.Compile(spec, source, names)
	if err != nil {
		return 0, err
	}
	situation := &rules.Situation{Random: highest{}, Failed: func(_ string, failure error) { err = failure }}
	copy(situation.Values[:], []int64{10, 40, 3, 4, 1, 1, 0})
	result = rule.Bind(turnPlaces).Eval(situation)
	return result, err
}

func TestDynamicValues(t *testing.T) {
	for source, want := range map[string]int64{
		"period + AGE/4":        20,
		"dna[0]*dna[5]":         12,
		"Random(6) + random(1)": 5,
		"sees == 'ROCK' && 'wolf' == species ? 1 : 0":         1,
		`other_species == "none" ? 1 : 0`:                     1,
		"species != other_species ? 1 : 0":                    1,
		"species == '007' || species == 'a--b' ? 1 : 0":       0,
		"species == 'ÉLAN' ? 1 : 0":                           0,
		"(age > 9 ? species : 'none') == 'wolf' ? 1 : 0":      1,
		"age > 100 ? 1/0 : (false && random(0) == 0 ? 1 : 2)": 2,
	} {
		if got, err := evalTurn(turnSpec, source, turnNames); got != want || err != nil {
			t.Errorf("%s = %d, %v; want %d", source, got, err, want)
		}
	}
}

func TestDynamicRefusalsAndFailures(t *testing.T) {
	for source, want := range map[string]string{
		"mass":                         "can read period, age, dna, sees, species, other_species, random(n), parameters and",
		"species == 'wlof' ? 1 : 0":    "species is never 'wlof'; did you mean 'Wolf'?",
		"sees == 'wolf' ? 1 : 0":       "it is 'empty' or 'rock'",
		"sees == rock ? 1 : 0":         "write sees == 'rock'",
		"sees == 1 ? 1 : 0":            "sees cannot be compared with 1",
		"sees == species ? 1 : 0":      "sees cannot be compared with species",
		"sees < 'rock' ? 1 : 0":        "use == or !=",
		"sees in ['rock'] ? 1 : 0":     "write sees == 'a' || sees == 'b'",
		"sees + 1":                     "sees is a name",
		"age == 'old' ? 1 : 0":         "only be compared, by == or !=, with sees, species or other_species",
		"sees == 'rock ? 1 : 0":        "quote is not closed",
		"sees == ‘rock’ ? 1 : 0":       "quote",
		"random":                       "random needs an argument",
		"random(1, 6)":                 "random takes 1 argument, not 2",
		"rand(6)":                      "and random",
		"dna[random(2)]":               "index cannot depend on random",
		"dna[age]":                     "index cannot depend on age",
		"random(age - 40)":             "tax calls random with a number below 1 when age = 40; keep it",
		"sees == 'rock' ? age*age : 0": "tax is 1600 when sees = 'rock' and age = 40; it must be from -100 to 100",
		"dna[5]/(dna[0]-3) + period":   "tax divides by zero when dna[5] = 4, dna[0] = 3 and period = 10;",
	} {
		if _, err := evalTurn(turnSpec, source, turnNames); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got error %v, want one with %q", source, err, want)
		}
	}
	_, err := eval("random(2)", 0, 0)
	if err == nil || !strings.Contains(err.Error(), "worked out before the run; this rule can read x") {
		t.Errorf("a rule with no dynamic input takes random, or says %v", err)
	}
}

func TestASpeciesMayBeCalledNone(t *testing.T) {
	names := rules.Names{Choices: map[string][]string{"species": {"wolf", "None"}}}
	if got, err := evalTurn(turnSpec, "species == 'wolf' && species != other_species ? 1 : 0", names); got != 1 || err != nil {
		t.Errorf("a rule that does not use the name gives %d, %v", got, err)
	}
	if _, err := evalTurn(turnSpec, "species == 'none' ? 1 : 0", names); err == nil || !strings.Contains(err.Error(), "ambiguous") {
		t.Errorf("a rule that uses it gives %v", err)
	}
}

func TestAConstantHidesAnInputThatWasAddedLater(t *testing.T) {
	names := rules.Names{Ints: map[string]int64{"AGE": 7, "PERIOD": 1, "SEES": 2, "RANDOM": 3}}
	if got, err := evalTurn(turnSpec, "age + period + sees + random(random)", names); got != 7+10+2+2 || err != nil {
		t.Errorf("got %d, %v", got, err)
	}
	if _, err := evalTurn(turnSpec, "sees == 'rock' ? 1 : 0", names); err == nil || !strings.Contains(err.Error(), "hides the input") {
		t.Errorf("a name compared with a hidden input gives %v", err)
	}
}

func TestAConditionAsTheResult(t *testing.T) {
	spec := turnSpec
	spec.Condition = true
	for source, want := range map[string]int64{"true": 1, "age < 40": 0, "sees == 'rock'": 1} {
		if got, err := evalTurn(spec, source, turnNames); got != want || err != nil {
			t.Errorf("%s = %d, %v; want %d", source, got, err, want)
		}
	}
	if _, err := evalTurn(spec, "age", turnNames); err == nil || !strings.Contains(err.Error(), "a condition is needed") {
		t.Errorf("a number gives %v", err)
	}
}

func TestARuleDescribesItself(t *testing.T) {
	for source, want := range map[string]struct {
		inputs          []string
		dynamic, warned bool
	}{
		"3":                            {},
		"--period":                     {inputs: []string{"period"}, warned: true},
		"1 - -period":                  {inputs: []string{"period"}},
		"random(2)":                    {inputs: []string{"random"}, dynamic: true},
		"random(DNA[5]+1) + Age + age": {inputs: []string{"dna[5]", "age", "random"}, dynamic: true},
		"species == 'a--b' ? 1 : 0":    {inputs: []string{"species"}, dynamic: true},
	} {
		rule, err := rules.Compile(turnSpec, source, turnNames)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(rule.Inputs(), want.inputs) || rule.Dynamic() != want.dynamic || (rule.Warnings() != nil) != want.warned {
			t.Errorf("%s reads %q, is dynamic: %t, and warns %q", source, rule.Inputs(), rule.Dynamic(), rule.Warnings())
		}
		if _, err := rule.Table([]int64{5}); (err != nil) != want.dynamic {
			t.Errorf("the table of %s fails with %v", source, err)
		}
	}
}

func ExampleRule_Bind() {
	spec := rules.Spec{Name: "tax", Inputs: []rules.Input{{Name: "mass", Dynamic: true}}, Max: 100}
	rule, err := rules.Compile(spec, "1 + mass/10", rules.Names{})
	if err != nil {
		panic(err)
	}
	tax := rule.Bind(map[string]rules.Place{"mass": {Index: 0}})
	situation := &rules.Situation{Failed: func(_ string, err error) { fmt.Println(err) }}
	situation.Values[0] = 70
	fmt.Println(tax.Eval(situation))
	situation.Values[0] = 7000
	tax.Eval(situation)
	// Output:
	// 8
	// tax is 701 when mass = 7000; it must be from 0 to 100
}

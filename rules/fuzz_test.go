package rules_test

import (
	"strings"
	"testing"
)

func FuzzRule(f *testing.F) {
	for _, source := range []string{"dna[2]/STEP+5", "HUNGRY && x < y ? min(x, 1) : -y ** 2", "floordiv(x, y) % bitshl(1, x)", "x // 2", "x − 1", "let a = [1]; a?.b"} {
		f.Add(source, int64(7), int64(-2))
	}
	f.Fuzz(func(t *testing.T, source string, x, y int64) {
		result, err := eval(source, x, y)
		if err != nil {
			if message := err.Error(); !strings.HasPrefix(message, spec.Name) || strings.Contains(message, "runtime error") || strings.Contains(message, "%!") && !strings.Contains(source, "%") {
				t.Fatalf("%q is not a message of ours about the rule", message)
			}
			return
		}
		if len(source) > 200 {
			return // it may be at a limit of length or depth
		}
		if again, err := eval("("+source+") + 0", x, y); again != result || err != nil {
			t.Fatalf("%q is %d, but in brackets %d, %v", source, result, again, err)
		}
	})
}

func FuzzDynamicRule(f *testing.F) {
	f.Add("species == 'wolf' && sees != (age > 3 ? 'rock' : 'empty') ? random(dna[0]) : -period/4")
	f.Add("other_species == species ? 'a' : age in ['b']")
	f.Fuzz(func(t *testing.T, source string) {
		result, err := evalTurn(turnSpec, source, turnNames)
		if err != nil && !strings.HasPrefix(err.Error(), turnSpec.Name) {
			t.Fatalf("%q is not a message of ours about the rule", err)
		}
		if result < turnSpec.Min || result > turnSpec.Max {
			t.Fatalf("%q is %d, which is out of range", source, result)
		}
	})
}

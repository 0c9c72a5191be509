package eruntic

import (
	"slices"
	"testing"

	"frobworld/internal/text/texttest"
)

func FuzzPrograms(f *testing.F) {
	for _, text := range []string{"(prog2 (eat-veg) (move)) ; a\n7", "(IF= 1 2\n(eat–veg) (prog2 3 4))", "((", "(move))", "“(move)”"} {
		f.Add(text)
	}
	const depthLimit, nodeLimit = 5, 20
	f.Fuzz(func(t *testing.T, text string) {
		programs, line, err := parsePrograms(text, depthLimit, nodeLimit)
		if err != nil {
			texttest.HasLine(t, text, line)
		}
		for _, program := range programs {
			if depth, end := program.depth(0); depth > depthLimit || end > nodeLimit || end != len(program) {
				t.Fatalf("%v is %d deep and ends at %d", program, depth, end)
			}
			written, _ := program.format(0)
			if again, _, err := parsePrograms(written, depthLimit, nodeLimit); err != nil || len(again) != 1 || !slices.Equal(again[0], program) {
				t.Fatalf("%s comes back as %v, %v", written, again, err)
			}
		}
	})
}

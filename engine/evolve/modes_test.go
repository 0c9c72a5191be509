package evolve

import (
	"fmt"
	"strings"
	"testing"
)

func FuzzModes(f *testing.F) {
	for i, text := range []string{"invisible 1", "SELF bite_half interrupt = 3", "65536", "copy-stack=1 copy-stack=2", "about–centre"} {
		f.Add(uint8(i), text)
	}
	words := modeWords()
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		word := words[int(which)%len(words)]
		m, err := word.parse(text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "has ") && !strings.HasPrefix(err.Error(), "gives ") {
				t.Fatalf("%q cannot follow the name of a setting", err)
			}
			return
		}
		named := fmt.Sprint(word.unused(m))
		for _, n := range word.masks {
			if n.holdsNumber() {
				named += fmt.Sprintf(" %s=%d", n.name, m.number(n.mask))
			} else if m.has(n.mask) {
				named += " " + n.name
			}
		}
		if again, err := word.parse(named); again != m || err != nil {
			t.Fatalf("%q is %d, but %q is %d, %v", text, m, named, again, err)
		}
	})
}

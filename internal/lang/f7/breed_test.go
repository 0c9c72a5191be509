package f7

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"frobworld/engine"
)

func seeded(seed int64) func(int) int {
	generator := &engine.Rand{}
	generator.Seed(seed)
	return generator.Below
}

func breed(t *testing.T, b Breeder, count int, parents ...string) []*Member {
	t.Helper()
	b.Below = seeded(1)
	b.Options = Defaults()
	var members []*Member
	for _, letters := range parents {
		members = append(members, &Member{Genome: Genome{letters}})
	}
	children, err := b.Breed(members, count)
	if err != nil {
		t.Fatal(err)
	}
	return children.Members
}

// replay does to some letters what a change says.
func replay(t *testing.T, letters, change string) string {
	t.Helper()
	words := strings.Fields(change)
	var at int
	if _, err := fmt.Sscan(words[len(words)-1], &at); err != nil {
		t.Fatal(err)
	}
	head := letters[:at-1]
	tail, found := strings.CutPrefix(letters[at-1:], words[1])
	switch {
	case words[0] == "inserted":
		return head + words[1] + letters[at-1:]
	case found && words[0] == "replaced":
		return head + words[3] + tail
	case found && words[0] == "repeated":
		return head + words[1] + words[1] + tail
	case found && words[0] == "deleted":
		return head + tail
	}
	t.Fatalf("%q does not fit %s", change, letters)
	return ""
}

func TestAMutationIsTheChangeThatItNames(t *testing.T) {
	for _, parent := range []string{"", "A", "Z", "AA", "AAAAA", strings.Repeat("A", 21), Random(100, seeded(2)).letters} {
		for _, child := range breed(t, Breeder{Mutate: true}, 500, parent) {
			if child.letters == parent || child.letters == "" || child.Genome != genome(t, replay(t, parent, child.Change)) {
				t.Fatalf("%q became %q: %s", parent, child.Genome, child.Change)
			}
		}
	}
}

func TestMutationsComeInTheirShares(t *testing.T) {
	const draws = 8000
	counts := map[string]int{}
	growth := 0
	for _, child := range breed(t, Breeder{Mutate: true}, draws, strings.Repeat("A", 50)) {
		counts[strings.Fields(child.Change)[0]]++
		growth += child.Len() - 50
	}
	for verb, want := range map[string]int{"replaced": 4000, "inserted": 1000, "repeated": 1000, "deleted": 2000} {
		if got := counts[verb]; got < want*9/10 || got > want*11/10 {
			t.Errorf("%s %d times, want about %d", verb, got, want)
		}
	}
	if growth < -draws/4 || growth > draws/4 {
		t.Errorf("the lengths drift by %d letters in %d mutations", growth, draws)
	}
}

func TestNoChildOutgrowsTheLimit(t *testing.T) {
	full := Genome{strings.Repeat("A", MaxLetters)}
	below := seeded(1)
	for range 40 {
		if mutant, change := mutate(full, below); mutant.Len() > MaxLetters {
			t.Fatal(change)
		}
	}
	long := strings.Repeat("B", 600_000)
	for _, parents := range [][]string{{"Z" + long + "ZYY", "ZZY" + long}, {full.letters, "B"}} {
		for _, child := range breed(t, Breeder{Cross: true}, 2, parents...) {
			if child.Len() > MaxLetters {
				t.Errorf("%d letters: %s", child.Len(), child.Change)
			}
		}
	}
}

func TestEveryChildOfACross(t *testing.T) {
	for _, c := range []struct{ parent, mate, want string }{
		{"", "", ": took nothing"},
		{"", "AB", "AB: took letters 1 to 2"},
		{"A", "B", "AB: took letter 1"},
		{"ABCD", "WXY", "ABYD: took letter 3, AXCD: took letter 2, AXYD: took letters 2 to 3"},
		{"AABBCC", "WQWXQXYQYZ", "AABBYQYZ: took sections 3 to 4, AAXQXCC: took section 2, AAXQXYQYZ: took sections 2 to 4"},
		{"AABBCC", "WWXQ", "AAXQ: took section 2"},
	} {
		seen := map[string]bool{}
		for _, child := range breed(t, Breeder{Cross: true}, 200, c.parent, c.mate) {
			if child.Parent.letters == c.parent {
				seen[child.letters+": "+child.Change] = true
			}
		}
		if got := strings.Join(slices.Sorted(maps.Keys(seen)), ", "); got != c.want {
			t.Errorf("%q with %q: got %s, want %s", c.parent, c.mate, got, c.want)
		}
	}
}

func TestParentsTakeTurnsAndMateWithOthers(t *testing.T) {
	parents := []string{"A", "B", "C"}
	pairs := map[string]bool{}
	for i, child := range breed(t, Breeder{Cross: true}, 60, parents...) {
		if child.Parent.letters != parents[i%3] {
			t.Errorf("child %d is of %s", i, child.Parent.Genome)
		}
		pairs[child.Parent.letters+child.Mate.letters] = true
	}
	if got := strings.Join(slices.Sorted(maps.Keys(pairs)), " "); got != "AB AC BA BC CA CB" {
		t.Errorf("the pairs are %s", got)
	}
}

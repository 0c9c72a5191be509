package problem

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the known name that a mistyped one most likely means, or ""
// if none is close. Case does not count.
func Nearest(name string, known []string) string {
	const longest = 200
	if name == "" || len(name) > longest {
		return ""
	}
	name = strings.ToLower(name)
	best := ""
	fewest := max(1, utf8.RuneCountInString(name)/3) + 1 // one more than we allow
	for _, candidate := range known {
		if len(candidate) > longest {
			continue
		}
		if d := edits(name, strings.ToLower(candidate)); d < fewest {
			best = candidate
			fewest = d
		}
	}
	if best != "" || len(name) < 3 {
		return best
	}
	for _, candidate := range known {
		if strings.Contains(strings.ToLower(candidate), name) {
			return candidate
		}
	}
	return ""
}

// Suggest ends a message about an unknown name: what a word processor did to
// it, "did you mean X?", or else the fallback advice.
func Suggest(name string, known []string, fallback string) string {
	if advice := Lookalike(name); advice != "" {
		return advice
	}
	if near := Nearest(name, known); near != "" {
		return "did you mean " + near + "?"
	}
	return fallback
}

// edits counts the slips that turn a into b. Two letters that have changed
// places count as one.
func edits(a, b string) int {
	distance := levenshtein.ComputeDistance(a, b)
	if distance == 2 && slices.Equal(sortedLetters(a), sortedLetters(b)) {
		return 1
	}
	return distance
}

func sortedLetters(text string) []rune { return slices.Sorted(slices.Values([]rune(text))) }

// Lookalike says what to type in place of the first character in text that a
// word processor puts for a plain one. It returns "" if there is none.
func Lookalike(text string) string {
	for _, c := range text {
		var what, plain string
		switch c {
		case '“', '”', '„', '«', '»':
			what, plain = "a curly quote", `a straight "`
		case '‘', '’':
			what, plain = "a curly quote", "a straight '"
		case '−', '–', '—', '‐', '‑':
			what, plain = "a typographic minus or dash", "a plain -"
		case '×', '·':
			what, plain = "a multiplication sign", "*"
		case '÷':
			what, plain = "a division sign", "/"
		case '\u00a0', '\u202f', '\u2009', '\u3000':
			what, plain = "a special space", "a plain space"
		case '\u200b':
			what, plain = "an invisible space", "the line again"
		default:
			continue
		}
		return fmt.Sprintf("%q is %s; type %s", c, what, plain)
	}
	return ""
}

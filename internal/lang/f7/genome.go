package f7

import (
	"fmt"
	"strings"
	"unicode"

	"frobworld/internal/text/problem"
)

const alphabet = 26

// A Genome is a string of the capitals A to Z. The zero Genome is empty.
type Genome struct{ letters string }

func (g Genome) String() string { return g.letters }

// Len returns the number of letters.
func (g Genome) Len() int { return len(g.letters) }

// Parse reads letters of either case, and skips white space. Its error points
// at any other character, in the file called name.
func Parse(name, text string) (Genome, error) {
	letters := make([]byte, 0, len(text))
	line, column := 1, 0
	for i, c := range text {
		column++
		switch {
		case 'A' <= c && c <= 'Z':
			letters = append(letters, byte(c))
		case 'a' <= c && c <= 'z':
			letters = append(letters, byte(c-'a'+'A'))
		case c == '\n':
			line++
			column = 0
		case !unicode.IsSpace(c):
			where := fmt.Sprintf("%s:%d", problem.At(name, line), column)
			return Genome{}, problem.Errorf(where, "%s is not a letter from A to Z; %s", quote(c), remedy(c, text[i:]))
		}
	}
	return Genome{string(letters)}, nil
}

// quote adds the code of a character that may be invisible, or pass for a Latin letter.
func quote(c rune) string {
	if c > unicode.MaxASCII && unicode.IsPrint(c) {
		return fmt.Sprintf("%q (%U)", c, c)
	}
	return fmt.Sprintf("%q", c)
}

// remedy guesses how c, which begins rest, came to be in a genome.
func remedy(c rune, rest string) string {
	switch {
	case strings.HasPrefix(rest, "//0"):
		return "this is f0 text already, so give the f7 genome instead"
	case strings.HasPrefix(rest, "//7"), strings.HasPrefix(rest, "/*7*/"):
		return "delete the format marker, and keep the letters"
	case c == '#', strings.HasPrefix(rest, "//"):
		return "a genome has no comments, so delete this one"
	case unicode.IsLetter(c):
		return "type a plain Latin letter in its place"
	}
	return "delete it, since a genome holds only letters and white space"
}

// Random returns a genome of n letters. below(k) must draw from 0 to k-1.
func Random(n int, below func(int) int) Genome {
	letters := make([]byte, n)
	for i := range letters {
		letters[i] = 'A' + byte(below(alphabet))
	}
	return Genome{string(letters)}
}

package f7

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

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
	return passage{file: name, line: 1, text: text}.parse()
}

// A passage is some text of a file, and where that text begins.
type passage struct {
	file   string
	line   int
	before int // the characters that precede it on that line
	text   string
}

// from returns the rest of the passage, after so many bytes.
func (p passage) from(offset int) passage {
	passed := p.text[:offset]
	lineEnd := strings.LastIndexByte(passed, '\n')
	if lineEnd >= 0 {
		p.line += strings.Count(passed, "\n")
		p.before = 0
	}
	p.before += utf8.RuneCountInString(passed[lineEnd+1:])
	p.text = p.text[offset:]
	return p
}

// upTo returns the first bytes of the passage.
func (p passage) upTo(length int) passage {
	p.text = p.text[:length]
	return p
}

// trimmed returns the passage without the white space at its start.
func (p passage) trimmed() passage {
	return p.from(len(p.text) - len(strings.TrimLeftFunc(p.text, unicode.IsSpace)))
}

// where names the passage's first line.
func (p passage) where() string { return problem.At(p.file, p.line) }

// errorf reports a mistake at the passage's first character.
func (p passage) errorf(format string, args ...any) error {
	return problem.Errorf(fmt.Sprintf("%s:%d", p.where(), p.before+1), format, args...)
}

func (p passage) parse() (Genome, error) {
	letters := make([]byte, 0, len(p.text))
	for i, c := range p.text {
		switch {
		case 'A' <= c && c <= 'Z':
			letters = append(letters, byte(c))
		case 'a' <= c && c <= 'z':
			letters = append(letters, byte(c-'a'+'A'))
		case !unicode.IsSpace(c):
			return Genome{}, p.from(i).errorf("%s is not a letter from A to Z; %s", quote(c), remedy(c, p.text[i:]))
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
		return "a marker must begin its line and its genotype, and //7 must stand apart from the letters"
	case c == '#', strings.HasPrefix(rest, "//"):
		return "a genome has no comments, so delete this one"
	case c == ':', c == '~':
		return "in a .gen file, check that each genotype has a line org: above it, and that each ~ has its closing ~"
	case strings.HasPrefix(rest, ",letters,"), strings.HasPrefix(rest, `{"name":`):
		return "these are rows of figures; for the genomes, write them with --genome and without --format"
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

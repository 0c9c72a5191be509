package f7

import (
	"fmt"
	"strconv"
	"strings"
)

// Explain returns a table of what [Convert] makes of every letter. Each line of
// it is a comment in f0.
func Explain(genome Genome, options Options) string {
	d := newDecoder(genome, options)
	d.notes = &notes{letters: genome.letters}
	d.notes.row("letter", "token", "value", "meaning")
	d.decode()
	return d.notes.table.String() + "#\n"
}

// notes collect an explanation. On a nil pointer, all but row do nothing.
type notes struct {
	letters string
	table   strings.Builder
}

func (n *notes) row(position, letters, value, meaning string) {
	fmt.Fprintf(&n.table, "# %7s  %-5s  %8s  %s\n", position, letters, value, meaning)
}

func (n *notes) heading(format string, args ...any) {
	if n != nil {
		n.table.WriteString("#\n# " + fmt.Sprintf(format, args...) + "\n")
	}
}

// token says what a token stands for.
func (n *notes) token(t token, format string, args ...any) {
	if n != nil {
		n.row(strconv.Itoa(t.at+1), n.letters[t.at:][:tokenLength], strconv.Itoa(t.value), fmt.Sprintf(format, args...))
	}
}

// span accounts for letters whose value does not count.
func (n *notes) span(from, to int, meaning string) {
	if n == nil {
		return
	}
	for at := from; at < to; at += tokenLength {
		n.row(strconv.Itoa(at+1), n.letters[at:min(at+tokenLength, to)], "", meaning)
		meaning = "dropped"
	}
}

// remark says what follows from the tokens above.
func (n *notes) remark(format string, args ...any) {
	if n != nil {
		n.row("", "", "", fmt.Sprintf(format, args...))
	}
}

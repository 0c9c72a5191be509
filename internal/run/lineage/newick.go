package lineage

import (
	"bufio"
	"fmt"
	"io"
	"slices"
)

// WriteNewick writes the descent by first parents as one tree, whose root is on day 0 and joins the founders.
// Each birth is a fork, and branch lengths are days. The tips are named by id, and end on the day of death
// or on the last day. In a tree of [Ancestors] the tips are the living, and in any other all its creatures.
func (p *Pedigree) WriteNewick(w io.Writer) error {
	writer := newickWriter{Pedigree: p.ByFirstParents(), out: bufio.NewWriter(w)}
	writer.children = make([][]int, writer.Len())
	var founders []int
	for i, c := range writer.creatures {
		if parent := c.parents[0]; parent != nobody {
			writer.children[parent] = append(writer.children[parent], i)
		} else {
			founders = append(founders, i)
		}
	}
	separator := ""
	writer.printf("(")
	for _, founder := range founders {
		writer.printf("%s", separator)
		writer.writeFamily(founder)
		separator = ","
	}
	writer.printf(");\n")
	return writer.out.Flush()
}

type newickWriter struct {
	*Pedigree
	out      *bufio.Writer
	children [][]int // of each creature, those that are still to be written, eldest first
	pending  []branch
}

// A branch is the rest of a creature's life from some day on, or else some text to write.
type branch struct {
	creature int
	from     int64
	text     string
}

func (w *newickWriter) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(w.out, format, args...) // Flush reports any failure
}

// writeFamily keeps a stack of its own, since a line of descent can be of any length.
func (w *newickWriter) writeFamily(founder int) {
	w.push(branch{creature: founder})
	for len(w.pending) > 0 {
		next := w.pending[len(w.pending)-1]
		w.pending = w.pending[:len(w.pending)-1]
		if next.text != "" {
			w.printf("%s", next.text)
		} else {
			w.follow(next)
		}
	}
}

// push has branches written next, in the given order.
func (w *newickWriter) push(branches ...branch) {
	slices.Reverse(branches)
	w.pending = append(w.pending, branches...)
}

// follow takes a branch as far as its creature's next child, or to its tip.
func (w *newickWriter) follow(b branch) {
	c := &w.creatures[b.creature]
	children := w.children[b.creature]
	isTip := c.alive || w.Scope != Ancestors
	if len(children) == 0 {
		w.printf("%d:%d", c.id, c.end-b.from)
		return
	}
	child := children[0]
	w.children[b.creature] = children[1:]
	if len(children) == 1 && !isTip {
		w.push(branch{creature: child, from: b.from}) // a chain without forks is one branch
		return
	}
	fork := w.creatures[child].born
	if isTip {
		fork = min(fork, c.end) // a child may be born after its parent's death, and no length may be negative
	}
	w.printf("(")
	w.push(
		branch{creature: child, from: fork},
		branch{text: ","},
		branch{creature: b.creature, from: fork},
		branch{text: fmt.Sprintf("):%d", fork-b.from)},
	)
}

// Package lineage keeps a run's family tree, and writes it in the phylogeny
// format of the ALife Data Standards. A [Tree] is what a batch keeps. A [Chronicle]
// adds what `frob tree` needs, and ends as a [Pedigree].
package lineage

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"frobworld/engine"
	"frobworld/internal/snapshot"
	"frobworld/internal/text/table"
)

// Mode is how much of the tree is kept.
type Mode string

// The modes.
const (
	Off    Mode = ""
	Living Mode = "living" // the living and their ancestors
	All    Mode = "all"    // everyone who ever lived
)

// ParseMode reads a mode, or true or false.
func ParseMode(text string) (Mode, error) {
	switch strings.ToLower(text) {
	case "living", "true":
		return Living, nil
	case "all":
		return All, nil
	case "false":
		return Off, nil
	}
	return Off, fmt.Errorf("the lineage to keep is living or all, not %q", text)
}

// A Tree is an [engine.Registry].
type Tree struct {
	mode      Mode
	columns   []string
	selection table.Selection // of the traits that the world reports; nil for all
	traits    *table.Encoder
	nodes     map[engine.ID]*node
}

type node struct {
	Parents    [2]engine.ID
	Born, Died int64  // Died is -1 while it lives
	Claims     int    // its own life, its kept children, and holds
	Traits     string // the end of its row
	cause      int32  // of its death, if a [Chronicle] saw that; it is not saved
}

// NewTree returns an empty tree for a world's lineage columns.
func NewTree(mode Mode, columns []string) *Tree {
	return &Tree{mode: mode, columns: columns, traits: table.NewEncoder(table.CSV, columns), nodes: map[engine.ID]*node{}}
}

// Columns names the traits that the tree keeps.
func (t *Tree) Columns() []string { return t.columns }

// KeepOnly narrows a loaded tree to the columns that it began with.
func (t *Tree) KeepOnly(columns []string) (err error) {
	t.selection, err = table.Select(t.columns, columns)
	t.columns = columns
	t.traits = table.NewEncoder(table.CSV, columns)
	return err
}

// AnyTraits returns the traits of one creature as a line of CSV, or "" if the tree is empty.
func (t *Tree) AnyTraits() string {
	for _, n := range t.nodes {
		return n.Traits
	}
	return ""
}

// Born adds a creature.
func (t *Tree) Born(id engine.ID, parents [2]engine.ID, day int64, traits []engine.Value) {
	if parents[1] == parents[0] {
		parents[1] = 0
	}
	if t.selection != nil {
		traits = t.selection.Append(nil, traits)
	}
	t.nodes[id] = &node{Parents: parents, Born: day, Died: -1, Claims: 1, Traits: string(t.traits.Append(nil, traits))}
	t.Hold(parents[0])
	t.Hold(parents[1])
}

// Parents returns those of a creature, and whether the tree has it.
func (t *Tree) Parents(id engine.ID) (parents [2]engine.ID, ok bool) {
	n := t.nodes[id]
	if n == nil {
		return parents, false
	}
	return n.Parents, true
}

// Died ends a creature's life.
func (t *Tree) Died(id engine.ID, day int64) {
	if n := t.nodes[id]; n != nil {
		n.Died = day
		t.Release(id)
	}
}

// Hold keeps a creature in the tree.
func (t *Tree) Hold(id engine.ID) {
	if n := t.nodes[id]; n != nil {
		n.Claims++
	}
}

// Release drops a claim, and with the last one the creature and every ancestor that only it kept.
func (t *Tree) Release(id engine.ID) {
	if t.mode == All {
		return
	}
	pending := []engine.ID{id}
	for len(pending) > 0 {
		id = pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		n := t.nodes[id]
		if n == nil {
			continue
		}
		n.Claims--
		if n.Claims == 0 {
			delete(t.nodes, id)
			pending = append(pending, n.Parents[:]...)
		}
	}
}

// Write writes the tree as CSV, parents before their children.
func (t *Tree) Write(w io.Writer) error {
	out := table.NewWriter(w)
	header := append([]string{"id", "ancestor_list", "origin_time", "destruction_time"}, t.columns...)
	_ = out.Write(table.NewEncoder(table.CSV, header).Header()) // Flush reports any failure
	for _, id := range slices.Sorted(maps.Keys(t.nodes)) {
		n := t.nodes[id]
		died := ""
		if n.Died >= 0 {
			died = strconv.FormatInt(n.Died, 10)
		}
		if len(t.columns) > 0 {
			died += ","
		}
		_ = out.Write(fmt.Appendf(nil, "%d,%s,%d,%s%s", id, n.ancestors(), n.Born, died, n.Traits))
	}
	return out.Flush()
}

// ancestors returns the cell of the column ancestor_list.
func (n *node) ancestors() string {
	switch {
	case n.Parents[1] != 0:
		return fmt.Sprintf(`"[%d,%d]"`, n.Parents[0], n.Parents[1])
	case n.Parents[0] != 0:
		return fmt.Sprintf("[%d]", n.Parents[0])
	}
	return "[none]"
}

// Mode returns how much of the tree is kept.
func (t *Tree) Mode() Mode { return t.mode }

// Save writes the tree so that it can go on growing.
func (t *Tree) Save(out *snapshot.Writer) {
	out.Bool(t.mode == All)
	out.Int(int64(len(t.nodes)))
	for _, id := range slices.Sorted(maps.Keys(t.nodes)) {
		n := t.nodes[id]
		out.Int(int64(id), int64(n.Parents[0]), int64(n.Parents[1]), n.Born, n.Died, int64(n.Claims))
		out.Text(n.Traits)
	}
}

// Load reads what Save wrote, its mode too, into an empty tree.
func (t *Tree) Load(in *snapshot.Reader) {
	t.mode = Living
	if in.Bool("mode") {
		t.mode = All
	}
	id := func() engine.ID { return engine.ID(in.Int("id", math.MinInt64, math.MaxInt64)) }
	for n := in.Len("creatures", math.MaxInt32); n > 0 && in.Err() == nil; n-- {
		own := id()
		t.nodes[own] = &node{
			Parents: [2]engine.ID{id(), id()},
			Born:    in.Count("day"),
			Died:    in.Int("day", -1, math.MaxInt64),
			Claims:  int(in.Int("claims", 1, math.MaxInt32)),
			Traits:  in.Text("traits"),
		}
	}
}

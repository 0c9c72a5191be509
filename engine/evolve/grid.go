package evolve

import (
	"image"

	"frobworld/engine"
)

type kind uint8

const (
	blank kind = iota
	barrier
	organic
	sporeKind
	cellKind
	edge // of the frame around the grid
)

type square struct {
	cell   *cell
	energy int32 // of organic matter or a spore
	odour  int16
	kind   kind
	strain uint8 // of a spore
}

// A tag is what a neighbour or a ray first asks of a square: its kind, its strain, and which body it belongs to.
// Tags take a quarter of the room of squares, so far more of them stay in the processor's cache.
type tag uint32

// The fields of a tag, from the lowest bit: the kind, the strain, and a number that no other living organism has.
const (
	strainShift = 3
	bodyShift   = 6
)

func newTag(k kind, strain uint8) tag { return tag(k) | tag(strain)<<strainShift }

func (t tag) kind() kind { return kind(t % (1 << strainShift)) }

func (t tag) strain() uint8 { return uint8(t.class() >> strainShift) }

func (t tag) withBody(body int) tag { return t | tag(body)<<bodyShift }

func (t tag) body() int { return int(t >> bodyShift) }

// class returns the kind and the strain together.
func (t tag) class() tag { return t % (1 << bodyShift) }

// A board is the squares, in a frame one square wide, so that a neighbour needs no check of bounds.
type board struct {
	size    image.Point
	stride  int
	squares []square
	tags    []tag // one for each square
	lines   lines
	counts  [edge + 1]int64 // by kind, but for blank
}

func newBoard(grid engine.Grid) board {
	width := grid.Width + 2
	height := grid.Height + 2
	return board{
		size:    grid.Bounds().Max,
		stride:  width,
		squares: make([]square, width*height),
		tags:    make([]tag, width*height),
		lines:   newLines(width, height),
	}
}

func (b *board) clear() {
	clear(b.squares)
	clear(b.tags)
	clear(b.lines.bits)
	b.counts = [edge + 1]int64{}
	for x := -1; x <= b.size.X; x++ {
		b.put(image.Pt(x, -1), square{kind: edge})
		b.put(image.Pt(x, b.size.Y), square{kind: edge})
	}
	for y := range b.size.Y {
		b.put(image.Pt(-1, y), square{kind: edge})
		b.put(image.Pt(b.size.X, y), square{kind: edge})
	}
}

func (b *board) index(at image.Point) int { return (at.Y+1)*b.stride + at.X + 1 }

// square returns one of the grid or of its frame.
func (b *board) square(at image.Point) *square { return &b.squares[b.index(at)] }

func (b *board) tag(at image.Point) tag { return b.tags[b.index(at)] }

func (b *board) holds(at image.Point) bool {
	return uint(at.X) < uint(b.size.X) && uint(at.Y) < uint(b.size.Y)
}

// put changes what is on a square, and keeps its odour.
func (b *board) put(at image.Point, now square) {
	i := b.index(at)
	before := b.tags[i].kind()
	b.counts[before]--
	b.counts[now.kind]++
	if (before == blank) != (now.kind == blank) {
		b.lines.flip(at)
	}
	b.tags[i] = newTag(now.kind, now.strain)
	if now.kind == cellKind {
		b.tags[i] = now.cell.organism.tag
	}
	s := &b.squares[i]
	s.cell = now.cell
	s.energy = now.energy
	s.kind = now.kind
	s.strain = now.strain
}

func abs(n int) int { return max(n, -n) }

// reach returns the length of an offset in king's moves.
func reach(offset image.Point) int { return max(abs(offset.X), abs(offset.Y)) }

func signs(offset image.Point) image.Point {
	return image.Pt(min(max(offset.X, -1), 1), min(max(offset.Y, -1), 1))
}

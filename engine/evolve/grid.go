package evolve

import (
	"image"
	"math/bits"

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

// A board is the squares, in a frame one square wide, so that a neighbour needs no check of bounds.
type board struct {
	size    image.Point
	stride  int
	squares []square
	lines   [4]lines
	counts  [edge + 1]int64 // by kind, but for blank
}

// lines are the rows, the columns or one family of diagonals, laid end to end,
// with a bit for each square that is not blank. A ray skips 64 blanks at a time.
type lines struct {
	bits            []uint64
	perX, perY, off int
}

func (l *lines) index(at image.Point) int { return at.X*l.perX + at.Y*l.perY + l.off }

func (l *lines) flip(at image.Point) {
	i := uint(l.index(at))
	l.bits[i/64] ^= 1 << (i % 64)
}

func newBoard(grid engine.Grid) board {
	width, height := grid.Width+2, grid.Height+2
	b := board{size: grid.Bounds().Max, stride: width, squares: make([]square, width*height)}
	b.lines = [4]lines{
		{perX: 1, perY: width}, {perX: height, perY: 1}, {perX: height, perY: 1 - height, off: height * height},
		{perX: height, perY: height + 1},
	}
	for i := range b.lines {
		l := &b.lines[i]
		l.off += l.perX + l.perY // for the frame
		l.bits = make([]uint64, (width+height+1)*height/64+1)
	}
	return b
}

func (b *board) clear() {
	clear(b.squares)
	for i := range b.lines {
		clear(b.lines[i].bits)
	}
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

// square returns one of the grid or of its frame.
func (b *board) square(at image.Point) *square { return &b.squares[(at.Y+1)*b.stride+at.X+1] }

func (b *board) holds(at image.Point) bool {
	return uint(at.X) < uint(b.size.X) && uint(at.Y) < uint(b.size.Y)
}

// put changes what is on a square, and keeps its odour.
func (b *board) put(at image.Point, now square) {
	s := b.square(at)
	b.counts[s.kind]--
	b.counts[now.kind]++
	if (s.kind == blank) != (now.kind == blank) {
		b.lines[0].flip(at)
		b.lines[1].flip(at)
		b.lines[2].flip(at)
		b.lines[3].flip(at)
	}
	s.cell = now.cell
	s.energy = now.energy
	s.kind = now.kind
	s.strain = now.strain
}

// rays gives each of the eight ways, by its y and x, a family of lines and a sense along it.
var rays = [3][3]struct {
	family  uint8
	forward bool
}{{{2, false}, {1, false}, {3, false}}, {{0, false}, {}, {0, true}}, {{3, true}, {1, true}, {2, true}}}

// gap returns how far it is to the next square that is not blank.
func (b *board) gap(from, way image.Point) int {
	ray := rays[way.Y+1][way.X+1]
	l := &b.lines[ray.family%4]
	start := uint(l.index(from))
	if ray.forward {
		for i := start + 1; ; i += 64 - i%64 {
			if ahead := l.bits[i/64] >> (i % 64); ahead != 0 {
				return int(i-start) + bits.TrailingZeros64(ahead)
			}
		}
	}
	for i := start - 1; ; i -= i%64 + 1 {
		if ahead := l.bits[i/64] << (63 - i%64); ahead != 0 {
			return int(start-i) + bits.LeadingZeros64(ahead)
		}
	}
}

func abs(n int) int { return max(n, -n) }

// reach returns the length of an offset in king's moves.
func reach(offset image.Point) int { return max(abs(offset.X), abs(offset.Y)) }

func signs(offset image.Point) image.Point {
	return image.Pt(min(max(offset.X, -1), 1), min(max(offset.Y, -1), 1))
}

// compass is the eight ways, in the order in which a search tries them.
var compass = [8]image.Point{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

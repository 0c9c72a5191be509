package evolve

import (
	"encoding/binary"
	"image"
	"math/bits"
)

// compass is the eight ways, in the order in which a search tries them.
var compass = [8]image.Point{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

// headings gives the place in compass of each way, by its y and x.
var headings = [3][3]uint8{{7, 0, 1}, {6, 0, 2}, {5, 4, 3}}

// longestLeap is how many bits of a line one load is sure to bring, wherever in a byte they start.
const longestLeap = 56

// lines have a bit for each square that is not blank, so that a ray can leap over the blank ones. They hold the
// grid four times: as columns, as rising diagonals, as rows and as falling diagonals, each laid end to end.
type lines struct {
	bits     []byte
	families [4]family
}

// A family says where a square's bit is. Ways 0 and 4 of the compass run along the first, 1 and 5 along the second, and so on.
type family struct{ perX, perY, origin int }

func (f *family) bit(at image.Point) int { return at.X*f.perX + at.Y*f.perY + f.origin }

// newLines takes the size of the grid with its frame.
func newLines(width, height int) lines {
	l := lines{families: [4]family{
		{perX: height, perY: 1},
		{perX: height, perY: height - 1},
		{perX: 1, perY: width},
		{perX: height, perY: 1 - height, origin: height * height},
	}}
	const margin = 64 // a load may reach this far past either end
	size := margin
	for i := range l.families {
		f := &l.families[i]
		f.origin += size + f.perX + f.perY // the frame starts at -1, -1
		size = max(f.bit(image.Pt(width-2, -1)), f.bit(image.Pt(width-2, height-2))) + 1
	}
	l.bits = make([]byte, (size+2*margin)/8)
	return l
}

// flip notes that a square has been filled or emptied.
func (l *lines) flip(at image.Point) {
	for i := range l.families {
		bit := uint(l.families[i].bit(at))
		l.bits[bit/8] ^= 1 << (bit % 8)
	}
}

// A ray is a line of sight from a cell, as far as it has got.
type ray struct {
	bit, direction int // its place in the lines, and 1 or -1 for the way in which it runs along them
	square, stride int // its place on the board, and what a step adds to that
	length         int
	tag            tag // of its square
}

// directions says, for each way of the compass, whether it runs up or down its family's bits.
var directions = [8]int{-1, 1, 1, 1, 1, -1, -1, -1}

// aim starts a ray at a square, toward one way of the compass.
func (b *board) aim(r *ray, from image.Point, heading int) {
	r.bit = b.lines.families[heading&3].bit(from)
	r.direction = directions[heading&7]
	r.square = b.index(from)
	r.stride = compass[heading&7].Y*b.stride + compass[heading&7].X
	r.length = 0
}

// leap takes a ray to the next square that is not blank, or by longestLeap if none is that near.
// It has no branch, since the processor could not predict one.
func (b *board) leap(r *ray) {
	backward := r.direction >> 1 // all ones, or 0
	// The window is the next longestLeap bits on the ray's way. The nearest is its lowest, or going backward its highest.
	first := uint(r.bit + 1 - (longestLeap+1)&backward)
	window := binary.LittleEndian.Uint64(b.lines.bits[first/8:]) >> (first % 8)
	ahead := bits.TrailingZeros64(window | 1<<(longestLeap-1))
	behind := bits.LeadingZeros64((window | 1) << (64 - longestLeap))
	gap := 1 + ahead&^backward + behind&backward // the mask keeps one of the two counts
	r.bit += gap * r.direction
	r.square += gap * r.stride
	r.length += gap
	r.tag = b.tags[r.square]
}

// A filter says which squares a ray passes through.
type filter struct {
	classes uint64 // a bit for each tag.class
	own     tag    // the caster's, if its own cells do not block it
}

// passes returns 1 if a ray goes on through a square, and otherwise 0.
func (f filter) passes(t tag) int {
	isOwn := (uint64(t^f.own) - 1) >> 63 // 1 only if the two tags are equal
	return int(f.classes>>t.class()&1 | isOwn)
}

// hearing is the filter of a shout, which only blank squares pass. The invisible hear it too.
func (o *organism) hearing(m mode) filter {
	if m.has(blockedBySelf) {
		return filter{classes: 1 << blank}
	}
	return filter{classes: 1 << blank, own: o.tag}
}

// sight is the filter of every other ray.
func (w *world) sight(o *organism, m mode) filter {
	f := o.hearing(m)
	f.classes |= w.invisible
	return f
}

// cast follows one ray to the first square that does not let it pass.
func (b *board) cast(from, way image.Point, f filter) (r ray) {
	b.aim(&r, from, int(headings[way.Y+1][way.X+1]))
	for {
		b.leap(&r)
		if f.passes(r.tag) == 0 {
			return r
		}
	}
}

// castAll follows the eight rays of the compass. They leap in rounds, so that they wait for memory together.
func (b *board) castAll(rays *[8]ray, from image.Point, f filter) {
	for heading := range rays {
		b.aim(&rays[heading], from, heading)
	}
	for going := 0xff; going != 0; { // a bit for each ray
		round := uint(going)
		going = 0
		for ; round != 0; round &= round - 1 {
			heading := bits.TrailingZeros(round) & 7
			b.leap(&rays[heading])
			going |= f.passes(rays[heading].tag) << heading
		}
	}
}

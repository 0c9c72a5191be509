// Package snapshot is the encoding of a world's state: a run of variable-length
// integers and byte strings, with no names and no padding.
//
// A state begins with its version, written as a negative number. A state that
// begins with any other number has no version: it is of version 1, that number
// is its day, and its lists of counters do not say how long they are.
package snapshot

import (
	"encoding/binary"
	"errors"
	"fmt"

	"frobworld/engine"
)

// ErrNewer is the fault of a state that is sound, but that only a later frob can read.
var ErrNewer = errors.New("the world was saved by a newer frob")

// A Writer appends to the bytes that it is.
type Writer []byte

// Int writes whole numbers.
func (w *Writer) Int(numbers ...int64) {
	for _, n := range numbers {
		*w = binary.AppendVarint(*w, n)
	}
}

// Version begins a world's state. Versions count from 1.
func (w *Writer) Version(version int64) { w.Int(-version) }

// Counters writes the numbers that a world counts up, after how many there are.
// The list can therefore grow at its end with no new version.
func (w *Writer) Counters(counters []*int64) {
	w.Int(int64(len(counters)))
	for _, counter := range counters {
		w.Int(*counter)
	}
}

// Bool writes true or false.
func (w *Writer) Bool(b bool) {
	if b {
		w.Int(1)
	} else {
		w.Int(0)
	}
}

// Bytes writes bytes whose count the reader knows.
func (w *Writer) Bytes(b []byte) { *w = append(*w, b...) }

// Text writes a string of any length.
func (w *Writer) Text(text string) {
	w.Int(int64(len(text)))
	*w = append(*w, text...)
}

// Rand writes a generator.
func (w *Writer) Rand(r *engine.Rand) { *w, _ = r.AppendBinary(*w) }

// A Reader reads what a Writer wrote, and trusts none of it. After a fault it
// returns the least value allowed, so callers can check Err once per record.
type Reader struct {
	rest        []byte
	err         error
	unversioned bool // whether Version found none
}

// NewReader reads from state.
func NewReader(state []byte) *Reader { return &Reader{rest: state} }

// Version reads the start of a world's state, and returns its version. One
// above newest is refused with [ErrNewer].
func (r *Reader) Version(newest int64) int64 {
	first, size := binary.Varint(r.rest)
	if first >= 0 {
		r.unversioned = true
		return 1
	}
	r.rest = r.rest[size:]
	if first < -newest {
		r.failAsNewer("its state has version %d, and this frob reads up to %d", uint64(-first), newest)
		return newest
	}
	return -first
}

// Int reads a number, which must be from low to high.
func (r *Reader) Int(what string, low, high int64) int64 {
	n, size := binary.Varint(r.rest)
	switch {
	case size <= 0:
		r.Fail("it ends before the %s", what)
	case n < low || n > high:
		r.Fail("the %s is %d, outside %d to %d", what, n, low, high)
	}
	if r.err != nil {
		return low
	}
	r.rest = r.rest[size:]
	return n
}

// Count reads a counter: a number from 0 up, with room left to count on.
func (r *Reader) Count(what string) int64 { return r.Int(what, 0, 1<<62) }

// Counters reads into the numbers that a world counts up, and sets to 0 those
// that the state lacks. A state with no version has the first inVersion1 of them.
func (r *Reader) Counters(counters []*int64, inVersion1 int) {
	stored := inVersion1
	if !r.unversioned {
		stored = r.Len("counters", len(r.rest))
	}
	if stored > len(counters) {
		r.failAsNewer("its state has %d counters where this frob knows %d", stored, len(counters))
	}
	for i, counter := range counters {
		*counter = 0
		if i < stored {
			*counter = r.Int("counter", 0, 1<<61)
		}
	}
}

// Len reads the length of a list of at most the given number of records, each
// of which takes at least a byte.
func (r *Reader) Len(what string, most int) int {
	return int(r.Int("number of "+what, 0, int64(min(most, len(r.rest)))))
}

// Bool reads true or false.
func (r *Reader) Bool(what string) bool { return r.Int(what, 0, 1) == 1 }

// Bytes fills dst.
func (r *Reader) Bytes(what string, dst []byte) {
	if len(r.rest) < len(dst) {
		r.Fail("it ends before the %s", what)
	}
	r.rest = r.rest[copy(dst, r.rest):]
}

// Text reads a string.
func (r *Reader) Text(what string) string {
	text := make([]byte, r.Len("bytes of "+what, len(r.rest)))
	r.Bytes(what, text)
	return string(text)
}

// Rest returns all that has not been read.
func (r *Reader) Rest() []byte { return r.rest }

// Rand reads a generator.
func (r *Reader) Rand(dst *engine.Rand) {
	var state [20]byte
	r.Bytes("generator", state[:])
	if dst.UnmarshalBinary(state[:]) != nil {
		r.Fail("the generator is unreadable")
	}
}

// Fail records a fault, unless there is one already.
func (r *Reader) Fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("the world's state is damaged: "+format, args...)
	}
}

func (r *Reader) failAsNewer(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%w: %s; upgrade frob", ErrNewer, fmt.Sprintf(format, args...))
	}
}

// Err returns the first fault so far.
func (r *Reader) Err() error { return r.err }

// Finish returns the first fault, of which bytes left over are one.
func (r *Reader) Finish() error {
	if len(r.rest) > 0 {
		r.Fail("%d bytes follow its end", len(r.rest))
	}
	return r.err
}

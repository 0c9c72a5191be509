package rules

import "math"

// A closure evaluates one part of a rule. A condition gives 1 or 0.
type closure func(*Situation) int64

// A source is a part of a rule, as the closure of the part around it reads it.
// Its value is base*factor + offset, where the base is the result of a call, or
// else an input. A call costs more than most arithmetic, and in this form a
// constant, an input, and such a part as 3*pref+1 need none.
type source struct {
	call           closure
	place          uint8
	factor, offset int64
}

func (o *source) get(s *Situation) int64 { return base(o.call, o.place, s)*o.factor + o.offset }

// base takes the call as a parameter because only so is get small enough for the compiler to inline.
func base(call closure, place uint8, s *Situation) int64 {
	if call != nil {
		return call(s)
	}
	return s.Values[place%maxValues]
}

// An operand is a source, with what is known of it before any evaluation.
type operand struct {
	source
	size int64 // its value is from -size to size, unless this is unbounded

	// If the call is one of these, the part around it may do the same work without a call.
	addends  []source
	division *smallDivision
}

// unbounded is the size of an operand that may be any number.
const unbounded = math.MaxInt64

func known(number int64) operand {
	return operand{source: source{offset: number}, size: sizeOf(absolute(number, 0))}
}

func input(place Place) operand {
	read := operand{source: source{place: uint8(place.Index), factor: 1}, size: unbounded}
	if place.Max > 0 {
		read.size = place.Max
	}
	return read
}

func computed(size int64, call closure) operand {
	return operand{source: source{call: call, factor: 1}, size: size}
}

// isKnown reports whether the operand is a constant, which is then its offset.
func (o operand) isKnown() bool { return o.call == nil && o.factor == 0 }

// sizeOf takes the result of an operation on sizes.
func sizeOf(size int64, overflow error) int64 {
	if overflow != nil {
		return unbounded
	}
	return size
}

// scaled returns o*factor + offset as an operand that needs no further call. It
// reports false if that might overflow, and so needs a closure that checks.
func (o operand) scaled(factor, offset int64) (operand, bool) {
	size := sizeOf(multiply(o.size, known(factor).size))
	size = sizeOf(add(size, known(offset).size))
	if size == unbounded || o.size == unbounded {
		return o, false
	}
	// These two may wrap round, which does no harm where the value that they give is known to fit.
	o.factor *= factor
	o.offset = o.offset*factor + offset
	return operand{source: o.source, size: size}, true
}

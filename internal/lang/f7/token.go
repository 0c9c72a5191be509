package f7

import "frobworld/internal/text/number"

const tokenLength = 5

// A Milli is a quantity in thousandths.
type Milli int64

// Unit is 1.
const Unit Milli = 1000

// String writes a decimal with no trailing zeros.
func (m Milli) String() string { return number.FormatFixed(int64(m), 3) }

// A token is five letters of a genome.
type token struct {
	at    int // the offset of the first
	value int // the letters in base 26, with A as 0
}

// number reads the token as a quantity from -500 to 499.999.
func (t token) number() Milli { return Milli(t.value)%(1000*Unit) - 500*Unit }

// within wraps the token's number into a range.
func (t token) within(least, most Milli) Milli {
	span := most - least + 1
	return least + ((t.number()-least)%span+span)%span
}

func (t token) distance(to token) int { return max(t.value-to.value, to.value-t.value) }

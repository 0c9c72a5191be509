package kforth

import (
	"slices"
	"strconv"
)

// The limits of a program.
const (
	MaxBlocks  = 16383
	MaxSlots   = 16383 // in one block
	minLiteral = -16384
	maxLiteral = 16383
)

// A Slot holds a number or an instruction.
type Slot struct {
	op     Op
	number int16
}

// number returns the slot that holds the low 15 bits of n.
func number(n int16) Slot { return Slot{literal, n << 1 >> 1} }

func (s Slot) String() string {
	if s.op == literal {
		return strconv.Itoa(int(s.number))
	}
	return s.op.String()
}

// Code returns the slot in 16 bits: a number under a set top bit, or else a master number.
func (s Slot) Code() uint16 {
	if s.op == literal {
		return uint16(s.number) | 1<<15
	}
	return uint16(s.op)
}

// Decode undoes [Slot.Code], and reports whether an organism can hold the slot.
func Decode(code uint16) (Slot, bool) {
	if code >= 1<<15 {
		return number(int16(code)), true
	}
	return Slot{op: Op(code)}, int(code) < organismOps
}

// A Program is a list of blocks. Relatives share the blocks that they have in
// common, which keeps the code of a whole world in the processor's cache. So
// only a program's own methods may change a block, and it is copied by Share.
type Program struct {
	Blocks    [][]Slot
	Set       *Set
	Protected int // how many of the first blocks are protected

	owned []bool // by block, whether no other program has it; nil if even the list is shared
}

// Share returns a copy.
func (p *Program) Share() Program {
	if p.owned != nil { // a founder's program is shared between worlds, and must not be written to
		p.owned = nil
	}
	return *p
}

// Size returns the number of slots.
func (p *Program) Size() (slots int) {
	for _, block := range p.Blocks {
		slots += len(block)
	}
	return slots
}

// Replace puts other code in a block. Every machine that runs the program then needs a Sync.
func (p *Program) Replace(block int, code []Slot) {
	if p.owned == nil {
		p.Blocks = slices.Clone(p.Blocks)
		p.owned = make([]bool, len(p.Blocks))
	}
	p.Blocks[block] = code
	p.owned[block] = false
}

// Lend returns a block for another program to hold.
func (p *Program) Lend(block int) []Slot {
	if p.owned != nil {
		p.owned[block] = false
	}
	return p.Blocks[block]
}

// write changes a slot, and reports whether its block had to be replaced by a copy.
func (p *Program) write(block, at int16, slot Slot) (replaced bool) {
	if p.Blocks[block][at] == slot {
		return false
	}
	replaced = p.owned == nil || !p.owned[block]
	if replaced {
		p.Replace(int(block), slices.Clone(p.Blocks[block]))
		p.owned[block] = true
	}
	p.Blocks[block][at] = slot
	return replaced
}

package kforth

import (
	"slices"
	"strings"
)

// A Set is the instructions that a program may hold. Slots hold master numbers,
// so code needs no translating between sets. Only the instructions that read
// and write opcodes, and mutation, see a set's own numbering.
type Set struct {
	ops       []Op // by opcode: the protected first, each part in master order
	opcodes   [literal]int16
	protected int
	words     map[string]Op // by upper-case name
}

// OrganismSet returns all 168 instructions, of which the given ones are protected.
func OrganismSet(protected ...Op) *Set { return newSet(organismOps, protected) }

// ConsoleSet returns the core instructions and the words that print.
func ConsoleSet() *Set {
	s := newSet(coreOps, nil)
	for _, op := range []Op{dot, printTop, printStack} {
		s.opcodes[op] = int16(coreOps) + int16(op-dot)
		s.words[strings.ToUpper(op.String())] = op
	}
	return s
}

func newSet(count int, protected []Op) *Set {
	var first, rest []Op
	for op := range Op(count) {
		if slices.Contains(protected, op) {
			first = append(first, op)
		} else {
			rest = append(rest, op)
		}
	}
	s := &Set{ops: append(first, rest...), protected: len(first), words: map[string]Op{}}
	for opcode, op := range s.ops {
		s.opcodes[op] = int16(opcode)
		s.words[strings.ToUpper(op.String())] = op
	}
	return s
}

// Find returns the instruction that has the given name, in any case.
func (s *Set) Find(name string) (Op, bool) {
	op, ok := s.words[strings.ToUpper(name)]
	return op, ok
}

// Names lists the instructions by opcode.
func (s *Set) Names() []string {
	list := make([]string, len(s.ops))
	for i, op := range s.ops {
		list[i] = op.String()
	}
	return list
}

// Protected lists the protected instructions by opcode.
func (s *Set) Protected() []string { return s.Names()[:s.protected] }

// Protects reports whether a slot holds a protected instruction.
func (s *Set) Protects(slot Slot) bool {
	return slot.op != literal && int(s.opcodes[slot.op]) < s.protected
}

// Free returns the number of instructions that are not protected.
func (s *Set) Free() int { return len(s.ops) - s.protected }

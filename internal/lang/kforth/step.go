package kforth

import "math"

// Step runs one slot of a machine that has not halted, or the return at the end
// of a block. It returns Done, Stopped, Rewrote, or an instruction for the host
// to carry out and Finish.
func (m *Machine) Step(p *Program) Op {
	at := int(m.At.Slot)
	if uint(at) >= uint(len(m.code)) {
		return m.leave(p)
	}
	slot := m.code[at]
	effect := &effects[slot.op]
	below := m.depth - effect.in // the depth under the operands; it wraps to a large number if some are missing
	m.At.Slot++
	if below > effect.spare {
		return Done // the stack has too few operands or too little room, so the instruction is skipped
	}
	s := m.window(below) // the operands, the deepest first, which the results replace
	m.depth = below + effect.out

	switch effect.family {
	case literal:
		s[0] = slot.number
	case call:
		m.call(p, s[0])
	case callIf:
		if s[0] != 0 {
			m.call(p, s[1])
		}
	case callIfElse:
		m.call(p, s[2-Truth(s[0] != 0)])
	case loopIf:
		if s[0] != 0 {
			m.At.Slot = 0
		}
	case exitIf:
		if s[0] != 0 {
			m.At.Slot = int16(len(m.code))
		}
	case trap:
		m.enter(p, int16(slot.op-trap)+1)
	case halt:
		m.Halted = true
		return Stopped

	case pop, pop2, nop:
	case dup:
		s[1] = s[0]
	case swap:
		s[0], s[1] = s[1], s[0]
	case over:
		s[2] = s[0]
	case rot:
		s[0], s[1], s[2] = s[1], s[2], s[0]
	case rotBack:
		s[0], s[1], s[2] = s[2], s[0], s[1]
	case dupIf:
		s[1] = s[0]
		if s[0] != 0 && m.depth < StackSize {
			m.depth++
		}
	case swap2:
		s[0], s[1], s[2], s[3] = s[2], s[3], s[0], s[1]
	case over2:
		s[4], s[5] = s[0], s[1]
	case dup2:
		s[2], s[3] = s[0], s[1]
	case nip:
		s[0] = s[1]
	case tuck:
		s[0], s[1], s[2] = s[1], s[0], s[1]
	case peek:
		s[0] = peekAt(m.data[:below], s[0])
	case poke:
		pokeAt(m.data[:below], s[1], s[0])

	case plus1:
		s[0]++
	case minus1:
		s[0]--
	case plus2:
		s[0] += 2
	case minus2:
		s[0] -= 2
	case halve:
		s[0] /= 2
	case double:
		s[0] *= 2
	case absolute:
		s[0] = max(s[0], -s[0])
	case root:
		if s[0] > 0 {
			s[0] = int16(math.Sqrt(float64(s[0]))) // exact on every processor
		}
	case add:
		s[0] += s[1]
	case subtract:
		s[0] -= s[1]
	case multiply:
		s[0] *= s[1]
	case divide, remainder, divideBoth:
		m.divide(slot.op, s, below)
	case negate:
		s[0] = -s[0]
	case negate2:
		s[0], s[1] = -s[0], -s[1]
	case shiftLeft:
		s[0] = shift(s[0], int(s[1]))
	case shiftRight:
		s[0] = shift(s[0], -int(s[1]))
	case least:
		s[0] = min(s[0], s[1])
	case most:
		s[0] = max(s[0], s[1])
	case sign:
		s[0] = Sign(s[0])
	case pack:
		s[0] = s[0]<<8 | s[1]&0xff
	case unpack:
		s[0], s[1] = s[0]>>8, s[0]&0xff
	case maxInt:
		s[0] = math.MaxInt16
	case minInt:
		s[0] = math.MinInt16

	case equal:
		s[0] = Truth(s[0] == s[1])
	case unequal:
		s[0] = Truth(s[0] != s[1])
	case less:
		s[0] = Truth(s[0] < s[1])
	case greater:
		s[0] = Truth(s[0] > s[1])
	case atMost:
		s[0] = Truth(s[0] <= s[1])
	case atLeast:
		s[0] = Truth(s[0] >= s[1])
	case isZero, not:
		s[0] = Truth(s[0] == 0)
	case or:
		s[0] |= s[1]
	case and:
		s[0] &= s[1]
	case xor:
		s[0] ^= s[1]
	case invert:
		s[0] = ^s[0]

	case fetch:
		s[0] = m.Register[slot.op-fetch]
	case store:
		m.Register[slot.op-store] = s[0]
	case increment:
		s[0] = m.Register[slot.op-increment]
		m.Register[slot.op-increment]++
	case decrement:
		m.Register[slot.op-decrement]--
		s[0] = m.Register[slot.op-decrement]
	case thisBlock:
		s[0] = m.At.Block
	case callDepth:
		s[0] = int16(m.calls)
	case dataDepth:
		s[0] = int16(below)

	case blockLength, readNumber, readOpcode, quoteOpcode:
		s[0] = m.readCode(p, slot.op, s)
	case writeNumber, claimNumber, writeOpcode:
		return m.writeCode(p, slot.op, s)
	default: // it is the host's, and Finish will move on
		m.At.Slot--
		m.depth = below
		return slot.op
	}
	return Done
}

// Truth returns 1 or 0.
func Truth(b bool) int16 {
	if b {
		return 1
	}
	return 0
}

// Sign returns -1, 0 or 1, without a branch.
func Sign(n int16) int16 { return n>>15 | int16(uint16(-n)>>15) }

func (m *Machine) divide(op Op, s *Operands, below uint8) {
	switch {
	case s[1] == 0:
		m.depth = below + 2 // both operands stay
	case op == divide:
		s[0] /= s[1]
	default:
		s[0], s[1] = s[0]%s[1], s[0]/s[1]
	}
}

// shift moves n to the left, or to the right if by is negative. It works in 32
// bits and takes the count modulo 32, as the original does on x86-64.
func shift(n int16, by int) int16 {
	if by < 0 {
		return int16(int32(n) >> (-by & 31))
	}
	return int16(int32(n) << (by & 31))
}

// stackIndex counts from the bottom, or from the top if i is negative.
func stackIndex(stack []int16, i int16) (index int, ok bool) {
	index = int(i)
	if i < 0 {
		index += len(stack)
	}
	return index, uint(index) < uint(len(stack))
}

func peekAt(stack []int16, i int16) int16 {
	if index, ok := stackIndex(stack, i); ok {
		return stack[index]
	}
	return -1
}

func pokeAt(stack []int16, i, value int16) {
	if index, ok := stackIndex(stack, i); ok {
		stack[index] = value
	}
}

package kforth

// What the instructions that read a program give when they cannot.
const (
	badBlock    = -1
	badSlot     = -2
	wrongKind   = -3
	protectedOp = -4
)

// slotAt returns a slot that the running code may reach, or else why there is none.
func (m *Machine) slotAt(p *Program, block, at int16) (slot Slot, fault int16) {
	switch {
	case !m.Reaches(p, block):
		return slot, badBlock
	case uint(at) >= uint(len(p.Blocks[block])):
		return slot, badSlot
	}
	return p.Blocks[block][at], 0
}

func (m *Machine) opcodeOf(p *Program, slot Slot) int16 {
	switch {
	case slot.op == literal:
		return wrongKind
	case p.Set.Protects(slot) && !m.Privileged(p):
		return protectedOp
	}
	return p.Set.opcodes[slot.op]
}

// readCode carries out an instruction by which a program reads itself.
func (m *Machine) readCode(p *Program, op Op, s *Operands) int16 {
	switch {
	case op == blockLength && !m.Reaches(p, s[0]):
		return badBlock
	case op == blockLength:
		return int16(len(p.Blocks[s[0]]))
	case op == quoteOpcode && int(m.At.Slot) >= len(m.code):
		return badSlot
	case op == quoteOpcode:
		m.At.Slot++
		return m.opcodeOf(p, m.code[m.At.Slot-1])
	}
	slot, fault := m.slotAt(p, s[0], s[1])
	switch {
	case fault != 0:
		return fault
	case op == readOpcode:
		return m.opcodeOf(p, slot)
	case slot.op != literal:
		return wrongKind
	default:
		return slot.number
	}
}

// writeCode carries out an instruction by which a program changes itself, and returns what Step should.
func (m *Machine) writeCode(p *Program, op Op, s *Operands) Op {
	value, block, at := s[0], s[1], s[2]
	old, fault := m.slotAt(p, block, at)
	slot := number(value)
	s[0] = 0
	switch {
	case fault != 0, op == claimNumber && old != number(0):
		return Done
	case op == writeOpcode:
		if uint(value) >= uint(len(p.Set.ops)) || int(value) < p.Set.protected && !m.Privileged(p) {
			return Done
		}
		slot = Slot{op: p.Set.ops[value]}
	}
	s[0] = slot.number
	if !p.write(block, at, slot) {
		return Done
	}
	m.Sync(p)
	return Rewrote
}

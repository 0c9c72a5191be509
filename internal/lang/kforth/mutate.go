package kforth

import "slices"

// Rates say how a strain's programs mutate. The chances are out of [Certain].
type Rates struct {
	MaxApply   int // most rounds; 0 for no mutation
	BlockLevel int // the chance that a round acts on whole blocks

	Duplicate, Delete, Insert, Transpose, Modify int

	Strand    int // most slots in one change
	MaxBlocks int // unprotected ones, beyond which none is added
}

// A mutator changes the unprotected blocks of one program. The order of its
// draws is the original's. It never writes to a block, since others may share it.
type mutator struct {
	*Rates
	*Rand
	set    *Set
	blocks [][]Slot // a list of its own
	first  int      // the first unprotected block
}

// Mutate changes a newborn's program.
func (rates *Rates) Mutate(p *Program, r *Rand) {
	if rates.MaxApply == 0 || len(p.Blocks) < p.Protected {
		return
	}
	rounds := 1
	if rates.MaxApply > 1 {
		rounds = r.Between(1, rates.MaxApply)
	}
	m := mutator{rates, r, p.Set, slices.Clone(p.Blocks), p.Protected}
	for range rounds {
		m.round(m.chance(m.BlockLevel))
	}
	p.Blocks = m.blocks
	p.owned = nil
}

// MutateBlock returns a block as it comes out of READ or WRITE.
func (rates *Rates) MutateBlock(block []Slot, set *Set, r *Rand) []Slot {
	if rates.MaxApply == 0 {
		return block
	}
	m := mutator{rates, r, set, [][]Slot{block}, 0}
	m.chance(m.BlockLevel) // the original makes this draw, and ignores it
	m.round(false)
	return m.blocks[0]
}

func (m *mutator) round(wholeBlocks bool) {
	for _, kind := range [...]struct {
		chance        int
		slots, blocks func()
	}{
		{m.Duplicate, m.duplicateStrand, m.duplicateBlock},
		{m.Delete, m.deleteStrand, m.deleteBlock},
		{m.Insert, m.insertStrand, m.insertBlock},
		{m.Transpose, m.transposeStrands, m.transposeBlocks},
		{m.Modify, m.modifyStrand, m.modifyBlock},
	} {
		switch {
		case !m.chance(kind.chance):
		case wholeBlocks:
			kind.blocks()
		case m.free() > 0:
			kind.slots()
		}
	}
}

// free returns how many blocks are not protected.
func (m *mutator) free() int { return len(m.blocks) - m.first }

func (m *mutator) pickBlock() int { return m.Between(m.first, len(m.blocks)-1) }

// pickStrand returns a block and some slots of it, or none if the block is empty.
func (m *mutator) pickStrand() (block, from, to int) {
	block = m.pickBlock()
	if size := len(m.blocks[block]); size > 0 {
		length := m.Between(1, min(m.Strand, size))
		from = m.Between(0, size-length)
		to = from + length
	}
	return block, from, to
}

func (m *mutator) newInstruction() Slot {
	return Slot{op: m.set.ops[m.Between(m.set.protected, len(m.set.ops)-1)]}
}

func (m *mutator) newSlots(count int) []Slot {
	slots := make([]Slot, count)
	for i := range slots {
		if m.chance(Certain / 2) {
			slots[i] = number(int16(m.Between(-99, 99)))
		} else {
			slots[i] = m.newInstruction()
		}
	}
	return slots
}

// tweak moves a number by up to 4, or negates it.
func (m *mutator) tweak(old int16) Slot {
	change := m.Between(-4, 4)
	n := int(old) + change
	if change == 0 {
		n = -n
	}
	if n < minLiteral || n > maxLiteral {
		n = 0
	}
	return number(int16(n))
}

func (m *mutator) addSlots(block int, slots []Slot) {
	code := m.blocks[block]
	gap := m.Between(0, len(code))
	if len(code)+len(slots) <= MaxSlots {
		m.blocks[block] = slices.Concat(code[:gap], slots, code[gap:])
	}
}

func (m *mutator) duplicateStrand() {
	if block, from, to := m.pickStrand(); from < to {
		m.addSlots(m.pickBlock(), m.blocks[block][from:to])
	}
}

func (m *mutator) deleteStrand() {
	block, from, to := m.pickStrand()
	m.blocks[block] = slices.Concat(m.blocks[block][:from], m.blocks[block][to:])
}

func (m *mutator) insertStrand() {
	block := m.pickBlock()
	m.addSlots(block, m.newSlots(m.Between(1, m.Strand)))
}

func (m *mutator) transposeStrands() {
	i := m.pickBlock()
	if len(m.blocks[i]) == 0 {
		return
	}
	j := m.pickBlock()
	if len(m.blocks[j]) == 0 {
		return
	}
	m.blocks[i] = slices.Clone(m.blocks[i])
	m.blocks[j] = slices.Clone(m.blocks[j])
	a, b := m.blocks[i], m.blocks[j]
	length := m.Between(1, min(m.Strand, len(a), len(b)))
	a = a[m.Between(0, len(a)-length):][:length]
	b = b[m.Between(0, len(b)-length):][:length]
	saved := slices.Clone(a)
	for k := range b { //nolint:staticcheck // slot by slot, which differs from copy where the two overlap
		a[k] = b[k]
	}
	copy(b, saved)
}

func (m *mutator) modifyStrand() {
	block, from, to := m.pickStrand()
	m.blocks[block] = slices.Clone(m.blocks[block])
	strand := m.blocks[block][from:to]
	for i, slot := range strand {
		if slot.op == literal {
			strand[i] = m.tweak(slot.number)
		} else {
			strand[i] = m.newInstruction()
		}
	}
}

func (m *mutator) full() bool { return m.free() >= m.MaxBlocks || len(m.blocks) == MaxBlocks }

func (m *mutator) pickGap() int { return m.Between(m.first, len(m.blocks)) }

func (m *mutator) duplicateBlock() {
	if m.free() > 0 && !m.full() {
		code := m.blocks[m.pickBlock()]
		m.blocks = slices.Insert(m.blocks, m.pickGap(), code)
	}
}

func (m *mutator) deleteBlock() {
	if m.free() > 0 && len(m.blocks) > 1 {
		block := m.pickBlock()
		m.blocks = slices.Delete(m.blocks, block, block+1)
	}
}

func (m *mutator) insertBlock() {
	if !m.full() {
		gap := m.pickGap()
		m.blocks = slices.Insert(m.blocks, gap, m.newSlots(m.Between(0, m.Strand)))
	}
}

func (m *mutator) transposeBlocks() {
	if m.free() > 1 {
		i, j := m.pickBlock(), m.pickBlock()
		m.blocks[i], m.blocks[j] = m.blocks[j], m.blocks[i]
	}
}

func (m *mutator) modifyBlock() {
	if m.free() == 0 {
		return
	}
	block := m.pickBlock()
	m.blocks[block] = slices.Clone(m.blocks[block])
	for i, slot := range m.blocks[block] {
		if slot.op == literal {
			m.blocks[block][i] = m.tweak(slot.number)
		}
	}
}

package evolve

import (
	"image"
	"slices"

	"frobworld/internal/lang/kforth"
)

// Why READ or WRITE fails. They count down from -1.
const (
	theirBlockMissing = -1 - iota
	ownBlockMissing
	nobodyThere
	theirBlockProtected
	ownBlockProtected
	strainBarred
	sporesBarred
	cellsBarred
	selfBarred
	refused
	_ // an opcode that the receiver lacks; here every strain has them all
	protectedInstruction
)

// A party is one side of a READ or WRITE.
type party struct {
	strain   *strain
	program  *kforth.Program
	organism *organism // nil for a spore
	block    int16
}

func (p *party) protected() bool { return int(p.block) < p.program.Protected }

// copyBlock carries out READ and WRITE, and returns the block's length or why it was not copied.
func (w *world) copyBlock(c *cell, op kforth.Op, at image.Point, theirBlock, ownBlock int16) int16 {
	o := c.organism
	s := w.square(at)
	own := party{o.strain, &o.program, o, ownBlock}
	their := party{strain: w.strainOn(s), block: theirBlock}
	switch {
	case theirBlock < 0:
		return theirBlockMissing
	case uint(ownBlock) >= uint(len(o.program.Blocks)):
		return ownBlockMissing
	case s.kind == cellKind:
		their.program = &s.cell.organism.program
		their.organism = s.cell.organism
	case s.kind == sporeKind:
		their.program = &w.spores[at].program
	default:
		return nobodyThere
	}
	privileged := c.Privileged(&o.program)
	if fault := objection(op, &own, &their, privileged); fault != 0 {
		return fault
	}
	from := &their
	to := &own
	m := o.strain.read
	if op == kforth.Write {
		from = &own
		to = &their
		m = o.strain.write
	}
	block := from.program.Lend(int(from.block))
	if !privileged && slices.ContainsFunc(block, to.program.Set.Protects) {
		return protectedInstruction
	}
	length := int16(len(block))
	if !m.has(copyExact) {
		block = o.strain.rates.MutateBlock(block, to.program.Set, &w.rand)
	}
	to.program.Replace(int(to.block), block)
	if to.organism != nil {
		to.organism.sync()
		to.organism.flags |= rewritten
	}
	if op == kforth.Write && s.kind == cellKind {
		s.cell.interrupt(their.strain.write.number(writeInterrupt))
	}
	return length
}

// objection returns what protection or the modes have against a copy, or 0.
func objection(op kforth.Op, own, their *party, privileged bool) int16 {
	m := own.strain.read
	theirs := their.strain.read
	cellsAllowed := !own.strain.read.has(readNoCells)
	if op == kforth.Write {
		m = own.strain.write
		theirs = their.strain.write
		cellsAllowed = own.strain.write.has(writeCells)
	}
	switch {
	case int(their.block) >= len(their.program.Blocks):
		return theirBlockMissing
	case their.protected() && !privileged:
		return theirBlockProtected
	case own.protected() && !privileged:
		return ownBlockProtected
	case their.strain == own.strain && m.has(copyNoKin), their.strain != own.strain && !m.has(copyOthers):
		return strainBarred
	case their.organism == nil && m.has(copyNoSpores):
		return sporesBarred
	case their.organism != nil && !cellsAllowed:
		return cellsBarred
	case their.organism == own.organism && !m.has(copySelf):
		return selfBarred
	case theirs.has(copyRefused):
		return refused
	}
	return 0
}

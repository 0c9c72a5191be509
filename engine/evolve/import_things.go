package evolve

import (
	"image"
	"math"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/lang/kforth"
	"frobworld/internal/text/photon"
)

// This file reads the spores, organisms and cells of a world of the original's.

// An organismRecord is an organism, and the line of the file at which it starts.
type organismRecord struct {
	*organism
	line int
}

// freeSquare returns the X and Y of a thing, where there must be no other.
func (in *importer) freeSquare(v photon.Value) image.Point {
	at := readSquare(v, in.size)
	if in.square(at).kind != blank {
		v.Fail("this %s is at %d, %d, where there is something else already", v.Name(), at.X, at.Y)
	}
	return at
}

// amount reads the energy of a thing, and adds it to the world's.
func (in *importer) amount(v photon.Value, least int64) int32 {
	energy := v.Int("ENERGY", least, maxEnergy)
	in.energy += energy
	if in.energy > maxEnergy {
		v.Fail("with this %s the world is over the limit of %d energy", v.Name(), maxEnergy)
	}
	return int32(energy)
}

// readStrain returns the strain of a spore or an organism, or nil after a fault.
func (in *importer) readStrain(record photon.Value) *strain {
	if in.enabled == nil {
		in.settleLaws()
	}
	var number int64
	if record.Name() != "SPORE" || record.Has("STRAIN") {
		number = record.Int("STRAIN", 0, maxStrains-1)
	}
	if in.strains[number] == nil {
		record.Fail("this %s is of strain %d, which is not enabled", record.Name(), number)
	}
	return in.strains[number]
}

func readProgram(record photon.Value, s *strain) kforth.Program {
	var text strings.Builder
	lines := record.Field("PROGRAM")
	for _, line := range lines.Elements() {
		text.WriteString(line.Text("TEXT_LINE"))
		text.WriteByte('\n')
	}
	program, fault := kforth.Compile(text.String(), s.program.Set)
	if fault == nil {
		return program
	}
	place := lines
	for i, line := range lines.Elements() {
		if i < fault.Line {
			place = line
		}
	}
	place.Fail("in the program of this %s, %v", record.Name(), fault)
	return program
}

func readID(record photon.Value, name string) engine.ID {
	return engine.ID(record.Int(name, 0, mostCount))
}

// readSpore leaves every block unprotected, as the original does when it loads one.
func (in *importer) readSpore(record photon.Value) {
	s := in.readStrain(record)
	if s == nil {
		return
	}
	at := in.freeSquare(record)
	egg := &spore{id: in.newPartID(), parent: readID(record, "PARENT"), program: readProgram(record, s), protector: s.number}
	if s.program.Protected > 0 {
		egg.protector = noProtector
	}
	if record.Has("SFLAGS") {
		egg.flags = flags(record.Int("SFLAGS", 0, math.MaxUint8))
	}
	in.spores[at] = egg
	in.put(at, square{kind: sporeKind, energy: in.amount(record, 1), strain: s.number})
}

func (in *importer) readOrganism(record photon.Value) {
	s := in.readStrain(record)
	if s == nil {
		return
	}
	o := organism{strain: s, protector: s.number}
	o.id = engine.ID(record.Int("ORGANISM_ID", 1, in.lastOrganism))
	o.countdown = int32(record.Int("SIM_COUNT", 1, maxSide*maxSide))
	o.flags = flags(record.Int("OFLAGS", 0, math.MaxUint8))
	o.parents = [2]engine.ID{readID(record, "PARENT1"), readID(record, "PARENT2")}
	o.generation = record.Int("GENERATION", 0, math.MaxInt32)
	o.energy = in.amount(record, 0)
	o.age = record.Int("AGE", 0, math.MaxInt32)
	o.program = readProgram(record, s)
	in.govern(&o.program, s.number, o.protector)
	if in.byID[o.id] != nil {
		record.Fail("this is a second organism with the id %d", o.id)
	}
	in.byID[o.id] = in.newOrganism(o)
	in.records = append(in.records, organismRecord{in.byID[o.id], record.Line()})
}

func (in *importer) readCell(record photon.Value) {
	id := readID(record, "ORGANISM_ID")
	o := in.byID[id]
	if o == nil {
		record.Fail("this cell is of organism %d, which does not come before it", id)
		return
	}
	c := in.addCell(o, in.freeSquare(record), in.newPartID())
	c.mood = value16(record, "MOOD")
	c.message = value16(record, "MESSAGE")

	machine := record.Field("MACHINE")
	lastBlock := int64(len(o.program.Blocks) - 1)
	block := machine.Int("CB", deadBlock, lastBlock)
	c.Halted = block == deadBlock
	o.hurt = o.hurt || c.Halted
	c.Jump(&o.program, kforth.Place{Block: int16(max(block, 0)), Slot: int16(machine.Int("PC", 0, kforth.MaxSlots))})
	for i, register := range exactly(kforth.Registers, machine.Field("R")).Elements() {
		c.Register[i] = value16(register, "VALUE")
	}
	var returns []kforth.Place
	for _, call := range readStack(machine, "CALL_STACK").Elements() {
		slot := call.Int("PC", -1, kforth.MaxSlots-1) + 1 // the file has the slot of the call itself
		returns = append(returns, kforth.Place{Block: int16(call.Int("CB", 0, lastBlock)), Slot: int16(slot)})
	}
	var data []int16
	for _, element := range readStack(machine, "DATA_STACK").Elements() {
		data = append(data, value16(element, "VALUE"))
	}
	c.SetStacks(data, returns)
}

// readStack returns one of a machine's two stacks, which must not be too deep.
func readStack(machine photon.Value, name string) photon.Value {
	list := machine.Field(name)
	if list.Len() > kforth.StackSize {
		list.Fail("%s has %d entries; it can have up to %d", name, list.Len(), kforth.StackSize)
	}
	return list
}

// readOrder reads the order of steps, which is apart from each organism's own order of cells.
func (in *importer) readOrder(record photon.Value) {
	in.finishBodies()
	order := make([]*cell, 0, len(in.order))
	listed := map[*cell]bool{}
	for _, element := range record.Elements() {
		at := readSquare(element, in.size)
		c := in.square(at).cell
		if c == nil || listed[c] {
			element.Fail("CELL_LIST has %d, %d, where there is no cell that it has not listed already", at.X, at.Y)
		}
		listed[c] = true
		order = append(order, c)
	}
	if len(order) < len(in.order) {
		record.Fail("CELL_LIST has only %d of the %d cells", len(order), len(in.order))
	}
	if in.file.Err() != nil {
		return
	}
	slices.Reverse(order)
	in.order = order
	in.cursor = slices.IndexFunc(order, func(c *cell) bool { return c.at == in.current })
	if in.cursor < 0 && len(order) > 0 {
		in.file.FailAt(in.universeLine, "CURRENT_CELL is %d, %d, where there is no cell", in.current.X, in.current.Y)
	}
}

// finishBodies checks each organism once it has all its cells, which the file has with the newest first.
func (in *importer) finishBodies() {
	for _, b := range in.records {
		if int(b.countdown) > len(b.cells) {
			in.file.FailAt(b.line, "organism %d has %d cells, which is fewer than its SIM_COUNT of %d", b.id, len(b.cells), b.countdown)
			return
		}
		slices.Reverse(b.cells)
		b.cells[0].id = b.id
		if in.flood(b.cells[0], true) < len(b.cells) {
			in.file.FailAt(b.line, "the cells of organism %d do not all touch", b.id)
		}
	}
}

package kforth

// The sizes of a machine.
const (
	StackSize = 64 // of the data stack, and of the call stack
	Registers = 10
)

// A Place is a slot of a program. It may lie past the end of its block.
type Place struct{ Block, Slot int16 }

// Operands is the top of the data stack as an instruction sees it: it finds its
// operands there, the deepest first, and leaves its results in their place.
type Operands [6]int16

// A Machine runs a program. No program can make it fail: an instruction that
// cannot be carried out is skipped.
type Machine struct {
	code   []Slot // the block that At is in
	At     Place  // what runs next
	depth  uint8
	calls  uint8
	Halted bool

	data     [StackSize + len(Operands{})]int16
	Register [Registers]int16
	returns  [StackSize]Place
}

// Start clears the machine and sets it at the start of a block. If the program
// lacks that block, the machine is halted.
func (m *Machine) Start(p *Program, block int16) {
	m.depth = 0
	m.calls = 0
	m.Register = [Registers]int16{}
	m.Halted = int(block) >= len(p.Blocks)
	if m.Halted {
		block = 0
	}
	m.Jump(p, Place{Block: block})
}

// Jump goes to a place in one of the program's blocks.
func (m *Machine) Jump(p *Program, to Place) {
	m.At = to
	m.code = p.Blocks[to.Block]
}

// Sync must be called after a block of the machine's program was replaced.
func (m *Machine) Sync(p *Program) { m.Jump(p, m.At) }

// Stack returns the data stack, from the bottom up.
func (m *Machine) Stack() []int16 { return m.data[:m.depth] }

// Returns returns the call stack, from the bottom up: where each call will go on.
func (m *Machine) Returns() []Place { return m.returns[:m.calls] }

// SetStacks replaces both stacks. Neither may be longer than StackSize.
func (m *Machine) SetStacks(data []int16, returns []Place) {
	m.depth = uint8(copy(m.data[:], data))
	m.calls = uint8(copy(m.returns[:], returns))
}

// Upcoming says in a word what the next step will do.
func (m *Machine) Upcoming() string {
	if int(m.At.Slot) >= len(m.code) {
		return "return"
	}
	return m.code[m.At.Slot].String()
}

// Peek returns the instruction of the next step, or Done if that is a return.
func (m *Machine) Peek() Op {
	if at := int(m.At.Slot); uint(at) < uint(len(m.code)) {
		return m.code[at].op
	}
	return Done
}

// Top returns the two values on top of the data stack. They mean nothing if it has fewer.
func (m *Machine) Top() (second, first int16) {
	return m.data[(m.depth-2)%StackSize], m.data[(m.depth-1)%StackSize]
}

// CallerLength returns the length of the block that a return leads to. It means nothing if no call is open.
func (m *Machine) CallerLength(p *Program) int {
	to := m.returns[(m.calls-1)%StackSize]
	if uint(to.Block) >= uint(len(p.Blocks)) {
		return 0
	}
	return len(p.Blocks[to.Block])
}

// Operands returns those of the instruction that Step has handed to the host.
// They are off the stack already.
func (m *Machine) Operands() *Operands { return m.window(m.depth) }

func (m *Machine) window(depth uint8) *Operands { return (*Operands)(m.data[depth : int(depth)+6]) }

// Finish ends an instruction of the host's, which left that many results in its Operands.
func (m *Machine) Finish(results int) {
	m.depth += uint8(results)
	m.At.Slot++
}

// Privileged reports whether the machine is in protected code, which may do anything.
func (m *Machine) Privileged(p *Program) bool { return int(m.At.Block) < p.Protected }

// Reaches reports whether a block exists, and the running code may call, read and write it.
func (m *Machine) Reaches(p *Program, block int16) bool {
	return uint(block) < uint(len(p.Blocks)) && (int(block) >= p.Protected || m.Privileged(p))
}

// Interrupt forces a call of a block, unless that is 0 or the machine cannot take it now.
func (m *Machine) Interrupt(p *Program, block int16) {
	if block != 0 && !m.Halted && m.At.Block != block && m.depth < StackSize-1 {
		m.enter(p, block)
	}
}

func (m *Machine) call(p *Program, block int16) {
	if int(block) >= p.Protected || m.Privileged(p) {
		m.enter(p, block)
	}
}

func (m *Machine) enter(p *Program, block int16) {
	if uint(block) < uint(len(p.Blocks)) && m.calls < StackSize {
		m.returns[m.calls] = m.At
		m.calls++
		m.Jump(p, Place{Block: block})
	}
}

func (m *Machine) leave(p *Program) Op {
	if m.calls == 0 {
		m.Halted = true
		return Stopped
	}
	m.calls--
	m.Jump(p, m.returns[m.calls])
	return Done
}

package eruntic

// The stepper gives an animal one function call a cycle. A tree is compiled to
// instructions for a stack, so that its place in the program is just an index.

type opcode uint8

const (
	push    opcode = iota // a digit; takes no time
	apply                 // a function to the top of the stack; ends the turn
	test                  // two values, and jump if they fail; ends the turn
	jump                  // takes no time
	discard               // the top value, and jump
	idle                  // for a program that is a lone digit
)

type instruction struct {
	op           opcode
	atom         atomID
	node, target uint16
}

// A machine is an animal's place in its program. The stack has room for
// programs of maxDepth, and its index wraps, so no state can overrun it.
type machine struct {
	code  []instruction
	next  uint16
	depth uint8
	stack [256]digit
}

// A call is what one turn did.
type call struct {
	animal    *animal
	atom      atomID // 0 if it made none
	arguments [3]digit
	result    digit
}

func compileTree(code []instruction, t tree) []instruction {
	if t[0] < digits {
		return append(code, instruction{op: idle})
	}
	code, _ = compileNode(code, t, 0)
	return append(code, instruction{op: discard})
}

func compileNode(code []instruction, t tree, node int) (_ []instruction, end int) {
	a := &soup[t[node]]
	start := len(code)
	end = node + 1
	argument := func() { code, end = compileNode(code, t, end) }
	emit := func(op opcode, atom atomID, target int) int {
		code = append(code, instruction{op, atom, uint16(node), uint16(target)})
		return len(code) - 1
	}
	landHere := func(from int) { code[from].target = uint16(len(code)) }

	if t[node] < digits {
		emit(push, t[node], 0)
		return code, end
	}
	if a.form == plain {
		for range a.arity {
			argument()
		}
		emit(apply, t[node], 0)
		return code, end
	}
	argument()
	argument()
	fails := emit(test, t[node], 0)
	argument()
	if a.form == loop {
		emit(discard, 0, start)
		landHere(fails)
		emit(push, 0, 0)
		return code, end
	}
	skip := emit(jump, 0, 0)
	landHere(fails)
	argument()
	landHere(skip)
	return code, end
}

// step runs an animal's program up to and including its next call.
func (w *world) step(a *animal) {
	m := &a.machine
	for {
		in := m.code[m.next]
		m.next++
		switch in.op {
		case push:
			m.stack[m.depth] = in.atom
			m.depth++
		case discard:
			m.depth--
			m.next = in.target
		case jump:
			m.next = in.target
		case apply:
			m.depth -= uint8(soup[in.atom].arity)
			m.stack[m.depth] = w.call(a, in.atom)
			m.depth++
			return
		case test:
			m.depth -= 2
			if w.call(a, in.atom) == 0 {
				m.next = in.target
			}
			return
		case idle:
			m.next = 0
			return
		}
	}
}

// call applies a function to the values just above the top of the stack.
func (w *world) call(a *animal, id atomID) digit {
	f := &soup[id]
	cost := w.costs[id]
	c := &w.last
	c.atom = id
	c.arguments = [3]digit{a.stack[a.depth], a.stack[a.depth+1], a.stack[a.depth+2]}
	if f.act != nil {
		if f.when == nil || f.when(c.arguments[0], c.arguments[1]) {
			c.result = f.act(w, a, cost)
		}
	} else if w.pay(a, cost) {
		c.result = f.value(w, a, c.arguments)
	}
	return c.result
}

// upcoming returns the node that the machine will call next.
func (m *machine) upcoming() int {
	for at := m.next; ; at++ {
		switch in := m.code[at]; in.op {
		case jump, discard:
			at = in.target - 1
		case push:
		default:
			return int(in.node)
		}
	}
}

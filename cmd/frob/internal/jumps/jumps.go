// Package jumps makes the jumps of a WebAssembly module from Go's compiler direct.
//
// So that a goroutine can resume anywhere, the compiler cuts a function into
// numbered parts, and starts it with a table that leads to each:
//
//	loop
//	  block block block
//	    local.get 0
//	    br_table
//	  end  (part 0)
//	  end  (part 1)
//	  end  (part 2)
//	end
//
// It then uses that table for every jump: it sets local 0, and goes back to the
// top of the loop. So each if statement costs an indirect branch, and a browser
// can keep few values in registers. But a later part can be reached at once, by
// leaving the block that ends before it. Only a jump backwards, and a goroutine
// that resumes, still need the table.
package jumps

import (
	"bytes"
	"errors"
	"slices"
)

const (
	header      = "\x00asm\x01\x00\x00\x00"
	codeSection = 10
)

// Straighten returns a module that does the same, in less time. A function of any other shape is left as it is.
func Straighten(module []byte) ([]byte, error) {
	sections, isModule := bytes.CutPrefix(module, []byte(header))
	in := reader{rest: sections}
	out := append(make([]byte, 0, len(module)), header...)
	for isModule && len(in.rest) > 0 {
		id := in.byte()
		contents := in.sized()
		if id == codeSection {
			contents, isModule = straightenAll(contents)
		}
		out = appendSized(append(out, id), contents)
	}
	if !isModule || in.isBroken {
		return nil, errors.New("this is not a whole WebAssembly module")
	}
	return out, nil
}

func straightenAll(section []byte) (out []byte, isWhole bool) {
	in := reader{rest: section}
	out = appendNumber(out, in.number())
	for len(in.rest) > 0 {
		out = appendSized(out, straighten(in.sized()))
	}
	return out, !in.isBroken
}

func straighten(function []byte) []byte {
	in := reader{rest: function}
	for left := in.number(); left > 0 && !in.isBroken; left-- {
		in.number() // so many locals,
		in.byte()   // of this type
	}
	out := slices.Clone(function[:len(function)-len(in.rest)])
	var code []instruction
	for len(in.rest) > 0 {
		code = append(code, in.instruction())
	}
	table := findTable(code)
	if in.isBroken || table < 0 {
		return function
	}
	// A call starts with local 0 at 0, and can do without the table too.
	shortCut := appendNumber([]byte{opLocalGet, 0, opI32Eqz, opBrIf}, code[table].labels[0])
	code[table-1].text = append(shortCut, code[table-1].text...)
	rewriteParts(code[table+1:], code[table].labels)
	for _, kept := range code {
		out = append(out, kept.text...)
	}
	return out
}

// findTable returns where a function has the table of its parts, or -1.
func findTable(code []instruction) int {
	table := slices.IndexFunc(code, func(in instruction) bool { return in.op == opBrTable })
	if table < 1 || len(code[table].labels) == 0 || !code[table-1].is(opLocalGet, 0) {
		return -1
	}
	firstBlock := table - 1 - countParts(code[table].labels)
	if firstBlock < 0 || slices.ContainsFunc(code[firstBlock:table-1], func(in instruction) bool { return in.op != opBlock }) {
		return -1
	}
	return table
}

func countParts(table []int) int { return slices.Max(table) + 1 }

// rewriteParts changes the text of the code that follows a table. A label counts the blocks round a branch, from the inside.
func rewriteParts(code []instruction, table []int) {
	parts := countParts(table)
	begun := 0  // how many parts have begun
	nested := 0 // how many blocks the present part has open
	for at, in := range code {
		loop := nested + parts - begun
		switch {
		case in.op == opBlock, in.op == opLoop, in.op == opIf:
			nested++
		case in.op == opEnd && nested > 0:
			nested--
		case in.op == opEnd && begun == parts:
			return
		case in.op == opEnd:
			begun++
		case in.is(opBr, loop) && at >= 2 && code[at-2].op == opI32Const && code[at-1].is(opLocalSet, 0):
			goal := table[min(code[at-2].operand, len(table)-1)]
			if goal >= begun {
				code[at-2].text = nil
				code[at-1].text = nil
				code[at].text = appendNumber([]byte{opBr}, nested+goal-begun)
			}
		case in.op == opBrIf && in.operand >= loop && nested > 0 && at >= 3 && code[at-3].op == opCall:
			// Within an if, Go calls only to panic or to grow the stack, and both always leave by this branch.
			// Once a browser knows that, it need not save its registers at every check for nil.
			code[at].text = append(slices.Clone(in.text), opUnreachable)
		}
	}
}

func (in instruction) is(op byte, operand int) bool { return in.op == op && in.operand == operand }

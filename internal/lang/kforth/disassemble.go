package kforth

import (
	"fmt"
	"strings"
)

// Disassemble returns source text for the program: a flat list of blocks
// labelled main, row1, row2 and so on. It also returns which bytes of the text
// stand for a place; for one past the end of its block, that is the closing brace.
func (p *Program) Disassemble(marked Place) (text string, from, to int) {
	const width, indent = 40, "\n   " // which suits the inspector
	var out strings.Builder
	for i, block := range p.Blocks {
		lineStart := out.Len()
		if i == 0 {
			out.WriteString("main: {")
		} else {
			fmt.Fprintf(&out, "row%d: {", i)
		}
		for at := range len(block) + 1 {
			word := "}"
			if at < len(block) {
				word = block[at].String()
			}
			if out.Len()-lineStart+len(word) >= width {
				lineStart = out.Len() + 1
				out.WriteString(indent)
			}
			out.WriteByte(' ')
			if i == int(marked.Block) && at == min(int(marked.Slot), len(block)) {
				from, to = out.Len(), out.Len()+len(word)
			}
			out.WriteString(word)
		}
		if i < p.Protected {
			out.WriteString(" ; protected")
		}
		out.WriteByte('\n')
	}
	return out.String(), from, to
}

func (p *Program) String() string {
	text, _, _ := p.Disassemble(Place{})
	return text
}

package jumps

import (
	"bytes"
	"slices"
	"testing"
)

// The tests of package page run a real module after this, and compare every world's rows with the native ones.

const noResult = 0x40

// moduleOf wraps three parts as Go's compiler does. Entries 0 and 1 of its table lead to the first, 2 and 3 to the others.
func moduleOf(shortCut []byte, parts [3][]byte) []byte {
	function := slices.Concat(
		[]byte{1, 1, 0x7f}, // one local
		[]byte{opBlock, noResult, opLoop, noResult, opBlock, noResult, opBlock, noResult, opBlock, noResult},
		shortCut,
		[]byte{opLocalGet, 0, opBrTable, 3, 0, 0, 1, 2, opEnd},
		parts[0], []byte{opEnd}, parts[1], []byte{opEnd}, parts[2],
		[]byte{opEnd, opUnreachable, opEnd, opI32Const, 1, opEnd},
	)
	return appendSized([]byte(header+"\x00\x02\x01x\x0a"), appendSized([]byte{1}, function))
}

func jump(entry, label byte) []byte { return []byte{opI32Const, entry, opLocalSet, 0, opBr, label} }

func inIf(code ...byte) []byte { return slices.Concat([]byte{opIf, noResult}, code, []byte{opEnd}) }

func call(exit byte) []byte { return []byte{opCall, 9, 0x23, 0, opLocalSet, 1, opBrIf, exit} }

func TestOnlyJumpsAheadBecomeDirect(t *testing.T) {
	lookalike := append([]byte{opF64Const, 0, 0}, jump(3, 2)...)
	for name, c := range map[string]struct{ before, after [3][]byte }{
		"to the next part":  {[3][]byte{jump(2, 2)}, [3][]byte{{opBr, 0}}},
		"out of an if":      {[3][]byte{inIf(jump(3, 3)...)}, [3][]byte{inIf(opBr, 2)}},
		"from a later part": {[3][]byte{1: jump(3, 1)}, [3][]byte{1: {opBr, 0}}},
		"backwards":         {[3][]byte{1: jump(2, 1), 2: jump(1, 0)}, [3][]byte{1: jump(2, 1), 2: jump(1, 0)}},
		"not to the loop":   {[3][]byte{jump(3, 3)}, [3][]byte{jump(3, 3)}},
		"within a number":   {[3][]byte{lookalike}, [3][]byte{lookalike}},
		"a call":            {[3][]byte{call(3)}, [3][]byte{call(3)}},
		"a panic":           {[3][]byte{inIf(call(4)...)}, [3][]byte{inIf(append(call(4), opUnreachable)...)}},
	} {
		got, err := Straighten(moduleOf(nil, c.before))
		want := moduleOf([]byte{opLocalGet, 0, opI32Eqz, opBrIf, 0}, c.after)
		if err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s: the error is %v, and the module\n%x, not\n%x", name, err, got, want)
		}
	}
}

func TestAFunctionWithAnUnknownInstructionStaysAsItIs(t *testing.T) {
	module := moduleOf(nil, [3][]byte{jump(3, 2), {0xfd, 1}})
	got, err := Straighten(module)
	if err != nil || !bytes.Equal(got, module) {
		t.Errorf("the error is %v, and the module %x", err, got)
	}
}

func TestAModuleThatIsNotWholeIsRefused(t *testing.T) {
	module := moduleOf(nil, [3][]byte{})
	for _, broken := range [][]byte{nil, module[1:], module[:len(module)-1]} {
		if _, err := Straighten(broken); err == nil {
			t.Errorf("%x was accepted", broken)
		}
	}
}

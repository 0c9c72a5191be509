package kforth

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func compile(t testing.TB, text string, set *Set) Program {
	t.Helper()
	program, fault := Compile(text, set)
	if fault != nil {
		t.Fatalf("%s: line %d: %v", text, fault.Line, fault)
	}
	return program
}

func run(p Program, limit int64) (c *Console, printed string) {
	for c = NewConsole(p); !c.Halted && c.Steps < limit; {
		printed += c.Step()
	}
	return c, printed
}

// flat returns a program on one line, without labels.
func flat(p *Program) string {
	return strings.NewReplacer("[", "{ ", "]", " }").Replace(strings.TrimSuffix(fmt.Sprint(p.Blocks)[1:], "]"))
}

func TestProgramsRunOnTheOriginal(t *testing.T) {
	file, err := os.ReadFile("../../../testdata/kforth.jsonl")
	if err != nil || len(file) == 0 {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(file)) {
		var want struct {
			Program string
			Steps   int64
			Stack   []int16
		}
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		if c, _ := run(compile(t, want.Program, ConsoleSet()), 1e6); c.Steps != want.Steps || !slices.Equal(c.Stack(), want.Stack) {
			t.Errorf("%s gives %v after %d steps", line, c.Stack(), c.Steps)
		}
	}
}

func TestKnownValues(t *testing.T) {
	for program, want := range map[string]string{
		"{ }": "[] 1", "": "[] 1", "{ 1 + }": "[1] 3", "{ 7 0 / }": "[7 0] 4", "{ -7 2 /mod }": "[-1 -3] 4", "{ 200 200 * }": "[-25536] 4",
		"{ MAX_INT 1+ MIN_INT abs MIN_INT -1 / }":              "[-32768 -32768 -32768] 8",
		"{ -4 sqrt 17 sqrt }":                                  "[-4 4] 5",
		"{ 1 2 pack2 -1 -1 pack2 -2 unpack2 }":                 "[258 -1 -1 254] 9",
		"{ 5 6 7 99 0 POKE 88 -1 POKE }":                       "[99 6 88] 10",
		"{ R0++ R0++ --R0 --R1 }":                              "[0 1 1 -1] 5",
		"{ 5 call 9 }":                                         "[9] 4",
		"{ { { 1 } } { 2 } }":                                  "[1 3] 3",
		"{ 1 { 10 } { 20 } ifelse 0 { 30 } if }":               "[10] 10",
		"{ 3 { 1- dup ?loop } call }":                          "[0] 14",
		"{ 1 1 ?exit 2 }":                                      "[1] 4",
		"{ 1 HALT 2 }":                                         "[1] 2",
		"{ OPCODE' dup OPCODE' 5 OPCODE' }":                    "[6 -3 -2] 4",
		"{ 5 t 0 ?NUMBER! 6 t 0 ?NUMBER! } t: { 0 }":           "[5 0] 9",
		"{ TRAP1 TRAP2 } { CB CSLEN }":                         "[1 1] 6",
		"{ 1 call R0 } { R0++ pop 1 call }":                    "[64] 324",
		"{ 6 f call } f: { dup 1 <= ?exit dup 1- f call * }":   "[720] 59",
		"{ x x } x: { }":                                       "[1 1] 3",
		"A:b:{a B;c }\nC c:{}DUP}":                             "[0 0 1 1 1] 6",
		"{ 1 33 << -8 -1 << MIN_INT sign 0 sign 9 sign -1 1 }": "[2 -4 -1 0 1 -1 1] 15",
	} {
		if c, _ := run(compile(t, program, ConsoleSet()), 1000); fmt.Sprint(c.Stack(), c.Steps) != want {
			t.Errorf("%s gives %v %d, want %s", program, c.Stack(), c.Steps, want)
		}
	}
}

func TestPrinting(t *testing.T) {
	if c, printed := run(compile(t, "{ . 1 2 3 .S . print }", ConsoleSet()), 99); printed != "1 2 3\n3\n2\n" || len(c.Stack()) != 1 {
		t.Errorf("%q, leaving %v", printed, c.Stack())
	}
}

func TestProtection(t *testing.T) {
	// Block 0 is protected, and calls block 2, which is not. dup is a protected instruction.
	for code, want := range map[string]string{
		"1 call": "[]", "TRAP1": "[7 7]", "1 CBLEN 2 CBLEN": "[-1 4]", "1 0 NUMBER": "[-1]", "9 1 0 NUMBER! TRAP1": "[7 7]",
		"OPCODE' dup OPCODE' call": "[-4 1]", "5 0 2 5 OPCODE! 6": "[5 6]", "5 6 2 5 OPCODE! 6": "[]",
	} {
		p := compile(t, "{ 2 call } { 7 dup } { "+code+" }", OrganismSet(dup))
		p.Protected = 2
		if c, _ := run(p, 99); fmt.Sprint(c.Stack()) != want {
			t.Errorf("%s gives %v, want %s", code, c.Stack(), want)
		}
	}
}

func TestMasterOrder(t *testing.T) {
	all := OrganismSet().Names()
	for number, name := range map[int]string{
		17: "tuck", 31: "/mod", 50: "CB", 63: "R9", 64: "R0!", 93: "--R9", 101: "OPCODE'", 110: "TRAP9", 117: "nop", 118: "CMOVE", 150: "RND", 163: "SPAWN", 167: "G0!",
	} {
		if all[number] != name || len(all) != 168 {
			t.Errorf("instruction %d of %d is %s, want %s", number, len(all), all[number], name)
		}
	}
	if got := OrganismSet(Spawn, MakeBarrier).Names()[:3]; !slices.Equal(got, []string{"MAKE-BARRIER", "SPAWN", "call"}) {
		t.Errorf("the protected do not come first: %v", got)
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"{\n1\n": "1: this { is never closed", "{ }\n}": "2: this } closes no block", "\n\ndup { }": "3: dup is outside any block",
		"{\ndupp }": "2: dupp is not an instruction, a number or a label; did you mean dup?", "a: { }\nA: { }": "2: the label A is defined already, in line 1",
		"12: { }": "1: the label 12 is a number", "Dup: { }": "1: the label Dup is the name", "{ 16384 }": "1: the number 16384 is outside", "{ -16385 }": "outside",
		"{ \x01 }": "U+0001", "{ a : }": "colon follows no label", "{ +5 }": "decimal digits alone", "{ 0x10 }": "decimal digits alone", "{ 1,000 }": "decimal digits alone",
		"{ −1 }": "typographic minus", "{ OPCODE’ }": "curly quote", "{ EAT }": "only an organism", "{ // no\n }": "a comment starts with ;",
		"{" + strings.Repeat("1 ", MaxSlots+1) + "}": "limit of 16383 slots", strings.Repeat("{}", MaxBlocks+1): "limit of 16383 blocks",
	} {
		if _, fault := Compile(text, ConsoleSet()); fault == nil || !strings.Contains(fmt.Sprint(fault.Line, ": ", fault), want) {
			t.Errorf("%.40q gives %v, want %s", text, fault, want)
		}
	}
}

func TestGenerator(t *testing.T) {
	const one = "[510644794 625058908 1816371419 326864818 1257431873]"
	for seed, want := range map[int64]string{1: one, 1 << 31: one, 2 - 1<<31: one, 1234567: "[260036625 1267214357 1155099501 1911663316 2096692082]"} {
		var r Rand
		r.Seed(seed)
		if got := fmt.Sprint([]uint32{r.next(), r.next(), r.next(), r.next(), r.next()}); got != want {
			t.Errorf("seed %d gives %s", seed, got)
		}
	}
}

var usual = Rates{MaxApply: 10, BlockLevel: 2500, Duplicate: 200, Delete: 400, Insert: 200, Transpose: 200, Modify: 200, Strand: 4, MaxBlocks: 100}

func TestMutation(t *testing.T) {
	for _, test := range []struct {
		seed, times int64
		want        string
	}{{1, 10, "{ 10 20 30 } {  }"}, {2, 10, "{  } { 20 10 }"}, {3, 30, "{ -29 5 call -26 -24 SEND-ENERGY -96 KEY-PRESS } { -28 }"}} {
		p, r := compile(t, "{ 1 2 + dup } { 10 20 30 }", OrganismSet()), new(Rand)
		r.Seed(test.seed)
		for range test.times {
			usual.Mutate(&p, r)
		}
		if flat(&p) != test.want {
			t.Errorf("seed %d gives %s", test.seed, flat(&p))
		}
	}
}

func TestMerging(t *testing.T) {
	a, b := compile(t, strings.Repeat("{ 1 }", 18), OrganismSet()), compile(t, strings.Repeat("{ 2 }", 19), OrganismSet())
	for mode, want := range map[MergeMode]string{MergeOdd: "1212121212121212112", MergeEven: "2121212121212121222"} {
		child := mode.Merge(&a, &b, nil)
		if got := strings.NewReplacer("{", "", "}", "", " ", "").Replace(flat(&child)); got != want {
			t.Errorf("mode %d gives %s", mode, got)
		}
	}
}

func anyProgram(set *Set) *rapid.Generator[Program] {
	slot := rapid.OneOf(
		rapid.Map(rapid.SampledFrom(set.ops), func(op Op) Slot { return Slot{op: op} }),
		rapid.Map(rapid.Int16Range(-2, 12), number), rapid.Map(rapid.Int16(), number))
	return rapid.Map(rapid.SliceOfN(rapid.SliceOfN(slot, 0, 60), 1, 12), func(blocks [][]Slot) Program { return Program{Blocks: blocks, Set: set} })
}

// checkRuns runs a program, which must keep the machine whole and leave the program that it was copied from alone.
func checkRuns(t interface{ Fatalf(string, ...any) }, p Program) {
	before := p.String()
	c := NewConsole(p.Share())
	for !c.Halted && c.Steps < 3000 {
		if c.Step(); c.depth > StackSize || c.calls > StackSize || int(c.At.Slot) > len(c.program.Blocks[c.At.Block]) {
			t.Fatalf("after %d steps the machine is %+v", c.Steps, c.Machine)
		}
	}
	if again, fault := Compile(before, p.Set); fault != nil || again.String() != before || p.String() != before {
		t.Fatalf("the program changed, or its disassembly is not its source: %v\n%s", fault, before)
	}
}

func TestNoProgramBreaksTheMachine(t *testing.T) {
	programs := anyProgram(ConsoleSet())
	rapid.Check(t, func(t *rapid.T) { checkRuns(t, programs.Draw(t, "program")) })
}

func TestMutationSparesParentsAndWhatIsProtected(t *testing.T) {
	set := OrganismSet(Spawn, dup, halt)
	programs := anyProgram(OrganismSet())
	rapid.Check(t, func(t *rapid.T) {
		parent, r, wild := programs.Draw(t, "program"), new(Rand), Rates{10, 3000, 5000, 5000, 5000, 5000, 5000, 6, 14}
		parent.Set, parent.Protected = set, rapid.IntRange(0, len(parent.Blocks)).Draw(t, "protected")
		r.Seed(rapid.Int64().Draw(t, "seed"))
		before, child := parent.String(), parent.Share()
		wild.Mutate(&child, r)
		novel := slices.ContainsFunc(slices.Concat(child.Blocks...), func(s Slot) bool {
			return set.Protects(s) && !slices.Contains(slices.Concat(parent.Blocks...), s)
		})
		kept := slices.EqualFunc(child.Blocks[:parent.Protected], parent.Blocks[:parent.Protected], slices.Equal)
		if parent.String() != before || novel || !kept || len(child.Blocks) == 0 || len(child.Blocks) > parent.Protected+wild.MaxBlocks {
			t.Fatalf("%s became\n%s", before, &child)
		}
	})
}

func FuzzCompile(f *testing.F) {
	for _, text := range []string{"", "{ 6 f call } f: { dup 1 <= ?exit dup 1- f call * }", "a:{{1 0 0 NUMBER!}call .S};x\n", "{ \xff:", "{ 99999999999999999999 }"} {
		f.Add(text)
	}
	set := ConsoleSet()
	f.Fuzz(func(t *testing.T, text string) {
		if p, fault := Compile(text, set); fault == nil {
			checkRuns(t, p)
		} else if fault.Line < 1 || fault.Line > strings.Count(text, "\n")+1 || fault.Problem == "" {
			t.Fatalf("line %d: %v", fault.Line, fault)
		}
	})
}

func TestOnlyAnUnseededGeneratorIsDegenerate(t *testing.T) {
	var r Rand
	if !r.Degenerate() {
		t.Error("a generator of zeros is taken to be sound")
	}
	for seed := int64(-100); seed <= 100; seed++ {
		r.Seed(seed)
		if r.Degenerate() {
			t.Errorf("seed %d is taken to be degenerate", seed)
		}
	}
}

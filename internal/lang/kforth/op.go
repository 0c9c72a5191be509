// Package kforth is KFORTH, the stack language of Evolve 5.0: its compiler,
// disassembler and machine, and the mutation and merging of its programs.
//
// The machine runs the core instructions itself. It hands every other one to
// its host: a world, or the [Console]. The language is in docs/kforth.md.
package kforth

import (
	"strconv"
	"strings"
)

// An Op is an instruction, by its number in the master order.
type Op uint8

// The core instructions. The ten of each register family, and the nine traps,
// follow the first.
const (
	call Op = iota
	callIf
	callIfElse
	loopIf
	exitIf
	pop
	dup
	swap
	over
	rot
	dupIf
	rotBack
	swap2
	over2
	dup2
	pop2
	nip
	tuck
	plus1
	minus1
	plus2
	minus2
	halve
	double
	absolute
	root
	add
	subtract
	multiply
	divide
	remainder
	divideBoth
	negate
	negate2
	shiftLeft
	shiftRight
	equal
	unequal
	less
	greater
	atMost
	atLeast
	isZero
	or
	and
	not
	invert
	xor
	least
	most
	thisBlock
	blockLength
	callDepth
	dataDepth
	fetch
	store     = fetch + Registers
	increment = store + Registers
	decrement = increment + Registers
)

const (
	peek = decrement + Registers + iota
	poke
	readNumber
	writeNumber
	claimNumber
	readOpcode
	writeOpcode
	quoteOpcode
	trap
)

const (
	sign = trap + traps + iota
	pack
	unpack
	maxInt
	minInt
	halt
	nop
)

// The instructions of an organism.
const (
	CMove = nop + 1 + iota
	OMove
	Rotate
	Eat
	MakeSpore
	MakeOrganic
	MakeBarrier
	Grow
	GrowAt
	CShift
	Exude
	Look
	Nearest
	Farthest
	Size
	Biggest
	Smallest
	Temperature
	Hottest
	Coldest
	Smell
	Mood
	SetMood
	Broadcast
	Send
	Receive
	Energy
	Age
	NumCells
	HasNeighbor
	Dist
	Choose
	Rnd
	SendEnergy
	Population
	StrainPopulation
	GPS
	Neighbors
	Shout
	Listen
	Say
	Read
	Write
	KeyPress
	MousePos
	Spawn
	StrainVariable
	SetStrainVariable
	GlobalVariable
	SetGlobalVariable

	// The console's.
	dot
	printTop
	printStack

	literal // marks a slot that holds a number
)

// What [Machine.Step] returns, other than an instruction for the host.
const (
	Done    = literal + 1 + iota
	Stopped // the machine has halted
	Rewrote // every other machine of the program needs a Sync
)

const (
	traps       = 9
	coreOps     = int(CMove)
	organismOps = int(dot)
)

// An instruction's spelling, and the digits of its stack effect: values taken,
// then values left. They stand in the master order; # counts through a family.
const spellings = `
call:10 if:20 ifelse:30 ?loop:10 ?exit:10
pop:10 dup:12 swap:22 over:23 rot:33 ?dup:11 -rot:33 2swap:44 2over:46 2dup:24 2pop:20 nip:21 tuck:23
1+:11 1-:11 2+:11 2-:11 2/:11 2*:11 abs:11 sqrt:11 +:21 -:21 *:21 /:21 mod:21 /mod:22 negate:11 2negate:22
<<:21 >>:21 =:21 <>:21 <:21 >:21 <=:21 >=:21 0=:11 or:21 and:21 not:11 invert:11 xor:21 min:21 max:21
CB:01 CBLEN:11 CSLEN:01 DSLEN:01 R#:01 R#!:10 R#++:01 --R#:01 PEEK:11 POKE:20
NUMBER:21 NUMBER!:30 ?NUMBER!:31 OPCODE:21 OPCODE!:30 OPCODE':01 TRAP#:02
sign:11 pack2:21 unpack2:12 MAX_INT:01 MIN_INT:01 HALT:00 nop:00

CMOVE:21 OMOVE:21 ROTATE:11 EAT:21 MAKE-SPORE:31 MAKE-ORGANIC:31 MAKE-BARRIER:21 GROW:21 GROW.CB:31 CSHIFT:21 EXUDE:30
LOOK:22 NEAREST:12 FARTHEST:12 SIZE:22 BIGGEST:12 SMALLEST:12 TEMPERATURE:22 HOTTEST:12 COLDEST:12 SMELL:21
MOOD:21 MOOD!:10 BROADCAST:10 SEND:30 RECV:01 ENERGY:01 AGE:01 NUM-CELLS:01 HAS-NEIGHBOR:21 DIST:21 CHOOSE:21 RND:01
SEND-ENERGY:31 POPULATION:01 POPULATION.S:01 GPS:02 NEIGHBORS:01 SHOUT:11 LISTEN:22 SAY:31 READ:41 WRITE:41
KEY-PRESS:01 MOUSE-POS:02 SPAWN:51 S0:01 S0!:10 G0:01 G0!:10

.:10 print:10 .S:00`

// An effect is what the machine needs to know of an instruction.
type effect struct {
	family  Op    // the first of its family, or itself
	in, out uint8 // values taken and left
	spare   uint8 // the most values that may lie under its operands
}

var names, effects = readSpellings()

func readSpellings() (names []string, effects [256]effect) {
	for _, entry := range strings.Fields(spellings) {
		name, digits, _ := strings.Cut(entry, ":")
		e := effect{family: Op(len(names)), in: digits[0] - '0', out: digits[1] - '0'}
		e.spare = StackSize - e.out
		var first, last int // of the numbers that # stands for
		if e.family == trap {
			first = 1
			last = traps
			e.out = 0 // a trap needs room that it does not use
		} else if strings.Contains(name, "#") {
			last = Registers - 1
		}
		for n := first; n <= last; n++ {
			effects[len(names)] = e
			names = append(names, strings.Replace(name, "#", strconv.Itoa(n), 1))
		}
	}
	effects[literal] = effect{family: literal, out: 1, spare: StackSize - 1}
	return names, effects
}

func (op Op) String() string { return names[op] }

// Results returns how many values the instruction leaves on the stack.
func (op Op) Results() int { return int(effects[op].out) }

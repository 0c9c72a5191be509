package evolve_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"frobworld/engine"
	"frobworld/engine/evolve"
	"frobworld/internal/lang/kforth"
	"frobworld/internal/testkit"
)

// A muddle makes up worlds whose programs use every instruction with likely
// operands, under random modes, protections and rates.
type muddle struct {
	engine.Rand
	blocks int
}

func (m *muddle) pick(words string) string {
	list := strings.Fields(words)
	return list[m.Below(len(list))]
}

func (m *muddle) phrase(instructions string) string {
	way := fmt.Sprint(m.Below(3)-1, m.Below(3)-1)
	if m.Below(2) == 0 {
		way = "-1 1 CHOOSE -1 1 CHOOSE"
	}
	amount := m.pick("0 1 5 12 40 200 -1 -30 3000")
	block := m.Below(m.blocks+2) - 1
	other := m.Below(m.blocks)
	phrases := []string{
		fmt.Sprintln(way, m.pick("CMOVE OMOVE EAT EAT CSHIFT MAKE-BARRIER SMELL MOOD HAS-NEIGHBOR DIST"), "R1!"),
		fmt.Sprintln(way, "GROW R1!"),
		fmt.Sprintln(way, block, "GROW.CB R9!"),
		fmt.Sprintln(way, m.pick("LOOK SIZE TEMPERATURE LISTEN"), "R2! R3!"),
		fmt.Sprintln(m.Below(32)<<m.Below(8), m.pick("NEAREST FARTHEST BIGGEST SMALLEST HOTTEST COLDEST"), "2dup EAT R2! OMOVE R3!"),
		fmt.Sprintln(way, "2dup", amount, "MAKE-SPORE R4!", amount, "MAKE-SPORE R4!"),
		fmt.Sprintln(way, amount, m.pick("MAKE-SPORE MAKE-ORGANIC"), "R4!"),
		fmt.Sprintln(amount, way, m.pick("SEND-ENERGY SEND-ENERGY SAY SEND EXUDE"), "R5!"),
		fmt.Sprintln(way, block, other, m.pick("READ WRITE"), "R6!"),
		fmt.Sprintln(way, amount, m.Below(4), block, "SPAWN R7!"),
		fmt.Sprintln(amount, m.pick("ROTATE ROTATE SHOUT BROADCAST MOOD! S0! G0!"), "R8!"),
		fmt.Sprintln(block, m.pick("call call CBLEN")),
		fmt.Sprintln(m.Below(200)-10, block, m.Below(9)-1, m.pick("NUMBER NUMBER! ?NUMBER! OPCODE OPCODE!")),
		fmt.Sprintln(m.pick("RND MIN_INT MAX_INT"), m.pick("RND MIN_INT MAX_INT 0"), m.pick(instructions)),
		fmt.Sprintln(m.pick(instructions), m.pick(instructions)),
	}
	return phrases[m.Below(len(phrases))]
}

func (m *muddle) strain(number int, instructions string) (overrides []string) {
	set := func(field string, value fmt.Stringer) {
		overrides = append(overrides, fmt.Sprintf("strains.%d.%s=%s", number, field, value))
	}
	count := func(field string, n int) { set(field, engine.Int(int64(n))) }
	m.blocks = 8 + m.Below(12)
	program := &strings.Builder{}
	for block := range m.blocks {
		program.WriteString("{ ")
		for range 1 + m.Below(8) {
			program.WriteString(m.phrase(instructions))
		}
		if block == 0 {
			program.WriteString("1 call 2 call 3 call 4 call 5 call 6 call 7 call 2pop 1 ?loop ")
		}
		program.WriteString("} ")
	}
	set("program", program)
	set("protected_instructions", engine.Text(m.pick(instructions)+" "+m.pick(instructions)+" "+m.pick("EAT CHOOSE R1!")))
	count("population", 1+m.Below(3))
	count("energy", 3+m.Below(200_000>>m.Below(6)))
	count("protected_blocks", m.Below(2)*m.Below(m.blocks+3))
	count("strand_length", 1+m.Below(8))
	for i, field := range strings.Fields("merge_mode spore_energy grow_energy grow_size max_apply max_blocks block_chance") {
		count(field, m.Below([]int{3, 15, 12, 25, 11, 30, 5000}[i]))
	}
	for _, kind := range strings.Fields("duplicate delete insert transpose modify") {
		count(kind+"_chance", m.Below(2000))
	}
	for _, word := range strings.Fields("look eat make_spore spawn rotate make_barrier exude send broadcast shout listen say send_energy read write key_press") {
		// Not two bite sizes, in which we follow the original's manual, nor masks that it takes for part of an interrupt.
		half := m.Below(1 << 13)
		count(word+"_mode", half&m.Below(1<<13)&^map[string]int{"eat": 32 | 64, "send": ^7, "broadcast": ^7}[word])
	}
	return overrides
}

func muddled(seed int64) []string {
	m := &muddle{}
	m.Seed(seed)
	overrides := []string{fmt.Sprint("WORLD_WIDTH=", 20+m.Below(20)), fmt.Sprint("WORLD_HEIGHT=", 20+m.Below(20)), fmt.Sprint("OVAL_BARRIER=", m.Below(3) == 0), "MAX_STEPS=40000"}
	for number := range 1 + m.Below(3) {
		overrides = append(overrides, m.strain(number, strings.Join(kforth.OrganismSet().Names(), " "))...)
	}
	return overrides
}

// The rows of testdata/evolve-muddled.csv were taken from the original.
func TestMuddledWorldsAreThoseOfTheOriginal(t *testing.T) {
	t.Parallel()
	file, err := os.ReadFile("../../testdata/evolve-muddled.csv")
	if err != nil {
		t.Fatal(err)
	}
	checkRows(t, string(file), muddled)
}

func TestNoProgramBreaksTheWorldOrItsEnergy(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(rt *rapid.T) {
		seed := rapid.Int64().Draw(rt, "seed")
		world := testkit.Run(testkit.Load(t, "evolve", muddled(seed)...), seed, 0)
		for chance := rand.New(rand.NewPCG(uint64(seed), 0)); !world.Advance(math.MaxInt64, 5000).Ended(); {
			world.(engine.Steerable).Steer(engine.Input{Key: chance.Int32N(3), Pointing: chance.IntN(2) == 0})
			if err := evolve.CheckInvariants(world); err != nil {
				rt.Fatal(err)
			}
		}
	})
}

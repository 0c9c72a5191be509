package evolve

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"

	"frobworld/internal/text/number"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
	"frobworld/params"
)

// A mode is a word of switches that changes what an instruction does for a
// strain. The masks are the original's. A mask of three bits holds a number.
type mode uint16

func (m mode) has(mask mode) bool { return m&mask != 0 }

func (m mode) number(mask mode) int16 { return int16(m & mask >> bits.TrailingZeros16(uint16(mask))) }

// modes are the mode words of one strain.
type modes struct {
	look, eat, makeSpore, spawn, rotate, makeBarrier, exude, send mode
	broadcast, shout, listen, say, sendEnergy, read, write, key   mode
}

// blockedBySelf is a mask of LOOK, SHOUT, LISTEN and SAY.
const blockedBySelf mode = 1

// The other masks, by instruction.
const (
	lookStrainBits mode = 4
	lookInvisible  mode = 8

	eatSelf        mode = 1
	eatNoOthers    mode = 2
	eatNoKin       mode = 4
	eatInedible    mode = 8
	eatShare       mode = 16
	eatSporeEnergy mode = 32
	eatGrowEnergy  mode = 64
	eatHalf        mode = 128
	eatThird       mode = 256
	eatSpares      mode = 512
	eatInterrupt   mode = 7 << 10

	sporeNotOwn        mode = 2
	sporeOnlyOwn       mode = 4
	sporeNoLaying      mode = 8
	sporeNoFertilising mode = 16
	sporeCostly        mode = 32

	spawnRegisters  mode = 1
	spawnProtection mode = 2
	spawnOthers     mode = 4
	spawnExact      mode = 8
	spawnStack      mode = 7 << 4

	rotateCentre  mode = 1
	rotateQuarter mode = 2

	barrierNoBuilding mode = 1
	barrierNoClearing mode = 2

	exudeOnlyBlank  mode = 1
	exudeNoBarriers mode = 2
	exudeNoBodies   mode = 4
	exudeNoOthers   mode = 8
	exudeNoSpores   mode = 16
	exudeNoOrganic  mode = 32

	sendInterrupt mode = 7 // of SEND and BROADCAST

	shoutNoKin     mode = 4
	shoutDeaf      mode = 8
	shoutInterrupt mode = 7 << 4

	sayNoSelf    mode = 2
	sayNoKin     mode = 4
	sayNoOthers  mode = 8
	sayDeaf      mode = 16
	sayInterrupt mode = 7 << 5

	giveNoOthers   mode = 1
	takeNoOthers   mode = 2
	giveNoSpores   mode = 4
	takeNoSpores   mode = 8
	givenInterrupt mode = 7 << 4
	takenInterrupt mode = 7 << 7
	giveAlongRay   mode = 1024

	copySelf       mode = 1 // those that start with copy are of both READ and WRITE
	copyNoKin      mode = 2
	copyOthers     mode = 4
	copyNoSpores   mode = 8
	readNoCells    mode = 16
	writeCells     mode = 16
	copyRefused    mode = 32
	copyExact      mode = 64
	writeInterrupt mode = 7 << 7

	keyInterrupt   mode = 7
	mouseInterrupt mode = 7 << 3
)

// A modeWord is how a preset sets a mode: by a number, or by the names of its masks.
type modeWord struct {
	name, usual string
	of          func(*modes) *mode
	masks       []namedMask
}

type namedMask struct {
	name string
	mask mode
}

func modeWords() []modeWord {
	type masks = []namedMask
	blocked := namedMask{"blocked-by-self", blockedBySelf}
	copying := func(cells, refusal string) masks {
		return masks{{"self", copySelf}, {"not-own-strain", copyNoKin}, {"other-strains", copyOthers}, {"not-spores", copyNoSpores},
			{cells, readNoCells}, {refusal, copyRefused}, {"no-mutation", copyExact}}
	}
	return []modeWord{
		{
			"look", blocked.name, func(m *modes) *mode { return &m.look },
			masks{blocked, {"strain-bits", lookStrainBits}, {"invisible", lookInvisible}},
		},
		{"eat", "0", func(m *modes) *mode { return &m.eat }, masks{
			{"self", eatSelf}, {"not-other-strains", eatNoOthers}, {"not-own-strain", eatNoKin}, {"inedible", eatInedible},
			{"bite-share", eatShare}, {"bite-spore-energy", eatSporeEnergy}, {"bite-grow-energy", eatGrowEnergy},
			{"bite-half", eatHalf}, {"bite-third", eatThird}, {"victim-survives", eatSpares}, {"interrupt", eatInterrupt}}},
		{"make_spore", "0", func(m *modes) *mode { return &m.makeSpore }, masks{
			{"not-own-spore", sporeNotOwn}, {"only-own-spore", sporeOnlyOwn}, {"no-laying", sporeNoLaying},
			{"no-fertilising", sporeNoFertilising}, {"costly-fertilising", sporeCostly}}},
		{"spawn", "0", func(m *modes) *mode { return &m.spawn }, masks{
			{"copy-registers", spawnRegisters}, {"keep-protection", spawnProtection}, {"other-strains", spawnOthers},
			{"no-mutation", spawnExact}, {"copy-stack", spawnStack}}},
		{
			"rotate", "about-centre", func(m *modes) *mode { return &m.rotate },
			masks{{"about-centre", rotateCentre}, {"quarter-turns", rotateQuarter}},
		},
		{
			"make_barrier", "0", func(m *modes) *mode { return &m.makeBarrier },
			masks{{"no-building", barrierNoBuilding}, {"no-clearing", barrierNoClearing}},
		},
		{"exude", "0", func(m *modes) *mode { return &m.exude }, masks{
			{"only-blank", exudeOnlyBlank}, {"not-barriers", exudeNoBarriers}, {"not-other-organisms", exudeNoBodies},
			{"not-other-strains", exudeNoOthers}, {"not-spores", exudeNoSpores}, {"not-organic", exudeNoOrganic}}},
		{"send", "0", func(m *modes) *mode { return &m.send }, masks{{"interrupt", sendInterrupt}}},
		{"broadcast", "0", func(m *modes) *mode { return &m.broadcast }, masks{{"interrupt", sendInterrupt}}},
		{
			"shout", "0", func(m *modes) *mode { return &m.shout },
			masks{blocked, {"not-own-strain", shoutNoKin}, {"deaf-to-others", shoutDeaf}, {"interrupt", shoutInterrupt}},
		},
		{"listen", "0", func(m *modes) *mode { return &m.listen }, masks{blocked}},
		{"say", "0", func(m *modes) *mode { return &m.say }, masks{
			blocked, {"not-self", sayNoSelf}, {"not-own-strain", sayNoKin}, {"not-other-strains", sayNoOthers},
			{"deaf-to-others", sayDeaf}, {"interrupt", sayInterrupt}}},
		{"send_energy", "0", func(m *modes) *mode { return &m.sendEnergy }, masks{
			{"no-giving-to-others", giveNoOthers}, {"no-taking-from-others", takeNoOthers}, {"no-giving-to-spores", giveNoSpores},
			{"no-taking-from-spores", takeNoSpores}, {"given-interrupt", givenInterrupt}, {"taken-interrupt", takenInterrupt},
			{"along-ray", giveAlongRay}}},
		{"read", "0", func(m *modes) *mode { return &m.read }, copying("not-cells", "unreadable")},
		{
			"write", "0", func(m *modes) *mode { return &m.write },
			append(copying("cells", "unwritable"), namedMask{"interrupt", writeInterrupt}),
		},
		{
			"key_press", "0", func(m *modes) *mode { return &m.key },
			masks{{"key-interrupt", keyInterrupt}, {"mouse-interrupt", mouseInterrupt}},
		},
	}
}

func (n namedMask) holdsNumber() bool { return bits.OnesCount16(uint16(n.mask)) > 1 }

func (w *modeWord) names() (names []string) {
	for _, n := range w.masks {
		if n.holdsNumber() {
			n.name += "=N"
		}
		names = append(names, n.name)
	}
	return names
}

// setting returns the mode's key in a preset.
func (w *modeWord) setting() string { return w.name + "_mode" }

func (w *modeWord) param() params.Param {
	return params.Param{
		Name: w.setting(), Kind: params.List, Default: w.usual, Help: "A number, or any of: " + strings.Join(w.names(), ", "),
	}
}

// splitPairs parts text at its blanks, but keeps a pair such as "interrupt = 3" together.
func splitPairs(text string) []string {
	return strings.Fields(strings.NewReplacer(" = ", "=", " =", "=", "= ", "=").Replace(text))
}

// parse combines numbers and names. Its errors follow the name of the setting.
func (w *modeWord) parse(text string) (m mode, err error) {
	for _, item := range splitPairs(text) {
		masks, err := w.parseItem(item)
		if err != nil {
			return 0, fmt.Errorf("has %s, %w", problem.Excerpt(item), err)
		}
		for _, n := range w.masks {
			if m.has(n.mask) && masks.has(n.mask) && m&n.mask != masks&n.mask {
				return 0, fmt.Errorf("gives %s two values; keep one", n.name)
			}
		}
		m |= masks
	}
	return m, nil
}

func (w *modeWord) parseItem(item string) (mode, error) {
	if n, err := number.Int(item); err == nil {
		if n < 0 || n > math.MaxUint16 {
			return 0, fmt.Errorf("but a mode's number must be from 0 to %d", math.MaxUint16)
		}
		return mode(n), nil
	}
	name, value, hasValue := strings.Cut(strings.ReplaceAll(item, "_", "-"), "=")
	i := slices.IndexFunc(w.masks, func(n namedMask) bool { return strings.EqualFold(n.name, name) })
	if i < 0 {
		return 0, fmt.Errorf("which is unknown; %s", problem.Suggest(name, w.names(), "it can have "+words.List(w.names(), "and")))
	}
	n, err := number.Int(value)
	switch {
	case !w.masks[i].holdsNumber() && hasValue:
		return 0, fmt.Errorf("which takes no value; write %s alone", name)
	case !w.masks[i].holdsNumber():
		return w.masks[i].mask, nil
	case err != nil || n < 0 || n > 7:
		return 0, fmt.Errorf("which needs a number from 0 to 7, as in %s=1", name)
	default:
		return mode(n) << bits.TrailingZeros16(uint16(w.masks[i].mask)), nil
	}
}

// unused returns the bits of a mode that mean nothing.
func (w *modeWord) unused(m mode) mode {
	for _, n := range w.masks {
		m &^= n.mask
	}
	return m
}

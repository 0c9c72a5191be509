package evolve

import (
	"fmt"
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

const (
	blockedBySelf mode = 1 // of LOOK, SHOUT, LISTEN and SAY

	lookStrainBits, lookInvisible mode = 4, 8

	eatSelf, eatNoOthers, eatNoKin, eatInedible     mode = 1, 2, 4, 8
	eatShare, eatSporeEnergy, eatGrowEnergy         mode = 16, 32, 64
	eatHalf, eatThird, eatSpares, eatInterrupt      mode = 128, 256, 512, 7 << 10
	sporeNotOwn, sporeOnlyOwn                       mode = 2, 4
	sporeNoLaying, sporeNoFertilising, sporeCostly  mode = 8, 16, 32
	spawnRegisters, spawnProtection, spawnOthers    mode = 1, 2, 4
	spawnExact, spawnStack                          mode = 8, 7 << 4
	rotateCentre, rotateQuarter                     mode = 1, 2
	barrierNoBuilding, barrierNoClearing            mode = 1, 2
	exudeOnlyBlank, exudeNoBarriers, exudeNoBodies  mode = 1, 2, 4
	exudeNoOthers, exudeNoSpores, exudeNoOrganic    mode = 8, 16, 32
	sendInterrupt                                   mode = 7 // of SEND and BROADCAST
	shoutNoKin, shoutDeaf, shoutInterrupt           mode = 4, 8, 7 << 4
	sayNoSelf, sayNoKin, sayNoOthers                mode = 2, 4, 8
	sayDeaf, sayInterrupt                           mode = 16, 7 << 5
	giveNoOthers, takeNoOthers                      mode = 1, 2
	giveNoSpores, takeNoSpores, giveAlongRay        mode = 4, 8, 1024
	givenInterrupt, takenInterrupt                  mode = 7 << 4, 7 << 7
	copySelf, copyNoKin, copyOthers, copyNoSpores   mode = 1, 2, 4, 8 // of READ and WRITE
	readNoCells, writeCells, copyRefused, copyExact mode = 16, 16, 32, 64
	writeInterrupt, keyInterrupt, mouseInterrupt    mode = 7 << 7, 7, 7 << 3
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

func (w *modeWord) param() params.Param {
	return params.Param{
		Name: w.name + "_mode", Kind: params.List, Default: w.usual, Help: "A number, or any of: " + strings.Join(w.names(), ", "),
	}
}

// parse combines numbers and names. Its errors follow the name of the setting.
func (w *modeWord) parse(text string) (m mode, err error) {
	for _, item := range strings.Fields(strings.NewReplacer(" = ", "=", " =", "=", "= ", "=").Replace(text)) {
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
	if n, err := number.Int(item); err == nil && n >= 0 && n < 1<<16 {
		return mode(n), nil
	} else if err == nil {
		return 0, fmt.Errorf("but a mode's number must be from 0 to %d", 1<<16-1)
	}
	name, value, valued := strings.Cut(strings.ReplaceAll(item, "_", "-"), "=")
	i := slices.IndexFunc(w.masks, func(n namedMask) bool { return strings.EqualFold(n.name, name) })
	if i < 0 {
		return 0, fmt.Errorf("which is unknown; %s", problem.Suggest(name, w.names(), "it can have "+words.List(w.names(), "and")))
	}
	switch n, err := number.Int(value); {
	case !w.masks[i].holdsNumber() && valued:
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

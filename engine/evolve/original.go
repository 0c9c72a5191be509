package evolve

import (
	"bufio"
	"bytes"
	"image"
	"math"

	"frobworld/internal/text/photon"
	"frobworld/params"
)

// This file has what the original's worlds, terrains and headers of programs share.

// isOriginalFile looks at the first line of a file, in whatever encoding an editor has left it.
func isOriginalFile(file *bufio.Reader) bool {
	start, _ := file.Peek(256) // a shorter file gives what it has, and reading on meets any fault again
	start = bytes.ReplaceAll(start, []byte{0}, nil)
	return photon.Recognises(bytes.TrimLeft(start, "\uFEFF\xfe\xff"))
}

// readSize returns the size in the UNIVERSE record of a world or a terrain.
func readSize(universe photon.Value, least int64) image.Point {
	return image.Pt(int(universe.Int("WIDTH", least, maxSide)), int(universe.Int("HEIGHT", least, maxSide)))
}

// readSquare returns the X and Y of a record or an element, such as one of BARRIER.
func readSquare(v photon.Value, size image.Point) image.Point {
	return image.Pt(int(v.Int("X", 0, int64(size.X-1))), int(v.Int("Y", 0, int64(size.Y-1))))
}

// An alias is the original's name for a key of [strains.N].
// The original has five modes that change nothing, and these have no setting.
type alias struct{ name, setting string }

// The settings that are not plain numbers in a preset, or that a header does not write as pairs.
const (
	mergeMode             = "merge_mode"
	protectedBlocks       = "protected_blocks"
	protectedInstructions = "protected_instructions"
)

// optionFields are the numbers of a world's STRAIN_OPTIONS, in the original's order.
var optionFields = []alias{
	{"LOOK_MODE", "look_mode"},
	{"EAT_MODE", "eat_mode"},
	{"MAKE_SPORE_MODE", "make_spore_mode"},
	{"MAKE_SPORE_ENERGY", "spore_energy"},
	{"CMOVE_MODE", ""},
	{"OMOVE_MODE", ""},
	{"GROW_MODE", ""},
	{"GROW_ENERGY", "grow_energy"},
	{"GROW_SIZE", "grow_size"},
	{"ROTATE_MODE", "rotate_mode"},
	{"CSHIFT_MODE", ""},
	{"MAKE_ORGANIC_MODE", ""},
	{"MAKE_BARRIER_MODE", "make_barrier_mode"},
	{"EXUDE_MODE", "exude_mode"},
	{"SHOUT_MODE", "shout_mode"},
	{"SPAWN_MODE", "spawn_mode"},
	{"LISTEN_MODE", "listen_mode"},
	{"BROADCAST_MODE", "broadcast_mode"},
	{"SAY_MODE", "say_mode"},
	{"READ_MODE", "read_mode"},
	{"WRITE_MODE", "write_mode"},
	{"KEY_PRESS_MODE", "key_press_mode"},
	{"SEND_MODE", "send_mode"},
	{"SEND_ENERGY_MODE", "send_energy_mode"},
}

// mutationFields are the numbers of a world's KFMO, in the original's order.
var mutationFields = []alias{
	{"MAX_APPLY", "max_apply"},
	{"PROB_MUTATE_CODEBLOCK", "block_chance"},
	{"PROB_DUPLICATE", "duplicate_chance"},
	{"PROB_DELETE", "delete_chance"},
	{"PROB_INSERT", "insert_chance"},
	{"PROB_TRANSPOSE", "transpose_chance"},
	{"PROB_MODIFY", "modify_chance"},
	{"MERGE_MODE", mergeMode},
	{"XLEN", "strand_length"},
	{"PROTECTED_CODEBLOCKS", protectedBlocks},
	{"MAX_CODE_BLOCKS", "max_blocks"},
}

// numbers returns each setting that the original keeps as a number, by its key in a preset.
func (s *strain) numbers() map[string]int {
	numbers := map[string]int{
		"spore_energy":     s.sporeEnergy,
		"grow_energy":      s.growEnergy,
		"grow_size":        s.growSize,
		"max_apply":        s.rates.MaxApply,
		"block_chance":     s.rates.BlockLevel,
		"duplicate_chance": s.rates.Duplicate,
		"delete_chance":    s.rates.Delete,
		"insert_chance":    s.rates.Insert,
		"transpose_chance": s.rates.Transpose,
		"modify_chance":    s.rates.Modify,
		"strand_length":    s.rates.Strand,
		"max_blocks":       s.rates.MaxBlocks,
		mergeMode:          int(s.merge),
		protectedBlocks:    s.program.Protected,
	}
	for _, word := range modeWords() {
		numbers[word.setting()] = int(*word.of(&s.modes))
	}
	return numbers
}

// numberField returns the field of a strain that the alias stands for, if a preset gives that as a plain number.
func (a alias) numberField() (params.Param, bool) {
	for _, field := range strainFields() {
		if field.Name == a.setting && field.Kind != params.List {
			return field, true
		}
	}
	return params.Param{}, false
}

// bounds returns the least and the most that a strain can have for the setting.
func (a alias) bounds() (least, most int64) {
	if a.setting == mergeMode {
		return 0, int64(len(mergeModes()) - 1)
	}
	if field, ok := a.numberField(); ok {
		return field.Min, field.Max
	}
	return 0, math.MaxUint16 // a mode
}

// departures says in which of its modes a strain does not behave as it would in the original.
func (l *laws) departures() (all []string) {
	const mayDiffer = ", so the two runs may differ"
	for _, s := range l.enabled {
		if s.eat.has(eatSporeEnergy|eatGrowEnergy) && !s.eat.has(eatShare) {
			all = append(all, s.entry+".eat_mode has the mask 32 or 64, which frob reads as the original's manual says "+
				"and not as its program does"+mayDiffer)
		}
		if (s.send | s.broadcast).has(^sendInterrupt) {
			all = append(all, s.entry+" has a send_mode or a broadcast_mode above 7, of which frob reads only the low three bits"+mayDiffer)
		}
	}
	return all
}

// flags are the original's marks on an organism or a spore. They do not affect the run.
type flags uint8

const (
	traced    flags = 1 // by the user; spores and children inherit it
	rewritten flags = 2 // READ or WRITE has changed its code
)

// deadBlock is the block in which the original's file has a dead cell.
const deadBlock = -1

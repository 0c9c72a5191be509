package evolve

import (
	"fmt"
	"strings"
)

// A header is the comment at the top of a saved program that records the
// settings of its strain. It has the original's form:
//
//	; Strain 0: foragers
//	; Protected Code Blocks: 0
//	; Protected Instructions: MAKE-BARRIER SPAWN
//	; Instruction Modes: LM=1 MSE=10 GE=10 GS=20 ROM=1
//	; MaxApply=10 MaxCB=100 StrandLen=4
//
// A pair whose value is 0 is left out, and a long list goes on in indented lines.
type header struct {
	line int // of the text that it was read from

	strain       uint8
	name         string
	numbers      map[string]int // by the name of a strain's setting
	instructions []string       // those that are protected, in the order of their opcodes
}

// modeKeys and mutationKeys are the pairs of a header's last two lines, in the original's order.
var modeKeys = []alias{
	{"LM", "look_mode"}, {"EAM", "eat_mode"}, {"MSM", "make_spore_mode"}, {"MSE", "spore_energy"},
	{"CMM", ""}, {"OMM", ""}, {"GM", ""}, {"GE", "grow_energy"},
	{"GS", "grow_size"}, {"ROM", "rotate_mode"}, {"CSM", ""}, {"MOM", ""},
	{"MBM", "make_barrier_mode"}, {"EXM", "exude_mode"}, {"SHM", "shout_mode"}, {"SPM", "spawn_mode"},
	{"LIM", "listen_mode"}, {"BM", "broadcast_mode"}, {"SAM", "say_mode"}, {"SEM", "send_energy_mode"},
	{"RDM", "read_mode"}, {"WRM", "write_mode"}, {"KPM", "key_press_mode"}, {"SNDM", "send_mode"},
}

var mutationKeys = []alias{
	{"MaxApply", "max_apply"}, {"MaxCB", "max_blocks"}, {"MergeMode", "merge_mode"}, {"StrandLen", "strand_length"},
}

// header returns the settings that are in force for a strain.
func (s *strain) header() *header {
	return &header{
		strain:       s.number,
		name:         strings.Join(strings.Fields(s.name), " "), // on one line, to stay inside the comment
		numbers:      s.numbers(),
		instructions: s.program.Set.Protected(),
	}
}

func (h *header) String() string {
	return fmt.Sprintf("; Strain %d: %s\n; Protected Code Blocks: %d\n", h.strain, h.name, h.numbers[protectedBlocks]) +
		headerList("; Protected Instructions:", h.instructions) +
		headerList("; Instruction Modes:", h.pairs(modeKeys)) +
		headerList(";", h.pairs(mutationKeys))
}

func (h *header) pairs(keys []alias) (pairs []string) {
	for _, k := range keys {
		if n := h.numbers[k.setting]; n != 0 {
			pairs = append(pairs, fmt.Sprintf("%s=%d", k.name, n))
		}
	}
	return pairs
}

// headerList breaks its lines where the original does.
func headerList(title string, items []string) string {
	const fullLine, indent = 54, ";   "
	var text strings.Builder
	line := title
	for _, item := range items {
		if len(line) >= fullLine {
			text.WriteString(line + "\n")
			line = indent
		}
		line += " " + item
	}
	return text.String() + line + "\n"
}

package evolve

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"frobworld/engine"
	"frobworld/internal/text/words"
	"frobworld/params"
)

// checkHeaders warns of each founders' program that was saved under other settings than
// its strain has. A header changes nothing by itself: to the compiler it is a comment.
func (l *laws) checkHeaders(p *params.Preset) {
	for _, s := range l.enabled {
		l.warnings = append(l.warnings, s.checkHeader(p, s.entry+".program", "")...)
	}
}

// Warnings does the same for a program that an intervention adds, on a day on which this editor's laws are in force.
func (e *editor) Warnings(edit *engine.Edit, day int64) []string {
	r, err := e.usualRecipe(edit.Group, edit.Species)
	if err != nil || !r.needsProgram() {
		return nil
	}
	return e.strains[r.strain].checkHeader(edit.Preset, edit.Entry+".program", fmt.Sprint(" on day ", day))
}

// checkHeader returns a warning if the named program has a header that is damaged, or is not this strain's.
func (s *strain) checkHeader(p *params.Preset, name, when string) []string {
	if !p.Has(name) {
		return nil
	}
	saved, line, err := readHeader(p.Text(name))
	if err != nil {
		const message = "the program's header is damaged, and was not compared with [%s]: %w; mend it, or delete the header"
		return []string{p.BlameLine(fmt.Errorf(message, s.entry, err), name, line).Error()}
	}
	if saved == nil {
		return nil
	}
	var differences, flags []string
	for _, d := range saved.differencesFrom(s.header()) {
		differences = append(differences, d.description)
		flags = append(flags, "--set "+words.ShellWord(s.entry+"."+d.setting+"="+d.saved))
	}
	if differences == nil {
		return nil
	}
	const message = "the program's header disagrees with [%s]%s, where %s. To keep the strain's values, delete the header. " +
		"To take the header's, put them in the preset or add %s"
	err = fmt.Errorf(message, s.entry, when, strings.Join(differences, "; "), strings.Join(flags, " "))
	return []string{p.BlameLine(err, name, saved.line).Error()}
}

// A difference is a setting in which a strain departs from a header.
type difference struct {
	setting     string
	saved       string // the header's value, as --set takes it
	description string
}

// differencesFrom leaves out the strain's number and name, which a program may well change.
func (h *header) differencesFrom(inForce *header) (differences []difference) {
	for _, k := range slices.Concat([]alias{{setting: protectedBlocks}}, modeKeys, mutationKeys) {
		saved := h.numbers[k.setting]
		if now := inForce.numbers[k.setting]; now != saved {
			description := fmt.Sprintf("%s is %d, not %d", k.setting, now, saved)
			differences = append(differences, difference{k.setting, strconv.Itoa(saved), description})
		}
	}
	var changes []string
	if missing := without(h.instructions, inForce.instructions); len(missing) > 0 {
		changes = append(changes, "lacks "+strings.Join(missing, " "))
	}
	if extra := without(inForce.instructions, h.instructions); len(extra) > 0 {
		changes = append(changes, "also has "+strings.Join(extra, " "))
	}
	if changes != nil {
		description := protectedInstructions + " " + strings.Join(changes, " and ")
		differences = append(differences, difference{protectedInstructions, "[" + strings.Join(h.instructions, " ") + "]", description})
	}
	return differences
}

func without(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
}

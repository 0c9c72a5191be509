package evolve

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"frobworld/engine"
	"frobworld/internal/lang/kforth"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
	"frobworld/params"
)

// laws are a preset in the form that the steps use. They never change.
type laws struct {
	grid           engine.Grid
	days, maxSteps int64
	strains        [maxStrains]*strain // nil where there is none
	enabled        []*strain
	foundersEnergy int64
	gainsEnergy    bool   // from interventions
	invisible      uint64 // a bit for the tag.class of each cell and spore that cannot be seen
	hasOval        bool
	terrain        terrain

	// These are left out of the laws that come into force partway through a run.
	barriers []image.Point
	founders []founder

	warnings []string
}

type strain struct {
	number, rank uint8  // its key in the preset, and its place among those enabled
	entry, name  string // such as strains.0 and grazers

	program            kforth.Program // of its founders; it has the instruction set and the count of protected blocks
	hasProgram         bool
	population, energy int

	sporeEnergy, growEnergy, growSize int
	rates                             kforth.Rates
	merge                             kforth.MergeMode
	modes
	hearers uint64 // a bit for the tag.class of each cell that its shouts reach
}

func readLaws(p *params.Preset) (*laws, error) {
	l := &laws{
		grid: engine.Grid{Width: int(p.Int("WORLD_WIDTH")), Height: int(p.Int("WORLD_HEIGHT"))},
		days: p.Int("MAX_SIMULATION_LENGTH"), maxSteps: p.Int("MAX_STEPS"),
		hasOval: p.Bool("OVAL_BARRIER"), gainsEnergy: brings(p, organicGroup, sporeGroup, cellGroup),
	}
	for number := range uint8(maxStrains) {
		entry := fmt.Sprint("strains.", number)
		if !p.Has(entry+".enabled") || !p.Bool(entry+".enabled") {
			continue
		}
		s, err := l.readStrain(p, entry, number)
		if err != nil {
			return nil, err
		}
		l.strains[number] = s
		l.enabled = append(l.enabled, s)
		if s.look.has(lookInvisible) {
			l.invisible |= 1<<newTag(cellKind, number) | 1<<newTag(sporeKind, number)
		}
		if s.population > 0 {
			l.foundersEnergy += int64(s.energy)
		}
		if l.foundersEnergy > maxEnergy {
			return nil, p.Blame(fmt.Errorf("the strains are over the limit of %d energy in all; give them less", maxEnergy),
				entry+".energy")
		}
	}
	var err error
	l.terrain, err = readTerrain(p)
	if err != nil {
		return nil, err
	}
	for _, s := range l.enabled {
		s.hearers = s.findHearers(l.enabled)
	}
	if p.Partway {
		return l, nil
	}
	l.checkHeaders(p)
	if l.hasOval {
		l.barriers = oval(l.grid)
	}
	return l, l.placeFounders(p)
}

func (l *laws) readStrain(p *params.Preset, entry string, number uint8) (*strain, error) {
	count := func(field string) int { return int(p.Int(entry + "." + field)) }
	s := &strain{
		number: number, rank: uint8(len(l.enabled)), entry: entry, name: fmt.Sprint("strain ", number),
		population: count("population"), energy: count("energy"),
		sporeEnergy: count("spore_energy"), growEnergy: count("grow_energy"), growSize: count("grow_size"),
		rates: kforth.Rates{
			MaxApply: count("max_apply"), BlockLevel: count("block_chance"),
			Duplicate: count("duplicate_chance"), Delete: count("delete_chance"), Insert: count("insert_chance"),
			Transpose: count("transpose_chance"), Modify: count("modify_chance"), Strand: count("strand_length"),
			MaxBlocks: count("max_blocks"),
		},
	}
	if p.Has(entry + ".name") {
		s.name = cmp.Or(p.Text(entry+".name"), s.name)
	}
	if err := p.AtMost(entry+".population", entry+".energy"); err != nil {
		return nil, err
	}
	if err := l.readModes(p, s); err != nil {
		return nil, err
	}
	return s, l.readProgram(p, s)
}

func (l *laws) readModes(p *params.Preset, s *strain) error {
	for _, word := range modeWords() {
		name := s.entry + "." + word.setting()
		m, err := word.parse(p.Text(name))
		if err != nil {
			return p.Blame(fmt.Errorf("%s %w", name, err), name)
		}
		*word.of(&s.modes) = m
		if word.unused(m) != 0 {
			l.warn("%s has the mask %d, which does nothing", name, word.unused(m))
		}
	}
	name := s.entry + ".merge_mode"
	for number, word := range mergeModes() {
		if strings.EqualFold(p.Text(name), word) || p.Text(name) == strconv.Itoa(number) {
			s.merge = kforth.MergeMode(number)
			return nil
		}
	}
	return p.Blame(fmt.Errorf("%s is %q; it must be %s, or 0 to 2", name, problem.Excerpt(p.Text(name)),
		words.List(mergeModes(), "or")), name)
}

func (l *laws) readProgram(p *params.Preset, s *strain) error {
	set, err := readInstructions(p, s.entry+".protected_instructions")
	if err != nil {
		return err
	}
	name := s.entry + ".program"
	text := ""
	s.hasProgram = p.Has(name)
	if s.hasProgram {
		text = p.Text(name)
	} else if s.population > 0 {
		return p.Blame(fmt.Errorf("[%s] has founders but no program; add program = \"NAME%s\"", s.entry, extension),
			s.entry+".population")
	}
	var fault *kforth.SyntaxError
	s.program, fault = kforth.Compile(text, set)
	if fault != nil {
		return p.BlameLine(fault, name, fault.Line)
	}
	s.program.Protected = int(p.Int(s.entry + ".protected_blocks"))
	if s.program.Protected > len(s.program.Blocks) && s.population > 0 {
		l.warn("%s protects %d blocks, but its program has only %d, and so never mutates", s.entry, s.program.Protected,
			len(s.program.Blocks))
	}
	if s.population > 0 && p.File(name) != "" && s.program.Size() == 0 {
		l.warn("%s has no code, so the founders of %s die at once", p.File(name), s.entry)
	}
	if s.population == 0 && s.energy > 0 {
		l.warn("%s has energy but no founders to hold it; set its population", s.entry)
	}
	return nil
}

func readInstructions(p *params.Preset, name string) (*kforth.Set, error) {
	all := kforth.OrganismSet()
	var protected []kforth.Op
	for _, word := range strings.Fields(p.Text(name)) {
		op, ok := all.Find(word)
		if !ok {
			advice := problem.Suggest(word, all.Names(), "docs/kforth.md lists them")
			return nil, p.Blame(fmt.Errorf("%s has %s, which is not an instruction; %s", name, problem.Excerpt(word), advice), name)
		}
		if !slices.Contains(protected, op) {
			protected = append(protected, op)
		}
	}
	set := kforth.OrganismSet(protected...)
	if set.Free() == 0 {
		return nil, p.Blame(fmt.Errorf("%s has every instruction; leave one free, such as nop", name), name)
	}
	return set, nil
}

func (l *laws) warn(format string, args ...any) {
	l.warnings = append(l.warnings, fmt.Sprintf(format, args...))
}

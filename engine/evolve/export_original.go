package evolve

import (
	"cmp"
	"fmt"
	"image"
	"iter"
	"math"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/lang/kforth"
	"frobworld/internal/text/photon"
)

var originalExport = engine.Export{Name: "original", Extension: ".txt", Help: "the whole world, for the original Evolve 5.0"}

// declarations are those of a world's records, but for the two that list a strain's numbers.
const declarations = `struct UNIVERSE { SEED STEP AGE CURRENT_CELL { X Y } NEXT_ID NBORN NDIE WIDTH HEIGHT G0 KEY MOUSE_X MOUSE_Y S0[N] { V } }
struct ER { FIDX RIDX STATE[N] { VALUE } }
struct SIMULATION_OPTIONS { MODE }
struct STRAIN_OPCODES[N] { NPROTECTED TABLE[M] { NAME } }
struct BARRIER[N] { X Y }
struct ODOR_MAP[N] { X Y LEN VALUE }
struct ORGANIC[N] { X Y ENERGY }
struct SPORE { X Y ENERGY PARENT STRAIN SFLAGS PROGRAM[N] { TEXT_LINE } }
struct ORGANISM { ORGANISM_ID STRAIN SIM_COUNT OFLAGS PARENT1 PARENT2 GENERATION ENERGY AGE PROGRAM[N] { TEXT_LINE } }
struct CELL { ORGANISM_ID X Y MOOD MESSAGE MACHINE { TERMINATED CB PC R[N] { VALUE } CALL_STACK[N] { CB PC } DATA_STACK[N] { VALUE } } }
struct CELL_LIST[N] { X Y }
`

// An originalWriter writes a world as the original's file, a line at a time.
type originalWriter struct {
	*world
	emit func([]byte)
	line []byte
}

func (out *originalWriter) printf(format string, args ...any) {
	out.line = append(fmt.Appendf(out.line[:0], format, args...), '\n')
	out.emit(out.line)
}

// braced returns numbers as a list of the notation.
func braced[T int16 | uint32](numbers []T) string {
	return "{ " + strings.Trim(fmt.Sprint(numbers), "[]") + " }"
}

func (w *world) exportOriginal(emit func([]byte)) {
	out := &originalWriter{world: w, emit: emit}
	out.printf("%s\n", photon.Heading)
	out.printf("struct STRAIN_OPTIONS[N] { ENABLED NAME %s }", fieldNames(optionFields))
	out.printf("struct KFMO[N] { %s }", fieldNames(mutationFields))
	out.printf("%s", declarations)
	out.universe()
	out.strainRecords()
	out.list("BARRIER", out.barrierElements)
	out.list("ODOR_MAP", out.odourElements)
	out.list("ORGANIC", out.organicElements)
	for at, s := range out.squaresOf(sporeKind) {
		egg := w.spores[at]
		out.printf("SPORE %d %d %d %d %d %d", at.X, at.Y, s.energy, egg.parent, s.strain, egg.flags)
		out.program(&egg.program)
	}
	for _, o := range slices.Backward(w.livingByID()) {
		out.organism(o)
	}
	out.printf("CELL_LIST {")
	for _, c := range slices.Backward(w.order) {
		if c.organism != nil {
			out.printf("%d %d", c.at.X, c.at.Y)
		}
	}
	out.printf("}")
}

func fieldNames(fields []alias) string {
	var names []string
	for _, field := range fields {
		names = append(names, field.name)
	}
	return strings.Join(names, " ")
}

func (out *originalWriter) universe() {
	current := image.Pt(-1, -1)
	if out.alive() > 0 {
		current = out.order[out.cursor].at
	}
	out.printf("UNIVERSE %d %d %d  %d %d  %d %d %d  %d %d  %d %d %d %d %s",
		out.seed, out.steps, out.day,
		current.X, current.Y,
		out.lastOrganism+1, out.born, out.died,
		out.size.X, out.size.Y,
		out.global, out.input.Key, out.mouse().X, out.mouse().Y, braced(out.strainGlobals[:]))
	out.printf("ER %d %d %s", (int(out.rand.Rear)+1)%len(out.rand.State), out.rand.Rear, braced(out.rand.State[:]))
	out.printf("SIMULATION_OPTIONS 0")
}

// strainRecords gives a strain that is not enabled what the original does: no modes, the usual mutation and nothing protected.
func (out *originalWriter) strainRecords() {
	out.printf("STRAIN_OPTIONS {")
	for _, s := range out.strains {
		if s == nil {
			out.printf(`0 ""%s`, strings.Repeat(" 0", len(optionFields)))
		} else {
			out.printf("1 %s %s", photon.Quote(s.originalName()), fieldValues(optionFields, s))
		}
	}
	out.printf("}\nKFMO {")
	for _, s := range out.strains {
		if s == nil {
			out.printf("%s", usualMutation())
		} else {
			out.printf("%s", fieldValues(mutationFields, s))
		}
	}
	out.printf("}\nSTRAIN_OPCODES {")
	for _, s := range out.strains {
		set := kforth.OrganismSet()
		if s != nil {
			set = s.program.Set
		}
		out.printf(`%d { "%s" }`, len(set.Protected()), strings.Join(set.Names(), `" "`))
	}
	out.printf("}")
}

// fieldValues returns a strain's numbers.
func fieldValues(fields []alias, s *strain) string {
	numbers := s.numbers()
	var values []string
	for _, field := range fields {
		values = append(values, fmt.Sprint(numbers[field.setting]))
	}
	return strings.Join(values, " ")
}

// usualMutation returns the numbers of KFMO that a strain has unless its preset says otherwise.
func usualMutation() string {
	var values []string
	for _, field := range mutationFields {
		setting, _ := field.numberField()
		values = append(values, cmp.Or(setting.Default, "0"))
	}
	return strings.Join(values, " ")
}

// originalName returns a strain's name in a form that the original can hold, and write again.
func (s *strain) originalName() string {
	const mostBytes = 99
	if s.name == fmt.Sprint("strain ", s.number) {
		return "" // it was given none
	}
	name := strings.Map(func(c rune) rune {
		if c == '"' || c == '\\' || c < ' ' {
			return '_'
		}
		return c
	}, s.name)
	return strings.ToValidUTF8(name[:min(len(name), mostBytes)], "")
}

// list writes elements in as many records as it takes to keep each short.
func (out *originalWriter) list(record string, elements iter.Seq[string]) {
	const perRecord = 500
	out.printf("%s {", record)
	count := 0
	for element := range elements {
		if count == perRecord {
			out.printf("}\n%s {", record)
			count = 0
		}
		out.printf("%s", element)
		count++
	}
	out.printf("}")
}

// squaresOf yields those of one kind, column by column.
func (w *world) squaresOf(wanted kind) iter.Seq2[image.Point, *square] {
	return func(yield func(image.Point, *square) bool) {
		for i := range w.grid.Cells() {
			at := image.Pt(i/w.size.Y, i%w.size.Y)
			if s := w.square(at); s.kind == wanted && !yield(at, s) {
				return
			}
		}
	}
}

func (out *originalWriter) barrierElements(yield func(string) bool) {
	for at := range out.squaresOf(barrier) {
		if !yield(fmt.Sprint(at.X, at.Y)) {
			return
		}
	}
}

func (out *originalWriter) organicElements(yield func(string) bool) {
	for at, s := range out.squaresOf(organic) {
		if !yield(fmt.Sprint(at.X, at.Y, s.energy)) {
			return
		}
	}
}

// odourElements yields each run of one odour along a row, but for those of 0.
func (out *originalWriter) odourElements(yield func(string) bool) {
	for y := range out.size.Y {
		for x := 0; x < out.size.X; {
			start := x
			odour := out.square(image.Pt(x, y)).odour
			for x < out.size.X && out.square(image.Pt(x, y)).odour == odour {
				x++
			}
			if odour != 0 && !yield(fmt.Sprint(start, y, x-start, odour)) {
				return
			}
		}
	}
}

func (out *originalWriter) program(p *kforth.Program) {
	out.printf("{")
	for line := range strings.Lines(p.String()) {
		out.printf("%s", photon.Quote(strings.TrimSuffix(line, "\n")))
	}
	out.printf("}")
}

func (out *originalWriter) organism(o *organism) {
	out.printf("ORGANISM %d  %d %d %d  %d %d  %d %d %d", o.id, o.strain.number, o.countdown, o.flags, o.parents[0], o.parents[1],
		min(o.generation, math.MaxInt32), o.energy, min(o.age, math.MaxInt32))
	out.program(&o.program)
	for _, c := range slices.Backward(o.cells) {
		terminated := 0
		block := c.At.Block
		if c.Halted {
			terminated = 1
			block = deadBlock
		}
		var calls []int16
		for _, place := range c.Returns() {
			calls = append(calls, place.Block, place.Slot-1) // the file has the slot of the call itself
		}
		out.printf("CELL %d  %d %d  %d %d  %d %d %d %s %s %s", o.id, c.at.X, c.at.Y, c.mood, c.message,
			terminated, block, c.At.Slot, braced(c.Register[:]), braced(calls), braced(c.Stack()))
	}
}

// Losses says what an export of the world as it stands cannot hold.
func (w *world) Losses(export string, hasInterventionsToCome bool) (losses []string) {
	if export != originalExport.Name {
		return nil
	}
	note := func(applies bool, format string, args ...any) {
		if applies {
			losses = append(losses, fmt.Sprintf(format, args...))
		}
	}
	var hasProtectedSpore, hasOtherProtection, hasAncient bool
	for _, egg := range w.spores {
		hasProtectedSpore = hasProtectedSpore || egg.program.Protected > 0
	}
	for o := range w.living() {
		hasOtherProtection = hasOtherProtection || o.program.Protected != o.strain.program.Protected
		hasAncient = hasAncient || max(o.age, o.generation) > math.MaxInt32
	}
	const mayDiffer = "so the run may take another course there"
	note(w.alive() == 0, "the original cannot open a world that has no organisms")
	note(hasInterventionsToCome, "the original has no interventions, so those still to come are left out")
	note(hasProtectedSpore, "the original protects no blocks of the spores that it loads, %s", mayDiffer)
	note(hasOtherProtection, "the original drops the protection that SPAWN kept from another strain, %s", mayDiffer)
	note(hasAncient, "the original counts ages and generations only up to %d, so any above that are lowered", math.MaxInt32)
	for _, s := range w.enabled {
		name := s.originalName()
		note(name != "" && name != s.name, "the original cannot hold the name of [%s], which is written as %q", s.entry, name)
	}
	return append(losses, w.departures()...)
}

package evolve

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"frobworld/engine"
	"frobworld/engine/internal/metric"
	"frobworld/internal/lang/kforth"
	"frobworld/internal/text/words"
	"frobworld/params"
)

// usualEnergy is that of a spore or of organic matter, unless an intervention says otherwise.
const usualEnergy = 100

// An editor checks the interventions of a preset. What they do to a world is in edit.go.
type editor struct {
	*laws
	metrics metric.Table[world]
}

func (e *editor) Area() image.Rectangle { return e.grid.Bounds() }

// Species has each strain by its key and by its name.
func (e *editor) Species() []engine.Species {
	var species []engine.Species
	for _, s := range e.enabled {
		key := strconv.Itoa(int(s.number))
		for _, name := range slices.Compact([]string{key, strings.TrimSpace(s.name)}) {
			species = append(species, engine.Species{
				Name: name, Group: cellGroup, Number: int(s.number), Metric: s.countMetric(), Founders: s.population,
			})
		}
	}
	return species
}

func (e *editor) Prepare(edit *engine.Edit) (func(engine.World), error) {
	var change func(*world)
	var err error
	switch edit.Verb {
	case engine.Add:
		change, err = e.prepareAdd(edit)
	case engine.Draw:
		change, err = e.prepareMap(edit)
	case engine.Remove:
		change = func(w *world) { w.removeThings(edit) }
	}
	if err != nil {
		return nil, err
	}
	return func(edited engine.World) {
		w := edited.(*world)
		change(w)
		w.rewindDay()
	}, nil
}

func (e *editor) prepareAdd(edit *engine.Edit) (func(*world), error) {
	if edit.Group == odourGroup || edit.Group == deadGroup {
		return nil, fmt.Errorf("adds %s, which only organisms can make; add barrier, organic, spore or a strain", groups()[edit.Group].Name)
	}
	r, err := e.usualRecipe(edit.Group, edit.Species)
	if err != nil {
		return nil, err
	}
	if err := e.readAddFields(edit, &r); err != nil {
		return nil, err
	}
	most := edit.Area.Dx() * edit.Area.Dy()
	if edit.Count != engine.Fill {
		most = min(most, edit.Count)
	}
	switch {
	case r.needsProgram() && r.program == nil && !r.copies:
		const message = "needs a program, and [%s] has none; give either of them program = \"NAME%s\", or add copy_living = true"
		return nil, fmt.Errorf(message, e.strains[r.strain].entry, extension)
	case r.group == cellGroup && r.energy == 0:
		const message = "needs energy, and [%s] has no founders whose share it could go by; add a line such as energy = 1000"
		return nil, fmt.Errorf(message, e.strains[r.strain].entry)
	case int64(most)*int64(r.energy) > maxEnergy:
		const message = "adds up to %d with %d energy each, which is over the limit of %d in all; lower its count or its energy"
		return nil, fmt.Errorf(message, most, r.energy, maxEnergy)
	}
	return func(w *world) { w.addThings(&r, edit.Area, most, edit.Count == engine.Fill) }, nil
}

// usualRecipe returns how a thing is made if nothing but its group or strain is given.
func (e *editor) usualRecipe(group int, species *engine.Species) (recipe, error) {
	switch group {
	case barrierGroup:
		return recipe{group: group}, nil
	case organicGroup:
		return recipe{group: group, energy: usualEnergy}, nil
	}
	s := e.enabled[0]
	if species != nil {
		s = e.strains[species.Number]
	} else if len(e.enabled) > 1 {
		var choices []string
		for _, other := range e.enabled {
			choices = append(choices, strconv.Quote(other.name))
		}
		const message = "makes a %s, which could be of any of the strains; bring in founders of one instead, with add = %s"
		return recipe{}, fmt.Errorf(message, groups()[group].Name, words.List(choices, "or"))
	}
	r := recipe{group: group, strain: s.number}
	if s.hasProgram {
		r.program = &s.program
	}
	if group == sporeGroup {
		r.energy = usualEnergy
	} else if s.population > 0 {
		r.energy = int32(s.energy / s.population)
	}
	return r, nil
}

// readAddFields puts an intervention's own energy and program in place of the usual ones.
func (e *editor) readAddFields(edit *engine.Edit, r *recipe) error {
	p := edit.Preset
	energy := edit.Entry + ".energy"
	program := edit.Entry + ".program"
	copyLiving := edit.Entry + ".copy_living"
	refuse := func(reason string, fields ...string) error {
		return p.Blame(fmt.Errorf("[%s] %s", edit.Entry, reason), fields...)
	}
	switch {
	case p.Has(energy) && r.group == barrierGroup:
		return refuse("has energy, which a barrier cannot hold; remove the line", energy)
	case p.Has(program) && !r.needsProgram():
		return refuse("has a program, which only an organism or a spore can hold; remove the line", program)
	case edit.CopyLiving && !r.needsProgram():
		return refuse("has copy_living, but only an organism or a spore can copy a program; remove the line", copyLiving)
	case edit.CopyLiving && p.Has(program):
		return refuse("has both program and copy_living, and each says what the program is; keep one", program, copyLiving)
	}
	r.copies = edit.CopyLiving
	if p.Has(energy) {
		r.energy = int32(p.Int(energy))
	}
	if !p.Has(program) {
		return nil
	}
	compiled, fault := kforth.Compile(p.Text(program), e.strains[r.strain].program.Set)
	if fault != nil {
		return p.BlameLine(fault, program, fault.Line)
	}
	if compiled.Size() == 0 {
		return refuse("has a program with no code; write some between { and }", program)
	}
	r.program = &compiled
	return nil
}

func (e *editor) prepareMap(edit *engine.Edit) (func(*world), error) {
	var recipes [cellGroup + 1]*recipe
	var energy int64
	for _, stroke := range edit.Strokes {
		if stroke.Group == engine.NoGroup {
			continue
		}
		if recipes[stroke.Group] == nil {
			r, err := e.glyphRecipe(int(stroke.Group))
			if err != nil {
				return nil, fmt.Errorf("has %c at x = %d, y = %d: that %w", groups()[stroke.Group].Glyph, stroke.X, stroke.Y, err)
			}
			recipes[stroke.Group] = &r
		}
		energy += int64(recipes[stroke.Group].energy)
	}
	if energy > maxEnergy {
		return nil, fmt.Errorf("draws things with %d energy, which is over the limit of %d in all; draw fewer", energy, maxEnergy)
	}
	return func(w *world) { w.drawThings(edit.Strokes, recipes[:]) }, nil
}

func (e *editor) glyphRecipe(group int) (recipe, error) {
	if group == deadGroup {
		return recipe{}, errors.New("is a dead cell, which only organisms can make; draw . for the organic matter that it would become")
	}
	r, err := e.usualRecipe(group, nil)
	switch {
	case err != nil:
		return r, err
	case r.needsProgram() && r.program == nil:
		return r, fmt.Errorf("needs a program, and [%s] has none; give it program = \"NAME%s\"", e.strains[r.strain].entry, extension)
	case group == cellGroup && r.energy == 0:
		const message = "needs a founder's share of energy, and [%s] has no founders; give it some, or use add with energy"
		return r, fmt.Errorf(message, e.strains[r.strain].entry)
	}
	return r, nil
}

// brings reports whether an intervention adds or draws things of any of the given groups.
func brings(p *params.Preset, wanted ...int) bool {
	all := groups()
	for _, key := range p.Interventions() {
		add := "intervention." + key + ".add"
		drawing := "intervention." + key + ".map"
		for _, group := range wanted {
			if p.Has(add) && groupCalled(p.Text(add)) == group {
				return true
			}
			if p.Has(drawing) && strings.ContainsRune(p.Text(drawing), all[group].Glyph) {
				return true
			}
		}
	}
	return false
}

// groupCalled takes any name that is not a group's for that of a strain.
func groupCalled(name string) int {
	for number, group := range groups() {
		if strings.EqualFold(group.Name, strings.TrimSpace(name)) {
			return number
		}
	}
	return cellGroup
}

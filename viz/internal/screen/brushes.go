package screen

import (
	"fmt"
	"slices"

	"frobworld/engine"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
)

// A tool is what a press on the map does while the brushes are open.
type tool int

const (
	paintTool tool = iota
	eraseTool
	cullTool
	freezeTool
	dropTool
	tools
)

var toolNames = [tools]string{paintTool: "Paint", eraseTool: "Erase", cullTool: "Cull", freezeTool: "Freeze", dropTool: "Drop"}

// brushes are the tools, and how each is set.
type brushes struct {
	open    bool
	tool    tool
	kinds   [cullTool + 1]player.Kind // for each of the tools that take one
	size    int
	percent int
	copies  int
	frozen  *player.Frozen // what Drop drops, or nil

	palette    player.Palette
	model      *engine.Model  // that the palette is of
	lastFrozen *player.Frozen // as the frames last gave it
	gesture    *gesture       // nil unless the button is down
}

func (s *Screen) toggleBrushes() {
	if s.frame.Model.Editor == nil {
		s.refuse(player.ErrNoBrushes)
		return
	}
	s.brushes.open = !s.brushes.open
	s.endGesture()
}

// cancel answers Esc. It gives up a stroke, or else closes the brushes, and it stops a jump.
func (s *Screen) cancel() {
	s.brushes.open = s.brushes.gesture != nil
	s.endGesture()
	s.remote.Do((*player.Player).StopJump)
}

// fit keeps the brushes to what a frame's world can take.
func (b *brushes) fit(f *player.Frame) {
	if b.model == nil {
		b.size = 1
		b.percent = 50
		b.copies = 1
	}
	if f.LastFrozen != b.lastFrozen {
		b.lastFrozen = f.LastFrozen
		b.frozen = f.LastFrozen
	}
	if b.model == f.Model {
		return
	}
	if b.model == nil || b.model.Preset.Schema != f.Model.Preset.Schema {
		b.kinds = [cullTool + 1]player.Kind{}
	}
	b.model = f.Model
	b.palette = player.PaletteOf(f.Model)
	b.open = b.open && f.Model.Editor != nil
	if b.frozen != nil && b.frozen.Refusal(f.Model) != nil {
		b.frozen = nil
	}
	for t := range cullTool + 1 {
		if choices := b.choices(t); len(choices) > 0 && !slices.Contains(choices, b.kinds[t]) {
			b.kinds[t] = choices[max(b.usualKind(t), 0)]
		}
	}
}

func (b *brushes) choices(t tool) []player.Kind {
	if t == paintTool {
		return b.palette.Paints
	}
	return b.palette.Targets
}

// usualKind returns where a tool starts among its choices, or -1: with a wall to paint, and with creatures to cull.
func (b *brushes) usualKind(t tool) int {
	return slices.IndexFunc(b.choices(t), func(kind player.Kind) bool {
		if kind == player.Everything {
			return t == eraseTool
		}
		group := b.model.Groups[kind.Group]
		return t == paintTool && group.Shape == engine.Block || t == cullTool && group.HasTraits
	})
}

// isFreehand reports whether the tool follows the pointer. The others take a box, or a click.
func (b *brushes) isFreehand() bool {
	return b.tool == paintTool && b.kinds[paintTool].Glyph != 0 || b.tool == eraseTool && b.kinds[eraseTool] == player.Everything
}

// brushBar cuts the row of tools off the top of the map's box, if they are open.
func (s *Screen) brushBar(rest *paint.Box) {
	b := &s.brushes
	if b.open {
		b.fit(s.frame)
	}
	if !b.open || s.frame.Steering {
		s.endGesture()
		return
	}
	bar := rest.CutTop(56)
	rest.CutTop(4)
	s.Rounded(bar, 6, s.Panel)
	bar = bar.Inset(8, 5)
	row := bar.CutTop(26)
	for t, name := range toolNames {
		if s.Button(row.CutLeft(s.Width(name, paint.Body)+18), name, "", b.tool == tool(t)) {
			s.takeTool(tool(t))
		}
		row.CutLeft(3)
	}
	if s.Button(row.CutRight(54), "Done", "Put the brushes away (B)", false) {
		s.toggleBrushes()
	}
	s.toolSettings(row.Inset(8, 0))
	hint := s.toolHint()
	ink := s.Muted
	if s.frame.TooLate && b.tool != freezeTool {
		hint = "This run has ended. To change its course, first rewind it on the timeline."
		ink = s.Caution
	}
	s.Text(bar.CutBottom(17), hint, paint.Small, paint.Left, ink)
}

func (s *Screen) takeTool(t tool) {
	b := &s.brushes
	b.tool = t
	if t == dropTool && b.frozen == nil {
		s.openFreezer()
	}
}

func (s *Screen) toolSettings(row paint.Box) {
	b := &s.brushes
	const stepperWidth = 124
	chooser := func(name, label string) (paint.Box, bool) {
		place := row.CutLeft(min(s.Width(label, paint.Body)+34, row.W-stepperWidth-6))
		row.CutLeft(6)
		return place, s.MenuButton(place, name, label, paint.Body)
	}
	switch {
	case b.tool <= cullTool:
		if place, clicked := chooser("brush kind", kindLabel(b.kinds[b.tool])); clicked {
			s.dropDown(place, s.kindChoices())
		}
	case b.tool == dropTool && s.frame.CanFreeze:
		label := "Choose a creature"
		if b.frozen != nil {
			label = b.frozen.Name()
		}
		if _, clicked := chooser("freezer", label); clicked {
			s.openFreezer()
		}
	}
	row = row.CutLeft(stepperWidth)
	switch {
	case b.isFreehand():
		s.stepper(row, "brush size", "size %d", &b.size, []int{1, 2, 3, 5, 8, 13, 21, 34, 55})
	case b.tool == cullTool:
		s.stepper(row, "cull percent", "%d%%", &b.percent, []int{5, 10, 25, 50, 75, 90, 95, 99, 100})
	case b.tool == dropTool && s.frame.CanFreeze:
		s.stepper(row, "copies", "%d at a time", &b.copies, []int{1, 2, 5, 10, 20, 50})
	}
}

func kindLabel(kind player.Kind) string {
	if kind == player.Everything {
		return "everything"
	}
	return kind.Name
}

func (s *Screen) kindChoices() []choice {
	b := &s.brushes
	var choices []choice
	for _, kind := range b.choices(b.tool) {
		choices = append(choices, choice{label: kindLabel(kind), on: kind == b.kinds[b.tool], do: func() { b.kinds[b.tool] = kind }})
	}
	return choices
}

// stepper moves a value through a list. Its buttons are called "NAME −" and "NAME +".
func (s *Screen) stepper(b paint.Box, name, format string, value *int, steps []int) {
	at := slices.Index(steps, *value)
	if s.flatButton(b.CutLeft(22), name+" −", "−", paint.Body) {
		*value = steps[max(at-1, 0)]
	}
	if s.flatButton(b.CutRight(22), name+" +", "+", paint.Body) {
		*value = steps[min(at+1, len(steps)-1)]
	}
	s.Text(b, fmt.Sprintf(format, *value), paint.Body, paint.Centre, s.Ink)
}

// flatButton is a button whose name is not its label.
func (s *Screen) flatButton(b paint.Box, name, label string, style paint.Style) bool {
	clicked := s.Row(b, name, true)
	s.Text(b.Inset(2, 0), label, style, paint.Centre, s.Ink)
	return clicked
}

func (s *Screen) toolHint() string {
	b := &s.brushes
	switch {
	case b.tool >= freezeTool && !s.frame.CanFreeze:
		return explain.Capital(player.ErrNoGenes.Error()) + "."
	case b.tool == freezeTool:
		return "Click a creature to keep its genome or program in a file. Drop brings it to life in this run or another."
	case b.tool == dropTool:
		return "Click the map to drop copies of the frozen creature there, as far as there is room."
	case b.tool == cullTool:
		return "Drag a box on the map. Each one in it has that chance of being removed."
	case b.tool == eraseTool && b.isFreehand():
		return "Drag on the map to clear its cells. Choose a kind to erase only that."
	case b.tool == eraseTool:
		return "Drag a box on the map to remove all of that kind from it."
	case b.isFreehand():
		return "Drag on the map to paint. It happens today, becomes part of the preset, and can be undone."
	}
	return "Drag a box on the map to fill it, wherever there is room."
}

// openFreezer lists the frozen creatures of every world, and refuses those that cannot live in this one.
func (s *Screen) openFreezer() {
	if !s.frame.CanFreeze {
		return
	}
	creatures := player.ListFreezer()
	if len(creatures) == 0 {
		s.refuse(player.ErrFreezerEmpty)
		return
	}
	var choices []choice
	for _, creature := range creatures {
		c := choice{label: creature.Name(), tip: creature.Path, do: func() { s.brushes.frozen = &creature }}
		c.on = s.brushes.frozen != nil && s.brushes.frozen.Path == creature.Path
		if err := creature.Refusal(s.frame.Model); err != nil {
			c.note = "of " + creature.World
			c.tip = err.Error()
			c.do = func() { s.refuse(err) }
		}
		if creature.Fault != nil {
			c.note = "cannot be read"
		}
		choices = append(choices, c)
	}
	s.dropDown(s.Places[toolNames[dropTool]], choices)
}

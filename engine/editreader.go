package engine

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

// readEdit checks an entry whose verb is add, remove or map, and says in words what it does.
func (m *Model) readEdit(e entry, verb string) (edit *Edit, does string, err error) {
	if m.Editor == nil {
		return nil, "", e.errorf([]string{verb}, "has %s, and the world %s can take only set; remove it", verb, m.Preset.Schema.World)
	}
	edit = &Edit{
		Preset:     e.preset,
		Entry:      e.String(),
		Count:      int(e.number("count", Fill)),
		CopyLiving: e.number("copy_living", 0) != 0,
		Percent:    int(e.number("percent", 100)),
	}
	edit.Area, err = m.readArea(e)
	if err != nil {
		return nil, "", err
	}
	switch verb {
	case "add":
		edit.Verb = Add
		edit.Group, edit.Species, err = m.readTarget(e, verb)
	case "remove":
		edit.Verb = Remove
		edit.Group, edit.Species, err = m.readTarget(e, verb)
	default:
		edit.Verb = Draw
		edit.Strokes, err = m.readStrokes(e, edit.Area)
	}
	return edit, m.describeEdit(e, edit), err
}

func (m *Model) readArea(e entry) (image.Rectangle, error) {
	corner := image.Pt(int(e.number("x", 0)), int(e.number("y", 0)))
	size := image.Pt(int(e.number("width", int64(m.Grid.Width))), int(e.number("height", int64(m.Grid.Height))))
	open := m.Editor.Area()
	area := image.Rectangle{Min: corner, Max: corner.Add(size)}.Intersect(open)
	if area.Empty() {
		const message = "has an area with no cell that can change; those lie at x from %d to %d and y from %d to %d, so change its %s"
		return area, e.errorf(areaFields, message, open.Min.X, open.Max.X-1, open.Min.Y, open.Max.Y-1, words.List(areaFields, "or"))
	}
	return area, nil
}

// readTarget finds the group or the species that an entry adds or removes.
func (m *Model) readTarget(e entry, verb string) (group int, species *Species, err error) {
	var known []Species
	for i, g := range m.Groups {
		known = append(known, Species{Name: g.Name, Group: i})
	}
	if verb == "remove" {
		known = append(known, Species{Name: "all", Group: AllGroups})
	}
	groups := len(known)
	known = append(known, m.Editor.Species()...)

	name := strings.TrimSpace(e.text(verb))
	var names []string
	var found []int
	for i, candidate := range known {
		names = append(names, candidate.Name)
		if strings.EqualFold(candidate.Name, name) {
			found = append(found, i)
		}
	}
	switch {
	case len(found) == 0:
		choices := "it can " + verb + " " + words.List(names, "or")
		advice := problem.Suggest(name, names, choices)
		return 0, nil, e.errorf([]string{verb}, "has %s = %q, which is no group or species; %s", verb, problem.Excerpt(name), advice)
	case len(found) > 1:
		const message = "has %s = %q, which could mean a species or something else of that name; rename the species"
		return 0, nil, e.errorf([]string{verb}, message, verb, name)
	case found[0] < groups:
		return known[found[0]].Group, nil, nil
	}
	return known[found[0]].Group, &known[found[0]], nil
}

// readStrokes lays a map's first glyph at the entry's x and y, and crops it to the area.
func (m *Model) readStrokes(e entry, area image.Rectangle) ([]Stroke, error) {
	const leave, erase = ' ', '-'
	corner := image.Pt(int(e.number("x", 0)), int(e.number("y", 0)))
	var strokes []Stroke
	for y, line := range strings.Split(e.text("map"), "\n") {
		for x, glyph := range []rune(line) {
			group := slices.IndexFunc(m.Groups, func(g Group) bool { return g.Glyph == glyph })
			switch {
			case glyph == leave:
				continue
			case glyph == erase:
				group = NoGroup
			case group < 0:
				return nil, m.glyphError(e, glyph, x, y)
			}
			if at := corner.Add(image.Pt(x, y)); at.In(area) {
				strokes = append(strokes, Stroke{X: int32(at.X), Y: int32(at.Y), Group: int32(group)})
			}
		}
	}
	return strokes, nil
}

func (m *Model) glyphError(e entry, glyph rune, x, y int) error {
	var legend []string
	for _, group := range m.Groups {
		if group.Glyph != ' ' { // a group that `frob map` does not show cannot be drawn
			legend = append(legend, fmt.Sprintf("%c for %s", group.Glyph, group.Name))
		}
	}
	advice := "a map has " + strings.Join(legend, ", ") + ", - to clear a cell, and a space to leave one alone"
	if lookalike := problem.Lookalike(string(glyph)); lookalike != "" {
		advice = lookalike
	}
	text := e.text("map")
	if !strings.Contains(text, "\n") {
		const message = "has map = %q, which is neither a file (counting from the preset's folder) nor a drawing, since %q is no glyph; %s"
		return e.errorf([]string{"map"}, message, problem.Excerpt(text), glyph, advice)
	}
	return e.preset.BlameLine(fmt.Errorf("%q in column %d is no glyph of this world; %s", glyph, x+1, advice), e.field("map"), y+1)
}

func (m *Model) describeEdit(e entry, edit *Edit) string {
	var does string
	switch {
	case edit.Verb == Draw:
		does = "draws " + words.Count(int64(len(edit.Strokes)), "cell")
	case edit.Verb == Remove && edit.Percent == 100:
		does = "removes " + e.text("remove")
	case edit.Verb == Remove:
		does = fmt.Sprintf("removes %d%% of %s", edit.Percent, e.text("remove"))
	case edit.Count == Fill:
		does = "adds " + e.text("add") + " wherever there is room"
	default:
		does = fmt.Sprintf("adds %d of %s", edit.Count, e.text("add"))
	}
	if edit.CopyLiving {
		does += ", copied from the living"
	}
	if area := edit.reach(); edit.Area != m.Editor.Area() && !area.Empty() {
		does += fmt.Sprintf(", at x %s and y %s", span(area.Min.X, area.Max.X-1), span(area.Min.Y, area.Max.Y-1))
	}
	return does
}

func span(first, last int) string {
	if first == last {
		return fmt.Sprint(first)
	}
	return fmt.Sprint(first, " to ", last)
}

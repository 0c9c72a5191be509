package player

import (
	"fmt"
	"image"
	"regexp"
	"slices"
	"strings"

	"frobworld/internal/text/tomlfile"
)

// Set changes one value from day 0, given as NAME=VALUE, and restarts the same seed.
func (p *Player) Set(override string) error {
	rules, err := p.changes.rules.WithFrom("", override)
	if err != nil {
		return err
	}
	changed, err := draft{rules: rules}.with(p.changes.acts...)
	if err != nil {
		return err
	}
	name, _, _ := tomlfile.CutAssignment(override)
	return p.commit(step{changed, "changing " + name, fromTheStart})
}

// SetFromToday changes one value for the rest of the run, given as NAME=VALUE.
func (p *Player) SetFromToday(override string) error {
	day, err := p.openDay()
	if err != nil {
		return err
	}
	name, _, _ := tomlfile.CutAssignment(override)
	change := act{stem: stemOf("set", name), day: day, fields: []string{"set." + override}}

	// A value that is changed twice on one day has one intervention, and none if it ends as it began.
	kept := p.changes.until(day)
	isReplaced := func(a act) bool { return a.day == day && strings.HasPrefix(a.fields[0], "set."+name+"=") }
	if i := slices.IndexFunc(kept.acts, isReplaced); i >= 0 {
		kept, err = draft{kept.rules, kept.acts[:i]}.with(kept.acts[i+1:]...)
		if err != nil {
			return err
		}
	}
	changed, err := kept.with(change)
	if err != nil {
		return err
	}
	if p.isInForce(kept, day, override) {
		changed = kept
	}
	return p.commit(step{changed, "changing " + name, day})
}

// isInForce reports whether a draft has a value from a day to the end.
func (p *Player) isInForce(d draft, day int64, override string) bool {
	model, err := p.options.Library.Build(d.preset())
	if err != nil {
		return false
	}
	for _, values := range model.PresetsInForce(day) {
		changed, err := values.With(override)
		if err != nil || changed.TOML() != values.TOML() {
			return false
		}
	}
	return true
}

// Paint draws a stroke with a kind that has a glyph.
func (p *Player) Paint(kind Kind, stroke *Stroke) error {
	if len(stroke.cells) == 0 {
		return nil
	}
	corner, drawing := stroke.drawing(kind.Glyph)
	stem := stemOf("paint", kind.Name)
	if kind == Everything {
		stem = "erase"
	}
	return p.intervene(stem, fmt.Sprint("x=", corner.X), fmt.Sprint("y=", corner.Y), "map="+drawing)
}

// Fill adds a kind wherever there is room in an area.
func (p *Player) Fill(kind Kind, area image.Rectangle) error {
	return p.intervene(stemOf("add", kind.Name), append(areaFields(area), "add="+kind.Name)...)
}

// Cull removes each thing of a kind from an area, with a chance in percent.
func (p *Player) Cull(kind Kind, percent int, area image.Rectangle) error {
	fields := append(areaFields(area), "remove="+kind.Name)
	if percent == 100 {
		return p.intervene(stemOf("remove", kind.Name), fields...)
	}
	return p.intervene(stemOf("cull", kind.Name), append(fields, fmt.Sprint("percent=", percent))...)
}

func areaFields(area image.Rectangle) []string {
	return []string{
		fmt.Sprint("x=", area.Min.X), fmt.Sprint("y=", area.Min.Y), fmt.Sprint("width=", area.Dx()), fmt.Sprint("height=", area.Dy()),
	}
}

// intervene does something to the run today. What the viewer had done on later days goes with the old future.
func (p *Player) intervene(stem string, fields ...string) error {
	day, err := p.openDay()
	if err != nil {
		return err
	}
	changed, err := p.changes.until(day).with(act{stem: stem, day: day, fields: fields})
	if err != nil {
		return err
	}
	return p.commit(step{changed, stem, day})
}

// openDay returns the first day on which the viewer can intervene. That is the one which the
// run stands before or is on its way to. A day that has begun is finished first.
func (p *Player) openDay() (int64, error) {
	day := p.timeline.destination()
	base := p.timeline.snapshots.base
	hasBegun := !p.timeline.seeking && !p.run.BetweenDays()
	cannotBeRedone := base.state != nil && base.day == day && !base.dawn // a saved world does not hold the start of its day
	if hasBegun || cannotBeRedone {
		day++
		for p.run.Status.Day < day && !p.run.Status.Ended() && p.err == nil {
			p.advance(day)
		}
	}
	if p.isOver() || day >= p.model.Days {
		return 0, errEnded
	}
	return day, nil
}

// isOver reports whether the run has ended for good. One that the viewer has just emptied can still be
// filled again, since the end is judged only once all of a day's interventions are done.
func (p *Player) isOver() bool {
	today := p.run.Status.Day
	isOfToday := func(a act) bool { return a.day == today }
	justChanged := p.run.BetweenDays() && slices.ContainsFunc(p.changes.acts, isOfToday)
	return p.run.Status.Ended() && !justChanged
}

var notInNames = regexp.MustCompile(`[^\pL\pN_]+`)

// stemOf makes the name of an intervention, and leaves room in it for a number.
func stemOf(verb, object string) string {
	const longest = 34
	stem := []rune(verb + "_" + notInNames.ReplaceAllString(strings.ToLower(object), "_"))
	return string(stem[:min(len(stem), longest)])
}

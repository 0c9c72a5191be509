package presetcheck

import (
	"fmt"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/text/read"
	"frobworld/internal/text/words"
	"frobworld/params"
)

// idleSettings points out the parameters and constants that make no difference: the
// model is the same with them at 0.
func idleSettings(model *engine.Model) []string {
	var notes []string
	if len(model.Preset.TOML()) > 2*read.MaxFile {
		return nil // with that many founders, building a model for each setting would take a minute
	}
	for _, s := range model.Preset.Settings() {
		if s.Kind != params.Int || s.Name != s.Key || model.Fingerprint == "" || model.Preset.Int(s.Name) == 0 {
			continue
		}
		value := model.Preset.Int(s.Name)
		readers := readers(model, s.Name)
		switch {
		case len(readers) == 0 && s.Table == "constants": // every command warns of that
		case len(readers) == 0 && (same(model, s.Name, value-1) || same(model, s.Name, value+1)):
			notes = append(notes, fmt.Sprintf("%s does nothing: no rule reads it", s.Name))
		case len(readers) > 0 && same(model, s.Name, 0):
			const note = "%s = %d does nothing: %s comes out the same as with 0, because rounding or a bound cancels it%s"
			notes = append(notes, fmt.Sprintf(note, s.Name, value, words.List(readers, "and"), threshold(model, &s.Param, value)))
		}
	}
	return notes
}

func readers(model *engine.Model, name string) (rules []string) {
	for _, spec := range model.Preset.Schema.Rules {
		if slices.Contains(model.Preset.Rule(spec.Name).Reads(), strings.ToUpper(name)) {
			rules = append(rules, spec.Name)
		}
	}
	return rules
}

func same(model *engine.Model, name string, value int64) bool {
	other, err := model.With(fmt.Sprintf("%s=%d", name, value))
	return err == nil && other.Fingerprint == model.Fingerprint
}

// threshold looks for the value, further from 0, at which a parameter starts to matter.
func threshold(model *engine.Model, param *params.Param, value int64) string {
	const furthest = 1 << 40
	idle := value
	active := min(param.Max, furthest)
	side := "below"
	if value < 0 {
		active = max(param.Min, -furthest)
		side = "above"
	}
	if value > furthest || value < -furthest || same(model, param.Name, active) {
		return ""
	}
	for active-idle > 1 || idle-active > 1 {
		middle := idle + (active-idle)/2
		if same(model, param.Name, middle) {
			idle = middle
		} else {
			active = middle
		}
	}
	return fmt.Sprintf("; it does nothing %s %d", side, active)
}

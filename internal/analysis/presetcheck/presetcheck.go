// Package presetcheck explains what a preset's rules come to.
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

// Rules gives each rule with its range, and as a table if it has few steps.
func Rules(model *engine.Model) string {
	var out strings.Builder
	for _, t := range model.Tables {
		fmt.Fprintf(&out, "%s = %s\n", t.Rule, strings.TrimSpace(model.Preset.Text(t.Rule)))
		fmt.Fprintf(&out, "    %s, for %s %s\n", span(slices.Min(t.Results), slices.Max(t.Results)), t.Input, among(t.Inputs))
		const mostSteps, byteInputs = 40, 256
		if inputs, results := steps(t); len(inputs) <= mostSteps && (len(t.Inputs) != byteInputs || len(inputs) > 1) {
			writeTable(&out, [2]string{t.Input, t.Rule}, inputs, results)
		}
	}
	return out.String()
}

func span(low, high int64) string {
	if low == high {
		return fmt.Sprint(low)
	}
	return fmt.Sprintf("%d to %d", low, high)
}

// among words rising inputs: as a list if they are few and have gaps, else as a span.
func among(inputs []int64) string {
	first, last := inputs[0], inputs[len(inputs)-1]
	if len(inputs) > 6 || last-first < int64(len(inputs)) {
		return span(first, last)
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(inputs), "[]"), " ", ", ")
}

// steps merges neighbouring inputs that have the same result.
func steps(t engine.RuleTable) (inputs, results []string) {
	for start, i := 0, 1; i <= len(t.Inputs); i++ {
		if i == len(t.Inputs) || t.Results[i] != t.Results[start] {
			inputs = append(inputs, among(t.Inputs[start:i]))
			results = append(results, fmt.Sprint(t.Results[start]))
			start = i
		}
	}
	return inputs, results
}

// writeTable writes inputs above results, folded to fit a terminal.
func writeTable(out *strings.Builder, labels [2]string, inputs, results []string) {
	const lineWidth = 76
	for len(inputs) > 0 {
		indent := max(len(labels[0]), len(labels[1]))
		above, below := fmt.Sprintf("%-*s", indent, labels[0]), fmt.Sprintf("%-*s", indent, labels[1])
		for first := true; len(inputs) > 0; first = false {
			width := max(len(inputs[0]), len(results[0]))
			if !first && len(above)+width+3 > lineWidth {
				break
			}
			above += fmt.Sprintf(" | %*s", width, inputs[0])
			below += fmt.Sprintf(" | %*s", width, results[0])
			inputs, results = inputs[1:], results[1:]
		}
		fmt.Fprintf(out, "    %s\n    %s\n", above, below)
	}
}

// Idle points out the parameters and constants that make no difference: the
// model is the same with them at 0.
func Idle(model *engine.Model) []string {
	var notes []string
	if len(model.Preset.TOML()) > 2*read.MaxFile {
		return nil // with that many founders, building a model for each setting would take a minute
	}
	for _, s := range model.Preset.Settings() {
		if s.Kind != params.Int || s.Name != s.Key || model.Fingerprint == "" || model.Preset.Int(s.Name) == 0 {
			continue
		}
		value, readers := model.Preset.Int(s.Name), readers(model, s.Name)
		switch {
		case len(readers) == 0 && (same(model, s.Name, value-1) || same(model, s.Name, value+1)):
			notes = append(notes, fmt.Sprintf("%s does nothing: no rule reads it", s.Name))
		case len(readers) > 0 && same(model, s.Name, 0):
			notes = append(notes, fmt.Sprintf("%s = %d does nothing: %s comes out the same as with 0, because rounding or a bound cancels it%s",
				s.Name, value, words.List(readers, "and"), threshold(model, &s.Param, value)))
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
	idle, active, side := value, min(param.Max, furthest), "below"
	if value < 0 {
		active, side = max(param.Min, -furthest), "above"
	}
	if value > furthest || value < -furthest || same(model, param.Name, active) {
		return ""
	}
	for active-idle > 1 || idle-active > 1 {
		if middle := idle + (active-idle)/2; same(model, param.Name, middle) {
			idle = middle
		} else {
			active = middle
		}
	}
	return fmt.Sprintf("; it does nothing %s %d", side, active)
}

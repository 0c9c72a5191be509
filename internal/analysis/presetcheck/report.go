package presetcheck

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/run"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
	"frobworld/params"
)

// Report says all that there is to say about a model. It fails if a rule does on a short run.
// The base is the preset that gives the world's default rules.
func Report(model *engine.Model, base *params.Preset) (string, error) {
	dynamic := dynamicRules(model, base)
	var trial string
	var err error
	if dynamic != "" || len(model.Interventions) > 0 {
		trial, err = try(model)
	}
	var notes string
	for _, note := range slices.Concat(hiddenNames(model), idleSettings(model)) {
		notes += "note: " + note + "\n"
	}
	if err == nil {
		notes += model.Preset.Name + " is valid\n"
	}
	sections := []string{ruleTables(model), dynamic, interventions(model), trial, notes}
	sections = slices.DeleteFunc(sections, func(section string) bool { return section == "" })
	return strings.Join(sections, "\n"), err
}

// dynamicRules lists the preset's own rules that are evaluated during a run, those that interventions set among them.
func dynamicRules(model *engine.Model, base *params.Preset) string {
	var entries []string
	for _, values := range model.PresetsInForce(-1) {
		for _, spec := range values.Schema.Rules {
			rule := values.Rule(spec.Name)
			source := strings.TrimSpace(values.Text("rules." + spec.Name))
			entry := fmt.Sprintf("%s = %s\n    dynamic; it reads %s\n", spec.Name, source, words.List(rule.Inputs(), "and"))
			isDefault := values.Text("rules."+spec.Name) == base.Text("rules."+spec.Name)
			if rule.Dynamic() && !isDefault && !slices.Contains(entries, entry) {
				entries = append(entries, entry)
			}
		}
	}
	return strings.Join(entries, "")
}

// interventions lists them in the order in which they first happen.
func interventions(model *engine.Model) string {
	if len(model.Interventions) == 0 {
		return ""
	}
	placeInDay := func(i engine.Intervention) int {
		if i.Edit == nil {
			return 0 // within a day, the values change first
		}
		return 1
	}
	ordered := slices.SortedStableFunc(slices.Values(model.Interventions), func(a, b engine.Intervention) int {
		return cmp.Or(cmp.Compare(a.Day, b.Day), cmp.Compare(placeInDay(a), placeInDay(b)))
	})
	var text strings.Builder
	text.WriteString("Interventions, in order:\n")
	for _, i := range ordered {
		fmt.Fprintf(&text, "    %s, %s: %s\n", i.Name, i.When(), i.Does)
	}
	return text.String()
}

// try plays a few seeds for a fraction of a second each, since a dynamic rule can fail only when it is evaluated.
func try(model *engine.Model) (string, error) {
	const seeds, slicesPerSeed, turnsPerSlice = 3, 100, 50_000
	if err := run.CheckFits(model); err != nil {
		return "", err
	}
	var furthest int64
	world := model.New()
	for seed := int64(1); seed <= seeds; seed++ {
		r, err := run.New(run.Setup{Model: model, World: world, Seed: seed})
		for i := 0; i < slicesPerSeed && err == nil && !r.Status.Ended(); i++ {
			err = r.Step(run.Never, turnsPerSlice)
		}
		if err != nil {
			return "", err
		}
		if failure := r.Failure(); failure != nil {
			return "", problem.Errorf("", "a trial run failed: %v", failure)
		}
		furthest = max(furthest, r.Status.Day)
	}
	return fmt.Sprintf("Nothing failed in a trial of seeds 1 to %d, which went as far as day %d.\n", seeds, furthest), nil
}

// hiddenNames points out the constants whose names have another meaning in other presets.
func hiddenNames(model *engine.Model) (notes []string) {
	for _, s := range model.Preset.Settings() {
		if s.Table != "constants" {
			continue
		}
		if hidden := hiddenBy(model.Preset, s.Name); hidden != "" {
			notes = append(notes, fmt.Sprintf("the constant %s hides %s in this preset; rename it if you want both", s.Name, hidden))
		}
	}
	return notes
}

// hiddenBy says what a constant's name would mean without it, such as "the rule meal", or returns "".
func hiddenBy(preset *params.Preset, constant string) string {
	if param, err := preset.Lookup("params." + constant); err == nil {
		return "the parameter " + strings.TrimPrefix(param.Name, "params.")
	}
	if rule, err := preset.Lookup("rules." + constant); err == nil {
		return "the rule " + strings.TrimPrefix(rule.Name, "rules.")
	}
	for _, spec := range preset.Schema.Rules {
		for _, input := range spec.Inputs {
			if strings.EqualFold(input.Name, constant) {
				return "the input " + input.Name
			}
		}
	}
	return ""
}

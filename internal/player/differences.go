package player

import (
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/params"
)

// A Difference is one thing in which the rules being watched are not those of the baseline.
type Difference struct {
	Name, Help     string
	Baseline, Now  string // either is empty where those rules lack it
	IsIntervention bool
}

// differences lists the values and rules, and then the interventions, in which two models of one world differ.
func differences(baseline, now *engine.Model) []Difference {
	var found []Difference
	seen := map[string]bool{}
	for _, setting := range slices.Concat(now.Preset.Settings(), baseline.Preset.Settings()) {
		name := strings.ToUpper(setting.Name)
		if seen[name] || strings.HasPrefix(setting.Table, "intervention.") {
			continue
		}
		seen[name] = true
		d := Difference{Name: setting.Name, Help: setting.Help, Baseline: textOf(baseline.Preset, setting), Now: textOf(now.Preset, setting)}
		if d.Baseline != d.Now {
			found = append(found, d)
		}
	}
	for _, dropped := range interventionsOnlyIn(baseline, now) {
		found = append(found, Difference{Name: dropped.Name, Baseline: dropped.When() + ", " + dropped.Does, IsIntervention: true})
	}
	for _, added := range interventionsOnlyIn(now, baseline) {
		found = append(found, Difference{Name: added.Name, Now: added.When() + ", " + added.Does, IsIntervention: true})
	}
	return found
}

func textOf(preset *params.Preset, setting params.Setting) string {
	if !preset.Has(setting.Name) {
		return ""
	}
	return preset.Text(setting.Name)
}

// interventionsOnlyIn returns those of a model that the other lacks, under whatever name.
func interventionsOnlyIn(model, other *engine.Model) []engine.Intervention {
	unmatched := map[string]int{}
	theirs := interventionFields(other.Preset)
	for _, intervention := range other.Interventions {
		unmatched[theirs[intervention.Name]]++
	}
	var only []engine.Intervention
	ours := interventionFields(model.Preset)
	for _, intervention := range model.Interventions {
		fields := ours[intervention.Name]
		unmatched[fields]--
		if unmatched[fields] < 0 {
			only = append(only, intervention)
		}
	}
	return only
}

// interventionFields returns all that a preset says of each intervention, as one text.
func interventionFields(preset *params.Preset) map[string]string {
	fields := map[string]string{}
	for _, setting := range preset.Settings() {
		if table, ok := strings.CutPrefix(setting.Table, "intervention."); ok {
			name, _, _ := strings.Cut(table, ".")
			fields[name] += setting.Key + "=" + textOf(preset, setting) + "\n"
		}
	}
	return fields
}

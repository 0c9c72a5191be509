package browser

import (
	"fmt"
	"slices"

	"frobworld/engine"
)

// exampleIntervention returns the TOML of an intervention that suits a preset, under a name that the preset has not used.
// A student who has only the page has no manual from which to copy one.
func exampleIntervention(model *engine.Model) string {
	const latestDay = 5000
	creatures := slices.IndexFunc(model.Groups, func(group engine.Group) bool { return group.HasTraits })
	if creatures < 0 {
		return ""
	}
	name := "plague"
	isTaken := func(intervention engine.Intervention) bool { return intervention.Name == name }
	for number := 2; slices.ContainsFunc(model.Interventions, isTaken); number++ {
		name = fmt.Sprint("plague", number)
	}
	day := min(model.Days/5, latestDay)
	return fmt.Sprintf("[intervention.%s]\nday = %d\nremove = %q\npercent = 50\n", name, day, model.Groups[creatures].Name)
}

func groupNames(model *engine.Model) (names []string) {
	for _, group := range model.Groups {
		names = append(names, group.Name)
	}
	return names
}

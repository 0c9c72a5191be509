package saved

import (
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/run"
	"frobworld/internal/text/tomlfile"
	"frobworld/params"
)

// Resume returns the run, ready to go on under its own preset with any overrides.
// Those that change a value are recorded as an intervention, so that the
// preset and the seed still repeat the run. In the middle of a day they cannot.
func (f *File) Resume(overrides ...string) (*Loaded, error) {
	direct, values := sortOverrides(f.Preset, overrides)
	model, err := f.build(f.Preset.With(direct...))
	if err != nil {
		return nil, err
	}
	pastDiffers := f.pastDiffers(model.Preset)
	var betweenDays bool
	var replayed []byte
	if len(values) > 0 {
		betweenDays, replayed = f.isBetweenDays()
	}
	day := f.Day
	if betweenDays && f.hasAdded(model) {
		day++ // what was added for this day was made under the old values
	}
	values = slices.DeleteFunc(values, func(override string) bool { return changesNothing(model, day, override) })
	if len(values) > 0 {
		model, err = f.build(model.Preset.WithChange(day, values...))
		if err != nil {
			return nil, err
		}
	}
	loaded, err := f.resumeUnder(model, rulesDiffer(model.Preset, f.Preset))
	if err != nil {
		return nil, err
	}
	if replayed != nil && len(values) > 0 {
		// Only with the counters that the file lacks do the preset and the seed repeat the whole row.
		if err := loaded.World.Load(replayed); err != nil {
			return nil, err
		}
	}
	if pastDiffers || len(values) > 0 && !betweenDays {
		loaded.Altered = true
	}
	if len(values) > 0 {
		loaded.Change = &model.Interventions[len(model.Interventions)-1]
	}
	return loaded, nil
}

func (f *File) build(preset *params.Preset, err error) (*engine.Model, error) {
	if err != nil {
		return nil, err
	}
	return f.library.Build(preset)
}

// sortOverrides parts the limits and the fields of interventions, which go into
// the preset as they are, from the values that must change partway.
func sortOverrides(preset *params.Preset, overrides []string) (direct, values []string) {
	for _, override := range overrides {
		name, _, _ := tomlfile.CutAssignment(override)
		param, err := preset.Lookup(strings.Trim(name, ` "'“‘„`))
		if err != nil || param.Stops || isOfIntervention(param.Name) {
			direct = append(direct, override) // applying it reports any mistake
		} else {
			values = append(values, override)
		}
	}
	return direct, values
}

func isOfIntervention(name string) bool { return strings.HasPrefix(name, "intervention.") }

// changesNothing reports whether a value is in force on a day, and ever after, without the override.
func changesNothing(model *engine.Model, day int64, override string) bool {
	for _, values := range model.PresetsInForce(day) {
		changed, err := values.With(override)
		if err != nil || rulesDiffer(changed, values) {
			return false
		}
	}
	return true
}

// hasBegun reports whether the saved run has had the interventions of a day.
func (f *File) hasBegun(day int64) bool {
	return day < f.Day || day == f.Day && f.Day < f.Preset.Int(engine.Length().Name)
}

// hasAdded reports whether an intervention has made things for the day on which the run was saved.
func (f *File) hasAdded(model *engine.Model) bool {
	return f.hasBegun(f.Day) && slices.ContainsFunc(model.Interventions, func(i engine.Intervention) bool {
		makesThings := i.Edit != nil && i.Edit.Verb != engine.Remove
		return makesThings && slices.Contains(slices.Collect(i.Days()), f.Day)
	})
}

// isBetweenDays reports whether the run was saved just before a day began. Format 1
// does not say, so its seed is played up to that day, if that takes only seconds.
// It then also returns the state that this led to.
func (f *File) isBetweenDays() (is bool, replayed []byte) {
	if f.Format > 1 || f.Altered {
		return f.BetweenDays(), nil
	}
	if f.Day == f.Preset.Int(engine.Length().Name) {
		return true, nil
	}
	stored, err := f.Resume()
	if err != nil {
		return false, nil
	}
	const mostTurns = 1 << 26
	again, err := run.New(run.Setup{Model: stored.Model, Seed: f.Seed})
	if err == nil {
		err = again.Step(f.Day, mostTurns)
	}
	if err != nil || again.Status.Day != f.Day {
		return false, nil
	}
	// The two states cannot be compared as bytes, since the file has fewer counters.
	replayed = again.World.Save(nil)
	everything := engine.Sight{Area: stored.Model.Grid.Bounds()}
	looksAlike := slices.Equal(again.World.View(everything, nil), stored.World.View(everything, nil))
	if !looksAlike || stepsToFinish(again.World, f.Day) != stepsToFinish(stored.World, f.Day) {
		return false, nil
	}
	return true, replayed
}

// stepsToFinish plays what is left of a day in the smallest steps, and counts them.
func stepsToFinish(world engine.World, day int64) (steps int) {
	status := run.StatusOf(world)
	for status.Day == day && !status.Ended() {
		status = world.Advance(day+1, 1)
		steps++
	}
	return steps
}

// pastDiffers reports whether a preset has changed an intervention that has begun, or would have.
func (f *File) pastDiffers(preset *params.Preset) bool {
	return slices.ContainsFunc(preset.Settings(), func(s params.Setting) bool {
		if !isOfIntervention(s.Name) || isSame(s.Name, preset, f.Preset) {
			return false
		}
		key := strings.Split(s.Name, ".")[1]
		return f.hasBegun(firstDay(preset, key)) || f.hasBegun(firstDay(f.Preset, key))
	})
}

func firstDay(preset *params.Preset, intervention string) int64 {
	name := "intervention." + intervention + ".day"
	switch {
	case !slices.Contains(preset.Interventions(), intervention):
		return run.Never
	case preset.Has(name):
		return preset.Int(name)
	}
	return 0
}

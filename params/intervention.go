package params

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"frobworld/internal/text/number"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/tomlfile"
)

// Every world's presets may have [intervention.NAME] tables. This file reads
// them; package engine says what they mean.

const (
	interventions    = "intervention"
	maxInterventions = 10_000
)

func interventionTable(addFields []Param) Table {
	const lastDay, longestSide, most = number.LastDay, 1e6, 1e9
	fields := []Param{
		{Name: "enabled", Kind: Bool, Help: "Whether it happens at all"},
		{Name: "day", Max: lastDay, Help: "The day on which it first happens"},
		{Name: "every", Min: 1, Max: lastDay, Help: "Days until it happens again"},
		{Name: "until", Max: lastDay, Help: "The last day on which it may happen again"},
		{Name: "lasts", Max: lastDay, Help: "Days for which its set stays in force"},
		{Name: "add", Kind: Text, Help: "The group or species to add"},
		{Name: "count", Max: most, Help: "How many to add"},
		{Name: "copy_living", Kind: Bool, Help: "Whether each copies a random living creature"},
		{Name: "remove", Kind: Text, Help: "The group or species to remove, or all"},
		{Name: "percent", Max: 100, Help: "The chance that each goes"},
		{Name: "map", Kind: Drawing, Help: "What to draw, in the glyphs of frob map"},
		{Name: "x", Max: longestSide, Help: "The west edge of its area"},
		{Name: "y", Max: longestSide, Help: "The north edge of its area"},
		{Name: "width", Max: longestSide, Help: "The width of its area"},
		{Name: "height", Max: longestSide, Help: "The height of its area"},
	}
	fields = append(fields, addFields...)
	return Table{Name: interventions, Help: "Something that is done to a run", Fields: fields, MaxKeys: maxInterventions}
}

// hasInterventions is false only for a world that has a table of that name itself.
func (s *Schema) hasInterventions() bool {
	_, isTaken := find(s.Tables, interventions, tableName)
	return !isTaken
}

// tables returns the world's own tables, and then that of the interventions.
func (s *Schema) tables() []Table {
	if !s.hasInterventions() {
		return s.Tables
	}
	return append(slices.Clip(s.Tables), interventionTable(s.AddFields))
}

func (s *Schema) isInterventions(table string) bool {
	return strings.EqualFold(table, interventions) && s.hasInterventions()
}

// Interventions returns the names of those that are enabled, in the preset's
// order. Their fields are called intervention.NAME.FIELD.
func (p *Preset) Interventions() []string {
	if !p.Schema.hasInterventions() {
		return nil
	}
	return slices.DeleteFunc(p.Keys(interventions), func(key string) bool {
		enabled := interventions + "." + key + ".enabled"
		return p.Has(enabled) && !p.Bool(enabled)
	})
}

// Intervenes reports whether an intervention has one of the given verbs: set, add, remove or map.
func (p *Preset) Intervenes(verbs ...string) bool {
	return slices.ContainsFunc(p.Interventions(), func(key string) bool {
		return slices.ContainsFunc(verbs, func(verb string) bool { return p.Has(interventions + "." + key + "." + verb) })
	})
}

// NamesSetBy returns the names of the values that an intervention sets. Each new
// value is called intervention.NAME.set.VALUE.
func (p *Preset) NamesSetBy(intervention string) []string { return p.Keys(setTable(intervention)) }

func setTable(intervention string) string { return interventions + "." + intervention + ".set" }

// InForce returns the values partway through a run, as a preset with no interventions.
// Each key of changes is a name from [Preset.NamesSetBy], and its value is the intervention
// that sets it. Package engine works out which those are on each day.
func (p *Preset) InForce(changes map[string]string) (*Preset, error) {
	q := p.clone()
	q.Partway = true
	isIntervention := func(name string) bool { return strings.HasPrefix(strings.ToLower(name), interventions+".") }
	maps.DeleteFunc(q.values, func(name string, _ value) bool { return isIntervention(name) })
	maps.DeleteFunc(q.keys, func(table string, _ []string) bool { return isIntervention(table + ".") })
	for name, intervention := range changes {
		v := p.value(setTable(intervention) + "." + name)
		v.origin.layer += p.layers // so that a fault is laid here, and not at what it replaces
		q.values[strings.ToUpper(name)] = v
	}
	return q, q.finish()
}

// WithChange returns a copy of the preset with one more intervention, which
// sets some NAME=VALUE overrides for good from a day on.
func (p *Preset) WithChange(day int64, overrides ...string) (*Preset, error) {
	if !p.Schema.hasInterventions() {
		return nil, problem.Errorf("--set", "the world %s cannot have interventions, so its values cannot change partway", p.Schema.World)
	}
	key := fmt.Sprint("set_on_day_", day)
	for n := 2; p.Has(interventions + "." + key); n++ {
		key = fmt.Sprint("set_on_day_", day, "_", n)
	}
	q := p.clone()
	table := interventionTable(nil)
	at := q.nextOrigin("--set")
	if _, err := q.entry(&table, key, at); err != nil {
		return nil, problem.Errorf("--set", "%w", err)
	}
	if err := q.override(fmt.Sprint(interventions, ".", key, ".day=", day), "", at); err != nil {
		return nil, problem.Errorf("--set", "%w", err)
	}
	return q.overridden("--set", setTable(key)+".", overrides)
}

// WithIntervention returns a copy of the preset with one more intervention. Each
// field is FIELD=VALUE, such as day=300 or set.NAME=5. They are not listed in Overrides.
func (p *Preset) WithIntervention(name string, fields ...string) (*Preset, error) {
	switch {
	case !p.Schema.hasInterventions():
		return nil, problem.Errorf("", "the world %s cannot have interventions, so nothing can change partway", p.Schema.World)
	case p.Has(interventions + "." + name):
		return nil, problem.Errorf("", "the preset has an [%s.%s] already; choose another name", interventions, name)
	}
	q := p.clone()
	table := interventionTable(p.Schema.AddFields)
	at := q.nextOrigin("")
	if _, err := q.entry(&table, name, at); err != nil {
		return nil, problem.Errorf("", "%w", err)
	}
	for _, field := range fields {
		if err := q.override(field, interventions+"."+name+".", at); err != nil {
			return nil, problem.Errorf("", "%w", err)
		}
	}
	q.Overrides = p.Overrides
	if err := q.finish(); err != nil {
		return nil, err
	}
	return q, nil
}

// startInterventions starts each new one whose day is among some overrides. A day alone
// does nothing and is refused later, so a mistyped name cannot add one unnoticed. Nor can
// a name that is much like one that the preset has.
func (p *Preset) startInterventions(source string, overrides []string) {
	table := interventionTable(p.Schema.AddFields)
	known := p.Keys(interventions)
	for _, override := range overrides {
		name, _, _ := tomlfile.CutAssignment(unquote(override))
		parts := strings.Split(strings.TrimSpace(name), ".")
		isDay := len(parts) == 3 && p.Schema.isInterventions(parts[0]) && strings.EqualFold(parts[2], "day")
		if isDay && problem.Nearest(parts[1], known) == "" {
			_, _ = p.entry(&table, parts[1], p.overrideOrigin(source, override)) // applying the override reports any mistake
		}
	}
}

// change finds what an intervention's set names, and lists it there.
func (p *Preset) change(intervention, name string, at origin) (*Param, error) {
	table, rest, _ := strings.Cut(name, ".")
	if p.Schema.isInterventions(table) && rest != "" {
		return nil, fmt.Errorf("%s is part of an intervention, which another cannot set; give that one the value itself", name)
	}
	entries := p.countEntries()
	target, err := p.dotted(name, at)
	if err != nil {
		return nil, err
	}
	if p.countEntries() != entries {
		return nil, fmt.Errorf("the preset has no [%s], and none can be added partway; add it to the preset", target.Section)
	}
	if err := target.checkChangeable(); err != nil {
		return nil, err
	}
	list := setTable(intervention)
	p.values[strings.ToUpper(list)] = value{origin: at} // so that Has and Blame know the verb
	if !slices.Contains(p.keys[list], target.Name) {
		p.keys[list] = append(p.keys[list], target.Name)
	}
	return changeParam(intervention, *target), nil
}

func (p *Preset) countEntries() (entries int) {
	for _, table := range p.Schema.Tables {
		entries += len(p.keys[table.Name])
	}
	return entries
}

func changeParam(intervention string, target Param) *Param {
	target.Section = setTable(intervention)
	target.Name = target.Section + "." + target.Name
	return &target
}

func (p *Param) checkChangeable() error {
	switch {
	case p.Stops:
		return fmt.Errorf("%s is a limit of the run, which an intervention cannot set; give it under [params]", p.Name)
	case p.Scope == Shape:
		return fmt.Errorf("%s is part of the world's size or shape, which cannot change once a run has begun; start a run with it", p.Name)
	case p.Scope == Genesis:
		return fmt.Errorf("%s is read only when a run begins, so setting it later would change nothing; "+
			"start a run with it, or bring things in with an intervention that has add or map", p.Name)
	}
	return nil
}

// readSet takes the entries of an intervention's set. A dotted name comes as tables within tables.
func (o *overlay) readSet(intervention, prefix string, set tomlfile.Value) error {
	if set.Kind != tomlfile.Table {
		return fmt.Errorf("set is %s; it must be a table, as in set = { NAME = VALUE }", set.Describe())
	}
	o.each(set, func(v tomlfile.Value) error {
		if v.Kind == tomlfile.Table {
			return o.readSet(intervention, prefix+v.Key+".", v)
		}
		param, err := o.change(intervention, prefix+v.Key, o.at(v))
		if err != nil {
			return err
		}
		return o.assign(param, v)
	})
	return nil
}

// changeSettings lists the values that an intervention sets.
func (p *Preset) changeSettings(intervention string) []Setting {
	var all []Setting
	for _, name := range p.keys[setTable(intervention)] {
		target, _ := p.dotted(name, origin{}) // it was found when it was listed
		all = append(all, Setting{*changeParam(intervention, *target), setTable(intervention), name})
	}
	return all
}

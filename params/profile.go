package params

import (
	"fmt"
	"strings"

	"frobworld/internal/text/words"
)

// A profile gives several fields of a table's entry their values at once: see
// [Param.Profiles]. It never replaces a value that someone has chosen, whichever
// of the two is set first. So a copy of the preset leaves out the values that a
// profile gave, or they would count as chosen when it is read.

// A profiled is an entry of a table that has a field with profiles.
type profiled struct {
	table   *Table
	key     string
	chooser *Param // the field that names the profile
}

// profiledEntry takes the name of an entry, such as strains.0.
func (s *Schema) profiledEntry(name string) (profiled, bool) {
	tableKey, key, _ := strings.Cut(name, ".")
	table, ok := find(s.Tables, tableKey, tableName)
	if !ok {
		return profiled{}, false
	}
	for i := range table.Fields {
		if table.Fields[i].Profiles != nil {
			return profiled{table, key, &table.Fields[i]}, true
		}
	}
	return profiled{}, false
}

func (e profiled) name() string { return fieldParam(e.table, e.key, *e.chooser).Name }

// governs reports whether any of the profiles has a value for a field.
func (e profiled) governs(field string) bool {
	for _, values := range e.chooser.Profiles {
		if _, ok := values[field]; ok {
			return true
		}
	}
	return false
}

// fields returns those that the profiles govern, each with its full name and, as its default, what one profile gives.
func (e profiled) fields(profile string) []*Param {
	var fields []*Param
	for _, field := range e.table.Fields {
		if !e.governs(field.Name) {
			continue
		}
		if text, ok := e.chooser.Profiles[profile][field.Name]; ok {
			field.Default = text
		}
		fields = append(fields, fieldParam(e.table, e.key, field))
	}
	return fields
}

// applyProfile is called before the profile's own name is stored.
func (p *Preset) applyProfile(e profiled, profile string, at origin) error {
	isFirst := !p.Has(e.name())
	at.open = p.base.open
	at.comment = nil
	for _, field := range e.fields(profile) {
		old, isSet := p.find(field.Name)
		// A whole copy of a preset spells out every value, which does not make them choices.
		isInheritedRepeat := isFirst && old.origin.layer < at.layer && p.repeatsUsual(field.Name)
		if isSet && old.giver == byUser && !isInheritedRepeat {
			continue
		}
		if err := p.give(field, field.Default, at, byProfile); err != nil {
			return err
		}
	}
	return nil
}

// repeatsUsual reports whether a file gives a field what the base preset does, or else its default.
func (p *Preset) repeatsUsual(name string) bool {
	v, isSet := p.find(name)
	if !isSet || v.giver != byUser || v.origin.isOverride {
		return false
	}
	if usual, ok := p.base.values[strings.ToUpper(name)]; ok {
		return v.text == usual.text
	}
	field, err := p.dotted(name, origin{})
	return err == nil && v.text == field.Default
}

// isUnderProfile reports whether a setting is in an entry that names a profile, and is one that profiles govern.
func (p *Preset) isUnderProfile(s Setting) bool {
	e, ok := p.Schema.profiledEntry(s.Table)
	return ok && e.governs(s.Key) && p.Has(e.name())
}

// profileLine shows people a value that a profile gave, as a comment.
func (p *Preset) profileLine(s Setting) string {
	v := p.value(s.Name)
	if v.file != "" {
		return fmt.Sprintf("# %s\n# From the profile: %s is the %s\n", s.Help, s.Key, v.file)
	}
	return fmt.Sprintf("# %s\n# From the profile: %s", s.Explain(), p.line(s, false))
}

// warnOfHiddenProfiles is for someone who adds a profile to a whole copy of a preset, and sees little change.
func (o *overlay) warnOfHiddenProfiles() {
	for _, table := range o.Schema.Tables {
		for _, key := range o.keys[table.Name] {
			e, ok := o.Schema.profiledEntry(table.Name + "." + key)
			if ok && o.Has(e.name()) {
				o.warnIfHidden(e)
			}
		}
	}
}

func (o *overlay) warnIfHidden(e profiled) {
	profile := o.value(e.name())
	var hiding []string
	for _, field := range e.fields(profile.text) {
		if o.repeatsUsual(field.Name) && o.Text(field.Name) != field.Default {
			hiding = append(hiding, strings.TrimPrefix(field.Name, field.Section+"."))
		}
	}
	if len(hiding) > 1 {
		const message = "%s: the profile %s does not set %s, since this file does; remove those lines to have the profile's values"
		o.warn(fmt.Sprintf(message, profile.origin.where(), profile.text, words.List(hiding, "and")))
	}
}

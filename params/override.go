package params

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"frobworld/internal/text/problem"
	"frobworld/internal/text/tomlfile"
	"frobworld/internal/text/words"
)

// With returns a copy of the preset with some values replaced. Each override is
// NAME=VALUE, as --set takes it. NAME is a parameter, a constant, a rule, or a
// dotted name such as species.fast.count. Of two for one name, the later wins.
func (p *Preset) With(overrides ...string) (*Preset, error) {
	return p.WithFrom("--set", overrides...)
}

// WithFrom is [Preset.With] for overrides that come from elsewhere than --set.
// Messages start with source.
func (p *Preset) WithFrom(source string, overrides ...string) (*Preset, error) {
	q := p.clone()
	q.startInterventions(source, overrides)
	return q.overridden(source, "", overrides)
}

func (p *Preset) clone() *Preset {
	q := *p
	q.original = p.Original()
	q.values = maps.Clone(p.values)
	q.keys = map[string][]string{}
	for table, keys := range p.keys {
		q.keys[table] = slices.Clip(keys) // so that appending to the copy leaves the original alone
	}
	q.Files = slices.Clone(p.Files)
	q.Warnings = slices.Clone(p.Warnings)
	q.Overrides = slices.Clone(p.Overrides)
	return &q
}

// overridden applies overrides to a clone, with a prefix before each name.
func (p *Preset) overridden(source, prefix string, overrides []string) (*Preset, error) {
	var faults []error
	for _, override := range overrides {
		at := p.overrideOrigin(source, override)
		if err := p.override(override, prefix, at); err != nil {
			faults = append(faults, problem.Errorf(at.where(), "%v", err))
		}
	}
	if faults != nil {
		return nil, errors.Join(faults...)
	}
	if err := p.finish(); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Preset) overrideOrigin(source, override string) origin {
	return p.nextOrigin(strings.TrimSpace(source + " " + problem.Excerpt(override)))
}

func (p *Preset) nextOrigin(where string) origin {
	p.layers++
	return origin{where: func() string { return where }, layer: p.layers, open: p.opener(""), isOverride: true}
}

func (p *Preset) override(override, prefix string, at origin) error {
	name, text, ok := tomlfile.CutAssignment(unquote(override))
	if !ok {
		return errors.New("the value is missing; write NAME=VALUE, with no spaces round the =")
	}
	param, err := p.dotted(prefix+strings.TrimSpace(name), at)
	if err != nil {
		return err
	}
	if param.Kind < Program || !strings.Contains(text, "\n") { // the whole text of a file must stay as it is
		text = unquote(strings.TrimSpace(text))
	}
	p.Overrides = slices.DeleteFunc(p.Overrides, func(earlier string) bool { return strings.HasPrefix(earlier, param.Name+"=") })
	p.Overrides = append(p.Overrides, param.Name+"="+text)
	return p.set(param, text, at)
}

// Lookup finds what an override of the given name would set.
func (p *Preset) Lookup(name string) (Param, error) {
	q := p.clone()
	param, err := q.dotted(name, origin{open: q.opener("")})
	if err != nil {
		return Param{}, err
	}
	return *param, nil
}

// dotted finds what an override names.
func (p *Preset) dotted(name string, at origin) (*Param, error) {
	parts := strings.Split(name, ".")
	if param, _ := p.named(name); param != nil {
		return param, nil
	}
	section, plain, _ := strings.Cut(name, ".")
	if param := p.namedIn(strings.ToLower(section), plain); param != nil {
		return param, nil
	}
	table, ok := find(p.Schema.tables(), parts[0], tableName)
	if !ok {
		return nil, p.unknown("name", name, namesOf(p.Settings(), func(s Setting) string { return s.Name }))
	}
	isChange := p.Schema.isInterventions(table.Name) && len(parts) > 2 && strings.EqualFold(parts[2], "set")
	if isChange && len(parts) == 3 {
		return nil, fmt.Errorf("write %s.NAME=VALUE", name)
	}
	if len(parts) != 3 && !isChange {
		return nil, fmt.Errorf("write %s.KEY.FIELD=VALUE", table.Name)
	}
	if err := p.checkEntryKey(table, parts[1]); err != nil {
		return nil, err
	}
	key, err := p.entry(table, parts[1], at)
	if err != nil {
		return nil, err
	}
	if isChange {
		return p.change(key, strings.Join(parts[3:], "."), at)
	}
	return p.field(table, key, parts[2])
}

// checkEntryKey keeps a mistyped key from quietly starting an entry beside the one that was meant.
func (p *Preset) checkEntryKey(table *Table, key string) error {
	known := p.keys[table.Name]
	_, isKnown := find(known, key, itself)
	if isKnown || len(table.Keys) > 0 || len(known) == 0 || !isEntryKey(key) {
		return nil // entry reports a key that is not allowed
	}
	toAdd := "add others in a preset file"
	if p.Schema.isInterventions(table.Name) {
		toAdd = fmt.Sprintf("to add one, also give --set %s.%s.day=DAY", table.Name, problem.Excerpt(key))
	}
	advice := "it has " + words.List(known, "and") + "; " + toAdd
	if near := problem.Nearest(key, known); near != "" {
		advice = fmt.Sprintf("did you mean %s? (a name that is so like another can be added only in a preset file)", near)
	}
	return fmt.Errorf("the preset has no [%s.%s]; %s", table.Name, problem.Excerpt(key), advice)
}

// unquote drops the quotes that some shells pass on, and the curly ones of a
// handout, which all do. It leaves "a","b" alone.
func unquote(text string) string {
	for _, quotes := range [][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}, {"‘", "’"}, {"„", "“"}} {
		rest, opened := strings.CutPrefix(text, quotes[0])
		if inside, closed := strings.CutSuffix(rest, quotes[1]); opened && closed && !strings.Contains(inside, quotes[0]) {
			return inside
		}
	}
	return text
}

package params

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"frobworld/internal/text/problem"
	"frobworld/rules"
)

// A Preset is a full set of checked values for one world. It never changes, and
// is safe for concurrent use. Asking it for a name that its schema lacks is a
// mistake in the program, and panics.
type Preset struct {
	Name        string   // a built-in name, or the path of a file
	Builtin     bool     // whether Name is a built-in name
	Description string   // the preset's own; it is not inherited
	Extends     []string // the presets that it extends, nearest first
	Files       []string // every file on disk that it was read from
	Overrides   []string // what With has applied, as NAME=VALUE
	Warnings    []string
	Schema      *Schema

	values    map[string]value    // by upper-case name
	constants []string            // as first written, in order
	keys      map[string][]string // by table, in order of first appearance
	rules     map[string]*rules.Rule
	layers    int
	original  *Preset // before any override
}

func (p *Preset) value(name string) value {
	v, ok := p.values[strings.ToUpper(name)]
	if !ok {
		panic(fmt.Sprintf("params: the %s preset has no value called %s", p.Schema.World, name))
	}
	return v
}

// Has reports whether name has a value. Only a table's optional fields may not.
func (p *Preset) Has(name string) bool {
	_, ok := p.values[strings.ToUpper(name)]
	return ok
}

// Int returns the value of an [Int] or [Decimal] parameter or of a constant.
func (p *Preset) Int(name string) int64 { return p.value(name).number }

// Bool returns the value of a [Bool] parameter.
func (p *Preset) Bool(name string) bool { return p.value(name).number != 0 }

// Text returns any value in the form that [Preset.With] takes. For a rule or a
// [Program], that is its source.
func (p *Preset) Text(name string) string { return p.value(name).text }

// File returns the file that a [Program] came from, or "" if it was given in place.
func (p *Preset) File(name string) string { return p.value(name).file }

// AtMost takes pairs of names of numbers, and checks that in each the first is not above the second.
func (p *Preset) AtMost(pairs ...string) error {
	for pair := range slices.Chunk(pairs, 2) {
		low, high := pair[0], pair[1]
		if p.Int(low) > p.Int(high) {
			err := fmt.Errorf("%s is %s, above %s = %s; lower the one or raise the other", low, p.Text(low), high, p.Text(high))
			return p.Blame(err, low, high)
		}
	}
	return nil
}

// Rule returns a compiled rule.
func (p *Preset) Rule(name string) *rules.Rule {
	p.value(name) // to panic if there is no such name
	return p.rules[strings.ToUpper(name)]
}

// Original returns the preset as it was loaded, before any override.
func (p *Preset) Original() *Preset { return cmp.Or(p.original, p) }

// Keys returns the keys of a table's entries, in order of first appearance.
func (p *Preset) Keys(table string) []string { return slices.Clone(p.keys[table]) }

// A Setting is one value that a preset holds or could hold.
type Setting struct {
	Param        // its Name is the full one, such as species.fast.count
	Table string // where a file has it: params, constants, rules, or NAME.KEY
	Key   string // its name within that table
}

// Settings lists the parameters, the constants, the rules and the fields of
// every table entry, in that order.
func (p *Preset) Settings() []Setting {
	var all []Setting
	for _, param := range p.Schema.Params {
		all = append(all, Setting{param, "params", param.Name})
	}
	for _, name := range p.constants {
		all = append(all, Setting{*constantParam(name), "constants", name})
	}
	for _, spec := range p.Schema.Rules {
		all = append(all, Setting{*ruleParam(spec), "rules", spec.Name})
	}
	for _, table := range p.Schema.Tables {
		for _, key := range p.keys[table.Name] {
			for _, field := range table.Fields {
				all = append(all, Setting{*fieldParam(&table, key, field), table.Name + "." + key, field.Name})
			}
		}
	}
	return all
}

// Source says in words where the preset came from.
func (p *Preset) Source() string {
	source := p.Name + " (file"
	if p.Builtin {
		source = p.Name + " (built in"
	} else if len(p.Extends) > 0 {
		source += ", extends " + strings.Join(p.Extends, ", ")
	}
	source += ")"
	if len(p.Overrides) > 0 {
		source += " with " + strings.Join(p.Overrides, ", ")
	}
	return source
}

// Blame places err, a fault in the named values, where the last of them was
// set. Naming a rule also names what it reads, so that a fault is laid at the
// user's edit rather than at the built-in rule that the edit upset.
func (p *Preset) Blame(err error, names ...string) error {
	culprit := ""
	at := origin{layer: -1}
	consider := func(name string) {
		if v, ok := p.values[strings.ToUpper(name)]; ok && v.origin.layer > at.layer {
			culprit, at = name, v.origin
		}
	}
	for _, name := range names {
		consider(name)
		if rule := p.rules[strings.ToUpper(name)]; rule != nil {
			for _, read := range rule.Reads() {
				consider(read)
			}
		}
	}
	switch {
	case culprit == "":
		return problem.Errorf(p.Name, "%v", err)
	case !slices.Contains(names, culprit):
		return problem.Errorf(at.where(), "with %s = %s, %v", culprit, p.Text(culprit), err)
	}
	return problem.Errorf(at.where(), "%v", err)
}

// BlameLine places err at a line of the named [Program]: in its own file if it
// has one, and otherwise where the preset gives it.
func (p *Preset) BlameLine(err error, name string, line int) error {
	if v := p.value(name); v.file != "" {
		return problem.Errorf(problem.At(v.file, line), "%v", err)
	}
	return p.Blame(fmt.Errorf("in line %d of %s: %w", line, name, err), name)
}

// finish checks that nothing is missing, and compiles the rules.
func (p *Preset) finish() error {
	names := rules.Names{Ints: map[string]int64{}, Bools: map[string]bool{}}
	for name, n := range p.Schema.Symbols {
		names.Ints[name] = n
	}
	for _, s := range p.Settings() {
		switch {
		case s.Name != s.Key: // a table's field, which rules cannot name
		case !p.Has(s.Name):
			return problem.Errorf(p.Name, "%s has no value; the base preset %s must give it one", s.Name, p.Schema.Base)
		case s.Kind == Int:
			names.Ints[strings.ToUpper(s.Name)] = p.Int(s.Name)
		case s.Kind == Bool:
			names.Bools[strings.ToUpper(s.Name)] = p.Bool(s.Name)
		}
	}
	var faults []error
	p.rules = map[string]*rules.Rule{}
	for _, spec := range p.Schema.Rules {
		rule, err := rules.Compile(spec, p.Text(spec.Name), names)
		if err != nil {
			faults = append(faults, p.Blame(err, spec.Name))
		}
		p.rules[strings.ToUpper(spec.Name)] = rule
	}
	return errors.Join(faults...)
}

package params

import (
	"cmp"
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
	Name         string   // a built-in name, or the path of a file
	Builtin      bool     // whether Name is a built-in name
	Description  string   // the preset's own; it is not inherited
	Introduction string   // The window opens with these few sentences. They are not inherited either.
	Extends      []string // the presets that it extends, nearest first
	Files        []string // every file on disk that it was read from
	Overrides    []string // what With has applied, as NAME=VALUE
	Warnings     []string
	Schema       *Schema
	// Partway says that these are the values in force later in a run, so that
	// whatever only genesis needs of them should not be checked.
	Partway bool

	values       map[string]value    // by upper-case name
	constants    []string            // as first written, in order
	keys         map[string][]string // by table, in order of first appearance
	rules        map[string]*rules.Rule
	defaultRules map[string]string // as the base preset gives them
	ruleWarnings []string          // those of Warnings that compiling the rules gave
	opening      string            // the comment with which its file begins, if that extends another
	base         basis
	layers       int
	original     *Preset // before any override
}

// A basis is what profiles need of the world's base preset.
type basis struct {
	values map[string]value
	open   opener
}

func (p *Preset) value(name string) value {
	v, ok := p.find(name)
	if !ok {
		panic(fmt.Sprintf("params: the %s preset has no value called %s", p.Schema.World, name))
	}
	return v
}

// find also takes params.NAME and rules.NAME, whether or not a constant hides them.
func (p *Preset) find(name string) (value, bool) {
	name = strings.ToUpper(name)
	v, ok := p.values[name]
	section, plain, _ := strings.Cut(name, ".")
	if !ok && (section == "PARAMS" || section == "RULES") {
		v, ok = p.values[plain]
	}
	return v, ok
}

// Has reports whether name has a value. Only a table's optional fields may not.
func (p *Preset) Has(name string) bool {
	_, ok := p.find(name)
	return ok
}

// Int returns the value of an [Int] or [Decimal] parameter or of a constant.
func (p *Preset) Int(name string) int64 { return p.value(name).number }

// Bool returns the value of a [Bool] parameter.
func (p *Preset) Bool(name string) bool { return p.value(p.ownName("params", name)).number != 0 }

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
	all := p.plainSettings()
	for _, table := range p.Schema.tables() {
		for _, key := range p.keys[table.Name] {
			for _, field := range table.Fields {
				all = append(all, Setting{*fieldParam(&table, key, field), table.Name + "." + key, field.Name})
			}
			if p.Schema.isInterventions(table.Name) {
				all = append(all, p.changeSettings(key)...)
			}
		}
	}
	return all
}

// plainSettings lists those that are in no entry of a table.
func (p *Preset) plainSettings() []Setting {
	var all []Setting
	for _, param := range p.Schema.Params {
		all = append(all, Setting{*p.ownParam("params", param), "params", param.Name})
	}
	for _, name := range p.constants {
		all = append(all, Setting{*constantParam(name), "constants", name})
	}
	for _, spec := range p.Schema.Rules {
		all = append(all, Setting{*p.ownParam("rules", *ruleParam(spec)), "rules", spec.Name})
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
		if v, ok := p.find(name); ok && v.origin.layer > at.layer {
			culprit = name
			at = v.origin
		}
	}
	for _, name := range names {
		rule := p.rules[strings.ToUpper(name)]
		if rule == nil {
			consider(name)
			continue
		}
		consider("rules." + name)
		culprit = strings.TrimPrefix(culprit, "rules.")
		for _, read := range rule.Reads() {
			consider(read)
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

// BlameLine places err at a line of the named [Program] or [Drawing]: in its own file if it
// has one, and otherwise where the preset gives it.
func (p *Preset) BlameLine(err error, name string, line int) error {
	if v := p.value(name); v.file != "" {
		return problem.Errorf(problem.At(v.file, line), "%v", err)
	}
	return p.Blame(fmt.Errorf("in line %d of %s: %w", line, strings.TrimPrefix(name, "params."), err), name)
}

package params

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"frobworld/internal/text/problem"
	"frobworld/rules"
)

// finish checks that nothing is missing, and compiles the rules.
func (p *Preset) finish() error {
	for _, s := range p.plainSettings() {
		if !p.Has(s.Name) {
			return problem.Errorf(p.Name, "%s has no value; the base preset %s must give it one", s.Name, p.Schema.Base)
		}
	}
	c := compiler{Preset: p, read: map[string]bool{}}
	c.withoutHiding, c.names = p.readableNames()
	p.rules = map[string]*rules.Rule{}
	for _, spec := range p.Schema.Rules {
		name := p.ownName("rules", spec.Name)
		p.rules[strings.ToUpper(spec.Name)] = c.compile(spec, name)
		for _, intervention := range p.keys[interventions] {
			if changed := setTable(intervention) + "." + name; p.Has(changed) {
				c.compile(spec, changed)
			}
		}
	}
	c.warnOfUnreadConstants()
	p.Warnings = slices.DeleteFunc(slices.Clone(p.Warnings), func(old string) bool { return slices.Contains(p.ruleWarnings, old) })
	p.Warnings = append(p.Warnings, c.warnings...)
	p.ruleWarnings = c.warnings
	return errors.Join(c.faults...)
}

// readableNames returns what rules may read: first without the constants that hide another name, and then with them.
func (p *Preset) readableNames() (withoutHiding, all rules.Names) {
	names := rules.Names{Ints: map[string]int64{}, Bools: map[string]bool{}, Choices: map[string][]string{}}
	maps.Copy(names.Ints, p.Schema.Symbols)
	for _, table := range p.Schema.Tables {
		names.Choices[table.Name] = p.keys[table.Name]
	}
	for _, param := range p.Schema.Params {
		v := p.value(p.ownName("params", param.Name))
		switch param.Kind {
		case Int:
			names.Ints[strings.ToUpper(param.Name)] = v.number
		case Bool:
			names.Bools[strings.ToUpper(param.Name)] = v.number != 0
		default: // rules cannot read the other kinds
		}
		if param.Kind == Int && param.Alias != "" {
			names.Ints[strings.ToUpper(param.Alias)] = v.number
		}
	}
	all = rules.Names{Ints: maps.Clone(names.Ints), Bools: maps.Clone(names.Bools), Choices: names.Choices}
	for _, constant := range p.constants {
		name := strings.ToUpper(constant)
		all.Ints[name] = p.Int(name)
		delete(all.Bools, name)
		if !p.Schema.hasName(name) {
			names.Ints[name] = p.Int(name)
		}
	}
	return names, all
}

// A compiler compiles the rules of one preset, and gathers what there is to say about them.
type compiler struct {
	*Preset
	names, withoutHiding rules.Names

	read     map[string]bool // the names that some rule reads
	faults   []error
	warnings []string
}

func (c *compiler) compile(spec rules.Spec, name string) *rules.Rule {
	source := c.Text(name)
	names := c.names
	if spec.AddedLater && c.hasDefaultRule(spec.Name) {
		names = c.withoutHiding // an old constant does not reach into a new default
	}
	rule, err := rules.Compile(spec, source, names)
	if err != nil {
		c.faults = append(c.faults, c.Blame(c.reword(err, spec), name))
		return nil
	}
	for _, read := range rule.Reads() {
		c.read[read] = true
	}
	for _, warning := range rule.Warnings() {
		c.warnings = append(c.warnings, c.value(name).origin.where()+": "+warning)
	}
	return rule
}

// reword says so if the name that a rule does not know is an input of other rules.
func (c *compiler) reword(err error, spec rules.Spec) error {
	unknown, ok := errors.AsType[problem.UnknownName](err)
	if !ok {
		return err
	}
	input, ok := c.Schema.findInput(unknown.Name)
	if !ok {
		return err
	}
	return fmt.Errorf("%s cannot read %s, which is an input of other rules; %s", spec.Name, input.Name, unknown.Readable)
}

func (c *compiler) warnOfUnreadConstants() {
	const most = 10
	for _, constant := range c.constants {
		if c.read[strings.ToUpper(constant)] || c.Partway || len(c.warnings) >= most {
			continue
		}
		advice := "use it in a rule, or remove it"
		if near := problem.Nearest(constant, namesOf(c.Schema.Params, paramName)); near != "" {
			advice = fmt.Sprintf("if it is meant to be the parameter %s, give that under [params]", near)
		}
		where := c.value(constant).origin.where()
		c.warnings = append(c.warnings, fmt.Sprintf("%s: the constant %s does nothing, since no rule reads it; %s", where, constant, advice))
	}
}

// ruleTexts returns the source of each rule that has one so far.
func (p *Preset) ruleTexts() map[string]string {
	texts := map[string]string{}
	for _, spec := range p.Schema.Rules {
		v, _ := p.find("rules." + spec.Name)
		texts[spec.Name] = v.text
	}
	return texts
}

// hasDefaultRule reports whether a rule is as the world's base preset gives it.
func (p *Preset) hasDefaultRule(name string) bool {
	return p.Text("rules."+name) == p.defaultRules[name]
}

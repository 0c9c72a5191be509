package params

import (
	"slices"
	"strings"

	"frobworld/rules"
)

// A preset may have a constant whose name a later release gave to a parameter,
// a rule or an input. Such a name yields: within that preset it goes on meaning
// the constant, and what it hides is called params.NAME or rules.NAME.

// ownName returns what a parameter or a rule of the schema is called in this preset.
func (p *Preset) ownName(section, name string) string {
	if _, isHidden := find(p.constants, name, itself); isHidden {
		return section + "." + name
	}
	return name
}

// hide moves the value of a parameter or a rule out of the way of a new constant.
func (p *Preset) hide(section, name string) {
	name = strings.ToUpper(name)
	if v, ok := p.values[name]; ok {
		p.values[strings.ToUpper(section)+"."+name] = v
	}
}

// findInput returns the input of the given name that any rule of the world has.
func (s *Schema) findInput(name string) (*rules.Input, bool) {
	for _, spec := range s.Rules {
		if input, ok := find(spec.Inputs, name, func(in rules.Input) string { return in.Name }); ok {
			return input, true
		}
	}
	return nil, false
}

// Hides says what a constant's name would mean without it, such as "the rule meal", or returns "".
func (p *Preset) Hides(constant string) string {
	if param, ok := p.Schema.findParam(constant); ok {
		return "the parameter " + param.Name
	}
	if spec, ok := find(p.Schema.Rules, constant, ruleName); ok {
		return "the rule " + spec.Name
	}
	if input, ok := p.Schema.findInput(constant); ok {
		return "the input " + input.Name
	}
	return ""
}

// findParam knows a parameter by its name or its alias.
func (s *Schema) findParam(name string) (*Param, bool) {
	i := slices.IndexFunc(s.Params, func(p Param) bool {
		return strings.EqualFold(p.Name, name) || p.Alias != "" && strings.EqualFold(p.Alias, name)
	})
	if i < 0 {
		return nil, false
	}
	return &s.Params[i], true
}

// yields reports whether a constant may take a name from a parameter or a rule.
func (s *Schema) yields(name string) bool {
	if param, ok := s.findParam(name); ok {
		return param.Yields || !strings.EqualFold(param.Name, name)
	}
	spec, ok := find(s.Rules, name, ruleName)
	return ok && spec.Yields
}

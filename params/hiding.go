package params

import (
	"slices"
	"strings"

	"frobworld/rules"
)

// A preset may have a constant whose name a later release gave to a parameter,
// a rule or an input. Within that preset the name goes on meaning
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

// hasName reports whether a parameter, a rule or an input has the name, so that a constant would hide it.
func (s *Schema) hasName(name string) bool {
	_, isParam := s.findParam(name)
	_, isRule := find(s.Rules, name, ruleName)
	_, isInput := s.findInput(name)
	return isParam || isRule || isInput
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

// mayBeHidden reports whether a constant may take a name from a parameter or a rule.
func (s *Schema) mayBeHidden(name string) bool {
	if param, ok := s.findParam(name); ok {
		return param.AddedLater || !strings.EqualFold(param.Name, name)
	}
	spec, ok := find(s.Rules, name, ruleName)
	return ok && spec.AddedLater
}

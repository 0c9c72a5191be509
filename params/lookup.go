package params

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"unicode/utf8"

	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
	"frobworld/rules"
)

// Constants, rules and the fields of tables are all set as parameters are.

func constantParam(name string) *Param {
	return &Param{Name: name, Section: "Constants", Min: math.MinInt64, Max: math.MaxInt64}
}

func ruleParam(spec rules.Spec) *Param {
	return &Param{Name: spec.Name, Help: spec.Help, Section: "Rules", Kind: Text}
}

func fieldParam(table *Table, key string, field Param) *Param {
	field.Section = table.Name + "." + key
	field.Name = field.Section + "." + field.Name
	return &field
}

func (p *Preset) ownParam(section string, param Param) *Param {
	param.Name = p.ownName(section, param.Name)
	return &param
}

// named finds a constant, parameter or rule, and says which section it belongs in.
func (p *Preset) named(name string) (param *Param, section string) {
	for _, section := range []string{"constants", "params", "rules"} {
		if param := p.namedIn(section, name); param != nil {
			return param, section
		}
	}
	return nil, ""
}

// namedIn returns nil if a section has no such name.
func (p *Preset) namedIn(section, name string) *Param {
	switch section {
	case "constants":
		if constant, ok := find(p.constants, name, itself); ok {
			return constantParam(*constant)
		}
	case "params":
		if param, ok := p.Schema.findParam(name); ok {
			return p.ownParam(section, *param)
		}
	case "rules":
		if spec, ok := find(p.Schema.Rules, name, ruleName); ok {
			return p.ownParam(section, *ruleParam(*spec))
		}
	}
	return nil
}

// unknown words the error for a name that is not among the known ones.
func (p *Preset) unknown(what, name string, known []string) error {
	list := fmt.Sprintf("`frob preset show %s` lists the names", p.Schema.Base)
	return fmt.Errorf("unknown %s %s; %s", what, problem.Excerpt(name), problem.Suggest(name, known, list))
}

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

const maxConstants = 1000

// declare adds a constant, unless an extended preset has it already.
func (p *Preset) declare(name string) (*Param, error) {
	param, table := p.named(name)
	_, isSymbol := p.Schema.Symbols[strings.ToUpper(name)]
	input, isInput := p.Schema.findInput(name)
	switch {
	case table == "constants":
		return param, nil
	case param != nil && !p.Schema.mayBeHidden(name):
		return nil, misplaced(param, table)
	case isSymbol || isInput && !input.AddedLater:
		return nil, fmt.Errorf("%s already has a meaning in rules; give the constant another name", name)
	case !identifier.MatchString(name):
		return nil, fmt.Errorf("no rule could name the constant %q; use letters, digits and _", problem.Excerpt(name))
	case len(p.constants) == maxConstants:
		return nil, fmt.Errorf("over the limit of %d constants; remove some", maxConstants)
	}
	if param != nil {
		p.hide(table, name)
	}
	p.constants = append(p.constants, name)
	return constantParam(name), nil
}

func misplaced(param *Param, table string) error {
	return fmt.Errorf("%s belongs under [%s]; move it there", param.Name, table)
}

// entryKey is narrow because keys become parts of column names and file names.
// Its length is checked apart, since a pattern that counts letters takes milliseconds to compile.
var entryKey = regexp.MustCompile(`^[\pL\pN_][\pL\pN_-]*$`)

func isEntryKey(key string) bool {
	const longest = 40
	return entryKey.MatchString(key) && utf8.RuneCountInString(key) <= longest
}

// entry returns the proper spelling of a table's key, and starts the entry with
// its defaults if it is new.
func (p *Preset) entry(table *Table, key string, at origin) (string, error) {
	if known, ok := p.find(table.Name + "." + key); ok && strings.EqualFold(known.text, key) {
		return known.text, nil
	}
	allowed, ok := find(table.Keys, key, itself)
	switch {
	case ok:
		key = *allowed
	case len(table.Keys) > 0:
		advice := problem.Suggest(key, table.Keys, "it must be "+words.List(table.Keys, "or"))
		return "", fmt.Errorf("unknown key %s in [%s]; %s", problem.Excerpt(key), table.Name, advice)
	case !isEntryKey(key):
		return "", fmt.Errorf("%q cannot name an entry of [%s]; use up to 40 letters, digits, _ and -, and do not start with -",
			problem.Excerpt(key), table.Name)
	case table.MaxKeys > 0 && len(p.keys[table.Name]) == table.MaxKeys:
		return "", fmt.Errorf("[%s] is over the limit of %d entries; remove some", table.Name, table.MaxKeys)
	}
	p.values[strings.ToUpper(table.Name+"."+key)] = value{text: key, origin: at} // so that Blame can name the entry
	p.keys[table.Name] = append(p.keys[table.Name], key)
	for _, field := range table.Fields {
		if field.Default == "" {
			continue
		}
		if err := p.give(fieldParam(table, key, field), field.Default, at, byDefault); err != nil {
			return "", err
		}
	}
	return key, nil
}

func (p *Preset) field(table *Table, key, name string) (*Param, error) {
	field, ok := find(table.Fields, name, paramName)
	if !ok {
		known := namesOf(table.Fields, paramName)
		if p.Schema.isInterventions(table.Name) {
			known = append(known, "set")
		}
		advice := problem.Suggest(name, known, "it can have "+words.List(known, "and"))
		return nil, fmt.Errorf("unknown key %s in [%s.%s]; %s", problem.Excerpt(name), table.Name, key, advice)
	}
	return fieldParam(table, key, *field), nil
}

func (p *Preset) set(param *Param, text string, at origin) error {
	return p.give(param, text, at, byUser)
}

func (p *Preset) give(param *Param, text string, at origin, by giver) error {
	v, err := param.parse(text, at)
	if err != nil {
		return fmt.Errorf("%s %w", param.Name, err)
	}
	if entry, ok := p.Schema.profiledEntry(param.Section); ok && param.Profiles != nil {
		if err := p.applyProfile(entry, v.text, at); err != nil {
			return err
		}
	}
	v.giver = by
	p.values[strings.ToUpper(param.Name)] = v
	return nil
}

package diagnose

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"frobworld/internal/analysis/compare"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/tomlfile"
	"frobworld/internal/text/words"
)

// Builtin is the text of the library that frob comes with.
//
//go:embed mistakes.toml
var Builtin string

const (
	builtinName = "the built-in mistakes"
	maxMistakes = 200 // each takes seconds to simulate
	maxChanges  = 100
)

var (
	fileKeys    = []string{"format", "world", "mistake"}
	mistakeKeys = []string{"section", "advice", "legitimate", "set", "replace"}
	goodName    = regexp.MustCompile(`^\pL[\pL\pN_.-]*$`) // a limit on length here would slow every start of frob
)

// A Mistake is one way in which a program may depart from the rules that it was set.
type Mistake struct {
	compare.Suspect

	file     string
	set      []tomlfile.Value // each under its whole dotted name
	replaces []replacement
}

// A Library is the mistakes of one file.
type Library struct {
	Mistakes []Mistake

	world tomlfile.Value // its text is empty if the file serves any world
}

// Parse reads the text of a library.
func Parse(name, text string) (*Library, error) {
	top, err := tomlfile.Parse(name, text)
	if err != nil {
		return nil, err
	}
	if err := top.CheckFormat(1); err != nil {
		return nil, err
	}
	library := &Library{}
	for _, v := range top.Items {
		switch strings.ToLower(v.Key) {
		case "format":
		case "world":
			library.world = v
			_, err = sentence(v)
		case "mistake":
			library.Mistakes, err = readMistakes(name, v)
		default:
			err = unknownKey(v, "a file of mistakes", fileKeys)
		}
		if err != nil {
			return nil, err
		}
	}
	if library.Mistakes == nil {
		return nil, problem.Errorf(name, "there is no [mistake.NAME] here; frob preset mistakes prints some to start from")
	}
	return library, nil
}

// For returns the built-in mistakes of a world, together with those of another library, which may be nil.
// One of the same name takes the place of the built-in one.
func For(world string, own *Library) ([]Mistake, error) {
	builtin, err := Parse(builtinName, Builtin)
	if err != nil {
		return nil, err
	}
	var mistakes []Mistake
	if builtin.serves(world) {
		mistakes = builtin.Mistakes
	}
	if own == nil {
		return mistakes, nil
	}
	if !own.serves(world) {
		const message = "these mistakes are for the world %s, but the reference is of %s; mend the name, or give another file"
		return nil, own.world.Errorf(message, problem.Excerpt(own.world.Text), world)
	}
	for _, mistake := range own.Mistakes {
		at := slices.IndexFunc(mistakes, func(m Mistake) bool { return strings.EqualFold(m.Name, mistake.Name) })
		if at < 0 {
			mistakes = append(mistakes, mistake)
		} else {
			mistakes[at] = mistake
		}
	}
	return mistakes, nil
}

func (l *Library) serves(world string) bool {
	return l.world.Text == "" || strings.EqualFold(l.world.Text, world)
}

func unknownKey(v tomlfile.Value, owner string, known []string) error {
	advice := problem.Suggest(v.Key, known, owner+" has "+words.List(known, "and"))
	return v.Errorf("unknown key %s; %s", problem.Excerpt(v.Key), advice)
}

func readMistakes(file string, table tomlfile.Value) ([]Mistake, error) {
	const advice = "start each mistake with a line such as [mistake.no-mutation]"
	if table.Kind != tomlfile.Table {
		return nil, table.Errorf("%s is %s; %s", table.Key, table.Describe(), advice)
	}
	if len(table.Items) > maxMistakes {
		return nil, table.Items[maxMistakes].Errorf("over the limit of %d mistakes; remove some", maxMistakes)
	}
	var mistakes []Mistake
	for _, v := range table.Items {
		if v.Kind != tomlfile.Table {
			return nil, v.Errorf("%s belongs to no mistake; %s", problem.Excerpt(v.Key), advice)
		}
		mistake, err := readMistake(file, v)
		if err != nil {
			return nil, err
		}
		mistakes = append(mistakes, mistake)
	}
	return mistakes, nil
}

func readMistake(file string, table tomlfile.Value) (m Mistake, err error) {
	m.Name = table.Key
	m.file = file
	const longestName = 60
	if !goodName.MatchString(m.Name) || utf8.RuneCountInString(m.Name) > longestName {
		const message = "%q cannot name a mistake; start with a letter, and use up to 60 letters, digits and hyphens"
		return m, table.Errorf(message, problem.Excerpt(m.Name))
	}
	for _, v := range table.Items {
		if err := m.read(v); err != nil {
			return m, err
		}
	}
	switch {
	case m.Advice == "":
		return m, table.Errorf(`%s has no advice for the student; add a line such as advice = "Check the tax."`, m.Name)
	case m.set == nil && m.replaces == nil:
		return m, table.Errorf("%s has neither set nor replace; add a line such as set.NAME = 0", m.Name)
	}
	return m, nil
}

func (m *Mistake) read(v tomlfile.Value) (err error) {
	switch strings.ToLower(v.Key) {
	case "section":
		m.Section, err = sentence(v)
	case "advice":
		m.Advice, err = sentence(v)
	case "legitimate":
		if v.Kind != tomlfile.Bool {
			return v.Errorf("%s is %s; write true or false, without quotes", v.Key, v.Describe())
		}
		m.Legitimate = v.Text == "true"
	case "set":
		err = m.readSet("", v)
	case "replace":
		err = m.readReplacements(v)
	default:
		err = unknownKey(v, "a mistake", mistakeKeys)
	}
	return err
}

// sentence returns quoted text on one line.
func sentence(v tomlfile.Value) (string, error) {
	if v.Kind != tomlfile.String {
		return "", v.Errorf("%s is %s; write text in quotes", problem.Excerpt(v.Key), v.Describe())
	}
	text := strings.Join(strings.Fields(v.Text), " ")
	if strings.ContainsFunc(text, unicode.IsControl) {
		return "", v.Errorf("%s has a control character; remove it, or use single quotes to keep a backslash", problem.Excerpt(v.Key))
	}
	return text, nil
}

func (m *Mistake) readSet(prefix string, table tomlfile.Value) error {
	if table.Kind != tomlfile.Table {
		return table.Errorf("%s is %s; write a line such as set.NAME = 0 for each value", table.Key, table.Describe())
	}
	for _, v := range table.Items {
		v.Key = prefix + v.Key
		switch {
		case v.Kind == tomlfile.Table:
			if err := m.readSet(v.Key+".", v); err != nil {
				return err
			}
		case v.Kind == tomlfile.Array || v.Kind == tomlfile.Other:
			return v.Errorf("%s is %s; give a number, true, false or quoted text", problem.Excerpt(v.Key), v.Describe())
		case len(m.set) == maxChanges:
			return v.Errorf("over the limit of %d values in one mistake; remove some", maxChanges)
		default:
			m.set = append(m.set, v)
		}
	}
	return nil
}

func (m *Mistake) readReplacements(table tomlfile.Value) error {
	const example = `write a line such as replace."floordiv(a, b)" = "a / b"`
	if table.Kind != tomlfile.Table {
		return table.Errorf("%s is %s; %s", table.Key, table.Describe(), example)
	}
	for _, v := range table.Items {
		if v.Kind != tomlfile.String && v.Kind != tomlfile.Integer {
			return v.Errorf("%s is %s, not a formula; %s", problem.Excerpt(v.Key), v.Describe(), example)
		}
		r, ok := newReplacement(v.Key, v.Text)
		if !ok {
			return v.Errorf("%q is not a name, with or without names in brackets after it; %s", problem.Excerpt(v.Key), example)
		}
		r.written = v
		m.replaces = append(m.replaces, r)
	}
	return nil
}

package browser

import (
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"frobworld/engine"
	"frobworld/params"
)

// A presetVerdict is all that the editor shows about a text.
type presetVerdict struct {
	Source      Source            `json:"source"` // what is to run, if it is valid
	IsValid     bool              `json:"isValid"`
	Problems    []presetProblem   `json:"problems"`
	Description string            `json:"description"`
	Needs       map[string]string `json:"needs"` // the files that a copy of the text must have beside it
	Settings    []presetSetting   `json:"settings"`
	LeftOut     int               `json:"leftOut"`          // how many more settings there are
	Example     string            `json:"example"`          // of an intervention that can be added to the text
	Groups      []string          `json:"groups,omitempty"` // what an intervention can add or remove
}

type presetProblem struct {
	Line      int    `json:"line"` // 0 if it is in another file, or in no one place
	Message   string `json:"message"`
	IsWarning bool   `json:"isWarning"`
}

// checkPreset builds a preset, as every command does before it runs one.
func (s *Session) checkPreset(source Source) (presetVerdict, error) {
	tell(s, "preset.checking", source.Name) // the page times it from here, to offer to stop a slow one
	source = s.asEdited(source)
	verdict := presetVerdict{Source: source, Problems: []presetProblem{}, Settings: []presetSetting{}}
	verdict.Needs = source.Files
	if builtin, isBuiltin := s.builtinSource(source.Name); isBuiltin {
		verdict.Needs = builtin.Files
	}
	preset, err := s.load(source)
	if err == nil {
		verdict.Description = preset.Description
		verdict.Settings, verdict.LeftOut = s.settingsOf(preset, source)
		var model *engine.Model
		model, err = s.library.Build(preset)
		if err == nil {
			verdict.Example = exampleIntervention(model)
			verdict.Groups = groupNames(model)
		}
		for _, warning := range warningsOfPreset(preset, model) {
			verdict.Problems = append(verdict.Problems, placeProblem(source, warning, true))
		}
	}
	verdict.IsValid = err == nil
	var mistakes []presetProblem
	for _, fault := range eachFault(err) {
		mistakes = append(mistakes, placeProblem(source, fault.Error(), false))
	}
	verdict.Problems = slices.Insert(verdict.Problems, 0, mistakes...)
	return verdict, nil
}

func warningsOfPreset(preset *params.Preset, model *engine.Model) []string {
	if model == nil {
		return preset.Warnings
	}
	return slices.Concat(preset.Warnings, model.Warnings)
}

// eachFault takes apart what [errors.Join] has joined.
func eachFault(err error) []error {
	if err == nil {
		return nil
	}
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return []error{err}
	}
	var faults []error
	for _, fault := range joined.Unwrap() {
		faults = append(faults, eachFault(fault)...)
	}
	return faults
}

var lineAndMessage = regexp.MustCompile(`(?s)^:(\d+): (.*)`)

// placeProblem finds the line in a message, which is all that a warning has.
func placeProblem(source Source, message string, isWarning bool) presetProblem {
	rest, isHere := strings.CutPrefix(strings.TrimPrefix(message, "built-in "), source.Name)
	parts := lineAndMessage.FindStringSubmatch(rest)
	if !isHere || parts == nil {
		return presetProblem{Message: message, IsWarning: isWarning}
	}
	line, _ := strconv.Atoi(parts[1]) // it is digits
	return presetProblem{Line: line, Message: parts[2], IsWarning: isWarning}
}

// asEdited makes a file of a built-in preset whose text has been changed, with the programs that it names.
func (s *Session) asEdited(source Source) Source {
	if source.Files == nil {
		source.Files = map[string]string{}
	}
	builtin, isBuiltin := s.builtinSource(source.Name)
	if !isBuiltin {
		return source
	}
	files := maps.Clone(builtin.Files)
	maps.Copy(files, source.Files)
	if source.Text == builtin.Text && maps.Equal(files, builtin.Files) {
		return s.namedSource(source.Name)
	}
	return Source{Name: "my-" + builtin.Name + ".toml", Text: source.Text, Files: files}
}

// builtinSource returns a built-in preset with the files that it names.
func (s *Session) builtinSource(name string) (Source, bool) {
	text, builtins := s.findBuiltin(name)
	if builtins == nil {
		return Source{}, false
	}
	source := Source{Name: name, Text: text, Files: map[string]string{}}
	for _, quoted := range quotedValues(text) {
		if program, err := fs.ReadFile(builtins, path.Clean(quoted.text)); err == nil {
			source.Files[path.Clean(quoted.text)] = string(program)
		}
	}
	return source, true
}

// findBuiltin returns the text of a built-in preset, and the files among which it is. Those are nil if there is no such preset.
func (s *Session) findBuiltin(name string) (string, fs.FS) {
	for _, builtins := range s.library.Catalog().Builtins {
		if text, err := fs.ReadFile(builtins, name+".toml"); err == nil {
			return string(text), builtins
		}
	}
	return "", nil
}

// A presetChoice is an entry of the menu of presets.
type presetChoice struct {
	Source      Source `json:"source"`
	World       string `json:"world"`
	Description string `json:"description"`
}

func (s *Session) listPresets(struct{}) ([]presetChoice, error) {
	// A file in the working folder could be taken for a copy of a built-in preset.
	if err := enterEmptyFolder(presetFolder); err != nil {
		return nil, err
	}
	var choices []presetChoice
	for _, name := range s.library.Catalog().Names() {
		preset, err := s.library.Catalog().Load(name)
		if err != nil {
			return nil, err
		}
		choices = append(choices, presetChoice{Source: s.namedSource(name), World: preset.Schema.World, Description: preset.Description})
	}
	worldOrder := func(choice presetChoice) int {
		return slices.IndexFunc(s.library.Catalog().Schemas, func(schema *params.Schema) bool { return schema.World == choice.World })
	}
	slices.SortStableFunc(choices, func(a, b presetChoice) int { return worldOrder(a) - worldOrder(b) })
	return choices, nil
}

// namedSource returns a built-in preset as the page holds it: it needs no files until it is edited.
func (s *Session) namedSource(name string) Source {
	text, _ := s.findBuiltin(name)
	return Source{Name: name, Text: text, Files: map[string]string{}}
}

// spellOutPreset returns a preset that has every value and rule in its own text.
func (s *Session) spellOutPreset(source Source) (Source, error) {
	source = s.asEdited(source)
	preset, err := s.load(source)
	if err != nil {
		return Source{}, err
	}
	if preset.Builtin {
		source.Name = "my-" + source.Name + ".toml"
	}
	return Source{Name: source.Name, Text: preset.CommentedTOML(), Files: map[string]string{}}, nil
}

// Package presetimport lays the constants of a table, or of a Java or C file, over a preset.
package presetimport

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"frobworld/internal/text/constants"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
	"frobworld/params"
)

// An Import is a preset with the constants of a table or of a source file.
type Import struct {
	Preset  *params.Preset
	Taken   []string // the settings that the file gave a value
	Ignored []string // the file's other constants, each with the setting that it may stand for
	Kept    []string // the numbers that the file leaves as they were
}

// Read lays the constants of a text over a preset. Those that the preset has overridden stay as they are.
// A name is matched without regard to case or underscores. Messages call the text by its path.
func Read(base *params.Preset, path, text string) (*Import, error) {
	definitions, err := constants.Read(path, text)
	if err != nil {
		return nil, err
	}
	settings := importable(base)
	result := &Import{Preset: base}
	first := map[string]constants.Definition{} // for each setting that the file names
	var faults []error
	for _, d := range definitions {
		at := slices.IndexFunc(settings, func(s params.Setting) bool { return standsFor(d, s.Name) })
		switch {
		case at < 0 && d.IsConstant && !slices.Contains(result.Ignored, d.Name):
			result.Ignored = append(result.Ignored, d.Name)
		case at >= 0 && !isOverridden(base, settings[at].Name):
			faults = append(faults, result.take(path, d, &settings[at].Param, first))
		}
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	for _, s := range settings {
		if _, isNamed := first[s.Name]; !isNamed && !isOverridden(base, s.Name) && s.Kind != params.Bool {
			result.Kept = append(result.Kept, s.Name)
		}
	}
	for i, name := range result.Ignored {
		if near := problem.Nearest(name, result.Kept); near != "" {
			result.Ignored[i] += " (did you mean " + near + "?)"
		}
	}
	if result.Taken == nil {
		return nil, nothingToImport(path, base, result.Ignored)
	}
	return result, nil
}

// importable returns the numbers and switches that stand in no table of entries.
func importable(preset *params.Preset) []params.Setting {
	return slices.DeleteFunc(preset.Settings(), func(s params.Setting) bool {
		isNumber := s.Kind == params.Int || s.Kind == params.Decimal || s.Kind == params.Bool
		return !isNumber || s.Table != "params" && s.Table != "constants"
	})
}

// standsFor is stricter about a variable, whose first value may be a mere placeholder.
func standsFor(d constants.Definition, setting string) bool {
	bare := func(name string) string { return strings.ReplaceAll(name, "_", "") }
	return strings.EqualFold(d.Name, setting) || d.IsConstant && strings.EqualFold(bare(d.Name), bare(setting))
}

func isOverridden(preset *params.Preset, name string) bool {
	return slices.ContainsFunc(preset.Overrides, func(override string) bool { return strings.HasPrefix(override, name+"=") })
}

// take gives a setting the value of a definition, unless that contradicts the first one.
func (i *Import) take(path string, d constants.Definition, param *params.Param, first map[string]constants.Definition) error {
	where := problem.At(path, d.Line)
	earlier, isRepeated := first[param.Name]
	switch {
	case d.Fault != nil:
		const message = "cannot read `%s = %s`: %v, or give --set %s=VALUE"
		return problem.Errorf(where, message, d.Name, problem.Excerpt(d.Source), d.Fault, param.Name)
	case isRepeated && earlier.Value != d.Value:
		const message = "%s is %s here and %s on line %d; remove one, or choose with --set %s=VALUE"
		return problem.Errorf(where, message, d.Name, d.Value, earlier.Value, earlier.Line, param.Name)
	case isRepeated:
		return nil
	}
	first[param.Name] = d
	value := d.Value
	if param.Kind == params.Bool && (value == "0" || value == "1") { // as C writes them
		value = fmt.Sprint(value == "1")
	}
	preset, err := i.Preset.WithFrom(where+":", param.Name+"="+value)
	if err != nil {
		return err
	}
	i.Preset = preset
	i.Taken = append(i.Taken, param.Name)
	return nil
}

func nothingToImport(path string, base *params.Preset, ignored []string) error {
	if ignored == nil {
		return problem.Errorf(path, "it has no constants to take; give a table of NAME = VALUE lines, or a Java or C file that defines them")
	}
	const message = "none of its constants, such as %s, is a parameter of %s; `frob preset show` lists those, and --preset chooses another world"
	return problem.Errorf(path, message, words.List(ignored[:min(len(ignored), 3)], "and"), base.Name)
}

package plan

import (
	"os"
	"strings"

	"frobworld/internal/text/tomlfile"
	"frobworld/params"
)

// An Entry is a setting with its values as text, as a flag or an experiment file gives it.
type Entry struct {
	Name   string
	Values []string
	Listed bool   // whether they were an array, and so need no splitting
	Where  string // for messages
	File   string // the experiment file, from whose folder a path counts; "" for a flag
}

// Override returns an entry of one value as NAME=VALUE.
func (e Entry) Override(preset *params.Preset) string {
	param, _ := preset.Lookup(e.Name) // applying the override reports an unknown name
	return e.Name + "=" + e.locate(&param, e.Values[0])
}

// locate makes a value that is the path of a program count from the entry's file.
func (e Entry) locate(param *params.Param, value string) string {
	if e.File == "" || !namesFile(param, value) {
		return value
	}
	path, err := tomlfile.Path(e.File, value)
	if err != nil {
		return value // loading reports a bad path
	}
	if _, err := os.Stat(path); err != nil && param.Kind == params.Drawing {
		return value // it is the drawing itself
	}
	return path
}

func namesFile(param *params.Param, value string) bool {
	if param.Kind == params.Drawing {
		return !strings.Contains(value, "\n")
	}
	return param.Kind == params.Program && strings.HasSuffix(strings.ToLower(value), param.Extension)
}

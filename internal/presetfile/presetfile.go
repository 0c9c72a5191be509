// Package presetfile writes presets to files for people to edit.
package presetfile

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"frobworld/params"
)

// Create writes a commented copy of a preset to a new file, and returns its
// path, to which it adds .toml if need be. It never overwrites.
func Create(path string, preset *params.Preset) (string, error) {
	if !strings.HasSuffix(strings.ToLower(path), ".toml") {
		path += ".toml"
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return path, err
	}
	_, err = fmt.Fprintf(file, `# A copy of %s.
# Change any value. Rules are integer arithmetic: / and %% truncate, and
# floordiv(a, b) rounds down. "frob preset check FILE" shows what they come to.

%s`, strings.Join(strings.Fields(preset.Source()), " "), preset.CommentedTOML())
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path) // half a preset would load, with the rest inherited
	}
	return path, err
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:=,+@%-]+$`)

// ShellWord quotes text, if it needs that, for a command that the user may paste.
func ShellWord(text string) string {
	switch {
	case plainWord.MatchString(text):
		return text
	case !strings.ContainsAny(text, "\"$`!"):
		return `"` + text + `"` // which every shell reads
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

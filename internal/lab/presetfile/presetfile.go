// Package presetfile writes presets to files for people to edit.
package presetfile

import (
	"fmt"
	"strings"

	"frobworld/internal/text/outfile"
	"frobworld/params"
)

// Create writes a commented copy of a preset to a new file, and returns its
// path, to which it adds .toml if need be. It never overwrites.
func Create(path string, preset *params.Preset) (string, error) {
	if !strings.HasSuffix(strings.ToLower(path), ".toml") {
		path += ".toml"
	}
	source := strings.Join(strings.Fields(preset.Source()), " ") // on one line, to stay inside the comment
	text := fmt.Sprintf(`# A copy of %s.
# Change any value. Rules are integer arithmetic: / and %% truncate, and
# floordiv(a, b) rounds down. "frob preset check FILE" shows what they come to.

%s`, source, preset.CommentedTOML())
	return path, outfile.Create(path, outfile.Text(text))
}

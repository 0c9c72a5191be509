package tomlfile

import (
	"regexp"
	"strings"

	"github.com/BurntSushi/toml"
)

// Lines is a string that keeps its layout in a TOML file, as a program should.
type Lines string

// needsEscapes matches text that cannot stand between triple quotes as it is.
var needsEscapes = regexp.MustCompile(`[\x00-\x08\x0b-\x1f\x7f]|'''|'$`)

// MarshalTOML leaves text of several lines as it is wherever it can, since the encoder would put it all on one.
func (l Lines) MarshalTOML() ([]byte, error) {
	text := strings.ToValidUTF8(string(l), "\ufffd")
	if strings.Contains(text, "\n") && !needsEscapes.MatchString(text) {
		return []byte("'''\n" + text + "'''"), nil
	}
	return toml.Marshal(text)
}

// Quote returns text as a string of TOML, in the way that [Lines] writes it.
func Quote(text string) string {
	quoted, _ := Lines(text).MarshalTOML() // every string can be encoded
	return string(quoted)
}

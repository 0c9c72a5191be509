package params

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/BurntSushi/toml"
)

// TOML writes the preset's values as a file that stands alone: it extends
// nothing and holds its programs inline. It has no description and no comments,
// so two presets with the same values give the same text.
func (p *Preset) TOML() string { return p.write(false) }

// CommentedTOML is [Preset.TOML] for people: it has the description, and says
// what each value means.
func (p *Preset) CommentedTOML() string { return p.write(true) }

func (p *Preset) write(commented bool) string {
	var out strings.Builder
	fmt.Fprintf(&out, "format = %d\nworld = %s\n", format, quote(p.Schema.World))
	if commented && p.Description != "" {
		fmt.Fprintf(&out, "description = %s\n", quote(p.Description))
	}
	var table, section string
	for _, s := range p.Settings() {
		if s.Table != table {
			if commented && s.Table == "rules" && len(p.constants) == 0 {
				out.WriteString("\n[constants]\n# Your own whole numbers, for use in rules. For example: STEP = 8\n")
			}
			table = s.Table
			section = ""
			fmt.Fprintf(&out, "\n[%s]\n", header(table))
		}
		if commented && table == "params" && s.Section != section {
			section = s.Section
			fmt.Fprintf(&out, "\n# %s\n", section)
		}
		if p.Has(s.Name) {
			out.WriteString(p.line(s, commented))
		}
	}
	return out.String()
}

func header(table string) string {
	if name, key, keyed := strings.Cut(table, "."); keyed {
		return toml.Key{name, key}.String()
	}
	return table
}

// needsEscapes matches text that cannot stand between triple quotes as it is.
var needsEscapes = regexp.MustCompile(`[\x00-\x08\x0b-\x1f\x7f]|'''|'$`)

// quote writes text as a TOML string. The encoder would put a whole program on
// one line, so text of several lines stands as it is wherever it can.
func quote(text string) string {
	if strings.Contains(text, "\n") && !needsEscapes.MatchString(text) {
		return "'''\n" + text + "'''"
	}
	encoded, _ := toml.Marshal(strings.ToValidUTF8(text, "\ufffd")) // every string can be encoded
	return string(encoded)
}

func (p *Preset) line(s Setting, commented bool) string {
	text := p.Text(s.Name)
	if s.Kind == Program && strings.HasSuffix(strings.ToLower(text), s.Extension) {
		text += "\n" // or it would be read back as a path
	}
	if s.Kind >= Name {
		text = quote(text)
	}
	line := s.Key + " = " + text
	switch {
	case !commented || s.Help == "":
		return line + "\n"
	case s.Kind >= Text:
		return "# " + s.Help + "\n" + line + "\n"
	}
	return fmt.Sprintf("%-36s # %s\n", line, s.Explain())
}

// Explain returns the parameter's help with the values that it allows.
func (p *Param) Explain() string {
	switch p.Kind {
	case Int, Decimal:
		return fmt.Sprintf("%s (%s to %s)", p.Help, p.Format(p.Min), p.Format(p.Max))
	case Name:
		return fmt.Sprintf("%s (%s)", p.Help, strings.Join(p.Choices, ", "))
	default:
		return p.Help
	}
}

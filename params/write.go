package params

import (
	"fmt"
	"slices"
	"strings"

	"frobworld/internal/text/tomlfile"

	"github.com/BurntSushi/toml"
)

// TOML writes the preset's values as a file that stands alone: it extends
// nothing and holds its programs inline. It has no description and no comments,
// so two presets with the same values give the same text. It leaves to a profile
// the values that it gave.
func (p *Preset) TOML() string { return p.write(false) }

// CommentedTOML is [Preset.TOML] for people. It has the description and the introduction,
// and says what each value means. It keeps the comments of files that extend another.
func (p *Preset) CommentedTOML() string { return p.write(true) }

func (p *Preset) write(commented bool) string {
	var out strings.Builder
	if commented && p.opening != "" {
		out.WriteString(p.opening + "\n")
	}
	fmt.Fprintf(&out, "format = %d\nworld = %s\n", format, tomlfile.Quote(p.Schema.World))
	if commented && p.Description != "" {
		fmt.Fprintf(&out, "description = %s\n", tomlfile.Quote(p.Description))
	}
	if commented && p.Introduction != "" {
		fmt.Fprintf(&out, "introduction = %s\n", tomlfile.Quote(p.Introduction))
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
		switch {
		case !p.Has(s.Name):
		case p.value(s.Name).giver != byProfile:
			out.WriteString(p.line(s, commented))
		case commented:
			out.WriteString(p.profileLine(s))
		}
	}
	return out.String()
}

// TOMLExtending writes the preset as a short file that extends a built-in one, which
// must be one that it extends or is. The file has only what differs.
func (p *Preset) TOMLExtending(builtin *Preset) string {
	var out strings.Builder
	fmt.Fprintf(&out, "extends = %s\n", tomlfile.Quote(builtin.Name))
	if p.Description != "" && !p.Builtin {
		fmt.Fprintf(&out, "description = %s\n", tomlfile.Quote(p.Description))
	}
	var table string
	for _, s := range p.Settings() {
		differs := p.differsFrom(builtin, s)
		isNewEntry := p.Has(s.Table) && !builtin.Has(s.Table) && strings.Contains(s.Table, ".")
		if s.Table != table && (differs || isNewEntry) {
			table = s.Table
			fmt.Fprintf(&out, "\n[%s]\n", header(table))
		}
		if differs {
			out.WriteString(p.line(s, false))
		}
	}
	return out.String()
}

func (p *Preset) differsFrom(other *Preset, s Setting) bool {
	switch {
	case !p.Has(s.Name) || p.value(s.Name).giver == byProfile:
		return false
	case p.isUnderProfile(s) && (!other.isUnderProfile(s) || other.value(s.Name).giver == byProfile):
		return true // or the profile could replace it
	case s.Table == "constants" && !slices.Contains(other.constants, s.Name):
		return true // even if it hides a parameter of the same value
	case other.Has(s.Name):
		return p.Text(s.Name) != other.Text(s.Name)
	}
	return s.Default == "" || p.Text(s.Name) != s.Default || strings.HasSuffix(s.Table, ".set")
}

func header(table string) string {
	return toml.Key(strings.Split(table, ".")).String()
}

func (p *Preset) line(s Setting, commented bool) string {
	text := p.Text(s.Name)
	if s.Kind == Program && strings.HasSuffix(strings.ToLower(text), s.Extension) {
		text += "\n" // or it would be read back as a path
	}
	if s.Kind == Drawing && text != "" {
		text = withLineEnd(text)
	}
	if s.Kind >= Name {
		text = tomlfile.Quote(text)
	}
	line := toml.Key{s.Key}.String() + " = " + text
	if !commented {
		return line + "\n"
	}
	var own string
	if comment := p.value(s.Name).origin.comment; comment != nil {
		own = comment()
	}
	switch {
	case s.Help == "":
		return own + line + "\n"
	case s.Kind >= Text:
		return "# " + s.Help + "\n" + own + line + "\n"
	}
	return fmt.Sprintf("%s%-36s # %s\n", own, line, s.Explain())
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

package params

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"frobworld/internal/text/problem"
	"frobworld/internal/text/tomlfile"
	"frobworld/internal/text/words"
)

const (
	format    = 1  // the newest preset format
	maxFaults = 10 // how many mistakes in one file are reported at once
)

var (
	headerKeys = []string{"format", "extends", "world", "description", "introduction"}
	sections   = []string{"params", "constants", "rules"}
)

// These match what is pasted from a specification or a program.
var (
	pastedConstant = regexp.MustCompile(`(?m)^[\w \t]*\b[A-Z][A-Z0-9_]+[ \t]*=[ \t]*[-−–]?\w+[ \t]*([,;][ \t]*(//|/\*|\r?$)|//)`)
	macro          = regexp.MustCompile(`(?m)^[ \t]*#define[ \t]+[A-Z][A-Z0-9_]+[ \t]+[-(]*\d`)
)

const importAdvice = "for a table of constants from a specification or a program, " +
	"put it in a file of its own and run: frob preset import FILE -o mine.toml"

// A document is one preset file, parsed but not yet checked against a schema.
type document struct {
	name     string
	text     string
	builtins fs.FS       // where it is, if it is built in
	disk     os.FileInfo // set if it is a file
	warnings []string    // from reading the file

	extends, world, description, introduction tomlfile.Value // each has an empty Key if absent
	tables                                    []tomlfile.Value
}

func (d *document) is(other *document) bool {
	if d.disk != nil && other.disk != nil {
		return os.SameFile(d.disk, other.disk)
	}
	return d.builtins != nil && other.builtins != nil && d.name == other.name
}

func parseDocument(name, text string) (*document, error) {
	top, err := tomlfile.Parse(name, text)
	if err != nil && pastedConstant.MatchString(text) {
		return nil, fmt.Errorf("%w\n(%s)", err, importAdvice)
	}
	if err != nil {
		return nil, err
	}
	if err := top.CheckFormat(format); err != nil {
		return nil, err
	}
	doc := &document{name: name, text: text}
	if at := macro.FindStringIndex(text); at != nil {
		where := problem.At(name, 1+strings.Count(text[:at[0]], "\n"))
		doc.warnings = append(doc.warnings, where+": to a preset, #define starts a comment, and sets nothing; "+importAdvice)
	}
	header := map[string]*tomlfile.Value{
		"extends": &doc.extends, "world": &doc.world, "description": &doc.description, "introduction": &doc.introduction,
	}
	for _, v := range top.Items {
		field := header[strings.ToLower(v.Key)]
		switch {
		case field != nil && v.Kind != tomlfile.String:
			return nil, v.Errorf("%s is %s; it must be text in double quotes", v.Key, v.Describe())
		case field != nil:
			*field = v
		case !strings.EqualFold(v.Key, "format"):
			doc.tables = append(doc.tables, v)
		}
	}
	if doc.extends.Key == "" && doc.world.Key == "" {
		return doc, doc.strayHeader()
	}
	return doc, nil
}

// strayHeader looks for an extends or world line that is misspelt or misplaced.
func (d *document) strayHeader() error {
	for _, v := range d.tables {
		if near := problem.Nearest(v.Key, headerKeys); near != "" && v.Kind != tomlfile.Table {
			return v.Errorf("unknown key %s; did you mean %s?", v.Key, near)
		}
		for _, key := range []string{"extends", "world"} {
			if stray, ok := v.Get(key); ok {
				return stray.Errorf("%v", belongsOnTop(key))
			}
		}
	}
	return nil
}

func belongsOnTop(key string) error {
	return fmt.Errorf("%s belongs at the top of the file, before the first [table]; move it there", key)
}

// An overlay lays one document over a preset, collecting its mistakes.
type overlay struct {
	*Preset
	open   opener
	faults []error
	// isVariant says that the document extends another. Its comments then explain
	// its choices, where those of a whole preset only repeat the schema's help.
	isVariant bool
}

func (p *Preset) apply(doc *document) error {
	p.layers++
	o := overlay{Preset: p, open: p.opener(doc.name), isVariant: doc.extends.Key != ""}
	if doc.builtins != nil {
		o.open = embeddedOpener(doc.builtins)
	}
	// Interventions come last, since they may name anything else that the file has.
	for _, last := range []bool{false, true} {
		for _, v := range doc.tables {
			if p.Schema.isInterventions(v.Key) == last {
				o.fault(v, o.topLevel(v))
			}
		}
	}
	if !o.isVariant {
		o.warnOfHiddenProfiles()
	}
	return errors.Join(o.faults...)
}

func (o *overlay) fault(v tomlfile.Value, err error) {
	if err != nil && len(o.faults) < maxFaults {
		o.faults = append(o.faults, v.Errorf("%v", err))
	}
}

// each calls apply on a table's entries, until there are enough faults to report.
func (o *overlay) each(table tomlfile.Value, apply func(tomlfile.Value) error) {
	for _, v := range table.Items {
		if len(o.faults) < maxFaults {
			o.fault(v, apply(v))
		}
	}
}

func (o *overlay) topLevel(v tomlfile.Value) error {
	section := strings.ToLower(v.Key)
	table, isTable := find(o.Schema.tables(), v.Key, tableName)
	param, home := o.named(v.Key)
	switch {
	case !isTable && !slices.Contains(sections, section) && param != nil:
		return misplaced(param, home)
	case !isTable && !slices.Contains(sections, section):
		known := slices.Concat(sections, namesOf(o.Schema.tables(), tableName), headerKeys)
		advice := problem.Suggest(v.Key, known, "the top level has "+words.List(known, "and"))
		return fmt.Errorf("unknown key %s; %s", problem.Excerpt(v.Key), advice)
	case isTable && v.Kind == tomlfile.Array:
		return fmt.Errorf("%s is a list; give each entry a name of its own, as in [%[1]s.NAME]", v.Key)
	case v.Kind != tomlfile.Table:
		return fmt.Errorf("%s is %s; it must be a table, written [%s] on a line of its own", v.Key, v.Describe(), v.Key)
	case isTable:
		o.each(v, func(entry tomlfile.Value) error { return o.tableEntry(table, entry) })
	default:
		o.each(v, func(item tomlfile.Value) error { return o.sectionItem(section, item) })
	}
	return nil
}

func (o *overlay) sectionItem(section string, v tomlfile.Value) error {
	param, home := o.named(v.Key)
	if own := o.namedIn(section, v.Key); own != nil {
		param = own
		home = section
	}
	var err error
	switch {
	case section == "constants" && v.Kind == tomlfile.Integer:
		param, err = o.declare(v.Key)
	case param != nil && home != section:
		err = misplaced(param, home)
	case param != nil: // it is known, and in its place
	case slices.Contains(headerKeys, strings.ToLower(v.Key)):
		err = belongsOnTop(v.Key)
	case section == "constants":
		param = constantParam(v.Key) // for assign to refuse
	case section == "params":
		err = o.unknown("parameter", v.Key, namesOf(o.Schema.Params, paramName))
	default:
		err = o.unknown("rule", v.Key, namesOf(o.Schema.Rules, ruleName))
	}
	if err != nil {
		return err
	}
	return o.assign(param, v)
}

func (o *overlay) tableEntry(table *Table, entry tomlfile.Value) error {
	if entry.Kind != tomlfile.Table {
		return fmt.Errorf("%s must stand in a named entry; write [%s.NAME] above it", entry.Key, table.Name)
	}
	key, err := o.entry(table, entry.Key, o.at(entry))
	if err != nil {
		return err
	}
	o.each(entry, func(v tomlfile.Value) error {
		if o.Schema.isInterventions(table.Name) && strings.EqualFold(v.Key, "set") {
			return o.readSet(key, "", v)
		}
		param, err := o.field(table, key, v.Key)
		if err == nil {
			return o.assign(param, v)
		}
		param, home := o.named(v.Key)
		switch {
		case param == nil:
			return err
		case o.Schema.isInterventions(table.Name):
			return fmt.Errorf("%s belongs in set = { %[1]s = ... }, or for the whole run under [%s]; move it there", param.Name, home)
		}
		return misplaced(param, home)
	})
	return nil
}

func (o *overlay) assign(param *Param, v tomlfile.Value) error {
	text, err := param.textOf(v)
	if err != nil {
		return fmt.Errorf("%s %w", param.Name, err)
	}
	return o.set(param, text, o.at(v))
}

func (o *overlay) at(v tomlfile.Value) origin {
	at := origin{where: v.Where, layer: o.layers, open: o.open}
	if o.isVariant {
		at.comment = v.Comment
	}
	return at
}

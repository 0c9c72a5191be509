package params

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
	"frobworld/internal/text/tomlfile"
	"frobworld/internal/text/words"
)

const maxChain = 16

// A Catalog holds the worlds and the built-in presets that can be loaded.
type Catalog struct {
	Schemas  []*Schema
	Builtins []fs.FS // each has NAME.toml files at its root
}

// Names returns the names of the built-in presets, sorted.
func (c *Catalog) Names() []string {
	var names []string
	for _, builtins := range c.Builtins {
		files, _ := fs.Glob(builtins, "*.toml") // fails only for a bad pattern
		for _, file := range files {
			names = append(names, strings.TrimSuffix(file, ".toml"))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Load reads a preset and all that it extends. The reference is a path if it
// has a slash or ends in .toml, and otherwise a built-in name.
func (c *Catalog) Load(reference string) (*Preset, error) {
	open := c.builtin
	if IsPath(reference) {
		open = readDocument
	}
	doc, err := open(reference)
	if err != nil {
		return nil, err
	}
	return c.resolve(doc)
}

// Parse is [Catalog.Load] for preset text that is already in memory, such as
// that of [Preset.TOML]. Messages call it by name.
func (c *Catalog) Parse(name, text string) (*Preset, error) {
	doc, err := parseDocument(name, text)
	if err != nil {
		return nil, err
	}
	return c.resolve(doc)
}

// IsPath reports whether a reference to a preset is a path, and not a built-in name.
func IsPath(reference string) bool {
	return strings.ContainsAny(reference, `/\`) || strings.HasSuffix(strings.ToLower(reference), ".toml")
}

func readDocument(path string) (*document, error) {
	var warnings []string
	text, err := read.File(path, read.MaxFile, func(warning string) { warnings = append(warnings, warning) })
	if err != nil {
		return nil, err
	}
	doc, err := parseDocument(path, text)
	if err != nil {
		return nil, err
	}
	doc.warnings = append(warnings, doc.warnings...)
	doc.disk, err = os.Stat(path)
	if err != nil {
		return nil, problem.FileError(path, err)
	}
	return doc, nil
}

func (c *Catalog) builtin(name string) (*document, error) {
	if proper, ok := find(c.Names(), name, itself); ok {
		name = *proper
	}
	for _, builtins := range c.Builtins {
		if text, err := fs.ReadFile(builtins, name+".toml"); err == nil {
			doc, err := parseDocument("built-in "+name, string(text))
			if err != nil {
				return nil, err
			}
			doc.name = name
			doc.builtins = builtins
			return doc, nil
		}
	}
	advice := problem.Suggest(name, c.Names(), "`frob preset list` names them, and the path of a file must end in .toml or have a /")
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		advice = "for the preset file of that name, write ./" + name + "; " + importAdvice
	}
	if _, err := os.Stat(name + ".toml"); err == nil {
		advice = "for the file of that name, write " + name + ".toml"
	}
	return nil, problem.Errorf("", "no built-in preset is called %q; %s", problem.Excerpt(name), advice)
}

// resolve lays doc over everything that it extends.
func (c *Catalog) resolve(doc *document) (*Preset, error) {
	chain, schema, err := c.chain(doc)
	if err != nil {
		return nil, err
	}
	p := &Preset{
		Name: doc.name, Builtin: doc.builtins != nil, Schema: schema,
		Description: doc.description.Text, Introduction: strings.Join(strings.Fields(doc.introduction.Text), " "),
		values: map[string]value{}, keys: map[string][]string{},
	}
	if doc.extends.Key != "" {
		p.opening = tomlfile.Opening(doc.text)
	}
	for i, link := range chain {
		p.Warnings = append(p.Warnings, link.warnings...)
		if link.disk != nil {
			p.Files = append(p.Files, link.name)
		}
		if i > 0 && chain[i-1].extends.Key != "" {
			p.Extends = append(p.Extends, link.name)
		}
		if link.builtins != nil && (i == 0 || chain[i-1].extends.Key != "") {
			p.Warnings = append(p.Warnings, shadows(link, chain)...)
		}
	}
	p.base.open = embeddedOpener(chain[len(chain)-1].builtins)
	for _, link := range slices.Backward(chain) {
		if err := p.apply(link); err != nil {
			return nil, err
		}
		if p.defaultRules == nil {
			p.defaultRules = p.ruleTexts()
			p.base.values = maps.Clone(p.values)
		}
	}
	if err := p.finish(); err != nil {
		return nil, err
	}
	return p, nil
}

// chain follows extends from doc to a world's base preset.
func (c *Catalog) chain(doc *document) ([]*document, *Schema, error) {
	chain := []*document{doc}
	for doc.extends.Key != "" {
		parent, err := c.parent(doc)
		switch {
		case err != nil:
			return nil, nil, err
		case slices.ContainsFunc(chain, parent.is):
			names := namesOf(append(chain, parent), func(d *document) string { return d.name })
			return nil, nil, doc.extends.Errorf("extends goes round in a cycle (%s); make one of them extend a built-in preset",
				strings.Join(names, " -> "))
		case len(chain) > maxChain:
			return nil, nil, chain[0].extends.Errorf("the extends chain is over the limit of %d; `frob preset new` flattens one", maxChain)
		}
		doc = parent
		chain = append(chain, parent)
	}
	schema, err := c.schema(chain)
	if err != nil || doc.builtins != nil && doc.name == schema.Base {
		return chain, schema, err
	}
	base, err := c.builtin(schema.Base)
	return append(chain, base), schema, err
}

func (c *Catalog) parent(doc *document) (*document, error) {
	reference := doc.extends.Text
	if !IsPath(reference) && !strings.ContainsFunc(reference, unicode.IsControl) { // "folder\base" has lost its backslash
		parent, err := c.builtin(reference)
		if err != nil {
			return nil, doc.extends.Errorf("%v", err)
		}
		return parent, nil
	}
	file, err := tomlfile.Path(doc.name, reference)
	if err != nil {
		return nil, doc.extends.Errorf("%v", err)
	}
	if _, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) {
		return nil, doc.extends.Errorf("there is no file %s to extend; the path counts from the folder of %s", file, doc.name)
	}
	return readDocument(file)
}

// schema finds the world that the root of a chain names.
func (c *Catalog) schema(chain []*document) (*Schema, error) {
	root := chain[len(chain)-1]
	worldOf := func(s *Schema) string { return s.World }
	worlds := namesOf(c.Schemas, worldOf)
	if root.world.Key == "" {
		return nil, problem.Errorf(problem.At(root.name, 1),
			"the preset does not say what it builds on; start it with extends = %q, or with world = %q", c.Schemas[0].Base, worlds[0])
	}
	schema, ok := find(c.Schemas, root.world.Text, worldOf)
	if !ok {
		advice := problem.Suggest(root.world.Text, worlds, "it must be "+words.List(worlds, "or"))
		return nil, root.world.Errorf("unknown world %q; %s", problem.Excerpt(root.world.Text), advice)
	}
	for _, doc := range chain {
		if doc.world.Key != "" && !strings.EqualFold(doc.world.Text, root.world.Text) {
			return nil, doc.world.Errorf("world is %q, but this extends a preset of %q; remove one of the two lines",
				problem.Excerpt(doc.world.Text), root.world.Text)
		}
	}
	return *schema, nil
}

// shadows warns of files in the working folder that someone may have edited in
// the belief that they are the built-in preset.
func shadows(builtin *document, chain []*document) []string {
	var warnings []string
	for _, file := range []string{builtin.name + ".toml", filepath.Join("presets", builtin.name+".toml")} {
		info, err := os.Stat(file)
		if err != nil || !info.Mode().IsRegular() || slices.ContainsFunc(chain, (&document{disk: info}).is) {
			continue
		}
		if text, err := read.File(file, read.MaxFile, nil); err != nil || text != builtin.text {
			warnings = append(warnings, file+" differs from the built-in "+builtin.name+", which is the one in use; "+
				"to use the file, give --preset "+file)
		}
	}
	return warnings
}

// opener reads the files that the preset file called from names.
func (p *Preset) opener(from string) opener {
	return func(written string, of *Param) (string, string, error) {
		file, err := tomlfile.Path(from, written)
		if err != nil {
			return "", "", err
		}
		text, err := of.readFile(file, p.warn)
		if err == nil && !slices.Contains(p.Files, file) {
			p.Files = append(p.Files, file)
		}
		return file, text, err
	}
}

// warn adds a warning, unless the preset has it already.
func (p *Preset) warn(warning string) {
	if !slices.Contains(p.Warnings, warning) {
		p.Warnings = append(slices.Clip(p.Warnings), warning) // copies of the preset share the old list
	}
}

// embeddedOpener reads the files that a built-in preset names.
func embeddedOpener(builtins fs.FS) opener {
	return func(written string, of *Param) (string, string, error) {
		name := "built-in " + written
		text, err := fs.ReadFile(builtins, path.Clean(written))
		if err != nil || of.ReadDrawing == nil {
			return name, string(text), err
		}
		drawing, err := of.ReadDrawing(name, bytes.NewReader(text))
		return name, drawing, err
	}
}

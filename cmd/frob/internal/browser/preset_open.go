package browser

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"frobworld/internal/text/read"
	"frobworld/internal/text/tomlfile"
	"frobworld/internal/text/words"
	"frobworld/params"
)

// An openRequest has the bytes of some files, one after another. A browser gives their names without folders.
type openRequest struct {
	attachment
	Files []struct {
		Name string `json:"name"`
		Size int    `json:"size"`
	} `json:"files"`
	Current Source `json:"current"`
}

type openedPreset struct {
	Source   Source   `json:"source"`
	Warnings []string `json:"warnings"`
}

// openPreset makes a source of some files. If none of them is a preset of its own, they join the current one.
func (s *Session) openPreset(request openRequest) (openedPreset, error) {
	opened := openedPreset{Warnings: []string{}}
	warn := func(warning string) { opened.Warnings = append(opened.Warnings, warning) }
	texts, err := request.decode(warn)
	if err != nil {
		return opened, err
	}
	current := s.asEdited(request.Current)
	name, err := mainFile(texts, current)
	if err != nil {
		return opened, err
	}
	g := gathering{texts: texts, used: map[string]bool{name: true}}
	if name == "" {
		opened.Source = current
		g.files = maps.Clone(current.Files)
	} else {
		opened.Source = Source{Name: name, Text: texts[name]}
		if !params.IsPath(name) { // as with Notepad's mine.toml.txt
			opened.Source.Name = strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), ".toml") + ".toml"
		}
		g.files = map[string]string{}
	}
	opened.Source.Text = g.gather(opened.Source.Name, opened.Source.Text)
	for _, other := range slices.Sorted(maps.Keys(texts)) {
		if !g.used[other] {
			g.files[other] = texts[other]
			warn(fmt.Sprintf("%s is kept beside %s, which does not name it yet", other, opened.Source.Name))
		}
	}
	opened.Source.Files = g.files
	return opened, nil
}

func (r openRequest) decode(warn func(string)) (map[string]string, error) {
	texts := map[string]string{}
	rest := bytes.NewBuffer(r.Bytes)
	for _, file := range r.Files {
		if _, isRepeated := texts[file.Name]; isRepeated {
			return nil, fmt.Errorf("two of the files are called %s; rename one", file.Name)
		}
		limit := int64(16 << 20) // a map may be large
		if params.IsPath(file.Name) {
			limit = read.MaxFile
		}
		contents := bytes.NewReader(rest.Next(max(file.Size, 0)))
		unpacked, _, err := read.Unpack(file.Name, contents) // a terrain may be gzipped, and the page keeps only text
		if err != nil {
			return nil, err
		}
		text, err := read.All(file.Name, unpacked, limit, warn)
		if err != nil {
			return nil, err
		}
		texts[file.Name] = text
	}
	return texts, nil
}

// mainFile returns the preset among some files that none of the others extends, or "" if they belong to the current one.
func mainFile(texts map[string]string, current Source) (string, error) {
	var presets []string
	named := map[string]bool{}
	for name, text := range texts {
		isPreset := strings.Contains(strings.ToLower(name), ".toml")
		for _, quoted := range quotedValues(text) {
			isPreset = isPreset || slices.Contains([]string{"extends", "world"}, strings.ToLower(quoted.key))
			if quoted.fileName() != name {
				named[quoted.fileName()] = true
			}
		}
		if isPreset {
			presets = append(presets, name)
		}
	}
	// A file that the current preset names and lacks is what it is waiting for.
	for _, text := range append(slices.Collect(maps.Values(current.Files)), current.Text) {
		for _, quoted := range quotedValues(text) {
			if _, has := current.Files[quoted.text]; !has {
				named[quoted.fileName()] = true
			}
		}
	}
	presets = slices.DeleteFunc(presets, func(name string) bool { return named[name] })
	slices.Sort(presets)
	switch len(presets) {
	case 0:
		return "", nil
	case 1:
		return presets[0], nil
	}
	return "", errors.New(words.List(presets, "and") + " are separate presets; open one at a time, with the files that it names")
}

// A gathering puts opened files at the paths by which presets name them.
type gathering struct {
	texts map[string]string // by name
	used  map[string]bool
	files map[string]string // by path
}

// gather places the files that a preset names, and returns its text. A path that leaves
// the preset's folder is changed to the bare name, since the page has only that folder.
func (g *gathering) gather(from, text string) string {
	for _, quoted := range quotedValues(text) {
		name := quoted.fileName()
		contents, isOpened := g.texts[name]
		place, err := tomlfile.Path(from, quoted.text)
		if !isOpened {
			contents, isOpened = g.files[filepath.ToSlash(place)] // the preset has it already, and it may name others
		}
		if !isOpened || err != nil {
			continue
		}
		if !filepath.IsLocal(place) || strings.Contains(place, ":") {
			place = filepath.Join(filepath.Dir(from), name)
			if edited, err := tomlfile.Set(from, text, quoted.table, quoted.key, tomlfile.Quote(name)); err == nil {
				text = edited
			}
		}
		if !g.used[name] { // or presets that extend each other would lead round for ever
			g.used[name] = true
			contents = g.gather(place, contents)
		}
		g.files[filepath.ToSlash(place)] = contents
	}
	return text
}

// A quotedValue is a string in a TOML file. Any of them may name a file.
type quotedValue struct {
	table     []string
	key, text string
}

func (q quotedValue) fileName() string { return path.Base(strings.ReplaceAll(q.text, `\`, "/")) }

// quotedValues returns none if the text is not TOML.
func quotedValues(text string) []quotedValue {
	var all []quotedValue
	var walk func(table []string, items []tomlfile.Value)
	walk = func(table []string, items []tomlfile.Value) {
		for _, item := range items {
			if item.Kind == tomlfile.String {
				all = append(all, quotedValue{table, item.Key, item.Text})
			}
			if item.Kind == tomlfile.Table {
				walk(append(slices.Clone(table), item.Key), item.Items)
			}
		}
	}
	if top, err := tomlfile.Parse("", text); err == nil {
		walk(nil, top.Items)
	}
	return all
}

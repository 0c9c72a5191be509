package experiment

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"frobworld/internal/lab/seeds"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
	"frobworld/internal/text/tomlfile"
	"frobworld/internal/text/words"
	"frobworld/params"
)

// A File is an experiment written in TOML. Its top-level keys are the flags of
// `frob sweep`, and its tables [set] and [vary] stand for --set and --vary.
type File struct {
	Flags     []Entry
	SeedList  []int64 // if seeds is a list rather than a range
	Set, Vary []Entry

	name string
}

// An Entry is a name with its values as text.
type Entry struct {
	Name   string
	Values []string
	Listed bool // whether they were an array, and so need no splitting
	Where  string

	file string // the experiment file, from whose folder a path counts; "" for a flag
}

// Override returns an entry of [set] as NAME=VALUE.
func (e Entry) Override(preset *params.Preset) string {
	param, _ := preset.Lookup(e.Name) // applying the override reports an unknown name
	return e.Name + "=" + e.locate(&param, e.Values[0])
}

// locate makes a value that is the path of a program count from the entry's file.
func (e Entry) locate(param *params.Param, value string) string {
	if e.file != "" && namesFile(param, value) {
		if path, err := tomlfile.Path(e.file, value); err == nil { // loading reports a bad path
			return path
		}
	}
	return value
}

func namesFile(param *params.Param, value string) bool {
	return param.Kind == params.Program && strings.HasSuffix(strings.ToLower(value), param.Extension)
}

var fileKeys = []string{"format", "preset", "runs", "seed", "seeds", "every", "lineage", "export", "out", "set", "vary"}

// ReadFile reads an experiment file. Paths in it count from its folder.
func ReadFile(path string, warn func(string)) (*File, error) {
	text, err := read.File(path, read.MaxFile, warn)
	if err != nil {
		return nil, err
	}
	top, err := tomlfile.Parse(path, text)
	if err != nil {
		return nil, err
	}
	f := &File{name: path}
	for _, v := range top.Items {
		if err := f.read(v); err != nil {
			if _, placed := errors.AsType[*problem.Error](err); !placed {
				err = v.Errorf("%w", err)
			}
			return nil, err
		}
	}
	return f, nil
}

func (f *File) read(v tomlfile.Value) (err error) {
	switch key := strings.ToLower(v.Key); {
	case key == "extends" || key == "world":
		return fmt.Errorf("this is a preset, not an experiment; give it as --preset %s", f.name)
	case !slices.Contains(fileKeys, key):
		return fmt.Errorf("unknown key %s; %s", problem.Excerpt(v.Key), problem.Suggest(key, fileKeys, "an experiment has "+words.List(fileKeys, "and")))
	case (key == "set" || key == "vary") != (v.Kind == tomlfile.Table):
		return fmt.Errorf("%s is %s; set and vary are tables, and the other keys stand above them", v.Key, v.Describe())
	case key == "format" && v.Text != "1":
		return errors.New("this frob reads format 1; upgrade frob, or write format = 1")
	case key == "set":
		f.Set, err = f.settings(nil, "", v, false)
	case key == "vary":
		f.Vary, err = f.settings(nil, "", v, true)
	case key == "seeds" && v.Kind == tomlfile.Array:
		return f.readSeeds(v)
	case key == "out" || key == "preset" && params.IsPath(v.Text):
		if v.Text, err = tomlfile.Path(f.name, v.Text); err == nil && key == "preset" && !params.IsPath(v.Text) {
			v.Text = "./" + v.Text
		}
		fallthrough
	case key != "format":
		entry, fault := entryOf(key, v, key == "export")
		f.Flags, err = append(f.Flags, entry), errors.Join(err, fault)
	}
	return err
}

func (f *File) readSeeds(list tomlfile.Value) error {
	for _, item := range list.Items {
		seed, err := seeds.ParseSeed(item.Text)
		if err != nil {
			return err
		}
		f.SeedList = append(f.SeedList, seed)
	}
	if f.SeedList == nil {
		return errors.New("the list of seeds is empty; add some, or write runs = 25")
	}
	return nil
}

// settings appends the settings of a table to entries, under dotted names.
func (f *File) settings(entries []Entry, prefix string, table tomlfile.Value, lists bool) (_ []Entry, err error) {
	const most = 1000
	for _, v := range table.Items {
		if v.Kind == tomlfile.Table {
			if entries, err = f.settings(entries, prefix+v.Key+".", v, lists); err != nil {
				return nil, err
			}
			continue
		}
		if len(entries) == most {
			return nil, v.Errorf("over the limit of %d settings; remove some", most)
		}
		if prefix == "" && slices.Contains(fileKeys, strings.ToLower(v.Key)) {
			return nil, v.Errorf("%s belongs at the top of the file, before the first [table]; move it there", v.Key)
		}
		entry, err := entryOf(prefix+v.Key, v, true)
		if err != nil {
			return nil, err
		}
		if entry.file = f.name; !lists {
			entry.Values = []string{strings.Join(entry.Values, " ")}
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

func entryOf(name string, v tomlfile.Value, mayBeList bool) (Entry, error) {
	entry, items := Entry{Name: name, Where: v.Where(), Listed: v.Kind == tomlfile.Array}, []tomlfile.Value{v}
	if entry.Listed && mayBeList {
		items = v.Items
	}
	for _, item := range items {
		if item.Kind == tomlfile.Other || item.Kind == tomlfile.Array {
			return entry, v.Errorf("%s has %s where a number, true, false or quoted text belongs; put a range in quotes", name, item.Describe())
		}
		entry.Values = append(entry.Values, item.Text)
	}
	return entry, nil
}

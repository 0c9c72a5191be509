package lab

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/lab/plan"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run/lineage"
	"frobworld/internal/text/number"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
	"frobworld/internal/text/tomlfile"
	"frobworld/internal/text/words"
	"frobworld/params"
)

var (
	// reservedKeys cannot name a setting in [set] or [vary].
	reservedKeys = []string{"format", "preset", "runs", "seed", "seeds", "every", "lineage", "export", "out", "set", "vary"}
	// unreservedKeys can, since a preset may have constants of these names.
	unreservedKeys = []string{"sample", "each", "metric"}
	fileKeys       = slices.Concat(reservedKeys, unreservedKeys)
)

const belongsAtTop = "%s belongs at the top of the file, before the first [table]; move it there"

// misplacedKey explains an entry that the preset refuses, if it is one of the file's own keys.
func misplacedKey(entry plan.Entry) error {
	if entry.File == "" || !slices.Contains(unreservedKeys, strings.ToLower(entry.Name)) {
		return nil
	}
	return problem.Errorf(entry.Where, belongsAtTop, entry.Name)
}

// An experimentFile is a request that is being read from TOML.
type experimentFile struct {
	Request
	path string
	warn func(string)
}

// ReadRequest reads an experiment file. Paths in it count from its folder. The
// overruled keys are left unread, since the caller has other values for them.
func (l *Lab) ReadRequest(path string, overruled ...string) (Request, error) {
	text, err := read.File(path, read.MaxFile, l.Warn)
	if err != nil {
		return Request{}, err
	}
	l.Guard().Protect("the experiment file", path)
	top, err := tomlfile.Parse(path, text)
	if err != nil {
		return Request{}, err
	}
	if err := top.CheckFormat(1); err != nil {
		return Request{}, err
	}
	f := experimentFile{path: path, warn: l.Warn}
	for _, v := range top.Items {
		if slices.Contains(overruled, strings.ToLower(v.Key)) {
			continue
		}
		err := f.read(v)
		if _, isPlaced := errors.AsType[*problem.Error](err); isPlaced {
			return Request{}, err
		}
		if err != nil {
			return Request{}, v.Errorf("%w", err)
		}
	}
	return f.Request, nil
}

func (f *experimentFile) read(v tomlfile.Value) (err error) {
	key := strings.ToLower(v.Key)
	switch {
	case key == "extends" || key == "world":
		return fmt.Errorf("this is a preset, not an experiment; give it as --preset %s", f.path)
	case !slices.Contains(fileKeys, key):
		advice := problem.Suggest(key, fileKeys, "an experiment has "+words.List(fileKeys, "and"))
		return fmt.Errorf("unknown key %s; %s", problem.Excerpt(v.Key), advice)
	case key == "vary" && v.Kind == tomlfile.Array:
		return f.readNames(v)
	case (key == "set" || key == "vary") != (v.Kind == tomlfile.Table):
		return fmt.Errorf("%s is %s; set and vary are tables, and the other keys stand above them", v.Key, v.Describe())
	case key == "set":
		return f.readSet(v)
	case key == "vary":
		f.Vary, err = f.appendEntries(nil, "", v)
		return err
	case key == "export":
		f.Exports, err = textsOf(key, v)
		return err
	case key == "metric":
		f.Metrics, err = textsOf(key, v)
		return err
	case key == "seeds" && v.Kind == tomlfile.Array:
		return f.readSeedList(v)
	}
	if err := checkPlain(key, v); err != nil {
		return err
	}
	if err := f.readPlain(key, v); err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}

// readPlain reads a key that has one value.
func (f *experimentFile) readPlain(key string, v tomlfile.Value) (err error) {
	switch key {
	case "preset":
		f.Preset.NamedAt = v.Where()
		f.Preset.Name, err = f.presetName(v.Text)
	case "runs":
		f.Seeds.Runs, err = number.Within(v.Text, 1, seeds.MaxRuns)
	case "seed":
		f.Seeds.First, err = seeds.ParseSeed(v.Text)
	case "seeds":
		f.Seeds.Fixed = new(seeds.Sequence)
		*f.Seeds.Fixed, err = seeds.ParseRange(v.Text)
	case "sample":
		f.Design.Sample, err = number.Within(v.Text, 1, plan.MaxPoints)
	case "each":
		f.Design.Each, err = plan.ParsePercent(v.Text)
	case "every":
		f.Every, err = number.Within(v.Text, 1, engine.Length().Max)
	case "lineage":
		f.Lineage = new(lineage.Mode)
		*f.Lineage, err = lineage.ParseMode(v.Text)
	case "out":
		f.Out, err = tomlfile.Path(f.path, v.Text)
	}
	return err
}

func (f *experimentFile) presetName(written string) (string, error) {
	if written == "" {
		return "", errors.New("the name is empty; give a built-in preset or a file")
	}
	if !params.IsPath(written) {
		return written, nil
	}
	path, err := tomlfile.Path(f.path, written)
	if !params.IsPath(path) {
		path = "./" + path
	}
	return path, err
}

func (f *experimentFile) readSeedList(v tomlfile.Value) error {
	var list []int64
	for _, item := range v.Items {
		seed, err := seeds.ParseSeed(item.Text)
		if err != nil {
			return err
		}
		list = append(list, seed)
	}
	if list == nil {
		return errors.New("the list of seeds is empty; add some, or write runs = 25")
	}
	listed := seeds.List(f.path, list)
	for _, warning := range listed.Warnings {
		f.warn(warning)
	}
	f.Seeds.Fixed = &listed.Seeds
	return nil
}

// readNames reads the settings that each moves, which have no values.
func (f *experimentFile) readNames(list tomlfile.Value) error {
	names, err := textsOf("vary", list)
	for _, name := range names {
		if strings.Contains(name, "=") {
			return errors.New("a list of vary holds only names, for each; put settings with values under [vary]")
		}
		f.Vary = append(f.Vary, plan.Entry{Name: name, Listed: true, Where: list.Where(), File: f.path})
	}
	return err
}

// readSet takes a list as one value, as a genome is.
func (f *experimentFile) readSet(table tomlfile.Value) (err error) {
	f.Preset.Set, err = f.appendEntries(nil, "", table)
	for i, entry := range f.Preset.Set {
		f.Preset.Set[i].Values = []string{strings.Join(entry.Values, " ")}
	}
	return err
}

// appendEntries appends the settings of a table to entries, under dotted names.
func (f *experimentFile) appendEntries(entries []plan.Entry, prefix string, table tomlfile.Value) (_ []plan.Entry, err error) {
	const most = 1000
	for _, v := range table.Items {
		switch {
		case v.Kind == tomlfile.Table:
			entries, err = f.appendEntries(entries, prefix+v.Key+".", v)
		case len(entries) == most:
			err = v.Errorf("over the limit of %d settings; remove some", most)
		case prefix == "" && slices.Contains(reservedKeys, strings.ToLower(v.Key)):
			err = v.Errorf(belongsAtTop, v.Key)
		default:
			entry := plan.Entry{Name: prefix + v.Key, Listed: v.Kind == tomlfile.Array, Where: v.Where(), File: f.path}
			entry.Values, err = textsOf(entry.Name, v)
			entries = append(entries, entry)
		}
		if err != nil {
			return nil, err
		}
	}
	return entries, nil
}

// textsOf returns a value, or each value of a list.
func textsOf(name string, v tomlfile.Value) ([]string, error) {
	items := []tomlfile.Value{v}
	if v.Kind == tomlfile.Array {
		items = v.Items
	}
	var texts []string
	for _, item := range items {
		if err := checkPlain(name, item); err != nil {
			return nil, err
		}
		texts = append(texts, item.Text)
	}
	return texts, nil
}

func checkPlain(name string, v tomlfile.Value) error {
	if v.Kind == tomlfile.Other || v.Kind == tomlfile.Array {
		return v.Errorf("%s has %s where a number, true, false or quoted text belongs; put a range in quotes", name, v.Describe())
	}
	return nil
}

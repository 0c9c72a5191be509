package player

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/text/outfile"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
	"frobworld/internal/text/tomlfile"
	"frobworld/params"
)

// The freezer is a folder with a TOML file for each creature.
const (
	freezerFolder    = "freezer"
	frozenExtension  = ".creature"
	frozenFormat     = 1
	frozenWorldKey   = "world"
	frozenGroupKey   = "group"
	frozenSpeciesKey = "species"
)

// ErrNoGenes says why a world has no use for the freezer.
var ErrNoGenes = errors.New("the creatures of this world have no genes or programs, so there is nothing to keep in a freezer")

// ErrFreezerEmpty says how to get a creature to drop.
var ErrFreezerEmpty = errors.New("the freezer is empty; first choose Freeze, and click a creature")

// A Frozen is a creature in the freezer.
type Frozen struct {
	engine.Specimen
	Path  string
	World string
	Fault error // why its file cannot be read, if it cannot
}

// Name returns what the creature is called, which is the name of its file.
func (f *Frozen) Name() string { return strings.TrimSuffix(filepath.Base(f.Path), frozenExtension) }

// Refusal says why the creature cannot be dropped into a model's world, or returns nil.
func (f *Frozen) Refusal(model *engine.Model) error {
	world := model.Preset.Schema.World
	if f.Fault == nil && !strings.EqualFold(f.World, world) {
		return fmt.Errorf("%s is a creature of the world %s, and cannot live in %s; open a preset of its own world", f.Name(), f.World, world)
	}
	return f.Fault
}

// ListFreezer reads the freezer of the working folder, and then that of the home folder.
func ListFreezer() []Frozen {
	folders := []string{absolute(freezerFolder)}
	if home, err := os.UserHomeDir(); err == nil {
		folders = append(folders, filepath.Join(home, freezerFolder))
	}
	var all []Frozen
	for _, folder := range slices.Compact(folders) {
		files, _ := os.ReadDir(folder) // a freezer that is not there is empty
		for _, file := range files {
			if strings.HasSuffix(file.Name(), frozenExtension) {
				all = append(all, readFrozen(filepath.Join(folder, file.Name())))
			}
		}
	}
	return all
}

func readFrozen(path string) Frozen {
	f := Frozen{Path: path}
	f.Fault = f.read()
	return f
}

func (f *Frozen) read() error {
	text, err := read.File(f.Path, read.MaxFile, nil)
	if err != nil {
		return err
	}
	top, err := tomlfile.Parse(f.Path, text)
	if err != nil {
		return err
	}
	if err := top.CheckFormat(frozenFormat); err != nil {
		return err
	}
	for _, v := range top.Items {
		if v.Kind != tomlfile.String && v.Kind != tomlfile.Integer {
			return v.Errorf("%s is %s; it must be text in double quotes", v.Key, v.Describe())
		}
		switch key := strings.ToLower(v.Key); key {
		case "format":
		case frozenWorldKey:
			f.World = v.Text
		case frozenGroupKey:
			f.Group = v.Text
		case frozenSpeciesKey:
			f.Species = v.Text
		default:
			f.Fields = append(f.Fields, engine.Field{Name: key, Value: v.Text})
		}
	}
	if f.World == "" || f.Group == "" || f.Fields == nil {
		return problem.Errorf(f.Path, "this is no frozen creature, which has a world, a group, and a genome or a program; freeze it again")
	}
	return nil
}

// Freeze keeps a creature in a new file of the freezer. It does not change the run.
func (p *Player) Freeze(id engine.ID) error {
	freezer, ok := engine.As[engine.Freezer](p.run.World)
	if !ok {
		return ErrNoGenes
	}
	specimen, ok := freezer.Freeze(id)
	if !ok {
		return errors.New("only a living creature can be frozen; pause, and click one")
	}
	details, _ := p.run.World.Inspect(id)
	preset := p.model.Preset
	text := fmt.Sprintf("# %s, frozen on day %d of seed %d under %q.\n", details.Title, p.run.Status.Day, p.run.Seed, preset.Name)
	text += fmt.Sprintln("format =", frozenFormat)
	fields := []engine.Field{
		{Name: frozenWorldKey, Value: preset.Schema.World},
		{Name: frozenGroupKey, Value: specimen.Group},
		{Name: frozenSpeciesKey, Value: specimen.Species},
	}
	for _, field := range slices.Concat(fields, specimen.Fields) {
		if field.Value != "" {
			text += fmt.Sprintf("%s = %s\n", field.Name, tomlfile.Quote(field.Value))
		}
	}
	name := fmt.Sprintf("%s-day%d", notInNames.ReplaceAllString(strings.ToLower(details.Title), "-"), p.run.Status.Day)
	path, err := createFree(filepath.Join(freezerFolder, name), frozenExtension, func(path string) error {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		return outfile.Create(path, outfile.Text(text))
	})
	if err != nil {
		return fmt.Errorf("nothing was frozen: %w", err)
	}
	p.lastFrozen = &Frozen{Specimen: specimen, Path: absolute(path), World: preset.Schema.World}
	p.Announce(Info, details.Title+" is in the freezer: "+absolute(path))
	return nil
}

// Drop adds copies of a frozen creature to an area, as far as there is room. They
// are of its species if the preset has that. The preset holds all that makes them.
func (p *Player) Drop(creature *Frozen, count int, area image.Rectangle) error {
	if err := creature.Refusal(p.model); err != nil {
		return err
	}
	kind := creature.Group
	isItsSpecies := func(s engine.Species) bool { return strings.EqualFold(s.Name, creature.Species) }
	if p.model.Editor != nil && slices.ContainsFunc(p.model.Editor.Species(), isItsSpecies) {
		kind = creature.Species
	}
	fields := append(areaFields(area), "add="+kind, fmt.Sprint("count=", count))
	for _, field := range creature.Fields {
		if !slices.ContainsFunc(p.model.Preset.Schema.AddFields, func(known params.Param) bool { return known.Name == field.Name }) {
			return problem.Errorf(creature.Path, "a creature of this world has no %s; remove the line", problem.Excerpt(field.Name))
		}
		fields = append(fields, field.Name+"="+field.Value)
	}
	name, _, _ := strings.Cut(creature.Name(), "-day") // the day of its freezing would be taken for that of the drop
	return p.intervene(stemOf("drop", name), fields...)
}

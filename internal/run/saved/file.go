// Package saved reads and writes saved worlds: a run at one moment, with its
// preset and programs, and the series, lineage and curves that it keeps.
//
// A file is a line of text that names the format, then the parts in the encoding
// of package snapshot, then the SHA-256 of all that.
package saved

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"frobworld/engine"
	"frobworld/internal/experiment"
	"frobworld/internal/snapshot"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
	"frobworld/params"
	"frobworld/presets"
)

// Extension is the usual one of a saved world.
const Extension = ".frob"

const (
	heading = "frob saved world, format "
	format  = 1
)

// Encode returns the file for a run, which must keep curves.
func Encode(run *experiment.Run) ([]byte, error) {
	preset, day := run.Model.Preset, run.World.Advance(0, 0).Day
	out := snapshot.Writer(fmt.Appendf(nil, "%s%d\n", heading, format))
	out.Text(preset.TOML())
	out.Int(run.Seed, day)
	out.Bool(run.Altered)
	var curves snapshot.Writer
	run.Curves.Until(day).Save(&curves)
	out.Text(string(curves))
	file, err := run.Snapshot(out)
	sum := sha256.Sum256(file)
	return append(file, sum[:]...), err
}

// A File is a saved world that has passed its checksum.
type File struct {
	Bytes     []byte
	Seed, Day int64

	name, preset  string
	altered       bool
	changed       bool // whether Resume was given other rules
	curves, state []byte
}

// Read reads a file, and refuses one of another kind before it has read much.
func Read(path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, problem.FileError(path, err)
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, 64))
	if err != nil {
		return nil, problem.FileError(path, err)
	}
	if bytes.HasPrefix(data, []byte(heading)) {
		if data, err = readRest(file, data); err != nil {
			return nil, err
		}
	}
	return Decode(path, data)
}

// readRest appends the rest of a file to its start.
func readRest(file *os.File, start []byte) ([]byte, error) {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return read.Pipe(file.Name(), io.MultiReader(bytes.NewReader(start), file), math.MaxInt64)
	}
	data := bytes.NewBuffer(slices.Grow(start, int(info.Size())+bytes.MinRead))
	if _, err := data.ReadFrom(file); err != nil {
		return nil, problem.FileError(file.Name(), err)
	}
	return data.Bytes(), nil
}

// Decode checks the bytes of a file, which messages call by name.
func Decode(name string, data []byte) (*File, error) {
	rest, ours := bytes.CutPrefix(data, []byte(heading))
	if !ours {
		return nil, problem.Errorf(name, "%s", stranger(data))
	}
	number, body, _ := bytes.Cut(rest, []byte("\n"))
	if version, err := strconv.Atoi(string(number)); err == nil && version > format {
		return nil, problem.Errorf(name, "this saved world has format %d, which is newer than the %d that this frob reads; upgrade frob", version, format)
	}
	end := len(data) - sha256.Size
	if len(body) < sha256.Size || string(number) != strconv.Itoa(format) || sha256.Sum256(data[:end]) != [sha256.Size]byte(data[end:]) {
		return nil, problem.Errorf(name, "this saved world is damaged: its checksum is wrong, so it was cut short or changed; copy it again, as a binary file")
	}
	in := snapshot.NewReader(body[:len(body)-sha256.Size])
	f := &File{Bytes: data, name: name, preset: in.Text("preset"), Seed: in.Int("seed", math.MinInt64, math.MaxInt64), Day: in.Count("day"), altered: in.Bool("history")}
	f.curves = []byte(in.Text("curves"))
	if f.state = in.Rest(); in.Err() != nil {
		return nil, problem.Errorf(name, "%v; restore the file from a copy", in.Err())
	}
	return f, nil
}

// stranger says what is wrong with the start of a file that is not a saved world.
func stranger(start []byte) string {
	text, _ := read.All("", bytes.NewReader(start[:min(len(start), 64)]), read.MaxFile, nil)
	switch {
	case strings.Contains(text, "PHOTON ASCII"):
		return "this world was saved by the original Evolve, whose format frob cannot read; save its organisms there as .kf files, and found strains with those"
	case strings.HasPrefix(heading, string(start)):
		return "this saved world is damaged: it is empty or cut short; restore the file from a copy"
	case strings.HasPrefix(text, heading):
		return "this saved world is damaged: it was saved again as text; copy the first file again, as a binary file"
	}
	return "this is not a saved world; --load takes a file that --save wrote, and --preset takes a preset"
}

// IsOf reports whether the file holds the run of a model and a seed.
func (f *File) IsOf(model *engine.Model, seed int64) bool {
	return !f.altered && f.Seed == seed && f.preset == model.Preset.TOML()
}

// Model builds the preset that the world was saved under, with any overrides.
func (f *File) Model(library *presets.Library, overrides ...string) (*engine.Model, error) {
	preset, err := library.Catalog().Parse(f.name, f.preset)
	if err == nil {
		preset, err = preset.With(overrides...)
	}
	if err != nil {
		return nil, err
	}
	return library.Build(preset)
}

// Resume returns the run, ready to go on under a model of its world.
func (f *File) Resume(library *presets.Library, model *engine.Model) (*experiment.Run, error) {
	own, err := f.Model(library)
	if err != nil {
		return nil, err
	}
	switch {
	case model.Grid != own.Grid || !slices.Equal(experiment.Columns(model), experiment.Columns(own)):
		return nil, problem.Errorf(f.name, "a saved world cannot change its size or its columns; leave out that --set")
	case model.Days < f.Day:
		return nil, problem.Errorf(f.name, "the world was saved on day %d, after the limit of %d days; raise %s", f.Day, model.Days, engine.Length().Name)
	}
	f.changed = rulesDiffer(model, own)
	run := &experiment.Run{Model: model, World: model.New(), Seed: f.Seed, Altered: f.altered || f.changed, Curves: experiment.NewCurves(model)}
	in := snapshot.NewReader(f.curves)
	run.Curves.Load(in, f.Day)
	if err = errors.Join(in.Finish(), run.Restore(f.state)); err == nil && run.World.Advance(0, 0).Day != f.Day {
		err = errors.New("the world's state is damaged: it is of another day")
	}
	switch {
	case err != nil && f.changed:
		return nil, problem.Errorf(f.name, "the world cannot go on under these settings, and may without --set (to them, %v)", err)
	case err != nil:
		return nil, problem.Errorf(f.name, "%v; restore the file from a copy", err)
	}
	return run, nil
}

// rulesDiffer reports whether two models differ in more than when a run stops.
func rulesDiffer(a, b *engine.Model) bool {
	return slices.ContainsFunc(a.Preset.Settings(), func(s params.Setting) bool {
		has := a.Preset.Has(s.Name)
		return !s.Stops && (has != b.Preset.Has(s.Name) || has && a.Preset.Text(s.Name) != b.Preset.Text(s.Name))
	})
}

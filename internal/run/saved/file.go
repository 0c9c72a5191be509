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
	"maps"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"frobworld/internal/run"
	"frobworld/internal/snapshot"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
	"frobworld/params"
	"frobworld/presets"
)

// Extension is the usual one of a saved world.
const Extension = ".frob"

const heading = "frob saved world, format "

// Encode returns the file for a run, which must keep curves.
func Encode(r *run.Run) ([]byte, error) { return encode(r, "") }

func encode(r *run.Run, ancestor string) ([]byte, error) {
	stored, err := r.Store()
	if err != nil {
		return nil, err
	}
	out := snapshot.Writer(fmt.Appendf(nil, "%s%d\n", heading, stored.Format))
	out.Text(r.Model.Preset.TOML())
	out.Int(r.Seed, stored.Day)
	out.Bool(stored.Altered)
	out.Text(ancestor)
	out.Int(int64(len(stored.Exports)))
	for _, name := range slices.Sorted(maps.Keys(stored.Exports)) {
		out.Text(name)
		out.Text(string(stored.Exports[name]))
	}
	out.Text(string(stored.Curves))
	out.Bytes(stored.State)
	sum := sha256.Sum256(out)
	return append(out, sum[:]...), nil
}

// A File is a saved world that has passed its checksum, or one that another program saved.
type File struct {
	Preset *params.Preset // as it was saved
	Seed   int64
	run.Stored
	Imported bool // whether another program saved it

	name     string
	checksum string
	// ancestor is the checksum of the file that an altered run was loaded from. Its preset and seed cannot say which run it is.
	ancestor string
	library  *presets.Library
}

// Read reads a file, and refuses one of another kind before it has read much.
func Read(library *presets.Library, path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, problem.FileError(path, err)
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, 64))
	if err != nil {
		return nil, problem.FileError(path, err)
	}
	if !bytes.HasPrefix(data, []byte(heading)) {
		return readForeign(library, path, io.MultiReader(bytes.NewReader(data), file))
	}
	data, err = readRest(file, data)
	if err != nil {
		return nil, err
	}
	return Decode(library, path, data)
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
func Decode(library *presets.Library, name string, data []byte) (*File, error) {
	if !bytes.HasPrefix(data, []byte(heading)) {
		return readForeign(library, name, bytes.NewReader(data))
	}
	format, body, err := unwrap(data)
	if err != nil {
		return nil, problem.Errorf(name, "%w", err)
	}
	f := &File{name: name, checksum: string(data[len(data)-sha256.Size:]), library: library}
	in := snapshot.NewReader(body)
	preset := in.Text("preset")
	f.Seed = in.Int("seed", math.MinInt64, math.MaxInt64)
	f.Format = format
	f.Day = in.Count("day")
	f.Altered = in.Bool("history")
	if format > 1 {
		f.ancestor = in.Text("ancestor")
		f.Exports = map[string][]byte{}
		for n := in.Len("exports", math.MaxInt32); n > 0 && in.Err() == nil; n-- {
			name := in.Text("export")
			f.Exports[name] = []byte(in.Text("export"))
		}
	}
	f.Curves = []byte(in.Text("curves"))
	f.State = in.Rest()
	if in.Err() != nil {
		return nil, problem.Errorf(name, "%v; restore the file from a copy", in.Err())
	}
	f.Preset, err = library.Catalog().Parse(name, preset)
	return f, err
}

// unwrap checks the first line and the checksum, and returns what is between them.
func unwrap(data []byte) (format int, body []byte, err error) {
	digits, body, _ := bytes.Cut(data[len(heading):], []byte("\n"))
	format, _ = strconv.Atoi(string(digits))
	if format > run.Format {
		const message = "this saved world has format %d, which is newer than the %d that this frob reads; upgrade frob"
		return 0, nil, fmt.Errorf(message, format, run.Format)
	}
	end := len(data) - sha256.Size
	if format < 1 || len(body) < sha256.Size || sha256.Sum256(data[:end]) != [sha256.Size]byte(data[end:]) {
		const advice = "copy it again, as a binary file"
		return 0, nil, errors.New("this saved world is damaged: its checksum is wrong, so it was cut short or changed; " + advice)
	}
	return format, body[:len(body)-sha256.Size], nil
}

// ErrOtherKind is wrapped in the error about a file that never was a saved world.
var ErrOtherKind = errors.New("this is not a saved world; --load takes a file that --save or Evolve 5.0 wrote, and --preset takes a preset")

// whatItIsInstead says what is wrong with the start of a file that is not a saved world.
func whatItIsInstead(start []byte) error {
	text, _ := read.All("", bytes.NewReader(start[:min(len(start), 64)]), read.MaxFile, nil)
	switch {
	case strings.HasPrefix(heading, string(start)):
		return errors.New("this saved world is damaged: it is empty or cut short; restore the file from a copy")
	case strings.HasPrefix(text, heading):
		return errors.New("this saved world is damaged: it was saved again as text; copy the first file again, as a binary file")
	}
	return ErrOtherKind
}

package saved

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/flate"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"frobworld/internal/run"
	"frobworld/internal/text/outfile"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
	"frobworld/presets"
)

// readForeign reads a file that does not start as ours do. It may be a world that another program saved, plain or gzipped.
func readForeign(library *presets.Library, name string, from io.Reader) (*File, error) {
	file, wasPacked, err := read.Unpack(name, from)
	if err != nil {
		return nil, err
	}
	if _, err := file.Peek(len(heading)); err != nil && !errors.Is(err, io.EOF) {
		return nil, problem.Errorf(name, "%w", err)
	}
	start := startOf(file)
	if wasPacked && bytes.HasPrefix(start, []byte(heading)) {
		return nil, problem.Errorf(name, "this saved world is packed; unpack it with `gzip -d`, and load what that gives")
	}
	world, err := library.Import(name, file)
	if err != nil && wasPacked {
		return nil, cmp.Or(damageIn(name, file), err)
	}
	if err != nil {
		return nil, err
	}
	if world == nil {
		return nil, problem.Errorf(name, "%w", whatItIsInstead(start))
	}
	sum := sha256.Sum256(append([]byte(world.Preset.TOML()), world.State...))
	return &File{
		Preset:   world.Preset,
		Seed:     world.Seed,
		Stored:   run.Imported(world.Day, world.State),
		Imported: true,
		name:     name,
		checksum: string(sum[:]),
		library:  library,
	}, nil
}

// IsForeign reports whether a file is named and begins as a world that another program saved. It reads only the start.
func IsForeign(library *presets.Library, path string) bool {
	const enough = 512 // bytes
	extension := strings.ToLower(filepath.Ext(path))
	if extension != ".txt" && extension != ".gz" || outfile.IsPipeOrDevice(path) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	contents, _, err := read.Unpack(path, file)
	if err != nil {
		return false
	}
	// A world that knows the kind complains that the file is cut short.
	world, err := library.Import(path, bufio.NewReader(io.LimitReader(contents, enough)))
	return world != nil || err != nil
}

// damageIn reads on in a gzipped file, since damage garbles the text long before the checksum at its end shows the cause.
func damageIn(name string, file io.Reader) error {
	const mostBytes = 256 << 20
	_, err := io.Copy(io.Discard, io.LimitReader(file, mostBytes))
	if _, isGarbled := errors.AsType[flate.CorruptInputError](err); isGarbled || errors.Is(err, gzip.ErrChecksum) {
		return problem.Errorf(name, "%w", err)
	}
	return nil
}

// startOf returns enough of a file to tell its kind, and leaves that to be read.
func startOf(file *bufio.Reader) []byte {
	start, _ := file.Peek(64) // a shorter file gives what it has
	return bytes.Clone(start)
}

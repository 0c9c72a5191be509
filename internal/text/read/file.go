package read

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strings"

	"frobworld/internal/text/problem"
)

const (
	// MaxFile is the size limit, in bytes, of a preset, program or genome.
	MaxFile = 1 << 20
	// maxPipe is the most that we hold of something whose size cannot be known
	// beforehand, since it may never end.
	maxPipe = 16 << 20
)

func tooLarge(name string, limit int64) error {
	return problem.Errorf(name, "the file is over the limit of %d MiB; check that it is the right one", limit>>20)
}

// Pipe returns all the bytes of a pipe or a device, and refuses more than
// limit, or than 16 MiB.
func Pipe(name string, r io.Reader, limit int64) ([]byte, error) {
	raw, err := io.ReadAll(io.LimitReader(r, min(limit, maxPipe)+1))
	switch size := int64(len(raw)); {
	case err != nil:
		return nil, problem.FileError(name, err)
	case size > limit:
		return nil, tooLarge(name, limit)
	case size > maxPipe:
		return nil, problem.Errorf(name, "this pipe or device is over the limit of %d MiB; save what it gives in a file, and name that", maxPipe>>20)
	}
	return raw, nil
}

// All is [Pipe], decoded.
func All(name string, r io.Reader, limit int64, warn func(string)) (string, error) {
	raw, err := Pipe(name, r, limit)
	if err != nil {
		return "", err
	}
	return decodeAll(name, bytes.NewReader(raw), int64(len(raw)), warn)
}

// File decodes the file at path, and refuses one of more than limit bytes.
func File(path string, limit int64, warn func(string)) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", problem.FileError(path, err)
	}
	defer func() { _ = file.Close() }()
	switch info, err := file.Stat(); {
	case err != nil || !info.Mode().IsRegular() || info.Size() == 0:
		return All(path, file, limit, warn)
	case info.Size() > limit:
		return "", tooLarge(path, limit)
	default:
		return decodeAll(path, io.LimitReader(file, info.Size()), info.Size(), warn)
	}
}

func decodeAll(name string, r io.Reader, size int64, warn func(string)) (string, error) {
	in, err := NewReader(name, r, warn)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for {
		c, err := in.Next()
		if errors.Is(err, io.EOF) {
			return text.String(), nil
		}
		if err != nil {
			return "", err
		}
		if text.Len() == 0 { // not sooner, since a large binary file often fails at its first byte
			text.Grow(int(size))
		}
		text.WriteRune(c)
		ahead := in.Ahead()
		n := 0
		for n < len(ahead) && (isPlain(ahead[n]) || ahead[n] == '\n') {
			n++
		}
		text.Write(ahead[:n])
		in.Skip(n)
	}
}

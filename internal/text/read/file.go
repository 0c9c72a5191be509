package read

import (
	"bytes"
	"io"
	"os"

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
	size := int64(len(raw))
	switch {
	case err != nil:
		return nil, problem.FileError(name, err)
	case size > limit:
		return nil, tooLarge(name, limit)
	case size > maxPipe:
		return nil, problem.Errorf(name,
			"this pipe or device is over the limit of %d MiB; save what it gives in a file, and name that", maxPipe>>20)
	}
	return raw, nil
}

// All is [Pipe], decoded.
func All(name string, r io.Reader, limit int64, warn func(string)) (string, error) {
	raw, err := Pipe(name, r, limit)
	if err != nil {
		return "", err
	}
	return decodeAll(name, bytes.NewReader(raw), len(raw), warn)
}

// File decodes the file at path, and refuses one of more than limit bytes.
func File(path string, limit int64, warn func(string)) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", problem.FileError(path, err)
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return All(path, file, limit, warn)
	}
	if info.Size() > limit {
		return "", tooLarge(path, limit)
	}
	return decodeAll(path, io.LimitReader(file, info.Size()), int(info.Size()), warn)
}

func decodeAll(name string, r io.Reader, size int, warn func(string)) (string, error) {
	decoder, in, err := newDecoder(name, r, warn)
	if err != nil {
		return "", err
	}
	whole := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := whole.ReadFrom(in); err != nil {
		return "", problem.FileError(name, err)
	}
	text, err := decoder.decode(whole.Bytes())
	if err != nil {
		return "", err
	}
	return text, nil
}

package folder

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"

	"frobworld/internal/text/outfile"
)

// repair makes a file ready to be added to: it then holds just what the survey
// found sound, as frob writes it. After a crash that only cuts off its end.
func (f *Folder) repair(s *survey, part int) error {
	path := f.path(partNames[part])
	if startsWith(path, s.sound[part]) {
		return os.Truncate(path, s.sound[part].length)
	}
	if s.annotated[part] {
		if err := f.keepCopy(path); err != nil {
			return err
		}
	}
	return outfile.Replace(path, func(file io.Writer) error {
		out := [parts]io.Writer{io.Discard, io.Discard, io.Discard, io.Discard}
		out[part] = file
		if err := f.writeHeaders(out); err != nil {
			return err
		}
		return f.walk(false, func(r *reader, stored *storedRun) error {
			withSeries := stored.position < s.series && (part == seriesPart || part == seriesSumsPart)
			_, err := r.copyRun(stored, out, withSeries)
			return err
		})
	})
}

func startsWith(path string, want shape) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	var got shape
	_, err = io.CopyN(&got, file, want.length)
	return err == nil && got == want
}

func (f *Folder) keepCopy(path string) error {
	copied, err := outfile.KeepCopy(path, contentsOf(path))
	if err != nil {
		return err
	}
	f.warn(fmt.Sprintf("%s has lines or columns that frob did not write; it is kept as it was in %s", path, copied))
	return nil
}

// contentsOf returns a function that copies a file.
func contentsOf(path string) func(io.Writer) error {
	return func(out io.Writer) error {
		in, err := os.Open(path)
		if err != nil {
			return err
		}
		_, err = io.Copy(out, in)
		return errors.Join(err, in.Close())
	}
}

// temporaryName matches what a spool or a replacement of one of our files leaves behind when it is killed.
var temporaryName = regexp.MustCompile(`^(series-\d+|(manifest\.toml|seeds\.txt|(runs|series)\.(csv|sum))\.[0-9a-f]{8})\.tmp$`)

func (f *Folder) removeTemporaryFiles() error {
	entries, err := os.ReadDir(f.Dir)
	for _, entry := range entries {
		if temporaryName.MatchString(entry.Name()) {
			err = errors.Join(err, os.Remove(f.path(entry.Name())))
		}
	}
	return err
}

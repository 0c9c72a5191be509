package read

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"frobworld/internal/text/problem"
)

// Unpack returns the bytes of a file, unpacked if it is gzipped. The caller must limit how many it reads.
func Unpack(name string, from io.Reader) (unpacked *bufio.Reader, wasPacked bool, err error) {
	const gzipMark, compressMark = "\x1f\x8b", "\x1f\x9d"
	file := bufio.NewReader(from)
	start, _ := file.Peek(len(gzipMark)) // a shorter file gives what it has
	if string(start) == compressMark {
		return nil, false, problem.Errorf(name, "this file is packed in the old format .Z; unpack it with `gzip -d`, and load what that gives")
	}
	if string(start) != gzipMark {
		return file, false, nil
	}
	contents, err := gzip.NewReader(file)
	if err != nil {
		return nil, false, problem.Errorf(name, "%w", packingFault(err))
	}
	return bufio.NewReader(unpacker{contents}), true, nil
}

// An unpacker words the faults of a gzipped file.
type unpacker struct{ io.Reader }

func (u unpacker) Read(p []byte) (int, error) {
	n, err := u.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = packingFault(err)
	}
	return n, err
}

func packingFault(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the gzipped file is cut short; copy it again")
	}
	return fmt.Errorf("the gzipped file is damaged (%w); copy it again, as a binary file", err)
}

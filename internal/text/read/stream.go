package read

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"frobworld/internal/text/problem"
)

// A Stream decodes input that cannot be read whole: a pipe that stays open, or
// a file larger than memory. It gives all the text before a fault, and then the fault.
type Stream struct {
	decoder *decoder
	pieces  *bufio.Scanner
	text    string // decoded, but not yet read
	err     error
}

// NewStream starts to decode r. Messages call it by name.
func NewStream(name string, r io.Reader, warn func(string)) (*Stream, error) {
	decoder, in, err := newDecoder(name, r, warn)
	if err != nil {
		return nil, err
	}
	pieces := bufio.NewScanner(in)
	pieces.Buffer(make([]byte, 64<<10), MaxFile)
	pieces.Split(scanPiece)
	return &Stream{decoder: decoder, pieces: pieces}, nil
}

// scanPiece takes what has arrived up to its last separator, so that it cuts
// no character and no number in two.
func scanPiece(data []byte, atEOF bool) (int, []byte, error) {
	size := len(data)
	if !atEOF {
		size = bytes.LastIndexAny(data, "\n\r\t\v\f ,;\"\x00") + 1
	}
	if size == 0 {
		return 0, nil, nil
	}
	return size, data[:size], nil
}

func (s *Stream) Read(p []byte) (int, error) {
	for s.text == "" && s.err == nil {
		s.text, s.err = s.next()
	}
	if s.text == "" {
		return 0, s.err
	}
	n := copy(p, s.text)
	s.text = s.text[n:]
	return n, nil
}

func (s *Stream) next() (string, error) {
	if s.pieces.Scan() {
		return s.decoder.decode(s.pieces.Bytes())
	}
	switch err := s.pieces.Err(); {
	case err == nil:
		return "", io.EOF
	case errors.Is(err, bufio.ErrTooLong):
		return "", LongLine(s.decoder.name, s.decoder.line)
	default:
		return "", problem.FileError(s.decoder.name, err)
	}
}

// LongLine is the error for a line of more than [MaxFile] bytes.
func LongLine(name string, line int) error {
	return problem.Errorf(problem.At(name, line), "the line is over the limit of 1 MiB; check that this is the right file")
}

// EndsInZeros reports whether the fault that Read gave is a zero byte with no
// line end after it, as a crash may leave. It uses up the input to find out.
func (s *Stream) EndsInZeros() bool {
	_, piece, hasZero := bytes.Cut(s.pieces.Bytes(), []byte{0})
	if !hasZero {
		return false
	}
	const mostBytes = 1 << 30 // a device may never end
	for size := 0; size < mostBytes && !bytes.ContainsAny(piece, "\r\n"); size += len(piece) {
		if !s.pieces.Scan() {
			return s.pieces.Err() == nil
		}
		piece = s.pieces.Bytes()
	}
	return false
}

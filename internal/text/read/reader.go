// Package read reads text as people save it, and words the errors about it.
//
// Every file that frob reads goes through a [Reader], which accepts UTF-8 with
// or without a byte order mark, UTF-16, Windows-1252, and any kind of line end.
package read

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"frobworld/internal/text/problem"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// A Reader decodes text. It never waits for more input than it needs, so it
// can read from a pipe that stays open.
type Reader struct {
	name    string
	in      *bufio.Reader
	line    int
	afterCR bool
	warn    func(string)
}

// NewReader detects the encoding of r. Messages call it by name.
func NewReader(name string, r io.Reader, warn func(string)) (*Reader, error) {
	in := bufio.NewReader(r)
	if _, err := in.Peek(2); err != nil && !errors.Is(err, io.EOF) {
		return nil, problem.FileError(name, err)
	}
	start, _ := in.Peek(in.Buffered())
	if bytes.HasPrefix(start, []byte("frob saved world,")) {
		return nil, problem.Errorf(name, "this is a saved world, not text; give it to --load")
	}
	if kind := documentKind(start); kind != "" {
		return nil, problem.Errorf(name, "this is %s, not plain text; save it as plain text or CSV", kind)
	}
	if order, ok := utf16Order(start); ok {
		in = bufio.NewReader(unicode.UTF16(order, unicode.UseBOM).NewDecoder().Reader(in))
	}
	return &Reader{name: name, in: in, line: 1, warn: warn}, nil
}

func documentKind(start []byte) string {
	for _, known := range []struct{ magic, kind string }{
		{"PK\x03\x04", "a spreadsheet, a Word document or a zip archive"},
		{"\xd0\xcf\x11\xe0", "an Excel or Word document"},
		{"{\\rtf", "rich text (RTF)"},
		{"%PDF-", "a PDF"},
		{"\x1f\x8b", "a gzip archive"},
		{"\xff\xfe\x00\x00", "UTF-32"},
		{"\x00\x00\xfe\xff", "UTF-32"},
	} {
		if bytes.HasPrefix(start, []byte(known.magic)) {
			return known.kind
		}
	}
	return ""
}

// utf16Order knows UTF-16 by its byte order mark, or by the zero half of a
// first ASCII character.
func utf16Order(start []byte) (unicode.Endianness, bool) {
	switch {
	case len(start) < 2:
	case start[0] == 0xff && start[1] == 0xfe, start[0] != 0 && start[1] == 0:
		return unicode.LittleEndian, true
	case start[0] == 0xfe && start[1] == 0xff, start[0] == 0 && start[1] != 0:
		return unicode.BigEndian, true
	}
	return unicode.LittleEndian, false
}

// Line returns the number of the line that the next character is on.
func (r *Reader) Line() int { return r.line }

// Next returns the next character, or io.EOF. Every line end comes as '\n'.
func (r *Reader) Next() (rune, error) {
	const byteOrderMark, dosEndOfFile = '\ufeff', '\x1a'
	for {
		c, err := r.decode()
		if err != nil {
			return 0, err
		}
		secondHalf := r.afterCR && c == '\n'
		r.afterCR = c == '\r'
		switch {
		case secondHalf, c == byteOrderMark, c == dosEndOfFile:
			continue
		case c == '\r', c == '\n':
			r.line++
			return '\n', nil
		case c == 0:
			return 0, problem.Errorf(problem.At(r.name, r.line), "a zero byte: this is binary data, or text in mixed encodings; save it again as UTF-8")
		}
		return c, nil
	}
}

// Ahead returns bytes that have arrived but are not yet decoded, so that plain
// ASCII can be taken in bulk. They are good until the next call of another method.
func (r *Reader) Ahead() []byte {
	ahead, _ := r.in.Peek(r.in.Buffered())
	if r.afterCR && len(ahead) > 0 && ahead[0] == '\n' {
		_, _ = r.in.Discard(1) // it is buffered
		r.afterCR, ahead = false, ahead[1:]
	}
	return ahead
}

// Skip passes over n bytes of [Reader.Ahead]. They must be ASCII, with no \r but in \r\n.
func (r *Reader) Skip(n int) {
	skipped, _ := r.in.Peek(n)
	r.line += bytes.Count(skipped, []byte{'\n'})
	r.afterCR = r.afterCR && n == 0
	_, _ = r.in.Discard(n) // they are buffered
}

// isPlain is true of a byte that stands for itself and ends no line.
func isPlain(b byte) bool { return b >= ' ' && b <= '~' || b == '\t' }

// ReadLine returns the next line without its end. With the last, if that has no
// end, it returns io.EOF.
func (r *Reader) ReadLine() (string, error) {
	ahead := r.Ahead()
	if n := slices.IndexFunc(ahead, func(b byte) bool { return !isPlain(b) }); n >= 0 && (ahead[n] == '\n' || ahead[n] == '\r') {
		line := string(ahead[:n])
		r.Skip(n)
		_, err := r.Next()
		return line, err
	}
	var line strings.Builder
	for line.Len() <= MaxFile {
		c, err := r.Next()
		if err != nil || c == '\n' {
			return line.String(), err
		}
		line.WriteRune(c)
	}
	return "", problem.Errorf(problem.At(r.name, r.line), "the line is over the limit of 1 MiB; check that this is the right file")
}

// decode reads UTF-8, and takes a byte that is not UTF-8 for Windows-1252.
func (r *Reader) decode() (rune, error) {
	c, size, err := r.in.ReadRune()
	switch {
	case errors.Is(err, io.EOF):
		return 0, io.EOF
	case err != nil:
		return 0, problem.FileError(r.name, err)
	case c == utf8.RuneError && size == 1:
		_ = r.in.UnreadRune() // cannot fail straight after ReadRune
		b, _ := r.in.ReadByte()
		if r.warn != nil {
			r.warn(problem.At(r.name, r.line) + ": this is not UTF-8, so it is read as Windows-1252; if letters come out wrong, save the file as UTF-8")
			r.warn = nil
		}
		return charmap.Windows1252.DecodeByte(b), nil
	}
	return c, nil
}

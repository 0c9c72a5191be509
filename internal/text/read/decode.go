// Package read reads text as people save it, and words the errors about it.
//
// A file may be in UTF-8, UTF-16 or Windows-1252, with any kind of line end.
// What comes out is UTF-8, with \n for each line end and no byte order marks.
//
// Each function that decodes takes a function called warn, which may be nil. It
// is called once if any of the file is read as Windows-1252.
package read

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/gabriel-vasile/mimetype"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"frobworld/internal/text/problem"
)

// A decoder turns the bytes of one file into clean text.
type decoder struct {
	name    string
	warn    func(string)
	start   []byte // the first bytes of the file, which show its kind
	line    int    // where the next piece starts
	afterCR bool   // whether the last piece ended in \r
}

// newDecoder looks at the start of r. It also returns r's bytes, converted if they are UTF-16.
func newDecoder(name string, r io.Reader, warn func(string)) (*decoder, io.Reader, error) {
	in := bufio.NewReader(r)
	if _, err := in.Peek(2); err != nil && !errors.Is(err, io.EOF) {
		return nil, nil, problem.FileError(name, err)
	}
	start, _ := in.Peek(in.Buffered()) // to ask for more would wait on a pipe
	if bytes.HasPrefix(start, []byte("frob saved world,")) {
		return nil, nil, problem.Errorf(name, "this is a saved world, not text; give it to --load")
	}
	// These two kinds can pass for text. Any other is known by a zero byte.
	if kind := mimetype.Detect(start[:min(len(start), len("%PDF-"))]); kind.Is("application/pdf") || kind.Is("text/rtf") {
		return nil, nil, notText(name, kind)
	}
	d := &decoder{name: name, warn: warn, start: bytes.Clone(start), line: 1}
	if order, ok := utf16Order(start); ok {
		return d, unicode.UTF16(order, unicode.UseBOM).NewDecoder().Reader(in), nil
	}
	return d, in, nil
}

// ErrZip is wrapped in the error for a zip archive, such as the web page makes of an output folder.
var ErrZip = errors.New("this is a zip archive")

func notText(name string, kind *mimetype.MIME) error {
	if kind.Is("application/zip") {
		return problem.Errorf(name, "%w; unpack it into a folder of its own, and name the file or folder that comes out", ErrZip)
	}
	return problem.Errorf(name, "this is a file of the kind %s, not plain text; save it as plain text or CSV", kind.Extension())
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

// dosEnd is the ^Z with which DOS ends a file. Where files were joined it stands in the middle.
const dosEnd = "\x1a"

var dosEndInNumber = regexp.MustCompile(`[-.\d]\x1a+\.?\d`)

// decode returns the text of a whole file, or of its next piece. With an error
// it returns the text that comes before the fault.
func (d *decoder) decode(piece []byte) (string, error) {
	piece, _, hasZero := bytes.Cut(piece, []byte{0})
	if hasZero {
		if kind := mimetype.Detect(d.start); kind.Extension() != "" && !strings.HasPrefix(kind.String(), "text/") {
			return "", notText(d.name, kind)
		}
	}
	text := string(piece)
	if d.afterCR {
		text = strings.TrimPrefix(text, "\n")
	}
	if !utf8.ValidString(text) {
		text = d.fromWindows1252(text)
	}
	d.afterCR = strings.HasSuffix(text, "\r")
	text = strings.ReplaceAll(text, "\r\n", "\n")
	text = strings.ReplaceAll(text, "\r", "\n")
	text = strings.ReplaceAll(text, "\ufeff", "")

	fault := ""
	if hasZero {
		fault = "a zero byte: this is binary data, or text in mixed encodings; save it again as UTF-8"
	}
	if strings.Contains(text, dosEnd) {
		if at := dosEndInNumber.FindStringIndex(text); at != nil {
			text = text[:at[0]+1]
			fault = "a number has a ^Z (byte 26) in it, so the file is damaged or two were joined; type the number again"
		}
		text = strings.ReplaceAll(text, dosEnd, "")
	}
	d.line += strings.Count(text, "\n")
	if fault != "" {
		return text, problem.Errorf(problem.At(d.name, d.line), "%s", fault)
	}
	return text, nil
}

// fromWindows1252 converts only the bytes that are not UTF-8, since a file may be joined from both kinds.
func (d *decoder) fromWindows1252(text string) string {
	if d.warn != nil {
		d.warn(d.name + " is not UTF-8, so it is read as Windows-1252; if its letters come out wrong, save it as UTF-8")
		d.warn = nil
	}
	var converted strings.Builder
	for text != "" {
		c, size := utf8.DecodeRuneInString(text)
		if size == 1 {
			c = charmap.Windows1252.DecodeByte(text[0])
		}
		converted.WriteRune(c)
		text = text[size:]
	}
	return converted.String()
}

package photon

import (
	"errors"
	"io"
	"strings"

	"frobworld/internal/text/problem"
)

// A token's kind is one of these, or else the mark of punctuation itself.
const (
	end    = 0
	word   = 'w'
	quoted = '"'
)

// A scanner stands at one token of a file.
type scanner struct {
	name   string
	from   io.Reader
	buffer []byte
	rest   []byte // of the buffer, not yet scanned
	size   int64  // bytes read so far
	fault  error  // what ended the input, once the buffer is used up
	line   int

	kind      byte
	token     []byte
	tokenLine int
	lastLine  int // of the token before
	err       error
}

func newScanner(name string, from io.Reader) scanner {
	return scanner{name: name, from: from, buffer: make([]byte, 64<<10), line: 1}
}

// Err returns the first fault, which names its line.
func (s *scanner) Err() error { return s.err }

// LastLine returns the line of the last token that has been used.
func (s *scanner) LastLine() int { return s.lastLine }

// FailAt notes a fault at a line, or of the whole file for 0, unless there has been one.
func (s *scanner) FailAt(line int, format string, args ...any) {
	if s.err == nil {
		s.err = problem.Errorf(problem.At(s.name, line), format, args...)
	}
	s.kind = end
}

// fill reads more of the file, and reports whether there was any.
func (s *scanner) fill() bool {
	n := 0
	for n < len(s.buffer) && s.fault == nil {
		var more int
		more, s.fault = s.from.Read(s.buffer[n:])
		n += more
	}
	s.size += int64(n)
	s.rest = s.buffer[:n]
	switch {
	case s.size > MaxBytes:
		s.FailAt(s.line, "the text is over the limit of %d MiB", MaxBytes>>20)
		s.rest = nil
	case n > 0 || errors.Is(s.fault, io.EOF): // any fault waits until the buffer is used up
	case problem.IsPlaced(s.fault):
		s.FailAt(s.line, "%w", errors.Unwrap(s.fault))
	default:
		s.FailAt(s.line, "cannot be read: %w", s.fault)
	}
	return len(s.rest) > 0
}

// more reports whether a byte is left in rest.
func (s *scanner) more() bool { return len(s.rest) > 0 || s.fill() }

func (s *scanner) isAtValue() bool { return s.kind == word || s.kind == quoted }

// takes goes past a mark of punctuation, if that is the present token.
func (s *scanner) takes(mark byte) bool {
	if s.kind != mark {
		return false
	}
	s.advance()
	return true
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == '\f' }

func isPunctuation(c byte) bool { return c == '{' || c == '}' || c == '[' || c == ']' || c == '=' }

// advance goes to the next token.
func (s *scanner) advance() {
	s.lastLine = s.tokenLine
	s.token = s.token[:0]
	s.kind = end
	if s.err != nil || !s.skipSpace() {
		return
	}
	s.tokenLine = s.line
	c := s.rest[0]
	switch {
	case isPunctuation(c):
		s.kind = c
		s.token = append(s.token, s.takeByte())
	case c == '"':
		s.kind = quoted
		s.scanString()
	default:
		s.kind = word
		s.scanWord()
	}
	if len(s.token) > MaxToken {
		s.FailAt(s.line, "a word or string is over the limit of %d bytes", MaxToken)
	}
}

// skipSpace goes past space and comments, and reports whether anything follows.
func (s *scanner) skipSpace() bool {
	inComment := false
	for s.more() {
		for i, c := range s.rest {
			switch {
			case c == '\n':
				s.line++
				inComment = false
			case c == '#':
				inComment = true
			case !inComment && !isSpace(c):
				s.rest = s.rest[i:]
				return true
			}
		}
		s.rest = nil
	}
	return false
}

// takeByte returns the next byte, or a line's end if there is none.
func (s *scanner) takeByte() byte {
	if !s.more() {
		return '\n'
	}
	c := s.rest[0]
	s.rest = s.rest[1:]
	return c
}

func (s *scanner) scanWord() {
	for s.more() && len(s.token) <= MaxToken {
		c := s.rest[0]
		if isSpace(c) || isPunctuation(c) || c == '#' {
			return
		}
		s.token = append(s.token, s.takeByte())
	}
}

func (s *scanner) scanString() {
	s.takeByte()
	for s.err == nil && len(s.token) <= MaxToken {
		c := s.takeByte()
		switch {
		case c == '"':
			return
		case c == '\\':
			s.token = append(s.token, s.scanEscape())
		case c >= ' ' || c == '\t':
			s.token = append(s.token, c)
		case !s.more():
			s.FailAt(s.line, "the file ends within a string, so it was cut short; copy it again")
		case c == '\n' || c == '\r':
			s.FailAt(s.line, "a string lacks its closing quote")
		default:
			s.FailAt(s.line, "a string has the control character %q", c)
		}
	}
}

// scanEscape returns the byte that what follows a backslash stands for.
func (s *scanner) scanEscape() byte {
	code := 0
	digits := 0
	for ; digits < 3 && s.more() && s.rest[0] >= '0' && s.rest[0] <= '7'; digits++ {
		code = 8*code + int(s.takeByte()-'0')
	}
	if digits == 0 {
		if i := strings.IndexByte(`abfnrtv"'\`, s.takeByte()); i >= 0 {
			return "\a\b\f\n\r\t\v\"'\\"[i]
		}
	}
	if code < 1 || code > 0xff {
		s.FailAt(s.line, `a string has an unknown escape; write a backslash as \\`)
	}
	return byte(code)
}

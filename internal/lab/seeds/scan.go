package seeds

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode"

	"frobworld/internal/text/number"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
	"frobworld/internal/text/sheet"
)

// A token is a stretch of text between separators.
type token struct {
	text string
	line int
	// digitsBefore is the token before this one, if a single comma or space is
	// all that parts them. Together they may be one number, such as 1,000.
	digitsBefore string
}

// A scanner splits a seed file into tokens. It reads no further than the end of
// the token that it returns, except to judge whether commas group thousands.
type scanner struct {
	name    string
	in      *read.Reader
	idle    int     // characters read since the last number
	ahead   []token // scanned, but not yet returned
	last    string  // the last token, while a single space is all that has followed it
	inList  bool    // within a run of commas too long to be one number
	comment bool
	atEnd   bool
}

// longestWord is more than any number, or any number with commas, needs.
const longestWord = 64

// next returns the next token, or io.EOF.
func (s *scanner) next() (token, error) {
	for len(s.ahead) == 0 {
		if s.atEnd {
			return token{}, io.EOF
		}
		if err := s.scanWord(); err != nil {
			return token{}, err
		}
	}
	t := s.ahead[0]
	s.ahead = s.ahead[1:]
	return t, nil
}

// plainSeed takes the next token if it is a seed that can be read in only one
// way. Nearly all of a long list are, and this is many times faster than next.
func (s *scanner) plainSeed() (seed int64, ok bool) {
	if len(s.ahead) > 0 || s.comment {
		return 0, false
	}
	const safeDigits = 18 // no more can overflow
	ahead := s.in.Ahead()
	digits, negative := bytes.CutPrefix(ahead, []byte("-"))
	n := 0
	for ; n < min(len(digits), safeDigits) && digits[n]-'0' <= 9; n++ {
		seed = 10*seed + int64(digits[n]-'0')
	}
	if n == 0 || digits[0] == '0' {
		return 0, false
	}
	rest := digits[n:]
	size := s.plainSeparator(rest)
	if size == 0 {
		return 0, false
	}
	s.inList = s.inList && size == 1 && rest[0] == ','
	s.in.Skip(len(ahead) - len(rest) + size)
	if s.last, s.idle = "", 0; negative {
		seed = -seed
	}
	return seed, true
}

// plainSeparator returns the length of the separator that text starts with, or
// 0 if it may be part of a number, as in 1,000 or 1 000.
func (s *scanner) plainSeparator(text []byte) int {
	if len(text) < 3 {
		return 0
	}
	freshNumber := text[1] == '-' || text[1]-'1' < 9
	switch {
	case text[0] == '\n', text[0] == '\t', text[0] == ';':
		return 1
	case text[0] == ' ' && freshNumber, text[0] == ',' && freshNumber && s.inList:
		return 1
	case text[0] == '\r' && text[1] == '\n', text[0] == ',' && (text[1] == ' ' || text[1] == '\n'):
		return 2
	case string(text[:3]) == ",\r\n":
		return 3
	}
	return 0
}

// scanWord reads up to a separator other than a comma, and splits that at its
// commas, unless it reads as one number with thousands separators.
func (s *scanner) scanWord() error {
	var word strings.Builder
	line := s.in.Line()
	for {
		c, err := s.in.Next()
		if s.atEnd = errors.Is(err, io.EOF); err != nil && !s.atEnd {
			return err
		}
		if s.idle++; s.idle > read.MaxFile {
			return problem.Errorf(problem.At(s.name, line), "the text without a number is over the limit of 1 MiB; the file must hold %s", Expected)
		}
		s.comment = c != '\n' && (s.comment || c == '#' && sheet.IsComment("#"+string(s.in.Ahead()[:min(len(s.in.Ahead()), 8)])))
		switch {
		case s.atEnd || s.comment || separates(c):
			s.queue(word.String(), line)
			s.inList = false
			if c != ' ' || word.Len() == 0 {
				s.last = ""
			}
			return nil
		case c == ',' && word.Len() >= longestWord:
			s.inList = true
			s.queue(word.String(), line)
			return nil
		case word.Len() < 4*longestWord:
			word.WriteRune(c)
		}
	}
}

func (s *scanner) queue(word string, line int) {
	if whole := strings.TrimFunc(word, func(c rune) bool { return c == ',' || isPadding(c) }); !s.inList && number.Grouped(whole) {
		s.ahead = append(s.ahead, token{text: whole, line: line})
		return
	}
	for part := range strings.SplitSeq(word, ",") {
		if part = strings.TrimFunc(part, isPadding); part != "" {
			s.ahead = append(s.ahead, token{part, line, s.last})
		}
		s.last = part
	}
}

func separates(c rune) bool {
	return c == ';' || c == '"' || c == '“' || c == '”' || c < unicode.MaxASCII && unicode.IsSpace(c)
}

// isPadding is true of what may stand round a number, but not within it, where
// it would be a thousands separator.
func isPadding(c rune) bool {
	return c == '\'' || c == '‘' || c == '’' || c == '\u200b' || unicode.IsSpace(c)
}

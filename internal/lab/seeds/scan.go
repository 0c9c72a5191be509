package seeds

import (
	"bufio"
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
	name        string
	in          *bufio.Reader
	line        int
	sinceNumber int     // characters read since the last number
	ahead       []token // scanned, but not yet returned
	last        string  // the last token, while a single space is all that has followed it
	inList      bool    // within a run of commas too long to be one number
	comment     bool
	atEnd       bool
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

// scanWord reads up to a separator other than a comma, and splits that at its
// commas, unless it reads as one number with thousands separators.
func (s *scanner) scanWord() error {
	word, end, err := s.readWord()
	if err != nil {
		return err
	}
	if s.comment {
		word = ""
	}
	for at, c := range word {
		if c == '#' && sheet.IsComment(word[at:]) {
			word = word[:at]
			s.comment = true
			break
		}
	}
	s.inList = s.inList || end == ','
	s.queue(word)
	s.inList = end == ','
	if word == "" || s.comment || end != ' ' && end != ',' {
		s.last = ""
	}
	if end == '\n' {
		s.line++
		s.comment = false
	}
	return nil
}

// readWord also returns the character that ended the word, or 0 at the end of the file.
func (s *scanner) readWord() (string, rune, error) {
	var word strings.Builder
	for {
		c, _, err := s.in.ReadRune()
		s.atEnd = errors.Is(err, io.EOF)
		if err != nil && !s.atEnd {
			return "", 0, err
		}
		s.sinceNumber++
		if s.sinceNumber > read.MaxFile {
			return "", 0, problem.Errorf(problem.At(s.name, s.line),
				"the text without a number is over the limit of 1 MiB; the file must hold %s", Expected)
		}
		if s.atEnd || separates(c) || c == ',' && word.Len() >= longestWord {
			return word.String(), c, nil
		}
		word.WriteRune(c)
	}
}

func (s *scanner) queue(word string) {
	whole := strings.TrimFunc(word, func(c rune) bool { return c == ',' || isPadding(c) })
	if !s.inList && number.Grouped(whole) {
		s.ahead = append(s.ahead, token{text: whole, line: s.line})
		return
	}
	for part := range strings.SplitSeq(word, ",") {
		part = strings.TrimFunc(part, isPadding)
		if part != "" {
			s.ahead = append(s.ahead, token{text: part, line: s.line, digitsBefore: s.last})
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

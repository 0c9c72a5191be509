package params

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"frobworld/internal/text/number"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
	"frobworld/internal/text/tomlfile"
	"frobworld/internal/text/words"
)

// A value is one checked setting.
type value struct {
	number int64  // of an Int, a Decimal or a Bool
	text   string // in the form that --set takes; of a Program, its source
	file   string // the file that a Program came from, if any
	origin origin
	giver  giver
}

// A giver says how a setting came by its value.
type giver uint8

const (
	byUser giver = iota // in a file or an override
	byDefault
	byProfile
)

// An origin is the place where a value was set.
type origin struct {
	where   func() string
	comment func() string // what the file says about the value; nil if a copy should not repeat that
	layer   int           // rises along the extends chain, then through the overrides
	open    opener

	isOverride bool
}

// An opener reads a file that a preset names, and says where it found it.
type opener func(path string, of *Param) (file, text string, err error)

// readFile returns the text of a file that is given as the parameter's value.
func (p *Param) readFile(path string, warn func(string)) (string, error) {
	const largestDrawing = 64 << 20 // enough for the largest world
	switch {
	case p.Kind != Drawing:
		return read.File(path, cmp.Or(p.MaxBytes, read.MaxFile), warn)
	case p.ReadDrawing == nil:
		return read.File(path, largestDrawing, warn)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", problem.FileError(path, err)
	}
	defer func() { _ = file.Close() }()
	return p.ReadDrawing(path, file)
}

// textOf checks the TOML type of a parameter's value, and returns it as text.
func (p *Param) textOf(v tomlfile.Value) (string, error) {
	var want string
	switch {
	case p.Kind == List && v.Kind == tomlfile.Integer:
		return v.Text, nil
	case p.Kind == List && v.Kind == tomlfile.Array:
		words := make([]string, len(v.Items))
		for i, item := range v.Items {
			words[i] = item.Text
			if item.Kind != tomlfile.Integer && item.Kind != tomlfile.String {
				return "", fmt.Errorf("holds %s; it must hold whole numbers or quoted names", item.Describe())
			}
		}
		return strings.Join(words, " "), nil
	case p.Kind == Int && v.Kind != tomlfile.Integer:
		want = "a whole number, without quotes"
	case p.Kind == Bool && v.Kind != tomlfile.Bool:
		want = "true or false, without quotes"
	case p.Kind == Decimal && v.Kind != tomlfile.Integer && v.Kind != tomlfile.Float:
		want = "a number, without quotes"
	case p.Kind >= Name && v.Kind != tomlfile.String:
		want = "text in double quotes"
	default:
		return v.Text, nil
	}
	return "", fmt.Errorf("is %s; it must be %s", v.Describe(), want)
}

var fileName = regexp.MustCompile(`^[^\n(){};,]+\.[A-Za-z]{1,5}$`)

// parse reads a value from text. Its errors follow the parameter's name.
func (p *Param) parse(text string, at origin) (value, error) {
	v := value{text: text, origin: at}
	var err error
	switch p.Kind {
	case Int, Decimal:
		v.number, err = p.parseNumber(text)
		v.text = p.Format(v.number)
	case Bool:
		v.text = strings.ToLower(text)
		if v.text == "true" {
			v.number = 1
		} else if v.text != "false" {
			err = fmt.Errorf("is %q; %s", problem.Excerpt(text), cmp.Or(problem.Lookalike(text), "it must be true or false"))
		}
	case Name:
		choice, ok := find(p.Choices, text, itself)
		if !ok {
			advice := cmp.Or(problem.Lookalike(text), "it must be "+words.List(p.Choices, "or"))
			if p.Profiles != nil {
				advice = problem.Suggest(text, p.Choices, advice)
			}
			return v, fmt.Errorf("is %q; %s", problem.Excerpt(text), advice)
		}
		v.text = *choice
	case Program:
		if strings.HasSuffix(strings.ToLower(text), p.Extension) {
			v.file, v.text, err = at.open(text, p)
			if err != nil {
				err = fmt.Errorf("cannot be loaded: %w", err)
			}
		} else if fileName.MatchString(text) {
			err = fmt.Errorf("is %q, which looks like a file; a file's name must end in %s", problem.Excerpt(text), p.Extension)
		}
	case Drawing:
		return p.parseDrawing(text, at)
	case List:
		items := strings.FieldsFunc(text, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`,[]"`, c) })
		v.text = strings.Join(items, " ")
	case Text: // it stays as it is
	}
	return v, err
}

// parseDrawing takes a single line for a path if there is such a file. Only the
// world knows its glyphs, so it is the world that reports a line that is neither.
func (p *Param) parseDrawing(text string, at origin) (value, error) {
	if text == "" || strings.Contains(text, "\n") {
		return value{text: text, origin: at}, nil
	}
	file, drawing, err := at.open(text, p)
	if err == nil {
		return value{text: withLineEnd(drawing), file: file, origin: at}, nil
	}
	if info, statErr := os.Stat(file); statErr == nil && !info.IsDir() {
		return value{}, fmt.Errorf("cannot be loaded: %w", err)
	}
	return value{text: text, origin: at}, nil
}

// withLineEnd keeps a drawing of one line from being read back as a path.
func withLineEnd(drawing string) string {
	if strings.Contains(drawing, "\n") {
		return drawing
	}
	return drawing + "\n"
}

func (p *Param) parseNumber(text string) (int64, error) {
	n, err := p.Number(text)
	if err != nil {
		return 0, fmt.Errorf("cannot be read: %w", err)
	}
	if n < p.Min || n > p.Max {
		return 0, fmt.Errorf("is %s; it must be from %s to %s", p.Format(n), p.Format(p.Min), p.Format(p.Max))
	}
	return n, nil
}

const decimalPlaces = 6

// Number reads a value of an [Int] or [Decimal] parameter, whatever its range.
func (p *Param) Number(text string) (int64, error) {
	if p.Kind == Decimal {
		return number.Fixed(text, decimalPlaces)
	}
	return number.Int(text)
}

// Format writes a value of an [Int] or [Decimal] parameter as a preset would.
func (p *Param) Format(n int64) string {
	if p.Kind == Decimal {
		return number.FormatFixed(n, decimalPlaces)
	}
	return strconv.FormatInt(n, 10)
}

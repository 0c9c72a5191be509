package seeds

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"

	"frobworld/internal/text/number"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
	"frobworld/internal/text/words"
)

// maxListed is the limit on the seeds in a file.
const maxListed = 10_000_000

// Expected says what a seed file holds, for a message.
const Expected = "a number of runs (runcount), or a 0, then seeds, then another 0 (runthese)"

// ErrEmpty is wrapped in the error for a file that holds nothing at all.
var ErrEmpty = errors.New("the input is empty")

// A File is what a runcount or runthese file asks for (S.2.1.3).
type File struct {
	// Seeds is Listed for a runthese file. For a runcount file it is Derived,
	// and its First is yet to be chosen.
	Seeds    Sequence
	Notes    []string
	Warnings []string
}

type fileReader struct {
	File
	scanner
}

// ReadFile is [Read] for the file at path.
func ReadFile(path string) (File, error) {
	file, err := os.Open(path)
	if err != nil {
		return File{}, problem.FileError(path, err)
	}
	defer func() { _ = file.Close() }()
	return Read(path, file)
}

// Read reads a runcount or runthese file. Messages call it by name.
func Read(name string, r io.Reader) (File, error) {
	var f fileReader
	in, err := read.NewStream(name, r, func(warning string) { f.Warnings = append(f.Warnings, warning) })
	if err != nil {
		return File{}, err
	}
	f.scanner = scanner{name: name, in: bufio.NewReader(in), line: 1}
	first, err := f.skipHeading()
	if err != nil {
		return File{}, err
	}
	count, err := f.number(first)
	if err != nil {
		return f.File, err
	}
	if count == 0 {
		err = f.readList(first)
	} else {
		err = f.readCount(first, count)
	}
	return f.File, err
}

func (f *fileReader) errorf(t token, format string, args ...any) error {
	return problem.Errorf(problem.At(f.name, t.line), format, args...)
}

var numberLike = regexp.MustCompile(`^[-+−–—.]?\d`)

// skipHeading returns the first token of the first line that starts with a number.
func (f *fileReader) skipHeading() (token, error) {
	const mostLines = 100
	var heading token // the start of the last line skipped
	lines := 0
	for {
		t, err := f.next()
		switch {
		case errors.Is(err, io.EOF) && lines == 0:
			return t, problem.Errorf(f.name, "%w; it must hold %s", ErrEmpty, Expected)
		case errors.Is(err, io.EOF), lines > mostLines:
			return t, f.errorf(heading, "%q is not a number, and no line starts with one; the file must hold %s",
				problem.Excerpt(heading.text), Expected)
		case err != nil:
			return t, err
		case t.line == heading.line:
			continue // with the rest of the heading
		case numberLike.MatchString(t.text):
			return t, nil
		default:
			heading = t
			lines++
			f.Notes = append(f.Notes, fmt.Sprintf("%s: skipped a heading that starts %q", problem.At(f.name, t.line), problem.Excerpt(t.text)))
		}
	}
}

func (f *fileReader) number(t token) (int64, error) {
	if len(t.text) >= 3 && t.text[0] == '0' && number.Grouped(t.digitsBefore+","+t.text) {
		return 0, f.errorf(t, "%s,%s seems to have a thousands separator; write the digits alone", t.digitsBefore, t.text)
	}
	n, err := number.Int(t.text)
	if err != nil {
		return 0, f.errorf(t, "%v", err)
	}
	f.sinceNumber = 0
	return n, nil
}

func (f *fileReader) readCount(first token, count int64) error {
	more, err := f.next()
	switch {
	case err == nil:
		if _, err := f.number(more); err != nil {
			return err
		}
		return f.errorf(more, "%s follows the run count %d; if these are seeds, put a line with 0 before them and another after them",
			more.text, count)
	case !errors.Is(err, io.EOF):
		return err
	case count < 0:
		return f.errorf(first, "the run count %d is negative; write a count above 0, or for a seed put a 0 before it and after it", count)
	case count > MaxRuns:
		return f.errorf(first, "the run count %d is over the limit of %d; if it is a seed, put a 0 before it and after it", count, MaxRuns)
	}
	f.Seeds = Sequence{Kind: Derived, Count: count}
	return nil
}

func (f *fileReader) readList(opening token) error {
	var list []int64
	columns := 1 // the numbers on the opening line
	for {
		t, err := f.next()
		if errors.Is(err, io.EOF) {
			listed := words.Count(int64(len(list)), "seed")
			f.Warnings = append(f.Warnings, fmt.Sprintf("%s has no closing 0, so it may be cut short; running its %s", f.name, listed))
			break
		}
		if err != nil {
			return err
		}
		seed, err := f.number(t)
		if err != nil {
			return err
		}
		if t.line == opening.line {
			columns++
		}
		// Under a heading, "0,5" is a table's first row, with its index, and not a list.
		secondRowIsOne := len(list) == 1 && seed == 1 && t.line > opening.line
		firstRowIsZeros := len(list) == 0 && seed == 0
		if f.Notes != nil && columns == 2 && (secondRowIsOne || firstRowIsZeros) {
			return f.errorf(opening, "this is a table whose first column counts its rows; keep only the column of seeds, between a 0 and a 0")
		}
		if seed == 0 {
			break
		}
		if len(list) == maxListed {
			return f.errorf(t, "the list is over the limit of 10 million seeds; split the file, or use --seeds LO:HI")
		}
		if len(list) == maxListed/10 { // growing step by step would leave several times its size in garbage
			list = slices.Grow(list, maxListed-len(list))
		}
		list = append(list, seed)
	}
	listed := List(f.name, list)
	f.Seeds = listed.Seeds
	f.Warnings = append(f.Warnings, listed.Warnings...)
	return nil
}

// List makes a sequence of listed seeds, with any warnings about them.
func List(name string, list []int64) File {
	f := File{Seeds: Sequence{Kind: Listed, Count: int64(len(list)), List: list}}
	if len(list) == 0 {
		f.Warnings = append(f.Warnings, name+" lists no seeds; they go between its first 0 and its second")
	}
	if count, example := repeats(list); count > 0 {
		f.Warnings = append(f.Warnings, fmt.Sprintf("%s has %s, such as %d; a seed always gives the same run, "+
			"so the summary counts those more than once",
			name, words.Count(count, "repeated seed"), example))
	}
	return f
}

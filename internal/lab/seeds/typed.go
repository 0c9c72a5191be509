package seeds

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"frobworld/internal/text/problem"
)

var (
	dashedRange = regexp.MustCompile(`^\s*(\d+)(?:-|\s*(?:- |–|—|\.\.+|to)\s*)(\d+)\s*$`) // but "1 -25" is two seeds
	twoNumbers  = regexp.MustCompile(`\d[,;]?\s+-?\d`)
)

// Parse reads seeds that were typed into a field: a range as for [ParseRange], or a list
// as in a runthese file, whose opening and closing 0 may be left out.
func Parse(text string) (File, error) {
	if strings.Contains(text, ":") {
		if twoNumbers.MatchString(text) {
			return File{}, errors.New("give one range or a list, not both; write 1:25, or 3, 7, 12")
		}
		span, err := ParseRange(text)
		return File{Seeds: span}, err
	}
	if ends := dashedRange.FindStringSubmatch(text); ends != nil {
		return File{}, fmt.Errorf("a range has a colon between its first seed and its last; write %s:%s", ends[1], ends[2])
	}
	list, err := parseList(text)
	if mistake, ok := errors.AsType[*problem.Error](err); ok {
		err = mistake.Problem // a field has no lines to point at
	}
	if err != nil {
		return File{}, err
	}
	return List("the list", list), nil
}

func parseList(text string) (list []int64, err error) {
	f := fileReader{scanner: scanner{in: bufio.NewReader(strings.NewReader(text))}}
	for {
		t, err := f.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		seed, err := f.number(t)
		if err != nil {
			return nil, err
		}
		list = append(list, seed)
	}
	if last := len(list) - 1; last > 0 && list[0] == 0 && list[last] == 0 {
		list = list[1:last]
	}
	switch {
	case len(list) == 0:
		return nil, errors.New("there are no seeds; write a range, such as 1:25, or a list, such as 3, 7, 12")
	case slices.Contains(list, 0):
		return nil, errZero
	}
	return list, nil
}

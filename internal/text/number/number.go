// Package number reads numbers as people type them, and says what is wrong with those that it cannot.
package number

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"frobworld/internal/text/problem"
)

var (
	scientific = regexp.MustCompile(`^[+-]?\d+([.,]\d+)?[eE][+-]?\d+$`)
	grouped    = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}([,.'’ \x{a0}\x{202f}\x{2009}]\d{3})+$`)
	fractional = regexp.MustCompile(`^[+-]?\d*[.,]\d+$`)
	underlined = regexp.MustCompile(`^[+-]?\d+(_\d+)+$`)
)

// Grouped reports whether text looks like one number with separators between
// its thousands, such as 1,000.
func Grouped(text string) bool { return !AllDigits(text) && grouped.MatchString(text) }

// AllDigits reports whether text is digits and nothing else. It spares the usual
// number the time of a regular expression.
func AllDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(c rune) bool { return c < '0' || c > '9' })
}

// Int reads a whole number in decimal. It takes a leading plus, a typographic
// minus, and underscores between digits. Its error names the text and the cause.
func Int(text string) (int64, error) {
	n, err := strconv.ParseInt(text, 10, 64)
	if err == nil {
		return n, nil
	}
	shown := problem.Excerpt(text)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%s does not fit in 64 bits; use a number from -9223372036854775808 to 9223372036854775807", shown)
	case strings.HasPrefix(text, "−"):
		return Int("-" + strings.TrimPrefix(text, "−"))
	case underlined.MatchString(text):
		return Int(strings.ReplaceAll(text, "_", ""))
	case scientific.MatchString(text):
		return 0, fmt.Errorf("%s is in scientific notation, where a spreadsheet drops digits; "+
			"write every digit (format the cells as text)", shown)
	case Grouped(text):
		return 0, fmt.Errorf("%s seems to have a thousands separator; write the digits alone", shown)
	case fractional.MatchString(text):
		return 0, fmt.Errorf("%s has decimals; write a whole number", shown)
	case problem.Lookalike(text) != "":
		return 0, fmt.Errorf("%q is not a whole number: %s", shown, problem.Lookalike(text))
	}
	return 0, fmt.Errorf("%q is not a whole number; write digits, with a sign if needed", shown)
}

var decimal = regexp.MustCompile(`^([+-]?)(\d*)\.(\d*)$`)

var wholeWithZeros = regexp.MustCompile(`^(\d+)[.,](0|00|0{4,})$`)

// CellInt is [Int] for a cell of a table, which may show 12 as 12.0. It refuses
// 12.000, which may be twelve thousand.
func CellInt(text string) (int64, error) {
	n, err := Int(text)
	if err != nil {
		return Int(wholeWithZeros.ReplaceAllString(text, "$1"))
	}
	return n, nil
}

// Fixed reads a decimal exactly, as a count of units of 10^-places.
func Fixed(text string, places int) (int64, error) {
	sign, whole, fraction, err := splitDecimal(text)
	if err != nil {
		return 0, err
	}
	if len(fraction) > places {
		return 0, fmt.Errorf("%s has more than %d decimals; round it", problem.Excerpt(text), places)
	}
	n, err := strconv.ParseInt(sign+whole+fraction+strings.Repeat("0", places-len(fraction)), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%s is too large; use a smaller number", problem.Excerpt(text))
	}
	return n, nil
}

// splitDecimal returns the parts of a number, with no zeros at the end of its fraction.
func splitDecimal(text string) (sign, whole, fraction string, err error) {
	parts := decimal.FindStringSubmatch(strings.Replace(text, "−", "-", 1))
	if parts != nil && parts[2]+parts[3] != "" {
		return parts[1], "0" + parts[2], strings.TrimRight(parts[3], "0"), nil
	}
	if n, err := Int(text); err == nil {
		return "", strconv.FormatInt(n, 10), "", nil
	}
	shown := problem.Excerpt(text)
	advice := problem.Lookalike(strings.TrimPrefix(text, "−"))
	switch {
	case fractional.MatchString(text):
		err = fmt.Errorf("%s has a comma; write a decimal point, and no thousands separators", shown)
	case advice != "":
		err = fmt.Errorf("%q is not a number: %s", shown, advice)
	default:
		err = fmt.Errorf("%q is not a number; write digits, such as 0.25", shown)
	}
	return "", "", "", err
}

// FormatFixed writes what [Fixed] reads, without trailing zeros.
func FormatFixed(n int64, places int) string {
	digits, negative := strings.CutPrefix(strconv.FormatInt(n, 10), "-")
	digits = strings.Repeat("0", max(places+1-len(digits), 0)) + digits
	point := len(digits) - places
	text := strings.TrimSuffix(digits[:point]+"."+strings.TrimRight(digits[point:], "0"), ".")
	if negative {
		return "-" + text
	}
	return text
}

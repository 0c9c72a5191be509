package tomlfile

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/BurntSushi/toml"

	"frobworld/internal/text/problem"
)

func lineAt(text string, offset int) int {
	return 1 + strings.Count(text[:min(max(offset, 0), len(text))], "\n")
}

// inert matches what holds no structure: strings and comments.
var inert = regexp.MustCompile(`(?s)"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#[^\n]*`)

// checkDepth refuses deep nesting, on which the library takes quadratic time
// and memory.
func checkDepth(name, text string) error {
	const deepest = 32
	depth := 0 // of brackets
	dots := 0  // in the current key
	line := 1
	structure := inert.ReplaceAllStringFunc(text, func(skipped string) string {
		return strings.Repeat("\n", strings.Count(skipped, "\n"))
	})
	for _, c := range structure {
		switch c {
		case '[', '{':
			depth++
		case ']', '}':
			depth = max(depth-1, 0)
		case '.':
			dots++
		case ',', '=':
			dots = 0
		case '\n':
			dots = 0
			line++
		}
		if depth+dots > deepest {
			return problem.Errorf(problem.At(name, line), "tables or lists are nested over %d deep; check the brackets and dots", deepest)
		}
	}
	return nil
}

const backslashAdvice = `in double quotes a backslash starts an escape; write a Windows path with / or in single quotes`

// badEscape matches the library's complaints about a backslash in a string.
var badEscape = regexp.MustCompile(`(?i)escape|hexadecimal digits after`)

// slips are the usual reasons for a line that is not TOML. The first match is reported.
var slips = []struct {
	line   *regexp.Regexp
	advice string
}{
	{regexp.MustCompile(`=\s*"[^"]*\\|\\"\s*[,\]}]?\s*$`), backslashAdvice},
	{regexp.MustCompile("^\\s*```"), "this is a code fence from a web page; remove the line"},
	{regexp.MustCompile(`^\s*(//|;)`), "comments start with #"},
	{regexp.MustCompile(`=\s*-?\w+\s*([,;]\s*(//.*|#.*)?|//.*)$`),
		"leave out the comma or semicolon after the value, and start comments with #"},
	{regexp.MustCompile(`=\s*[+-]?\d{1,3}([, ]\d{3})+\s*(#.*)?$`), "write the number without thousands separators"},
	{regexp.MustCompile(`=\s*[+-]?\d+,\d+\s*(#.*)?$`), "write a decimal point, not a comma"},
	{regexp.MustCompile(`=\s*[+-]?0\d+\s*(#.*)?$`), "write the number without leading zeros"},
	{regexp.MustCompile(`=\s*[+-]?\d{19,}`), "the number does not fit in 64 bits; use a smaller one"},
	{regexp.MustCompile(`=\s*(True|False|TRUE|FALSE|yes|no|on|off)\s*(#.*)?$`), "write true or false, in lower case"},
	{regexp.MustCompile(`=\s*(#.*)?$`), "the value is missing; write one after the ="},
	{regexp.MustCompile(`=\s*"[^"]*$`), "the closing quote is missing"},
	{regexp.MustCompile(`=\s*[^\s"'\[{]`), `a rule or a name goes in double quotes, as in name = "text"; a number stands alone`},
	{regexp.MustCompile(`^\s*[^=\[\s][^=]*$`), "write NAME = VALUE, or start a comment with #"},
}

func syntaxError(name, text string, err error) error {
	failure, ok := errors.AsType[toml.ParseError](err)
	if !ok {
		return problem.Errorf(name, "%v", err)
	}
	number := lineAt(text, failure.Position.Start)
	line := strings.Split(text, "\n")[number-1]
	return problem.Errorf(problem.At(name, number), "%s", explain(line, failure.Message))
}

func explain(line, message string) string {
	if key, repeated := strings.CutSuffix(message, "' has already been defined."); repeated {
		return fmt.Sprintf("%s is given twice; keep one", strings.TrimPrefix(key, "Key '"))
	}
	advice := problem.Lookalike(inert.ReplaceAllString(line, "")) // a dash in a string or a comment does no harm
	if badEscape.MatchString(message) {
		advice = backslashAdvice
	}
	for _, slip := range slips {
		if advice == "" && slip.line.MatchString(line) {
			advice = slip.advice
		}
	}
	if advice == "" {
		advice = message
	}
	return fmt.Sprintf("cannot read `%s`: %s", problem.Excerpt(strings.TrimSpace(line)), advice)
}

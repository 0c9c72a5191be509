package rules

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"frobworld/internal/text/problem"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
)

// traps are spellings that expr would read in a way the author did not mean,
// or refuse without saying what to write. The first match is reported.
var traps = []struct {
	pattern *regexp.Regexp
	advice  string
}{
	{
		regexp.MustCompile(`//`), "is not division here; write / to truncate or floordiv(a, b) to round down, and put comments after the closing quote",
	},
	{regexp.MustCompile(`/\*|#`), "starts a comment; put comments after the closing quote, behind a #"},
	{regexp.MustCompile(`\^`), "is ambiguous; write ** for a power or bitxor(a, b) for exclusive or"},
	{regexp.MustCompile(`\.\.`), "is a range, which rules do not have; write comparisons such as x >= 1 && x <= 5"},
	{regexp.MustCompile(`\bMath\.\w+`), "is Java; write the function alone, such as min(a, b), abs(a) or floordiv(a, b)"},
	{regexp.MustCompile(`\(\s*(?:int|long)\s*\)`), "is a cast; leave it out, since every value is an integer"},
	{
		regexp.MustCompile(`\b\d+\.\d*|\B\.\d+|\b\d+[eE][+-]?\d+`),
		"is not a whole number; rules are integer arithmetic, so write x*27/10 for 2.7 times x",
	},
	{regexp.MustCompile(`\b0[\d_]+`), "has a leading zero, which means octal in Java and Go; leave the zero out"},
	{regexp.MustCompile(`<<|>>+`), "is not an operator here; write bitshl(a, n), bitshr(a, n) or bitushr(a, n)"},
	{regexp.MustCompile(`(?:^|[^&])(&)(?:$|[^&])`), "is not an operator here; write bitand(a, b), or && between conditions"},
	{regexp.MustCompile(`(?:^|[^|])(\|)(?:$|[^|])`), "is not an operator here; write bitor(a, b), or || between conditions"},
	{regexp.MustCompile(`~`), "is not an operator here; write bitnot(a)"},
	{regexp.MustCompile(`;`), "does not belong in a rule, which is one expression; leave it out"},
	{
		regexp.MustCompile(`(?:^|[^=!<>])(=)(?:$|[^=])`),
		"assigns, which a rule cannot; write only the right-hand side, or == to compare",
	},
	{regexp.MustCompile(`\+\+`), "is not an operator here; write x+1"},
}

// quoted matches a name in quotes. Such a name may look like a trap, as '007' does.
var quoted = regexp.MustCompile(`'[\pL\pN_-]*'|"[\pL\pN_-]*"`)

func withoutQuotedNames(source string) string { return quoted.ReplaceAllString(source, "''") }

// warnings are about spellings that are legal, but may not mean what their author thinks.
func warnings(name, source string) []string {
	if strings.Contains(withoutQuotedNames(source), "--") {
		return []string{name + ": -- is two minus signs, which cancel, so --a is a; write a-1 for one less, or leave them out"}
	}
	return nil
}

func parse(source string) (ast.Node, error) {
	if len(source) > maxSource {
		return nil, fmt.Errorf("the rule is over the limit of %d KiB; shorten it", maxSource>>10)
	}
	if strings.TrimSpace(source) == "" {
		return nil, errors.New("the rule is empty; write a formula or a number")
	}
	formula := withoutQuotedNames(source)
	if advice := problem.Lookalike(formula); advice != "" {
		return nil, errors.New(advice)
	}
	for _, trap := range traps {
		if match := trap.pattern.FindStringSubmatch(formula); match != nil {
			return nil, fmt.Errorf("%s %s", problem.Excerpt(match[len(match)-1]), trap.advice)
		}
	}
	tree, err := parser.Parse(source)
	if err != nil {
		return nil, syntaxError(source, err)
	}
	return tree.Node, nil
}

func syntaxError(source string, err error) error {
	located, ok := errors.AsType[*file.Error](err)
	switch {
	case !ok:
		return err
	case strings.Contains(located.Message, "out of range"):
		return errors.New("a number does not fit in 64 bits; use a smaller one")
	case strings.Contains(located.Message, "literal not terminated"):
		return errors.New("a quote is not closed; write a name between two of them, as in 'rock'")
	case strings.Count(source, "(") != strings.Count(source, ")"), strings.Count(source, "[") != strings.Count(source, "]"):
		return errors.New("the brackets do not balance; check each ( and [ for its partner")
	case strings.Contains(located.Message, "EOF"):
		return errors.New("the formula ends too soon; finish it, or remove the last operator")
	}
	characters := []rune(source)
	rest := string(characters[min(max(located.From, 0), len(characters)):])
	return fmt.Errorf("cannot read the formula from %q on; check for a missing operator or a stray character", problem.Excerpt(rest))
}

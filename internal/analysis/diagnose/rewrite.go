package diagnose

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"frobworld/internal/text/tomlfile"
)

// maxFormula stops a rewriting that doubles at each level of brackets.
const maxFormula = 1 << 16

const identifier = `[\pL_][\pL\pN_]*`

var (
	nameOrQuote = regexp.MustCompile(`'[^']*'|"[^"]*"|\d\w*|` + identifier)
	plainName   = regexp.MustCompile(`^` + identifier + `$`)
)

// A replacement puts a formula in the place of a name such as pref, an element such as dna[i], or a call such as min(a, b).
type replacement struct {
	name         string
	bracket      byte     // the one that opens, or 0 for a plain name
	placeholders []string // for what stands in the brackets
	formula      string
	written      tomlfile.Value // for the place of an error
}

func newReplacement(pattern, formula string) (r replacement, ok bool) {
	pattern = strings.TrimSpace(pattern)
	r.formula = formula
	r.name = nameOrQuote.FindString(pattern)
	rest, ok := strings.CutPrefix(pattern, r.name)
	if !ok || !plainName.MatchString(r.name) {
		return r, false
	}
	r.bracket, r.placeholders, rest = cutArguments(rest)
	isOdd := func(placeholder string) bool { return !plainName.MatchString(placeholder) }
	return r, rest == "" && !slices.ContainsFunc(r.placeholders, isOdd)
}

// cutArguments splits off the list in brackets with which text starts. If there is none, the rest is all of it.
func cutArguments(text string) (bracket byte, arguments []string, rest string) {
	list := strings.TrimSpace(text)
	if !strings.HasPrefix(list, "(") && !strings.HasPrefix(list, "[") {
		return 0, nil, text
	}
	depth := 0
	start := 1
	for i, c := range list {
		switch c {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		}
		if depth == 0 || depth == 1 && c == ',' {
			arguments = append(arguments, strings.TrimSpace(list[start:i]))
			start = i + 1
		}
		if depth == 0 {
			return list[0], arguments, list[start:]
		}
	}
	return 0, nil, text
}

// rewrite makes the replacements in a formula. What they put in is not rewritten again.
func rewrite(formula string, replacements []replacement) (string, error) {
	var done strings.Builder
	for done.Len() <= maxFormula {
		at := nameOrQuote.FindStringIndex(formula)
		if at == nil {
			return done.String() + formula, nil
		}
		done.WriteString(formula[:at[0]])
		name := formula[at[0]:at[1]]
		formula = formula[at[1]:]
		bracket, arguments, rest := cutArguments(formula)
		i := slices.IndexFunc(replacements, func(r replacement) bool {
			return strings.EqualFold(r.name, name) && r.bracket == bracket && len(r.placeholders) == len(arguments)
		})
		if i < 0 {
			done.WriteString(name)
			continue
		}
		filled, err := replacements[i].fill(arguments, replacements)
		if err != nil {
			return "", err
		}
		done.WriteString("(" + filled + ")")
		formula = rest
	}
	return "", errors.New("the formula grows too long; simplify what is replaced in it")
}

func (r replacement) occursIn(formula string) bool {
	rewritten, err := rewrite(formula, []replacement{r})
	return err != nil || rewritten != formula
}

// fill returns the formula with the given arguments, themselves rewritten, for its placeholders.
func (r replacement) fill(arguments []string, all []replacement) (string, error) {
	var bound []replacement
	for i, argument := range arguments {
		rewritten, err := rewrite(argument, all)
		if err != nil {
			return "", err
		}
		bound = append(bound, replacement{name: r.placeholders[i], formula: rewritten})
	}
	return rewrite(r.formula, bound)
}

// Package constants finds named constants in the text of a Java or C program,
// and in a table of NAME = VALUE lines such as a specification prints.
package constants

import (
	"errors"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/scanner"
)

// A Definition gives a name a value.
type Definition struct {
	Name       string
	Line       int
	IsConstant bool   // whether it is declared as one, or spelt in capitals as one is
	Source     string // the value as it is written
	Value      string // the number or truth value that it comes to
	Fault      error  // why it has none, if it has none
}

// Read returns the definitions of a text, in order. It passes over comments,
// strings and all other code. Messages call the text by name.
func Read(name, text string) ([]Definition, error) {
	all, err := split(name, text)
	if err != nil {
		return nil, err
	}
	var definitions []Definition
	known := map[string]string{} // what each name so far stands for
	for at := range all {
		value, isMacro, isDefinition := valueAt(all, at)
		if !isDefinition {
			continue
		}
		d := Definition{Name: all[at].text, Line: all[at].line, Source: join(value, nil)}
		d.IsConstant = isMacro || d.Name == strings.ToUpper(d.Name) || isDeclaredConstant(all[:at])
		d.Value, d.Fault = evaluate(value, known)
		next := all[min(at+2+len(value), len(all)):] // what follows the name, the = and the value
		if !isMacro && continuesNumber(next) {
			d.Source += "," + next[1].text
			d.Fault = errors.New("a number has a comma in it; write it with a decimal point, and no thousands separators")
		}
		switch {
		case d.Fault != nil || !d.IsConstant:
			delete(known, d.Name)
		case isMacro:
			known[d.Name] = join(value, known) // a macro stands for its text, without brackets
		default:
			known[d.Name] = "(" + d.Value + ")"
		}
		definitions = append(definitions, d)
	}
	return definitions, nil
}

// valueAt returns the words of a value, if the word at the given index is the name in a
// definition: "#define NAME 5", "NAME = 5", or a constant of a Java enum, "NAME(5)".
func valueAt(all []word, at int) (value []word, isMacro, isDefinition bool) {
	text := func(offset int) string {
		if at+offset < 0 || at+offset >= len(all) {
			return ""
		}
		return all[at+offset].text
	}
	rest := all[at+1:]
	switch {
	case all[at].kind != scanner.Ident:
		return nil, false, false
	case text(-2) == "#" && text(-1) == "define":
		for len(value) < len(rest) && !rest[len(value)].startsLine {
			value = rest[:len(value)+1]
		}
		return value, true, value != nil
	case text(1) == "=" && text(2) != "=":
		return upToEnd(rest[1:]), false, true
	case text(1) == "(" && text(0) == strings.ToUpper(text(0)) && (text(-1) == "{" || text(-1) == ","):
		return upToEnd(rest[1:]), false, true
	}
	return nil, false, false
}

// upToEnd returns the words before the end of a value. A table may have no commas,
// so the end of a line will do, unless the value plainly goes on.
func upToEnd(words []word) []word {
	const longest = 200
	var depth int
	for i, w := range words[:min(len(words), longest)] {
		isBreak := i > 0 && w.startsLine && !words[i-1].isOperator() && !w.isOperator()
		if depth == 0 && (isBreak || slices.Contains([]string{",", ";", "}", ")"}, w.text)) {
			return words[:i]
		}
		switch w.text {
		case "(", "{":
			depth++
		case ")", "}":
			depth--
		}
	}
	return words[:min(len(words), longest)]
}

// continuesNumber reports whether what follows a value is the rest of it, as in 25,000.
func continuesNumber(next []word) bool {
	return len(next) > 1 && next[0].text == "," && next[1].isNumber() && !next[1].startsLine
}

// isDeclaredConstant reports whether the statement that the words end in has a word such as final.
func isDeclaredConstant(before []word) bool {
	const longest = 200
	for _, w := range slices.Backward(before[max(len(before)-longest, 0):]) {
		switch w.text {
		case "final", "const", "constexpr":
			return true
		case ";", "{", "}":
			return false
		}
	}
	return false
}

// join writes words as text, with what is known in place of each name.
func join(words []word, known map[string]string) string {
	var text strings.Builder
	for i, w := range words {
		if i > 0 && words[i-1].isOperator() == w.isOperator() && words[i-1].text != "(" && w.text != ")" {
			text.WriteString(" ")
		}
		if meaning, isKnown := known[w.text]; isKnown {
			text.WriteString(meaning)
		} else {
			text.WriteString(w.text)
		}
	}
	return text.String()
}

// arithmetic matches what means the same in Java, C and Go, so that Go's own evaluator can work it out.
var arithmetic = regexp.MustCompile(`^(?:true|false|(?:[-+*/%() ]|0[xX][[:xdigit:]_]+|[\d_.]+(?:[eE][-+]?\d{1,2}\b)?)+)$`)

var octal = regexp.MustCompile(`^0[\d_]+$`)

func evaluate(words []word, known map[string]string) (string, error) {
	const longest = 2000 // macros that use each other may double in length each time
	if slices.ContainsFunc(words, func(w word) bool { return octal.MatchString(w.text) }) {
		return "", errors.New("a number that starts with 0 is octal in Java and C; write it without the leading zeros")
	}
	text := join(words, known)
	unknown := errors.New("frob works out only numbers, true, false, + - * / % and the constants above it; write the number itself")
	if len(text) > longest || !arithmetic.MatchString(text) {
		return "", unknown
	}
	result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, text)
	if err != nil || result.Value == nil {
		return "", unknown
	}
	if whole := constant.ToInt(result.Value); whole.Kind() == constant.Int {
		return whole.ExactString(), nil
	}
	if result.Value.Kind() == constant.Float {
		x, _ := constant.Float64Val(result.Value)
		if math.IsInf(x, 0) {
			return "", errors.New("this comes to a number that is far too large; check its digits")
		}
		return strconv.FormatFloat(x, 'f', -1, 64), nil
	}
	return result.Value.String(), nil
}

package constants

import (
	"regexp"
	"strings"
	"text/scanner"

	"frobworld/internal/text/problem"
)

// A word is a name, a number, a string or a sign.
type word struct {
	kind       rune // as [scanner.Scanner.Scan] returns it
	text       string
	line       int
	startsLine bool
}

func (w word) isNumber() bool   { return w.kind == scanner.Int || w.kind == scanner.Float }
func (w word) isOperator() bool { return strings.ContainsRune("+-*/%<>&|^?:.", w.kind) }

// plain undoes what a word processor or a PDF does to a table.
var plain = strings.NewReplacer("−", "-", "–", "-", "‐", "-", "‑", "-", "×", "*", "\u00a0", " ", "\u202f", " ", "\f", " ")

// typeSuffix matches what Java and C may put after a number, as in 25000L.
var typeSuffix = regexp.MustCompile(`^([uUlL]{1,3}|[fFdD])$`)

// split returns the words of a text, without its comments or what C's "#if 0" leaves out.
func split(name, text string) ([]word, error) {
	var in scanner.Scanner
	in.Init(strings.NewReader(plain.Replace(text)))
	var fault error
	in.Error = func(in *scanner.Scanner, message string) { // prose has stray quotes and the like, which do no harm
		if message == "comment not terminated" {
			fault = problem.Errorf(problem.At(name, in.Line), "this comment never ends; close it with */")
		}
	}
	in.Mode &^= scanner.ScanRawStrings

	var words []word
	var lastLine, lastEnd int
	for kind := in.Scan(); kind != scanner.EOF; kind = in.Scan() {
		w := word{kind: kind, text: in.TokenText(), line: in.Line, startsLine: in.Line > lastLine}
		isSuffix := in.Offset == lastEnd && words != nil && words[len(words)-1].isNumber() && typeSuffix.MatchString(w.text)
		lastLine = in.Line
		lastEnd = in.Offset + len(w.text)
		switch {
		case kind == '\\': // a macro goes on in the next line
			lastLine++
		case !isSuffix:
			words = append(words, w)
		}
	}
	return withoutHashLines(words), fault
}

// withoutHashLines drops all that follows a # on its line, as a directive or a comment, unless that is a #define.
func withoutHashLines(words []word) (kept []word) {
	var depth int // of the conditions around a word, counted from an "#if 0"
	var isRemark bool
	for i, w := range words {
		if w.startsLine {
			isRemark = false
		}
		if w.text == "#" && !isRemark {
			directive := join(words[i+1:min(i+3, len(words))], nil) + " "
			switch {
			case directive == "if 0 " || depth > 0 && strings.HasPrefix(directive, "if"):
				depth++
			case depth > 0 && strings.HasPrefix(directive, "endif") || depth == 1 && strings.HasPrefix(directive, "el"):
				depth--
			}
			isRemark = !strings.HasPrefix(directive, "define ")
		}
		if !isRemark && depth == 0 {
			kept = append(kept, w)
		}
	}
	return kept
}

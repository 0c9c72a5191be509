package eruntic

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

// extension ends the name of a program file.
const extension = ".lisp"

var lexeme = regexp.MustCompile(`;.*|\n|[()]|[^\s\pZ;()]+`)

var plainDashes = strings.NewReplacer("−", "-", "–", "-", "‑", "-")

// A parser reads S-expressions.
type parser struct {
	depthLimit, nodeLimit int
	programs              []tree
	program               tree
	open                  []openCall
}

type openCall struct{ node, line, arguments int }

// parsePrograms reads one or more programs, and on an error gives its line.
func parsePrograms(text string, depthLimit, nodeLimit int) (_ []tree, line int, err error) {
	p := parser{depthLimit: depthLimit, nodeLimit: nodeLimit}
	afterBracket := false
	line = 1
	for _, word := range lexeme.FindAllString(text, -1) {
		switch {
		case word == "\n":
			line++
			continue
		case word[0] == ';':
			continue
		case afterBracket && (word == "(" || word == ")"):
			err = errors.New("a ( must be followed by the name of a function")
		case word == "(":
		case word == ")":
			line, err = p.close(line)
		default:
			err = p.atom(word, afterBracket, line)
		}
		if err != nil {
			return nil, line, err
		}
		afterBracket = word == "("
	}
	switch {
	case len(p.open) > 0:
		call := p.open[len(p.open)-1]
		return nil, call.line, fmt.Errorf("unbalanced: the ( of %s is never closed; add a )", soup[p.program[call.node]].name)
	case afterBracket:
		return nil, line, errors.New("unbalanced: the last ( is never closed; remove it")
	case p.programs == nil:
		return nil, 1, errors.New("there is no program here; write one such as (prog2 (eat-veg) (move))")
	}
	return p.programs, 0, nil
}

func (p *parser) atom(word string, isCall bool, line int) error {
	name := strings.ToLower(plainDashes.Replace(word))
	id := slices.IndexFunc(soup, func(a atom) bool { return a.name == name })
	switch {
	case id < 0 && problem.Lookalike(name) != "":
		return errors.New(problem.Lookalike(name))
	case id < 0 && strings.Trim(name, "0123456789+-.") == "":
		return fmt.Errorf("%s is not a digit; values are from 0 to 9", problem.Excerpt(word))
	case id < 0:
		return fmt.Errorf("unknown function %s; %s", problem.Excerpt(word),
			problem.Suggest(name, atomNames()[digits:], "docs/eruntic.md lists the soup"))
	case isCall && id < digits:
		return fmt.Errorf("%s is a digit, not a function; leave out its parentheses", word)
	case !isCall && id >= digits:
		return fmt.Errorf("every call needs parentheses; write (%s)", name)
	case len(p.open) == p.depthLimit:
		return fmt.Errorf("the program is too deep, over the limit of MAX_PROGRAM_DEPTH = %d; flatten it, or raise that", p.depthLimit)
	case len(p.program) == p.nodeLimit:
		return fmt.Errorf("the program is over the limit of MAX_PROGRAM_NODES = %d; shorten it, or raise that", p.nodeLimit)
	}
	p.program = append(p.program, atomID(id))
	if isCall {
		p.open = append(p.open, openCall{node: len(p.program) - 1, line: line})
	} else {
		p.completed()
	}
	return nil
}

// close ends a call. An error is at the line where the call began.
func (p *parser) close(line int) (int, error) {
	if len(p.open) == 0 {
		return line, errors.New("unbalanced: this ) closes nothing; remove it")
	}
	call := p.open[len(p.open)-1]
	if a := soup[p.program[call.node]]; call.arguments != a.arity {
		return call.line, fmt.Errorf("%s takes %s, not %d; check its parentheses", a.name,
			words.Count(int64(a.arity), "argument"), call.arguments)
	}
	p.open = p.open[:len(p.open)-1]
	p.completed()
	return line, nil
}

func (p *parser) completed() {
	if len(p.open) > 0 {
		p.open[len(p.open)-1].arguments++
	} else {
		p.programs = append(p.programs, p.program)
		p.program = nil
	}
}

func atomNames() (names []string) {
	for _, a := range soup {
		names = append(names, a.name)
	}
	return names
}

// format writes a program, indented, and says where the name of one node starts.
func (t tree) format(marked int) (text string, markAt int) {
	const longestOnOneLine, deepestIndent = 4, 16 // nodes; spaces
	var out strings.Builder
	var write func(node, indent int) int
	write = func(node, indent int) (end int) {
		if t[node] >= digits {
			out.WriteByte('(')
		}
		if node == marked {
			markAt = out.Len()
		}
		out.WriteString(soup[t[node]].name)
		fold := t.end(node)-node > longestOnOneLine
		end = node + 1
		for i := range soup[t[node]].arity {
			if fold && (t[end] >= digits || i > 0 && t[end-1] >= digits) {
				out.WriteString("\n" + strings.Repeat(" ", min(indent, deepestIndent)))
			}
			out.WriteByte(' ')
			end = write(end, indent+1)
		}
		if t[node] >= digits {
			out.WriteByte(')')
		}
		return end
	}
	write(0, 0)
	return out.String() + "\n", markAt
}

package kforth

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"frobworld/internal/text/problem"
)

// A SyntaxError is a fault in a program's text.
type SyntaxError struct {
	Line    int
	Problem string
}

func (e *SyntaxError) Error() string { return e.Problem }

func faultAt(line int, format string, args ...any) *SyntaxError {
	return &SyntaxError{line, fmt.Sprintf(format, args...)}
}

type compiler struct {
	set    *Set
	line   int
	blocks [][]Slot
	open   []mention          // the blocks being written, outermost first
	labels map[string]mention // by upper-case name
	uses   []mention          // of labels
}

// A mention is a word of the text, and the place in the program that it concerns.
type mention struct {
	word        string
	line        int
	block, slot int
}

// Compile reads a program. Text with no block gives one that is empty.
func Compile(text string, set *Set) (Program, *SyntaxError) {
	c := &compiler{set: set, line: 1, labels: map[string]mention{}}
	for text != "" {
		size, fault := c.next(text)
		if fault != nil {
			return Program{}, fault
		}
		text = text[size:]
	}
	if len(c.open) > 0 {
		return Program{}, faultAt(c.open[len(c.open)-1].line, "this { is never closed; add a } where its block ends")
	}
	if len(c.blocks) == 0 {
		c.blocks = [][]Slot{nil}
	}
	return Program{Blocks: c.blocks, Set: set}, c.link()
}

func endsWord(c rune) bool {
	return unicode.IsSpace(c) || unicode.IsControl(c) || strings.ContainsRune(";:{}", c)
}

// next compiles what the text starts with, and returns its length.
func (c *compiler) next(text string) (int, *SyntaxError) {
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case first == '\n':
		c.line++
	case unicode.IsSpace(first):
	case first == ';':
		comment, _, _ := strings.Cut(text, "\n")
		size = len(comment)
	case first == '{':
		return size, c.openBlock()
	case first == '}' && len(c.open) == 0:
		return 0, faultAt(c.line, "this } closes no block; remove it, or add the { that it belongs to")
	case first == '}':
		c.open = c.open[:len(c.open)-1]
	case first == ':':
		return 0, faultAt(c.line, "this colon follows no label; write it straight after the name, as in main:")
	case unicode.IsControl(first):
		return 0, faultAt(c.line, "a control character, %U; remove it", first)
	default:
		size = strings.IndexFunc(text, endsWord)
		if size < 0 {
			size = len(text)
		}
		if strings.HasPrefix(text[size:], ":") {
			return size + 1, c.define(text[:size])
		}
		return size, c.word(text[:size])
	}
	return size, nil
}

func (c *compiler) openBlock() *SyntaxError {
	block := len(c.blocks)
	if block == MaxBlocks {
		return faultAt(c.line, "the program is over the limit of %d blocks; shorten it", MaxBlocks)
	}
	if len(c.open) > 0 {
		if fault := c.add(number(int16(block))); fault != nil {
			return fault
		}
	}
	c.blocks = append(c.blocks, nil)
	c.open = append(c.open, mention{line: c.line, block: block})
	return nil
}

func (c *compiler) add(slot Slot) *SyntaxError {
	block := &c.blocks[c.open[len(c.open)-1].block]
	if len(*block) == MaxSlots {
		return faultAt(c.line, "the block is over the limit of %d slots; split it", MaxSlots)
	}
	*block = append(*block, slot)
	return nil
}

var numeral = regexp.MustCompile(`^-?[0-9]+$`)

func (c *compiler) define(label string) *SyntaxError {
	_, isInstruction := c.set.Find(label)
	earlier, taken := c.labels[strings.ToUpper(label)]
	shown := problem.Excerpt(label)
	switch {
	case isInstruction:
		return faultAt(c.line, "the label %s is the name of an instruction; choose another", shown)
	case numeral.MatchString(label):
		return faultAt(c.line, "the label %s is a number; put a letter in it", shown)
	case taken:
		return faultAt(c.line, "the label %s is defined already, in line %d; rename one", shown, earlier.line)
	}
	c.labels[strings.ToUpper(label)] = mention{word: label, line: c.line, block: len(c.blocks)}
	return nil
}

func (c *compiler) word(word string) *SyntaxError {
	if len(c.open) == 0 {
		advice := cmp.Or(problem.Lookalike(word), "put code between { and }, a colon straight after a label, and ; before a comment")
		return faultAt(c.line, "%s is outside any block; %s", problem.Excerpt(word), advice)
	}
	if op, ok := c.set.Find(word); ok {
		return c.add(Slot{op: op})
	}
	if numeral.MatchString(word) {
		n, err := strconv.Atoi(word)
		if err != nil || n < minLiteral || n > maxLiteral {
			return faultAt(c.line, "the number %s is outside %d to %d; compute it from smaller ones", problem.Excerpt(word), minLiteral, maxLiteral)
		}
		return c.add(number(int16(n)))
	}
	block := c.open[len(c.open)-1].block
	c.uses = append(c.uses, mention{word, c.line, block, len(c.blocks[block])})
	return c.add(Slot{})
}

// link puts the block numbers in place of the labels.
func (c *compiler) link() *SyntaxError {
	for _, use := range c.uses {
		label, ok := c.labels[strings.ToUpper(use.word)]
		if !ok {
			return faultAt(use.line, "%s is not an instruction, a number or a label; %s", problem.Excerpt(use.word), c.advise(use.word))
		}
		c.blocks[use.block][use.slot] = number(int16(label.block))
	}
	return nil
}

var nearNumeral = regexp.MustCompile(`^(\+\d+|-?0[xX][[:xdigit:]]+|[+-]?\d*[.,][\d.,]*\d)$`)

func (c *compiler) advise(word string) string {
	if _, ok := OrganismSet().Find(word); ok {
		return "only an organism has that instruction, so run the program in a world: --preset evolve --set strains.0.program=FILE"
	}
	if _, ok := ConsoleSet().Find(word); ok {
		return "an organism cannot print, so remove it"
	}
	if advice := problem.Lookalike(word); advice != "" {
		return advice
	}
	if nearNumeral.MatchString(word) {
		return "write a number in decimal digits alone, with - if it is negative"
	}
	if strings.ContainsAny(word[:1], `#(\`) || strings.HasPrefix(word, "//") {
		return "a comment starts with ;"
	}
	var known []string
	for _, name := range slices.Sorted(maps.Keys(c.labels)) {
		known = append(known, c.labels[name].word)
	}
	return problem.Suggest(word, append(known, c.set.Names()...), "define it, as in "+problem.Excerpt(word)+": { }")
}

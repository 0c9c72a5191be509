package evolve

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"frobworld/internal/lang/kforth"
	"frobworld/internal/text/number"
	"frobworld/internal/text/problem"
)

// The parts of a header, in their order.
const (
	strainPart = iota
	blocksPart
	instructionsPart
	modesPart
	mutationPart
	noPart
)

// headerParts say how each part starts. A pattern's group is what follows the title.
var headerParts = [noPart]struct {
	title   string
	pattern *regexp.Regexp
}{
	strainPart:       {"Strain N:", regexp.MustCompile(`(?i)^strain (\d+ ?:.*)`)},
	blocksPart:       {"Protected Code Blocks:", regexp.MustCompile(`(?i)^protected code blocks ?: ?(.*)`)},
	instructionsPart: {"Protected Instructions:", regexp.MustCompile(`(?i)^protected instructions ?: ?(.*)`)},
	modesPart:        {"Instruction Modes:", regexp.MustCompile(`(?i)^instruction modes ?: ?(.*)`)},
	mutationPart:     {"MaxApply=", regexp.MustCompile(`(?i)^((?:maxapply|maxcb|mergemode|strandlen) ?=.*)`)},
}

// A comment is one line of those that come before a program's code.
type comment struct {
	line       int
	part       int    // that it starts, or noPart
	text       string // after any title, with single blanks
	isIndented bool
}

// leadingComments passes over empty lines and empty comments.
func leadingComments(program string) (comments []comment) {
	for i, line := range strings.Split(program, "\n") {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != ';' {
			break
		}
		line = strings.TrimLeft(line, ";")
		c := comment{
			line:       i + 1,
			part:       noPart,
			text:       strings.Join(strings.Fields(line), " "),
			isIndented: strings.HasPrefix(line, "   ") || strings.HasPrefix(line, "\t"),
		}
		if c.text == "" {
			continue
		}
		for part, start := range headerParts {
			if match := start.pattern.FindStringSubmatch(c.text); match != nil {
				c.part = part
				c.text = match[1]
				break
			}
		}
		comments = append(comments, c)
	}
	return comments
}

// findHeader returns the comments from the start of the first header, or nil. A line that
// merely looks like one of its parts is somebody's note: it takes two in a row, in order.
func findHeader(comments []comment) []comment {
	for i, c := range comments {
		if c.part == noPart {
			continue
		}
		next := i + 1
		for next < len(comments) && comments[next].part == noPart && comments[next].isIndented {
			next++
		}
		if next < len(comments) && comments[next].part != noPart && comments[next].part > c.part {
			return comments[i:]
		}
	}
	return nil
}

// readHeader returns nil if a program has no header. If that is damaged, it gives the line and the cause.
func readHeader(program string) (_ *header, line int, err error) {
	comments := findHeader(leadingComments(program))
	if comments == nil {
		return nil, 0, nil
	}
	h := &header{line: comments[0].line, numbers: map[string]int{}}
	if first := comments[0].part; first != strainPart {
		return nil, h.line, lacksPart(first - 1)
	}
	part := -1
	for _, c := range comments {
		continuesList := c.part == noPart && (part == instructionsPart || part == modesPart)
		if !continuesList {
			part++
			if c.part != part {
				return nil, c.line, lacksPart(part)
			}
		}
		err := h.readPart(part, c.text)
		if err != nil && continuesList && !c.isIndented {
			err = lacksPart(part + 1) // the line is more likely the next part, with its title misspelt
		}
		if err != nil {
			return nil, c.line, err
		}
		if part == mutationPart {
			return h.finish(c.line)
		}
		line = c.line
	}
	return nil, line, lacksPart(part + 1)
}

func lacksPart(part int) error {
	return fmt.Errorf("its line `; %s` is missing or misspelt", headerParts[part].title)
}

func (h *header) readPart(part int, text string) error {
	switch part {
	case strainPart:
		digits, name, _ := strings.Cut(text, ":")
		n, err := number.Within(strings.TrimSpace(digits), 0, maxStrains-1)
		if err != nil {
			return fmt.Errorf("its strain is %s, and must be from 0 to %d", problem.Excerpt(digits), maxStrains-1)
		}
		h.strain = uint8(n)
		h.name = strings.TrimSpace(name)
		return nil
	case blocksPart:
		return h.readNumber(alias{"Protected Code Blocks", protectedBlocks}, text)
	case instructionsPart:
		return h.readInstructions(text)
	case modesPart:
		return h.readPairs(modeKeys, text)
	}
	return h.readPairs(mutationKeys, text)
}

func (h *header) readInstructions(text string) error {
	all := kforth.OrganismSet()
	for _, word := range strings.Fields(text) {
		op, ok := all.Find(word)
		if !ok {
			return fmt.Errorf("%s is not an instruction", problem.Excerpt(word))
		}
		h.instructions = append(h.instructions, op.String())
	}
	return nil
}

func (h *header) readPairs(keys []alias, text string) error {
	for _, pair := range splitPairs(text) {
		key, value, _ := strings.Cut(pair, "=")
		i := slices.IndexFunc(keys, func(k alias) bool { return strings.EqualFold(k.name, key) })
		if i < 0 {
			return fmt.Errorf("%s is not one of the keys of this line", problem.Excerpt(key))
		}
		if err := h.readNumber(keys[i], value); err != nil {
			return err
		}
	}
	return nil
}

func (h *header) readNumber(k alias, text string) error {
	if _, isRepeated := h.numbers[k.setting]; isRepeated {
		return fmt.Errorf("it has %s twice", k.name)
	}
	least, most := k.bounds()
	n, err := number.Within(text, least, most)
	if err != nil {
		return fmt.Errorf("%s is %q, and must be a whole number from %d to %d", k.name, problem.Excerpt(text), least, most)
	}
	if k.setting != "" {
		h.numbers[k.setting] = int(n)
	}
	return nil
}

// finish checks the header's last line, and puts its instructions in order.
func (h *header) finish(lastLine int) (_ *header, line int, err error) {
	if h.numbers["strand_length"] == 0 {
		return nil, lastLine, errors.New("its last line stops short of StrandLen")
	}
	listed := h.instructions
	h.instructions = slices.DeleteFunc(kforth.OrganismSet().Names(), func(name string) bool { return !slices.Contains(listed, name) })
	return h, 0, nil
}

package labelled

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"frobworld/internal/text/number"
	"frobworld/internal/text/problem"
)

// The places of the two columns that every pattern has.
const (
	seedColumn = 0
	daysColumn = 1
)

// A Pattern is a regular expression, each match of which is a run. Its named groups are columns.
type Pattern struct {
	expression *regexp.Regexp
	columns    []string // the first two are seed and days
	columnOf   []int    // for each group; -1 if it has no name
}

// Compile reads a pattern, in which ^ and $ are the ends of a line. Several groups may have one name.
func Compile(text string) (*Pattern, error) {
	const example = `such as 'Seed (?P<seed>\d+) lasted (?P<days>\d+)'`
	if _, err := regexp.Compile(text); err != nil {
		return nil, fmt.Errorf("%w; write it in the syntax of Go (RE2), %s", err, example)
	}
	expression, err := regexp.Compile("(?m)" + text)
	if err != nil {
		return nil, err
	}
	p := &Pattern{expression: expression, columns: []string{"seed", "days"}}
	for _, name := range expression.SubexpNames() {
		name = strings.ToLower(name)
		if name != "" && !slices.Contains(p.columns, name) {
			p.columns = append(p.columns, name)
		}
		p.columnOf = append(p.columnOf, slices.Index(p.columns, name))
	}
	if !slices.Contains(p.columnOf, seedColumn) || !slices.Contains(p.columnOf, daysColumn) {
		return nil, errors.New("it needs groups named seed and days, " + example)
	}
	return p, nil
}

// Matches reports whether the text has any run.
func (p *Pattern) Matches(text string) bool { return p.expression.MatchString(trimLines(text)) }

// trimLines removes the spaces that end a line, since the author of a pattern cannot see them.
func trimLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n")
}

// Read returns the runs of a text. The labels serve to notice runs that the pattern misses.
func (p *Pattern) Read(path, text string, labels Labels) (*Results, error) {
	const mostRuns = 1_000_000
	text = trimLines(text)
	matches := p.expression.FindAllStringSubmatchIndex(text, mostRuns+1)
	switch {
	case len(matches) == 0:
		return nil, problem.Errorf(path, "--pattern matches nothing here; check it against the file")
	case len(matches) > mostRuns:
		return nil, problem.Errorf(path, "--pattern has over 1 million matches here; check it against the file")
	}
	results := &Results{Columns: p.columns}
	used := map[int]bool{}
	lineNumber := 1
	counted := 0
	for _, match := range matches {
		lineNumber += strings.Count(text[counted:match[0]], "\n")
		counted = match[0]
		record, err := p.record(text, match, lineNumber, used)
		if err != nil {
			return nil, problem.Errorf(problem.At(path, record.Line), "%w", err)
		}
		results.Records = append(results.Records, record)
	}
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			results.Skipped++
		}
	}
	results.Skipped -= len(used)
	return results, Scan(path, text, labels).checkNoneMissed(results, used)
}

// record reads a match that starts in the given line, and marks the lines that it uses.
func (p *Pattern) record(text string, match []int, firstLine int, used map[int]bool) (Record, error) {
	record := Record{Line: firstLine, Cells: make([]string, len(p.columns))}
	for group, column := range p.columnOf {
		from := match[2*group]
		to := match[2*group+1]
		if column < 0 || from < 0 || record.Cells[column] != "" || strings.TrimSpace(text[from:to]) == "" {
			continue
		}
		cell := strings.TrimSpace(text[from:to])
		from += strings.Index(text[from:to], cell)
		lineNumber := firstLine + strings.Count(text[match[0]:from], "\n")
		used[lineNumber] = true
		if column == daysColumn {
			record.Line = lineNumber
		}
		if full := p.numberAround(text, match, from, from+len(cell)); full != cell {
			record.Line = lineNumber
			const message = "--pattern takes %q for %s, which is only a part of %q; widen the group, as in [-\\d,.]+"
			return record, fmt.Errorf(message, problem.Excerpt(cell), p.columns[column], problem.Excerpt(full))
		}
		record.Cells[column] = strings.TrimRight(cell, ",.") // such a group also takes what ends a clause
	}
	record.Cells[seedColumn] = plainSeed(record.Cells[seedColumn])
	if record.Cells[daysColumn] == "" {
		return record, nil
	}
	days, err := whole(record.Cells[daysColumn])
	if err != nil {
		return record, fmt.Errorf("days: %w", err)
	}
	record.Cells[daysColumn] = strconv.FormatInt(days, 10)
	return record, nil
}

var (
	numberHead = regexp.MustCompile(`\d+[,.]?$`)
	numberTail = regexp.MustCompile(`^[,.]?\d+`)
	zeros      = regexp.MustCompile(`^\.(0|00|0{4,})$`)
)

// numberAround returns a cell with any digits that it cuts off and that no other group takes.
func (p *Pattern) numberAround(text string, match []int, from, to int) string {
	const reach = 20
	cell := text[from:to]
	if strings.Trim(cell, "-0123456789,.") != "" {
		return cell
	}
	// A comma may also part two numbers, unless it stands where thousands would have it.
	isOne := func(joined string) bool { return !strings.Contains(joined, ",") || number.Grouped(joined) }
	head := numberHead.FindString(text[max(from-reach, 0):from])
	if head != "" && cell[0] != '-' && !p.takes(match, from-len(head)) && isOne(head+cell) {
		return head + cell
	}
	tail := numberTail.FindString(text[to:min(to+reach, len(text))])
	if tail != "" && !zeros.MatchString(tail) && !p.takes(match, to+len(tail)-1) && isOne(cell+tail) {
		return cell + tail
	}
	return cell
}

// takes reports whether a named group holds the byte at a place.
func (p *Pattern) takes(match []int, at int) bool {
	for group, column := range p.columnOf {
		if column >= 0 && match[2*group] <= at && at < match[2*group+1] {
			return true
		}
	}
	return false
}

const widenPattern = "widen the pattern (a run without days is a survivor), or remove the line"

// checkNoneMissed refuses results that lack some of the text's runs. A pattern
// that fits only those that died, or only those that survived, would give a wrong verdict.
func (t *Text) checkNoneMissed(results *Results, used map[int]bool) error {
	seeds := map[string]bool{}
	for _, record := range results.Records {
		seeds[strings.TrimPrefix(record.Cells[seedColumn], "-")] = true
	}
	isRead := func(r *run) bool { return seeds[strings.TrimPrefix(r.seedText(), "-")] }
	if slices.ContainsFunc(t.runs, isRead) { // or else the word seed means something else here
		for i, r := range t.runs {
			isTitle := i == 0 && len(t.runs) > 1 && t.runs[1].seed.line.opening() != r.seed.line.opening()
			if !isRead(r) && !isTitle {
				return t.errorf(r.seed.line, "--pattern finds no run for seed %s; %s", r.seedText(), widenPattern)
			}
		}
	}
	return t.checkOpenings(results, used, seeds)
}

// checkOpenings does the same without labels: it looks for a line that starts as every line with a seed does, with a new number.
func (t *Text) checkOpenings(results *Results, used map[int]bool, seeds map[string]bool) error {
	opens := map[string]int{}
	for _, l := range t.lines {
		if used[l.number] && seeds[l.firstNumber()] {
			opens[l.opening()]++
		}
	}
	for i, l := range t.lines {
		isAmongRuns := l.opening() != "" || i > 0 && used[t.lines[i-1].number] || i+1 < len(t.lines) && used[t.lines[i+1].number]
		isAlike := opens[l.opening()] >= len(results.Records) && l.firstNumber() != ""
		if isAlike && isAmongRuns && !used[l.number] && !seeds[l.firstNumber()] {
			return t.errorf(l, "this line starts as the runs do, but --pattern does not match it; %s", widenPattern)
		}
	}
	return nil
}

// opening returns the words before the line's first number.
func (l *line) opening() string {
	var words []string
	for at := 0; l.word(at) != ""; at++ {
		words = append(words, l.word(at))
	}
	return strings.Join(words, " ")
}

// firstNumber returns the line's first number without its sign, or "".
func (l *line) firstNumber() string {
	for _, t := range l.tokens {
		if t.isNumber {
			digits, _, _ := strings.Cut(strings.TrimPrefix(t.text, "-"), ",")
			return digits
		}
	}
	return ""
}

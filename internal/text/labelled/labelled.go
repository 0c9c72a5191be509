// Package labelled reads the results that programs print in sentences, such as "Seed 17 lasted 9774 days".
//
// There is one rule: a number beside the word for seed starts a run, and the first number after it that is
// beside the word for days is its length. On one line, the two may be in either order. Text in which that
// rule could pick the wrong number is refused, and a [Pattern] reads it.
package labelled

import (
	"slices"
	"strconv"
	"strings"

	"frobworld/internal/text/number"
	"frobworld/internal/text/problem"
)

// Labels are the phrases that stand for seed and for days.
type Labels struct {
	seed, days [][]string
}

// NewLabels takes phrases in any spelling: "days survived" is also days_survived and daysSurvived.
func NewLabels(seed, days []string) Labels {
	return Labels{seed: phrasesOf(seed), days: phrasesOf(days)}
}

func phrasesOf(texts []string) [][]string {
	var phrases [][]string
	for _, text := range texts {
		var phrase []string
		for _, t := range tokensOf(text) {
			phrase = append(phrase, t.text)
		}
		phrases = append(phrases, phrase)
	}
	return phrases
}

// Results are the runs in a text, as a table.
type Results struct {
	Columns []string // the first two are seed and days
	Records []Record
	Skipped int // the lines that are not empty and gave nothing
	// Unread has each whole number of the runs that was not used, with the first line that holds it.
	Unread map[int64]int
	// Survival is a line that seems to tell of a survivor; 0 if there is none.
	Survival int
}

// A Record is one run.
type Record struct {
	Line  int      // where its days are, or failing that, its seed
	Cells []string // one for each column
}

// Days returns the run's days in plain digits, or "" if it has none.
func (r Record) Days() string { return r.Cells[daysColumn] }

// A Text is a file's lines, in which the labels have been found.
type Text struct {
	path  string
	lines []*line
	runs  []*run
}

// A run is a seed and the lines from there to the next.
type run struct {
	seed  mention
	lines []*line
	days  []mention // the first is its length
}

func (r *run) seedText() string { return plainSeed(r.seed.text()) }

// mostLines bounds the memory that a text takes.
const mostLines = 200_000

// Scan finds the labels in a text. Messages call it by path.
func Scan(path, text string, labels Labels) *Text {
	t := &Text{path: path}
	lineNumber := 0
	for content := range strings.Lines(text) {
		lineNumber++
		l := &line{number: lineNumber, text: strings.TrimSpace(content)}
		if l.text == "" {
			continue
		}
		l.tokens = tokensOf(l.text)
		l.findMentions(labels)
		t.add(l)
		if len(t.lines) > mostLines {
			break
		}
	}
	return t
}

func (t *Text) add(l *line) {
	t.lines = append(t.lines, l)
	days := l.days
	if len(l.seeds) > 0 {
		t.runs = append(t.runs, &run{seed: l.seeds[0]})
		if after := slices.IndexFunc(days, func(m mention) bool { return m.at > l.seeds[0].at }); after > 0 {
			days = slices.Concat(days[after:], days[:after])
		}
	}
	if len(t.runs) > 0 {
		last := t.runs[len(t.runs)-1]
		last.lines = append(last.lines, l)
		last.days = append(last.days, days...)
	}
}

// FirstSeed returns the number of the first line that names a seed, or 0 if none does.
func (t *Text) FirstSeed() int {
	if len(t.runs) == 0 {
		return 0
	}
	return t.runs[0].seed.line.number
}

// Runs returns how many seeds have days.
func (t *Text) Runs() int {
	seeds := map[string]bool{}
	for _, r := range t.runs {
		if len(r.days) > 0 {
			seeds[r.seedText()] = true
		}
	}
	return len(seeds)
}

// IsList reports whether two seeds have their days in the same words, which those of a title do not.
func (t *Text) IsList() bool {
	seedOf := map[string]string{}
	for _, r := range t.runs {
		if len(r.days) == 0 {
			continue
		}
		wording := r.days[0].line.wording()
		if seed, ok := seedOf[wording]; ok && seed != r.seedText() {
			return true
		}
		seedOf[wording] = r.seedText()
	}
	return false
}

// FirstRepeated returns the number of the first of three lines that differ only in their numbers, as
// results do in any words. It returns 0 if there are none.
func (t *Text) FirstRepeated() int {
	const least = 3
	alike := map[string][]int{}
	for _, l := range t.lines {
		if !slices.ContainsFunc(l.tokens, func(t token) bool { return t.isNumber }) {
			continue
		}
		wording := l.wording()
		alike[wording] = append(alike[wording], l.number)
		if len(alike[wording]) == least {
			return alike[wording][0]
		}
	}
	return 0
}

// Read applies the rule.
func (t *Text) Read() (*Results, error) {
	if len(t.lines) > mostLines {
		return nil, problem.Errorf(t.path, "the text is over the limit of %d lines; shorten it, or %s", mostLines, usePattern)
	}
	runs, err := t.checkedRuns()
	if err != nil {
		return nil, err
	}
	results := &Results{Columns: []string{"seed", "days"}, Unread: map[int64]int{}, Survival: survivalLine(runs)}
	used := map[*line]bool{}
	for _, r := range runs {
		days := r.days[0]
		results.Records = append(results.Records, Record{
			Line:  days.line.number,
			Cells: []string{r.seedText(), strconv.FormatInt(days.value(), 10)},
		})
		used[r.seed.line] = true
		used[days.line] = true
		r.listUnread(results.Unread)
	}
	results.Skipped = len(t.lines) - len(used)
	return results, nil
}

// listUnread leaves out what is plainly a limit.
func (r *run) listUnread(unread map[int64]int) {
	for _, l := range r.lines {
		for at, t := range l.tokens {
			isUsed := l == r.seed.line && at == r.seed.at || l == r.days[0].line && at == r.days[0].at
			if !t.isNumber || isUsed || l.isTotal(at) || l.wordBefore(at, limitWords) != "" {
				continue
			}
			if n, err := whole(t.text); err == nil && unread[n] == 0 {
				unread[n] = l.number
			}
		}
		if len(r.days) > 1 && l == r.days[1].line && r.days[1].aside() != "" {
			return // a summary may start here
		}
	}
}

// value returns the number, or -1 if it is not a whole one.
func (m mention) value() int64 {
	n, err := whole(m.text())
	if err != nil {
		return -1
	}
	return n
}

var thousands = strings.NewReplacer(",", "", "'", "", "’", "", " ", "", "\u00a0", "", "\u202f", "", "\u2009", "")

// whole reads 25,000 too, since days have no decimals. It refuses 25.000, which is how C's %.3f writes 25.
func whole(text string) (int64, error) {
	if number.Grouped(text) {
		text = thousands.Replace(text)
	}
	return number.CellInt(text)
}

// plainSeed writes a seed in decimal digits, if it fits in 64 bits.
func plainSeed(text string) string {
	if digits, isHex := strings.CutPrefix(strings.ToLower(text), "0x"); isHex {
		if n, err := strconv.ParseUint(digits, 16, 64); err == nil {
			return strconv.FormatUint(n, 10)
		}
	}
	if n, err := whole(text); err == nil {
		return strconv.FormatInt(n, 10)
	}
	return text
}

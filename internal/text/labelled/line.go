package labelled

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A token is a word or a number.
type token struct {
	text     string // a word is in lower case
	gap      string // what stands between it and the token before
	isNumber bool
}

// A capital starts a word, so that daysSurvived is two. A number keeps all its separators, to be judged later.
var tokenPattern = regexp.MustCompile(`0[xX][[:xdigit:]]+|\d+(?:[,.'’_\x{a0}\x{202f}\x{2009}]\d+)*(?:[eE][-+]?\d+)?|` +
	`\p{Lu}?\p{Ll}+|\p{Lu}+|\pL+`)

func tokensOf(text string) []token {
	var tokens []token
	end := 0
	for _, at := range tokenPattern.FindAllStringIndex(text, -1) {
		t := token{text: strings.ToLower(text[at[0]:at[1]]), gap: strings.ReplaceAll(text[end:at[0]], "−", "-")}
		t.gap = strings.ReplaceAll(t.gap, "\u00a0", " ")
		t.isNumber = unicode.IsDigit(rune(t.text[0]))
		rest, hasDash := strings.CutSuffix(t.gap, "-")
		isHyphen := rest == "" && end > 0 || strings.HasSuffix(rest, "-")
		if t.isNumber && hasDash && !isHyphen {
			t.gap = rest
			t.text = "-" + t.text
		}
		tokens = append(tokens, t)
		end = at[1]
	}
	return tokens
}

// A line is one that is not empty.
type line struct {
	number int
	text   string
	tokens []token
	seeds  []mention
	days   []mention
	// hasBareSeed tells that the word for seed is here with no number beside it.
	hasBareSeed bool
}

// A mention is a number beside a label.
type mention struct {
	line  *line
	at    int    // the number's place among the tokens
	from  int    // that of the label or the number, whichever is first
	doubt string // why this may be the wrong number, if it may
}

func (m mention) text() string { return m.line.tokens[m.at].text }

// A label is a place where a line says seed or days.
type label struct {
	from, to      int // its tokens
	before, after int // the numbers beside it; -1 if there is none
}

var (
	gapBefore = regexp.MustCompile(`^(\s*\(?|-)$`)
	gapAfter  = regexp.MustCompile(`^[\s"'*)\]]*(\.{2,})?(:|=|->|=>|-)?[\s"'*#+]*$`)
	// A seed may also stand in brackets. After days, those hold a remark or an index.
	gapAfterSeed = regexp.MustCompile(`^[\s:=]*[(\[<]$`)
	gapOfValue   = regexp.MustCompile(`[:=]`)
)

// labels finds the phrases in the line. Of those that start at one word, it takes the longest.
func (l *line) labels(phrases [][]string, isSeed bool) []label {
	var found []label
	for from := 0; from < len(l.tokens); from++ {
		to := from
		for _, phrase := range phrases {
			if l.says(from, phrase) {
				to = max(to, from+len(phrase))
			}
		}
		if to == from {
			continue
		}
		next := label{from: from, to: to, before: -1, after: -1}
		if l.isNumber(from-1) && gapBefore.MatchString(l.tokens[from].gap) {
			next.before = from - 1
		}
		if l.isNumber(to) && (gapAfter.MatchString(l.tokens[to].gap) || isSeed && gapAfterSeed.MatchString(l.tokens[to].gap)) {
			next.after = to
		}
		found = append(found, next)
		from = to - 1
	}
	return found
}

func (l *line) says(from int, phrase []string) bool {
	for i, word := range phrase {
		if l.word(from+i) != word || i > 0 && strings.Trim(l.tokens[from+i].gap, " _-") != "" {
			return false
		}
	}
	return true
}

func (l *line) isNumber(at int) bool { return at >= 0 && at < len(l.tokens) && l.tokens[at].isNumber }

// word returns the word at a place, or "" if there is none.
func (l *line) word(at int) string {
	if at < 0 || at >= len(l.tokens) || l.tokens[at].isNumber {
		return ""
	}
	return l.tokens[at].text
}

// follows reports whether the token at a place comes after a word and a colon or an equals sign.
func (l *line) follows(at int) bool {
	return at < len(l.tokens) && l.word(at-1) != "" && gapOfValue.MatchString(l.tokens[at].gap)
}

// findMentions gives each label its number. No number serves two labels.
func (l *line) findMentions(labels Labels) {
	daysLabels := l.labels(labels.days, false)
	taken := map[int]bool{}
	for _, seed := range l.labels(labels.seed, true) {
		at := seed.after
		isOfDays := slices.ContainsFunc(daysLabels, func(days label) bool { return days.before == at && days.after < 0 })
		if at < 0 || isOfDays && seed.before >= 0 {
			at = seed.before
		}
		if at < 0 {
			l.hasBareSeed = true
			continue
		}
		taken[at] = true
		l.seeds = append(l.seeds, mention{line: l, at: at, from: min(at, seed.from)})
	}
	for _, days := range daysLabels {
		if taken[days.before] {
			days.before = -1
		}
		if taken[days.after] {
			days.after = -1
		}
		if days.before < 0 && days.after < 0 {
			continue
		}
		m := l.daysBeside(days)
		if m.doubt == "" {
			m.doubt = l.doubtOfNeighbours(m.at, taken)
		}
		taken[m.at] = true
		l.days = append(l.days, m)
	}
}

// daysBeside chooses between the numbers on the two sides of a label.
func (l *line) daysBeside(days label) mention {
	before := mention{line: l, at: days.before, from: days.before}
	after := mention{line: l, at: days.after, from: days.from}
	switch {
	case days.before < 0:
		return after
	case days.after < 0 && l.follows(days.before) && l.follows(days.to):
		before.doubt = "the number before the word for days belongs to another word, and none comes after it"
		return before
	case days.after < 0:
		return before
	}
	// In "frobs: 52 days: 900 grass: 7" each word has its number after it, but not in "Result: 900 days: 52 frobs".
	countsSomething := l.word(days.after+1) != "" && !l.follows(days.after+2) && !l.follows(days.after+3)
	isList := l.follows(days.before) && l.follows(days.after) && !countsSomething
	if !isList && !strings.Contains(l.tokens[days.after].gap, "=") {
		after.doubt = "the word for days has a number on each side, " + before.text() + " and " + after.text()
	}
	return after
}

// doubtOfNeighbours says why a number may be only a part of what was meant, as in "9 774" and "9774 of 25000".
func (l *line) doubtOfNeighbours(at int, taken map[int]bool) string {
	for _, first := range []int{at - 1, at} {
		if !l.isNumber(first) || !l.isNumber(first+1) || taken[first] || taken[first+1] {
			continue
		}
		head := l.tokens[first]
		tail := l.tokens[first+1]
		if len(head.text) <= 3 && len(tail.text) == 3 && tail.gap == " " {
			return head.text + " " + tail.text + " may be one number or two"
		}
	}
	if l.isTotal(at) {
		return l.tokens[at].text + " is the second of two numbers, and may be the day limit"
	}
	return ""
}

// isTotal reports whether a number is the second in "3 of 9", "3 out of 9" or "3/9".
func (l *line) isTotal(at int) bool {
	switch {
	case l.word(at-1) == "of":
		return l.isNumber(at-2) || l.word(at-2) == "out"
	case strings.TrimSpace(l.tokens[at].gap) == "/":
		return l.isNumber(at - 1)
	}
	return false
}

// wordBefore returns one of the words if it leads up to the token at a place, with no number or comma between.
func (l *line) wordBefore(at int, words []string) string {
	for ; l.word(at-1) != "" && !strings.ContainsAny(l.tokens[at].gap, ",;!|"); at-- {
		if slices.Contains(words, l.word(at-1)) {
			return l.word(at - 1)
		}
	}
	return ""
}

// words returns the line's words, without the s of a plural.
func (l *line) words() []string {
	var words []string
	for _, t := range l.tokens {
		if !t.isNumber {
			words = append(words, strings.TrimSuffix(t.text, "s"))
		}
	}
	return words
}

// wording is the same for lines that differ only in their numbers.
func (l *line) wording() string { return strings.Join(l.words(), " ") }

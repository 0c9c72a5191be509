package compare

import (
	"slices"
	"strconv"

	"frobworld/internal/text/problem"
	"frobworld/internal/text/sheet"
	"frobworld/internal/text/words"
)

// doubts are signs that a file may have been misread, which can be judged only once its day limit is known.
// A number that is taken for days by mistake hardly ever equals the limit, so survivors are the best sign that all is well.
type doubts struct {
	unlessAnySurvive error
	fates            []fate        // of the runs as they were read, with any that repeat another
	unread           map[int64]int // as in [labelled.Results]
	lines            []int         // of each row of a table
	widths           []int         // of each row of a table with no header
	greatest         []int64       // of each column of such a table
	isPlaced         bool          // whether the user said which column has the days
	isLabelled       bool
	isUnended        bool // whether the last run's days are the last bytes of the file
}

// A fate is how a run ended.
type fate struct {
	days     int64
	survived bool
}

func (d *doubts) addBareRow(row *sheet.Row) {
	d.widths = append(d.widths, row.Width())
	for at, cell := range row.Cells() {
		if at == len(d.greatest) {
			d.greatest = append(d.greatest, 0)
		}
		if n, err := strconv.ParseInt(cell, 10, 64); err == nil {
			d.greatest[at] = max(d.greatest[at], n)
		}
	}
}

// checkDoubts refuses a file whose verdict could come from the wrong numbers.
func (s *Sample) checkDoubts(limit int64) error {
	runs := s.doubts.fates
	isNear := func(days int64) bool { return days >= limit-margin(limit) && days <= limit+margin(limit) }
	survives := func(r fate) bool { return r.survived || r.days >= limit-margin(limit) }
	if err := s.checkWidths(runs, survives); err != nil {
		return err
	}
	if last := runs[len(runs)-1]; s.doubts.isUnended && !survives(last) {
		s.warnf("it stops right after the %d days of its last run, with no line end; check that it was not cut short", last.days)
	}
	if s.stated {
		return nil
	}
	if slices.ContainsFunc(runs, func(r fate) bool { return r.survived || isNear(r.days) }) {
		return s.checkTail(runs, survives)
	}
	if s.doubts.unlessAnySurvive != nil {
		return s.doubts.unlessAnySurvive
	}
	if at := slices.IndexFunc(s.doubts.greatest, isNear); at >= 0 && !s.doubts.isPlaced {
		const message = "it has no header, and column %d reaches the day limit while the second does not; " +
			"give the positions, as in --column 2=seed --column 3=days"
		return problem.Errorf(problem.At(s.Name, s.doubts.lines[0]), message, at+1)
	}
	if line := s.doubts.unread[limit]; line > 0 {
		const message = "the day limit is in this line, but no number beside the word days reaches it; say with --pattern where the days are"
		return problem.Errorf(problem.At(s.Name, line), message)
	}
	if slices.ContainsFunc(runs, survives) {
		return nil
	}
	if len(s.doubts.greatest) > 2 && !s.doubts.isPlaced {
		s.warnf("it has no header, and no run reaches the day limit; check that its second column is the days")
	}
	return s.checkShorterLimit(runs, limit)
}

// checkWidths refuses a table with no header whose rows differ in width, unless only survivors have more to say.
func (s *Sample) checkWidths(runs []fate, survives func(fate) bool) error {
	widths := s.doubts.widths
	if len(widths) != len(runs) {
		return nil
	}
	narrowest := slices.Index(widths, slices.Min(widths))
	for i, r := range runs {
		if widths[i] > widths[narrowest] && !survives(r) {
			const message = "the rows differ in width: this one has %d cells and line %d has %d, so the days may not be in one column; " +
				"add a header and fill every row, or use --pattern (a run without days is then a survivor)"
			return problem.Errorf(problem.At(s.Name, s.doubts.lines[narrowest]), message, widths[narrowest], s.doubts.lines[i], widths[i])
		}
	}
	return nil
}

// checkTail refuses rows that are set apart below a table in which most runs survive, if none of them does.
func (s *Sample) checkTail(runs []fate, survives func(fate) bool) error {
	lines := s.doubts.lines
	var gaps, survivors int
	tail := 0 // the first row after a gap with no survivor below it; 0 if there is none
	for i := range lines {
		if i > 0 && lines[i] > lines[i-1]+1 {
			gaps++
			if tail == 0 {
				tail = i
			}
		}
		if survives(runs[i]) {
			survivors++
			tail = 0
		}
	}
	isOneRow := tail == len(runs)-1 // which may be a run that was added later, and changes little
	gapsAreUsual := 4*gaps > tail
	mostDie := 2*survivors < tail
	if tail == 0 || isOneRow || gapsAreUsual || mostDie {
		return nil
	}
	const message = "the rows from here on are set apart and none reaches the day limit, so they may be another table; " +
		"remove them, or if they are runs, the gap above them"
	return problem.Errorf(problem.At(s.Name, lines[tail]), message)
}

// checkShorterLimit refuses a file with no survivors whose longest runs end together on a round day.
func (s *Sample) checkShorterLimit(runs []fate, limit int64) error {
	const least = 3  // runs that must end together
	const slack = 10 // days by which they may miss a round thousand
	longest := s.longest()
	round := (longest + 500) / 1000 * 1000
	var tied, near int64
	for _, r := range runs {
		if r.days == longest {
			tied++
		}
		if r.days >= round-slack && longest <= round+slack {
			near++
		}
	}
	isRoundHundred := longest > 0 && longest%100 == 0
	allTie := s.doubts.isLabelled && tied == int64(len(runs))
	switch {
	case s.ownLimit > 0:
		return nil
	case tied >= least && (isRoundHundred || allTie):
		near = tied
		round = longest
	case near < least || round == 0:
		return nil
	}
	const message = "%d runs end at about day %d, and none later; if that is its day limit, give --for %s --limit %d, " +
		"and if they died then, the same with --limit %d"
	return problem.Errorf(s.Name, message, near, round, words.ShellWord(s.Name), round, limit)
}

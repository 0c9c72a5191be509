package compare

import (
	"cmp"
	"fmt"
	"slices"

	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

// margin is how far from the day limit a survivor may end. A program that
// stops at its first event past the limit, or at its last before, misses by a few days.
func margin(limit int64) int64 { return min(100, limit/20) }

// A commonLimit is the day limit of the files that do not show their own.
type commonLimit struct {
	days    int64  // 0 if nothing shows it
	source  string // the sample that shows it; empty if the user gave it
	longest int64  // the days of the longest run of any sample
}

// settleLimits gives each sample a day limit. One that does not show its own gets the one given for it, or the
// stated one, or failing those, the reference's. It returns the reference's error, and makes any other sample that has one unreadable.
func settleLimits(samples []*Sample, stated int64) error {
	readable := slices.DeleteFunc(slices.Clone(samples), func(s *Sample) bool { return s.Err != nil })
	common := commonLimitOf(readable, stated)
	for i, s := range readable {
		err := s.settleLimit(common)
		switch {
		case err != nil && i == 0:
			return err
		case err != nil:
			*s = Sample{Name: s.Name, Err: err}
		}
		s.doubts = doubts{}
	}
	return nil
}

func commonLimitOf(samples []*Sample, stated int64) commonLimit {
	reference := samples[0]
	common := commonLimit{days: stated}
	var showing []*Sample
	for _, s := range samples {
		common.longest = max(common.longest, s.longest())
		if s.Limit > 0 {
			showing = append(showing, s)
		}
	}
	switch {
	case stated > 0:
	case reference.Limit > 0 || reference.ownLimit > 0:
		common.days = cmp.Or(reference.Limit, reference.ownLimit)
		common.source = reference.Name
	case showing != nil: // the choice must not depend on the order of the files
		longest := reference.longest()
		distance := func(s *Sample) int64 { return max(s.Limit-longest, longest-s.Limit) }
		nearest := slices.MinFunc(showing, func(a, b *Sample) int {
			return cmp.Or(cmp.Compare(distance(a), distance(b)), cmp.Compare(a.Limit, b.Limit), cmp.Compare(a.Name, b.Name))
		})
		common.days = nearest.Limit
		common.source = nearest.Name
	}
	return common
}

func (s *Sample) settleLimit(common commonLimit) error {
	if s.ownLimit > 0 {
		common.days = s.ownLimit
		common.source = ""
	}
	limit := common.days
	longest := s.longest()
	lacksDays := slices.ContainsFunc(s.Runs, func(r Run) bool { return r.Days == noDays })
	if limit == 0 && s.Limit == 0 && (!s.stated || lacksDays) {
		const message = "nothing shows which of its runs survived; give its day limit with --limit, such as --limit %d"
		return problem.Errorf(s.Name, message, max(longest, 1))
	}
	if s.doubts.fates != nil {
		if err := s.checkDoubts(cmp.Or(s.Limit, limit, common.longest+1)); err != nil {
			return err
		}
	}
	switch {
	case s.Limit > 0:
		s.settleShownLimit(limit)
	case s.stated && !lacksDays && limit == 0: // no run of any sample reached a day limit
		s.Limit = common.longest + 1
	case s.stated && !lacksDays: // no run reached the limit, so it hardly matters
		s.Limit = max(limit, longest+1)
	case longest > limit+margin(limit) && common.source != "":
		const message = "a run lasts %d days, beyond the limit of %d in %s; give this file's limit with --for %s --limit N"
		return problem.Errorf(s.Name, message, longest, limit, common.source, words.ShellWord(s.Name))
	default:
		s.Limit = limit
		s.fillDays()
		s.findSurvivors(common.source)
	}
	return nil
}

// fillDays gives the day limit to the survivors whose records have no days.
func (s *Sample) fillDays() {
	for i := range s.Runs {
		if s.Runs[i].Days == noDays {
			s.Runs[i].Days = s.Limit
		}
	}
	if s.Reading.First.Days == noDays {
		s.Reading.First.Days = s.Limit
	}
}

// settleShownLimit is for a sample that says which runs survived. They too may end a few days off the expected limit.
func (s *Sample) settleShownLimit(expected int64) {
	isNear := max(s.Limit-expected, expected-s.Limit) <= margin(expected)
	if isNear && !s.isExactLimit {
		s.Limit = expected
	} else if s.ownLimit > 0 && s.ownLimit != s.Limit {
		s.warnf("it shows that its day limit is %d, so --limit %d is not used", s.Limit, s.ownLimit)
	}
	s.fillDays()
	if !s.isExactLimit {
		s.moveToLimit(func(r Run) bool { return r.Survived && !r.Stopped })
	}
}

// findSurvivors is for a sample that does not say which runs survived. Source is where its limit comes from.
func (s *Sample) findSurvivors(source string) {
	longest := s.longest()
	switch {
	case longest > s.Limit+margin(s.Limit):
		s.warnf("runs last up to %d days, beyond --limit %d; they count as survivors", longest, s.Limit)
	case source != "" && source != s.Name:
		s.limitSource = source
	}
	if longest != s.Limit { // no run ends on the limit itself, or some end after it
		s.moveToLimit(func(Run) bool { return true })
	}
	for i := range s.Runs {
		s.Runs[i].Survived = s.Runs[i].Days >= s.Limit
	}
}

// LimitNotes says which samples took their day limit from another. It has one note for a whole class, or none.
func LimitNotes(samples []*Sample) []string {
	takers := slices.DeleteFunc(slices.Clone(samples), func(s *Sample) bool { return s.limitSource == "" })
	if len(takers) == 0 {
		return nil
	}
	first := takers[0]
	subject := first.Name + ": taking its day limit"
	if len(takers) > 1 {
		subject = fmt.Sprintf("%d files do not show their day limit; taking it", len(takers))
	}
	return []string{fmt.Sprintf("%s to be %d, as in %s; --limit changes that", subject, first.Limit, first.limitSource)}
}

// moveToLimit makes those of the chosen runs that end near the day limit end on it, so that their lifetimes do not differ.
func (s *Sample) moveToLimit(isChosen func(Run) bool) {
	var moved []int64
	for i, r := range s.Runs {
		if isChosen(r) && r.Days != s.Limit && max(r.Days-s.Limit, s.Limit-r.Days) <= margin(s.Limit) {
			moved = append(moved, r.Days)
			s.Runs[i].Days = s.Limit
		}
	}
	if moved == nil {
		return
	}
	when := fmt.Sprintf("from day %d to day %d", slices.Min(moved), slices.Max(moved))
	if slices.Min(moved) == slices.Max(moved) {
		when = fmt.Sprint("on day ", moved[0])
	}
	const note = "%s ended just off the limit of %d, %s; each counts as a survivor of %[2]d days"
	s.warnf(note, words.Count(int64(len(moved)), "run"), s.Limit, when)
}

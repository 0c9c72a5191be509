package diagnose

import (
	"cmp"
	"math"
	"slices"

	"frobworld/internal/analysis/compare"
)

const (
	fitLevel = 0.01 // a cause whose runs are unlike the file's at this level does not fit
	tieOdds  = 20   // a cause is ruled out by one that is so many times likelier
	// doubtPerFreedom softens the odds. The simulated runs are a sample too, and their noise grows with the columns used.
	doubtPerFreedom = 0.03
	enoughFreedom   = 8 // with fewer things measured, quite different mistakes give the same results
)

// evidence is the simulated runs under the reference's rules, and under each mistake.
type evidence struct {
	correct *compare.Sample
	causes  []cause
}

// A cause is a mistake with its runs.
type cause struct {
	compare.Suspect
	runs *compare.Sample
}

// rank orders the causes by how well each would explain a file.
func (e *evidence) rank(file *compare.Sample) *compare.Diagnosis {
	type scored struct {
		compare.Suspect
		misfit
	}
	var all []scored
	for _, c := range e.causes {
		all = append(all, scored{c.Suspect, misfitOf(file, c.runs)})
	}
	slices.SortStableFunc(all, func(a, b scored) int { return cmp.Compare(a.excess(), b.excess()) })
	best := all[0].misfit
	likelihood := func(m misfit) float64 { // as a multiple of the best one's
		return math.Exp((best.excess() - m.excess()) / 2 / (1 + doubtPerFreedom*float64(best.freedom)))
	}
	d := &compare.Diagnosis{Sparse: best.freedom < enoughFreedom}
	for _, s := range all {
		d.Suspects = append(d.Suspects, s.Suspect)
		if likelihood(s.misfit) > 1.0/tieOdds {
			d.Tied++
		}
	}
	// A cause must also do better than no mistake at all, or a false alarm would be blamed on whichever changes least.
	d.NoneFits = best.p() < fitLevel || likelihood(misfitOf(file, e.correct)) > 1.0/tieOdds
	return d
}

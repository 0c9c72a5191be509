package diagnose

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"frobworld/internal/analysis/compare"
	"frobworld/internal/testkit"
)

const (
	referenceRuns = 300
	fileRuns      = 50
	classSize     = 30
	poolRuns      = 200 // of each fault, from which its files are drawn
)

// A school holds the pools of runs from which classes are drawn. None shares a seed with another, or with the diagnosis.
type school struct {
	random  *rand.Rand
	correct *compare.Sample
	names   []string
	faulty  []*compare.Sample
}

// deal returns a reference and a class, in which each of the first files has one of the given faults. No two share a run.
func (s *school) deal(faulty []*compare.Sample, hasColumns bool) []compare.Comparison {
	rest := s.shuffled(s.correct)
	samples := []*compare.Sample{fileOf(s.correct, rest[:referenceRuns], true)}
	rest = rest[referenceRuns:]
	for _, pool := range faulty {
		samples = append(samples, fileOf(pool, s.shuffled(pool)[:fileRuns], hasColumns))
	}
	for len(samples) <= classSize {
		samples = append(samples, fileOf(s.correct, rest[:fileRuns], hasColumns))
		rest = rest[fileRuns:]
	}
	return compare.All(samples, s.correct.Metric)
}

func (s *school) shuffled(pool *compare.Sample) []compare.Run {
	runs := slices.Clone(pool.Runs)
	s.random.Shuffle(len(runs), func(i, j int) { runs[i], runs[j] = runs[j], runs[i] })
	return runs
}

func fileOf(pool *compare.Sample, runs []compare.Run, hasColumns bool) *compare.Sample {
	if hasColumns {
		return &compare.Sample{Limit: pool.Limit, Runs: runs, Columns: pool.Columns, Metric: pool.Metric}
	}
	file := &compare.Sample{Limit: pool.Limit}
	for _, run := range runs {
		file.Runs = append(file.Runs, compare.Run{Seed: run.Seed, Days: run.Days, Survived: run.Survived, Final: math.NaN()})
	}
	return file
}

// A rate counts what became of the files with one fault.
type rate struct {
	caught, first, alone int
	misled               int // causes were named, and the true one was not among them
}

func (s *school) rates(found *evidence, trials int, hasColumns bool) []rate {
	rates := make([]rate, len(s.faulty))
	for range trials {
		for i, c := range s.deal(s.faulty, hasColumns)[:len(s.faulty)] {
			if c.Verdict != compare.Differs {
				continue
			}
			c.Diagnosis = found.rank(c.Sample)
			rates[i].count(leadersOf(c), s.names[i])
		}
	}
	return rates
}

func (r *rate) count(leaders []string, truth string) {
	r.caught++
	place := slices.Index(leaders, truth)
	if place == 0 {
		r.first++
	}
	if place == 0 && len(leaders) == 1 {
		r.alone++
	}
	if place < 0 && leaders != nil {
		r.misled++
	}
}

// unlistedFaults are faults that the library lacks.
var unlistedFaults = [][]string{
	{"ROCK_BUMP_PENALTY=15"},
	{"FROB_FIXED_OVERHEAD=1"},
	{"FROB_MASS_TAX_MILLS=50"},
	{"DNA_MUTATION_ODDS_PER_BYTE=0", "FROB_HIT_PENALTY=0"},
}

// TestDetectionRatesUnderCourse gives the figures of docs/grading.md.
func TestDetectionRatesUnderCourse(t *testing.T) {
	s := checkRates(t, "course", unlistedFaults,
		"no-mutation", "no-rock-penalty", "no-hit-penalty", "no-overhead", "crowd-limit-too-high", "no-backoff", "random-moves")
	s.checkFalseAlarms(t, true)
	s.checkFalseAlarms(t, false)
}

// Under v1.0 nearly every run dies, and the grass tax has a fraction to lose.
func TestDetectionRatesUnderTheSpecification(t *testing.T) {
	checkRates(t, "v1.0", nil, "truncated-grass-tax")
}

// checkRates grades classes that have every mistake of the library, and some unknown ones. The required ones must be found.
func checkRates(t *testing.T, preset string, unknown [][]string, required ...string) *school {
	testkit.Slow(t)
	model := testkit.Load(t, preset)
	class, _ := mustAdmit(t, model, "")
	s := &school{random: rand.New(rand.NewPCG(15, 1)), correct: playFile(t, model, 1, referenceRuns+classSize*fileRuns)}
	for i, candidate := range class.candidates {
		s.names = append(s.names, candidate.Name)
		s.faulty = append(s.faulty, playFile(t, candidate.model, int64(100+i), poolRuns))
	}
	for i, overrides := range unknown {
		s.names = append(s.names, strings.Join(overrides, " "))
		s.faulty = append(s.faulty, playFile(t, testkit.Load(t, preset, overrides...), int64(200+i), poolRuns/2))
	}
	found, err := class.gather(t.Context(), s.correct, model.Days)
	if found == nil {
		t.Fatalf("there is no diagnosis (%v)", err)
	}

	const trials = 20
	ofDays := s.rates(found, trials, false)
	named := map[string]int{}
	for i, r := range s.rates(found, trials, true) {
		t.Logf("%-24s of %d: all columns %+v, days alone %+v", s.names[i], trials, r, ofDays[i])
		named[s.names[i]] = r.first
		if r.misled > trials/10 {
			t.Errorf("%s is put down to something else in %d of %d trials", s.names[i], r.misled, trials)
		}
	}
	for _, name := range required {
		if named[name] < trials*8/10 {
			t.Errorf("%s is caught and named first in only %d of %d trials", name, named[name], trials)
		}
	}
	return s
}

func (s *school) checkFalseAlarms(t *testing.T, hasColumns bool) {
	const classes = 60
	alarms := 0
	for range classes {
		if slices.ContainsFunc(s.deal(nil, hasColumns), func(c compare.Comparison) bool { return c.Verdict == compare.Differs }) {
			alarms++
		}
	}
	t.Logf("false alarms in %d of %d correct classes (all columns: %v)", alarms, classes, hasColumns)
	if float64(alarms)/classes > testkit.FivePercent(classes) {
		t.Error("that is too many")
	}
}

package compare

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/testkit"
	"frobworld/internal/text/table"
)

var period = engine.Metric{Name: "c0", Label: "period", Unit: "days"}

// wide makes up runs with many columns, which share one cause in the given part. The even ones are means with four
// decimals, of which some are small, and which are empty after a death. The odd ones are skewed counts, of which some are mostly 0.
func wide(chance *rand.Rand, runs, columns int, survival, correlation float64) *Sample {
	s := simulate(chance, runs, survival)
	s.Name = "f"
	s.Metric = period
	for i := range columns {
		s.Columns = append(s.Columns, fmt.Sprint("c", i))
	}
	for i := range s.Runs {
		run := &s.Runs[i]
		run.Seed = fmt.Sprint(chance.Int64())
		common := chance.NormFloat64()
		for j := range columns {
			z := math.Sqrt(correlation)*common + math.Sqrt(1-correlation)*chance.NormFloat64()
			value := math.NaN()
			switch {
			case j%2 == 1:
				value = math.Floor(math.Exp(z+float64(j%10-3)) * float64(run.Days) / float64(s.Limit))
			case run.Survived:
				value = rounded(25*math.Exp(z/5)/math.Pow10(j%3), 4)
			}
			run.Values = append(run.Values, value)
		}
		run.Final = run.Values[0]
	}
	return s
}

// reprinted returns a copy of a sample in which each value is changed.
func reprinted(s *Sample, change func(run Run, column int, x float64) float64) *Sample {
	again := *s
	again.Runs = slices.Clone(s.Runs)
	for i := range again.Runs {
		run := &again.Runs[i]
		run.Values = slices.Clone(run.Values)
		for j, x := range run.Values {
			run.Values[j] = change(*run, j, x)
		}
		run.Final = run.Values[0]
	}
	return &again
}

func orElse(x, placeholder float64) float64 {
	if math.IsNaN(x) {
		return placeholder
	}
	return x
}

// styles are ways in which a correct program may print its numbers.
var styles = []func(Run, int, float64) float64{
	func(_ Run, _ int, x float64) float64 { return x },
	func(_ Run, _ int, x float64) float64 { return orElse(math.Trunc(x), 0) },
	func(_ Run, _ int, x float64) float64 { return orElse(math.Round(x), -1) },
	func(_ Run, _ int, x float64) float64 { return orElse(math.RoundToEven(x*10)/10, math.Inf(1)) },
	func(_ Run, _ int, x float64) float64 { return truncated(x, 2) },
	func(_ Run, _ int, x float64) float64 { return float64(float32(x)) },
	func(run Run, _ int, x float64) float64 {
		if !run.Survived {
			return 0
		}
		return x
	},
}

func judge(reference, sample *Sample) Comparison { return All([]*Sample{reference, sample}, period)[0] }

func checkText(t *testing.T, c Comparison, patterns ...string) {
	t.Helper()
	text := Text([]Comparison{c})
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(text) {
			t.Errorf("no %s in:\n%s", pattern, text)
		}
	}
}

func TestTheSameRunsAgreeHoweverTheyArePrinted(t *testing.T) {
	for _, survival := range []float64{0.2, 0.8} {
		reference := wide(rand.New(rand.NewPCG(1, 2)), 400, 8, survival, 0.5)
		for i := range 50 { // so that some survivors have gaps too
			reference.Runs[i].Values[2] = math.NaN()
		}
		for i, style := range styles {
			sample := reprinted(reference, style)
			for _, c := range []Comparison{judge(reference, sample), judge(sample, reference)} {
				if c.P < 1 || c.Mismatches != nil || c.matched != 8 {
					t.Errorf("style %d:\n%s", i, Text([]Comparison{c}))
				}
			}
		}
	}
}

func TestAnEditShowsButDoesNotDecide(t *testing.T) {
	reference := wide(rand.New(rand.NewPCG(1, 2)), 100, 6, 1, 0.5)
	seed := reference.Runs[7].Seed
	for _, edit := range []struct {
		column, decimals int
		by               float64
	}{{0, 4, 0.0001}, {0, 1, -0.2}, {0, 0, 2}, {5, 4, 1}} {
		sample := reprinted(reference, func(run Run, column int, x float64) float64 {
			if run.Seed == seed && column == edit.column {
				x += edit.by
			}
			return rounded(x, edit.decimals)
		})
		sample.Runs = sample.Runs[:30]
		checkText(t, judge(reference, sample), ": consistent", fmt.Sprintf("c%d disagrees in 1 run, first at seed %s ", edit.column, seed))
	}
}

func TestAnotherGeneratorIsConsistent(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 2))
	reference := wide(chance, 100, 9, 0.8, 0.5)
	sample := wide(chance, 40, 9, 0.8, 0.5)
	for i := range sample.Runs {
		sample.Runs[i].Seed = reference.Runs[i].Seed
	}
	checkText(t, judge(reference, sample), ": consistent", `they disagree in c0 \(seed \d+\), days .* and \d more`, "does not count")
}

func TestWhichColumnsAreTested(t *testing.T) {
	chance := rand.New(rand.NewPCG(3, 4))
	reference := wide(chance, 200, 8, 0.8, 0.5)
	sample := wide(chance, 50, 8, 0.8, 0.5)
	for side, s := range []*Sample{reference, sample} {
		s.Columns = []string{"c0", "c1", "line", "seconds", "version", "width", "c6", fmt.Sprint("only", side)}
		for i, run := range s.Runs {
			copy(run.Values[2:], []float64{float64(i), run.Values[3] + float64(100*side), float64(side + 1), 50})
		}
	}
	checkText(t, judge(reference, sample), ": consistent", "No difference shows in 3 other columns", "all 5 tests",
		`Not tested: version \(always 2 against 1`, "Missing from the file: only0", `\d days in final period could have gone unseen`)

	doubled := reprinted(sample, func(_ Run, column int, x float64) float64 { return x * float64(1+column/6) })
	checkText(t, judge(reference, doubled), ": differs", `\n  c6 .* p < 0.0001 \*`, "No difference shows in 2 other columns")

	doubled.Limit *= 2
	checkText(t, judge(reference, doubled), ": consistent", `Not tested: .*c6 \(the day limits differ\)`)
}

func TestWhereMostDieTheDeathsAreTested(t *testing.T) {
	chance := rand.New(rand.NewPCG(5, 6))
	reference := wide(chance, 200, 10, 0, 0.5)
	sample := reprinted(wide(chance, 50, 10, 0, 0.5), func(_ Run, _ int, x float64) float64 { return 5 * x })
	checkText(t, judge(reference, sample), ": differs", `c9 at death .*\*`)
}

func TestAMissingColumnIsNamed(t *testing.T) {
	chance := rand.New(rand.NewPCG(7, 8))
	full := wide(chance, 50, 3, 0.8, 0.5)
	bare := simulate(chance, 50, 0.8)
	for i := range bare.Runs {
		bare.Runs[i].Final = math.NaN()
	}
	checkText(t, judge(full, bare), "final period +not tested: the file has no column c0", "Missing from the file: c1 and c2")
	checkText(t, judge(bare, full), "final period +not tested: the reference has no column c0")
}

func TestTheRunsThatAreAskedForHalveWhatIsUnseen(t *testing.T) {
	chance := rand.New(rand.NewPCG(9, 1))
	reference := wide(chance, 2000, 1, 0.7, 0)
	part := *reference
	part.Runs = reference.Runs[:100]
	before := judge(reference, &part)
	part.Runs = reference.Runs[:before.RunsNeeded]
	after := judge(reference, &part)
	for _, i := range []int{0, 2} {
		if ratio := after.Measures[i].Unseen / before.Measures[i].Unseen; !(ratio > 0.4 && ratio < 0.55) {
			t.Errorf("with %d runs, what is unseen in %s falls to %v of its size", before.RunsNeeded, after.Measures[i].Name, ratio)
		}
	}
}

func TestTheGradebook(t *testing.T) {
	chance := rand.New(rand.NewPCG(11, 12))
	reference := wide(chance, 100, 4, 0.8, 0.5)
	sample := wide(chance, 30, 4, 0.2, 0.5)
	sample.Name = "=a,b\x1b"
	all := All([]*Sample{reference, sample, {Name: "bad", Err: errors.New("empty")}, reference}, period)
	all[0].Diagnosis = &Diagnosis{Suspects: []Suspect{{Name: "x"}, {Name: "y", Legitimate: true}, {Name: "z"}}, Tied: 2}
	const rows = "file,runs,verdict,suspect,p\n\"'=a,b\ufffd\",30,differs,x or y,%.3g\nbad,,unreadable,,\nf,100,consistent,,1\n"
	if got := string(Gradebook(all, table.CSV)); got != fmt.Sprintf(rows, judge(reference, sample).P) {
		t.Error(got)
	}
	if notes := GradebookNotes(all); notes != nil {
		t.Error(notes)
	}
	all[0].Diagnosis.Sparse = true
	if notes := GradebookNotes(all); len(notes) != 1 || !strings.HasPrefix(notes[0], "=a,b\ufffd: Its suspect is only a hint") {
		t.Error(notes)
	}
	checkText(t, all[0], `cannot tell these causes apart:\n +x.\n +y \(a legitimate`)
	if text := Text(all); !strings.HasSuffix(text, "Of 3 files, 1 is consistent, 1 differs and 1 is unreadable.\n") {
		t.Error(text)
	}
}

func TestFalseAlarmsWithManyColumns(t *testing.T) {
	testkit.Slow(t)
	const classes, files, columns = 50, 30, 35
	var allAlarms, allClasses int
	for _, c := range []struct {
		runs                  int
		survival, correlation float64
		printed, copied       bool // whether the files print in many ways, and whether most of their runs are the reference's
	}{
		{runs: 50, survival: 0.76, correlation: 0.1},
		{runs: 50, survival: 0.76, correlation: 0.9},
		{runs: 25, survival: 0.76, correlation: 0.5, printed: true},
		{runs: 25, survival: 0.1, correlation: 0.5, printed: true},
		{runs: 25, survival: 0.76, correlation: 0.1, copied: true},
	} {
		chance := rand.New(rand.NewPCG(uint64(c.runs), uint64(100*(c.survival+c.correlation))))
		var alarms, alone int
		for range classes {
			class := []*Sample{wide(chance, 300, columns, c.survival, c.correlation)}
			for i := range files {
				file := wide(chance, c.runs, columns, c.survival, c.correlation)
				if c.copied {
					copy(file.Runs[c.runs/5:], class[0].Runs[8*i:])
				}
				if c.printed {
					file = reprinted(file, styles[i%len(styles)])
				}
				class = append(class, file)
			}
			all := All(class, period)
			if slices.ContainsFunc(all, differs) {
				alarms++
			}
			alone += len(slices.DeleteFunc(all, func(c Comparison) bool { return c.P >= 0.05 }))
		}
		rateAlone := float64(alone) / (classes * files)
		t.Logf("%+v: a false alarm in %d of %d classes; p is below 0.05 for %.1f%% of files", c, alarms, classes, 100*rateAlone)
		if float64(alarms)/classes > testkit.FivePercent(classes) || rateAlone > testkit.FivePercent(classes*files) {
			t.Error("that is too many")
		}
		allAlarms += alarms
		allClasses += classes
	}
	if float64(allAlarms)/float64(allClasses) > testkit.FivePercent(allClasses) {
		t.Errorf("there are false alarms in %d of %d classes", allAlarms, allClasses)
	}
}

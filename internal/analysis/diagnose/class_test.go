package diagnose

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/analysis/compare"
	"frobworld/internal/lab"
	"frobworld/internal/testkit"
	"frobworld/presets"
)

// playFile returns some runs as a file with all columns would give them. Their seeds count from first.
func playFile(t *testing.T, model *engine.Model, first, runs int64) *compare.Sample {
	t.Helper()
	s, err := play(t.Context(), presets.NewLibrary(), model, lab.SeedChoice{First: first, Runs: runs}, func(int64) {})
	if err != nil {
		t.Fatal(err)
	}
	headline := model.Metric(model.Headline[0])
	s.Metric = model.Metrics[headline]
	for i := range s.Runs {
		s.Runs[i].Seed = fmt.Sprint(first, "/", i)
		s.Runs[i].Final = s.Runs[i].Values[headline]
	}
	return s
}

// small is course at a size and a length that take a fraction of a millisecond.
func small(t *testing.T, overrides ...string) *engine.Model {
	size := strings.Fields("WORLD_WIDTH=24 WORLD_HEIGHT=16 INIT_FROBS=15 INIT_GRASSES=60 INIT_ROCKS=10 MAX_SIMULATION_LENGTH=600")
	return testkit.Load(t, "course", slices.Concat(size, overrides)...)
}

// differing returns comparisons in which every file differs.
func differing(reference *compare.Sample, files ...*compare.Sample) (all []compare.Comparison) {
	for _, file := range files {
		limit := min(file.Limit, reference.Limit)
		all = append(all, compare.Comparison{Reference: reference, Sample: file, Limit: limit, Verdict: compare.Differs})
	}
	return all
}

func leadersOf(c compare.Comparison) (names []string) {
	for _, suspect := range c.Diagnosis.Leaders() {
		names = append(names, suspect.Name)
	}
	return names
}

func TestCausesAreNamedOnlyWhereTheyFit(t *testing.T) {
	const twin = entry + "set.move_weight = 2"
	class, _ := mustAdmit(t, small(t), twin)
	class.Runs = 80
	cases := []struct {
		overrides []string
		want      []string
	}{
		{[]string{"ROCK_BUMP_PENALTY=0"}, []string{"no-rock-penalty"}},
		{[]string{"GRASS_CROWD_LIMIT=3"}, []string{"crowd-limit-too-high"}},
		{[]string{"move_weight=1"}, []string{"mine", "random-moves"}},
		{[]string{"ROCK_BUMP_PENALTY=0", "GRASS_CROWD_LIMIT=3"}, nil},
		{[]string{"GRASS_MASS_TAX_MILLS=-600"}, nil},
		{nil, nil}, // a false alarm
		{[]string{"MAX_SIMULATION_LENGTH=300"}, nil}, // survivors that were measured sooner
	}
	var files []*compare.Sample
	for _, c := range cases {
		files = append(files, playFile(t, small(t, c.overrides...), 1, 40))
	}
	all := differing(playFile(t, small(t), 2, 40), files...)
	if err := class.Diagnose(t.Context(), all); err != nil {
		t.Fatal(err)
	}
	for i, c := range cases {
		if got := slices.Sorted(slices.Values(leadersOf(all[i]))); all[i].Diagnosis == nil || !slices.Equal(got, c.want) {
			t.Errorf("%v is put down to %v, want %v", c.overrides, got, c.want)
		}
	}
}

func TestHowAFileIsPrintedIsNoMisfit(t *testing.T) {
	model := small(t, "INIT_FROBS=4")
	simulated := playFile(t, model, 2, 150)
	file := playFile(t, model, 1, 150)
	for _, run := range file.Runs {
		for i, x := range run.Values {
			run.Values[i] = math.Trunc(x)
		}
		if !run.Survived {
			clear(run.Values)
		}
	}
	if p := misfitOf(file, simulated).p(); p < fitLevel {
		t.Errorf("whole numbers, and zeros for the dead, give p = %v", p)
	}
}

func TestAShorterLimitIsSimulatedAsSuch(t *testing.T) {
	class, _ := mustAdmit(t, small(t), "")
	class.Runs = 40
	all := differing(playFile(t, small(t), 2, 40), playFile(t, small(t, "ROCK_BUMP_PENALTY=0", "MAX_SIMULATION_LENGTH=200"), 1, 40))
	if err := class.Diagnose(t.Context(), all); err != nil || !slices.Equal(leadersOf(all[0]), []string{"no-rock-penalty"}) {
		t.Errorf("the causes are %v (%v)", leadersOf(all[0]), err)
	}
}

func TestAReferenceOfOtherRulesStopsTheDiagnosis(t *testing.T) {
	class, notes := mustAdmit(t, small(t), "")
	class.Runs = 40
	all := differing(playFile(t, small(t, "GRASS_CROWD_LIMIT=3"), 2, 40), playFile(t, small(t, "ROCK_BUMP_PENALTY=0"), 1, 40))
	err := class.Diagnose(t.Context(), all)
	if err != nil || all[0].Diagnosis != nil || !strings.Contains(strings.Join(*notes, "\n"), "does not fit the preset course") {
		t.Errorf("the diagnosis is %v, with the notes %q (%v)", all[0].Diagnosis, *notes, err)
	}
}

func TestOnlyAFileThatDiffersStartsTheSimulation(t *testing.T) {
	class, _ := mustAdmit(t, small(t), "")
	file := playFile(t, small(t), 1, 3)
	all := differing(file, file)
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if err := class.Diagnose(stopped, all); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupted simulation gives %v", err)
	}
	all[0].Verdict = compare.Consistent
	if err := class.Diagnose(stopped, all); err != nil || all[0].Diagnosis != nil {
		t.Errorf("a consistent file gives %v (%v)", all[0].Diagnosis, err)
	}
}

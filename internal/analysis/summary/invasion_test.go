package summary_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/lab/plan"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run"
	"frobworld/internal/testkit"
	"frobworld/presets"
)

const (
	residentByte = "species.resident.DNA_UPDATE_PERIOD="
	invaderByte  = "species.plain.DNA_UPDATE_PERIOD="
	plainAt      = 1 // among the species of the preset invasion
)

func gridOf(t *testing.T, preset string, runs int64, vary ...string) *plan.Plan {
	t.Helper()
	design := plan.Design{Preset: testkit.Load(t, preset).Preset, Seeds: seeds.Sequence{Kind: seeds.Range, First: 1, Count: runs}}
	for _, flag := range vary {
		name, values, _ := strings.Cut(flag, "=")
		axis, err := plan.Entry{Name: name, Values: []string{values}}.Axis(design.Preset)
		if err != nil {
			t.Fatal(err)
		}
		design.Axes = append(design.Axes, axis)
	}
	p, err := plan.New(presets.NewLibrary(), design)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// endingWith makes up a survivor of the preset invasion, with 50 frobs of which so many are plain.
func endingWith(model *engine.Model, plain float64) run.Outcome {
	outcome := run.Outcome{Days: model.Days, Survived: true, End: engine.EndLimit}
	outcome.Metrics = make([]float64, len(model.Metrics))
	outcome.Metrics[model.Metric("frobs")] = 50
	outcome.Metrics[model.Metric(model.Species[1])] = plain
	return outcome
}

func diedOn(day int64) run.Outcome { return run.Outcome{Days: day, End: engine.EndExtinct} }

func mustSay(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%s", want, text)
		}
	}
}

func TestOnlyRunsThatGotPastTheArrivalCount(t *testing.T) {
	p := gridOf(t, "invasion", 9)
	p.First.Limits = map[string]string{"crowded": "MAX_FROBS"}
	stoppedEarly := endingWith(p.First, 0)
	stoppedEarly.Days = 400
	s := summary.New(p)
	for _, outcome := range []run.Outcome{
		diedOn(9999), diedOn(10000), stoppedEarly, // too soon
		{Days: 20000, End: engine.EndError}, {Days: 20000, End: "crowded"}, // no fate
		diedOn(10001), endingWith(p.First, 0),
		endingWith(p.First, 25), endingWith(p.First, 49), endingWith(p.First, 50), // the rest are of no species
	} {
		s.Add(0, outcome)
	}
	mustSay(t, s.String(),
		"plain arrives on day 10000, which 5 of 8 runs got past; it fails in the 1 run where the whole population then died out.\n"+
			"        It persists in 3 of 5: 60.0% (23.1% to 88.2%).\n"+
			"        It is the majority in 2 of 5: 40.0% (11.8% to 76.9%).\n"+
			"        It takes over in 1 of 5: 20.0% (3.6% to 62.4%).\n",
		"resident is there from day 0; it fails in the 3 runs", "It persists in 0 of 8")
}

func TestEachPointHasItsOwnArrival(t *testing.T) {
	p := gridOf(t, "invasion", 1, "intervention.control.day=100,9000,25000")
	s := summary.New(p)
	for point := range p.Points {
		s.Add(point, diedOn(5000))
	}
	var got []string
	for _, row := range s.InvasionTable() {
		if row[1] == "plain" {
			got = append(got, strings.Join(row[2:5], "|"))
		}
	}
	want := []string{"day 100|1|0.0% (0.0% to 79.3%)", "day 9000|0|-", "never|0|-"}
	if !slices.Equal(got, want) {
		t.Errorf("the rows are %q; want %q", got, want)
	}
}

func TestALostColumnDoesNotPassForFailure(t *testing.T) {
	p := gridOf(t, "invasion", 3)
	s := summary.New(p)
	for _, outcome := range []run.Outcome{diedOn(20000), endingWith(p.First, math.NaN()), diedOn(20000)} {
		s.Add(0, outcome)
	}
	if text := s.String(); strings.Contains(text, "It persists") || !strings.Contains(text, "the rows lack a count") {
		t.Errorf("the summary is:\n%s", text)
	}
}

func TestWhichSweepsArePairwise(t *testing.T) {
	cases := []struct {
		preset   string
		vary     []string
		resident string // empty if the sweep is not pairwise
		plots    int
	}{
		{"invasion", []string{residentByte + "1,2", invaderByte + "1,2"}, "resident", 1},
		{"invasion", []string{invaderByte + "1,2", "INIT_ROCKS=1,2", residentByte + "1,2"}, "resident", 2},
		{"invasion", []string{invaderByte + "1,2", residentByte + "1,2", "intervention.control.count=0,5"}, "resident", 1},
		{"evolve-meadow", []string{"strains.1.max_apply=0,1", "strains.0.max_apply=0,1"}, "plants", 1},
		{"invasion", []string{residentByte + "1,2", "species.plain.DNA_BIRTH_MASS=1,2"}, "", 0},
		{"invasion", []string{residentByte + "1,2", "INIT_ROCKS=1,2"}, "", 0},
		{"fast-vs-slow", []string{"species.fast.count=1,2", "species.slow.count=1,2"}, "", 0},
	}
	for _, c := range cases {
		plots := summary.New(gridOf(t, c.preset, 1, c.vary...)).Invasibility()
		if len(plots) != c.plots || c.plots > 0 && plots[0].Resident.Species != c.resident {
			t.Errorf("%q gives the plots %+v; want %d, with the resident %q", c.vary, plots, c.plots, c.resident)
		}
	}
}

// simulate makes up every run of a pairwise sweep, in a random order. A run's luck is partly that of its seed.
// Where the chance is NaN, the population dies out too soon.
func simulate(p *plan.Plan, random *rand.Rand, chance func(resident, invader string) float64) *summary.Summary {
	luck := make([]float64, p.Seeds.Count)
	for seed := range luck {
		luck[seed] = random.Float64()
	}
	lost := endingWith(p.First, 0)
	persisted := endingWith(p.First, 5)
	s := summary.New(p)
	for _, index := range random.Perm(int(p.Runs())) {
		point, seed := p.Locate(int64(index))
		draw := luck[seed-1]
		if random.IntN(2) == 0 {
			draw = random.Float64()
		}
		labels := p.Labels(point)
		outcome := lost
		if threshold := chance(labels[0], labels[1]); math.IsNaN(threshold) {
			outcome = diedOn(1)
		} else if draw < threshold {
			outcome = persisted
		}
		outcome.Index = int64(index)
		s.Add(point, outcome)
	}
	return s
}

func TestResidentsAreJudgedAgainstTheirOwnNeutral(t *testing.T) {
	p := gridOf(t, "invasion", 200, residentByte+"10,2,3,4,5", invaderByte+"10,2,3,4")
	s := simulate(p, rand.New(rand.NewPCG(1, 1)), func(resident, invader string) float64 {
		switch {
		case resident == "4":
			return math.NaN()
		case resident == "10" && invader == "10":
			return 0.9
		case resident == "2" && invader != "10":
			return 0.2
		case resident == "3" && invader == "2":
			return 0.1
		}
		return 0.55
	})
	mustSay(t, s.String(),
		"The resident 10 resisted every invader tried",
		"against the resident 3, but not all are shown to do worse (in doubt: 4 and 10 against 3).",
		"Some invader persists more often than a neutral one against the resident 2.",
		"No neutral invader was tried against the resident 5;",
		"no runs to compare for the resident 4.",
		"Holm's correction for 9 cells")
	plot := s.Invasibility()[0]
	if want := []string{"2", "3", "4", "5", "10"}; !slices.Equal(plot.Resident.Values, want) {
		t.Errorf("the residents are %q; want %q", plot.Resident.Values, want)
	}
	if cell := plot.Cells[0][3]; cell.Verdict != summary.Better || cell.Persists != s.Points[4].Invasions[plainAt].Count(summary.Persists) {
		t.Errorf("the cell of the invader 10 among the resident 2 is %+v", cell)
	}
}

func TestTooFewSeedsShowNoResistance(t *testing.T) {
	p := gridOf(t, "invasion", 5, residentByte+"1,2", invaderByte+"1,2")
	s := simulate(p, rand.New(rand.NewPCG(1, 1)), func(resident, invader string) float64 {
		if resident == invader {
			return 1
		}
		return 0
	})
	mustSay(t, s.String(), "No resident is shown to resist", "use more seeds")
}

func TestFalseAlarmsInAPairwiseSweep(t *testing.T) {
	sweeps := testkit.Size(30, 600)
	p := gridOf(t, "invasion", 100, residentByte+"1:5", invaderByte+"1:5")
	random := rand.New(rand.NewPCG(2, 2))
	var alarms int
	for range sweeps {
		s := simulate(p, random, func(resident, _ string) float64 { return float64(resident[0]-'0') / 6 })
		isMarked := func(c summary.Cell) bool { return c.Verdict != summary.NotShown }
		if slices.ContainsFunc(slices.Concat(s.Invasibility()[0].Cells...), isMarked) {
			alarms++
		}
	}
	rate := float64(alarms) / float64(sweeps)
	t.Logf("%s of %d sweeps have a marked cell", stats.Percent(rate), sweeps)
	if rate > testkit.FivePercent(sweeps) {
		t.Error("that is too many, when every invader is neutral")
	}
}

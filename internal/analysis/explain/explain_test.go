package explain

import (
	"math"
	"slices"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/run"
	"frobworld/internal/testkit"
	"frobworld/presets"
)

func endingOf(t *testing.T, model *engine.Model, seed int64) *Ending {
	t.Helper()
	r, err := run.New(run.Setup{Model: model, Seed: seed, Curves: true})
	if err != nil {
		t.Fatal(err)
	}
	if err := r.Play(t.Context(), model.Days); err != nil {
		t.Fatal(err)
	}
	r.Curves.Sample(r)
	return End(model, r.Status, r.World.Metrics(nil), r.Curves)
}

func TestEndings(t *testing.T) {
	cull := []string{"intervention.cull.day=3000", "intervention.cull.remove=frob"}
	for _, test := range []struct {
		preset    string
		overrides []string
		seed      int64
		title     string
		says      []string
	}{
		{"v1.0", nil, 1, "The frobs died out on day 1,710", []string{
			"48 births and 88 deaths: 49 starved, 24 died of walking into a rock and 15 died of a hit",
			"brought 4,000 mass", "gained 791 mass from grass, but spent 4,791 mass (2,769 on tax,",
			"Food was left over: 151 grasses. A frob senses only", "began on day 32, when the frobs numbered 59",
		}},
		{"wolf-classic", []string{"INIT_WOLVES=2"}, 1, "The wolves died out on day 2", []string{
			"2 deaths: all starved", "The hares lived on, and numbered 843",
		}},
		{"v1.0", []string{"INIT_GRASSES=0"}, 1, "The frobs died out", []string{"gained no mass", "No food was left."}},
		{"course", cull, 2, "The frobs died out on day 3,000", []string{"The last ", " fell to an intervention. The decline"}},
		{"v1.0", nil, 38, "The frobs survived 10,000 days", []string{"mean period 35.8 days"}},
		{"fast-vs-slow", []string{"MAX_SIMULATION_LENGTH=1500", "FROB_FIXED_OVERHEAD=7", "FROB_MASS_TAX_MILLS=0"}, 2,
			"and slow won", []string{"fast had died out", "of slow."}},
		{"fast-vs-slow", []string{"MAX_SIMULATION_LENGTH=200"}, 2, "and slow came out ahead", []string{" of fast."}},
		{"fast-vs-slow", []string{"MAX_SIMULATION_LENGTH=9", "INIT_FROBS=90"}, 2, "survived 9 days", []string{" of no species, "}},
		{"fast-vs-slow", []string{"INIT_GRASSES=0"}, 2, "The frobs died out", []string{"The last to go was slow."}},
		{"grass-only", []string{"MAX_SIMULATION_LENGTH=9"}, 1, "reached its last day", []string{"there are no frobs"}},
		{"eruntic", []string{"MAX_SIMULATION_LENGTH=50", "EXISTENCE_COST=20"}, 1, "fails Q1", []string{"no refill"}},
		{"eruntic-niches", []string{"EXISTENCE_COST=20"}, 1, "The animals died out", []string{"starved", "units of plant"}},
		{"evolve-small", []string{"strains.0.program=main: { 1 }"}, 1, "The organisms died out", []string{"had no live cell left"}},
		{"wolf-classic", []string{"MAX_ANIMALS=960"}, 1, "(overcrowded)", []string{"At the end: hares"}},
		{"wolf-famine", nil, 1, "The wolves died out on day", []string{"all starved", "Food was left over", "The hares lived on"}},
		{"wolf-overrun", nil, 1, "(overcrowded)", []string{"The hares had ", "the limit that MAX_ANIMALS sets"}},
		{"v1.0", []string{"frob_tax=3/(day > 50 ? 0 : 1)"}, 1, "The run failed on day", []string{"frob_tax"}},
	} {
		ending := endingOf(t, testkit.Load(t, test.preset, test.overrides...), test.seed)
		text := strings.Join(ending.Paragraphs, " ")
		if !strings.Contains(ending.Title, test.title) || ending.HasDecline != strings.Contains(test.title, "died out") {
			t.Errorf("%s %v: got %+v, want the title %q", test.preset, test.overrides, ending, test.title)
		}
		for _, want := range test.says {
			if !strings.Contains(text, want) {
				t.Errorf("%s %v: %q lacks %q", test.preset, test.overrides, text, want)
			}
		}
	}
}

func TestAWorldThatSaysNothingOfItself(t *testing.T) {
	model := *testkit.Load(t, "v1.0")
	model.Introduction = ""
	model.Populations = nil
	model.Terms = nil
	ending := endingOf(t, &model, 1)
	if ending.Title != "The population died out on day 1,710" || !strings.Contains(ending.Paragraphs[0], "does not count") {
		t.Errorf("%+v", ending)
	}
	if world, _ := Introduction(&model); !strings.Contains(world, "no introduction") {
		t.Error(world)
	}
	if got := Meanings(&model, "Q2: 3"); got != "Q2: what is the final metabolic rate of the runs that survive?" {
		t.Error(got)
	}
}

func TestStartOfDecline(t *testing.T) {
	for name, test := range map[string]struct {
		counts []float64
		start  int
	}{
		"a boom and a long tail":         {[]float64{40, 60, 45, 20, 8, 3, 3, 2, 2, 1, 1, 0}, 1},
		"a crash long after a boom":      {[]float64{50, 90, 20, 25, 30, 24, 45, 40, 10, 0}, 6},
		"a level that ends at a blow":    {[]float64{9, 9, 9, 9, 0}, 3},
		"days of which nothing is known": {[]float64{math.NaN(), math.NaN(), 8, 4, 0}, 2},
	} {
		if start, found := startOfDecline(test.counts); !found || start != test.start {
			t.Errorf("%s: got %d, %t; want %d", name, start, found, test.start)
		}
	}
	if _, found := startOfDecline([]float64{0, 0}); found {
		t.Error("what never lived has a decline")
	}
}

func TestTermsAreExplainedWhereTheyStand(t *testing.T) {
	model := testkit.Load(t, "v1.0")
	for label, want := range map[string][]string{
		"Q1: 0 of 1 survived    Q2: mean period 3 days": {"Q1", "Q2", "Period"},
		"tax a turn":      {"Tax"},
		"mean birth mass": {"Birth mass"},
		"Preferences":     {"Preference"},
		"taxonomy":        nil,
	} {
		var got []string
		for line := range strings.Lines(Meanings(model, label)) {
			word, _, _ := strings.Cut(line, ":")
			got = append(got, word)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q explains %q, want %q", label, got, want)
		}
	}
}

func TestLabelsTellEveryColumnApart(t *testing.T) {
	for _, name := range presets.NewLibrary().Catalog().Names() {
		model := testkit.Load(t, name)
		seen := map[string]bool{}
		for _, metric := range model.Metrics {
			label := Label(metric)
			if seen[label] || strings.Contains(label, "_") || !strings.HasSuffix(About(model, metric), metric.Name) {
				t.Errorf("%s: %s is labelled %q, with the tip %q", name, metric.Name, label, About(model, metric))
			}
			seen[label] = true
		}
	}
}

func TestALongLifeTakesBoundedMemory(t *testing.T) {
	const days = 100_000
	var life, early Life
	for day := range int64(days) {
		for _, kind := range []engine.LifeEventKind{engine.Moved, engine.Ate, engine.Bred} {
			life.Add(engine.LifeEvent{Kind: kind, Day: day, X: int(day), Amount: 2})
		}
		if day == 99 {
			early = life
		}
	}
	if len(life.Trail) > mostSteps || len(life.MealDays) > mostMealDays || len(life.Children) > mostChildren {
		t.Errorf("it keeps %d steps, %d meals and %d children", len(life.Trail), len(life.MealDays), len(life.Children))
	}
	got := life.Diet(&engine.Model{}) + " " + life.Brood()
	if got != "100,000 meals worth 200k, the last on day 99,999. 100,000 children:" {
		t.Error(got)
	}
	if last := life.TrailBefore(days-5, 4); len(last) != 4 || last[0].X != days-7 || last[3].X != days-6 {
		t.Errorf("the recent trail is %+v", last)
	}
	if len(early.Trail) != 200 || early.Trail[199].Day != 99 || early.MealDays[50] != 50 {
		t.Error("a copy changed as the life went on")
	}
}

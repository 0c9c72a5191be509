package presets_test

import (
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"frobworld/engine"
	"frobworld/internal/testkit"
	"frobworld/presets"
)

// These tests hold the presets of docs/variants.md to what that page says. The
// page measures 300 seeds and the tests far fewer, so their bounds are looser.

// A history is one run: its metrics on day 0 and then at every interval.
type history struct {
	model    *engine.Model
	interval int64
	samples  [][]engine.Value
	survived bool
}

// histories runs seeds 1 to count, or five times as many in a thorough test.
func histories(t *testing.T, count, interval int64, preset string, overrides ...string) []history {
	t.Helper()
	if testkit.Thorough() {
		count *= 5
	}
	return historiesOf(t, count, interval, preset, overrides...)
}

// historiesOf runs seeds 1 to count.
func historiesOf(t *testing.T, count, interval int64, preset string, overrides ...string) []history {
	t.Helper()
	model := testkit.Load(t, preset, overrides...)
	var runs []history
	for seed := int64(1); seed <= count; seed++ {
		run := history{model: model, interval: interval}
		world := testkit.Run(model, seed, 0)
		for day := int64(0); day <= model.Days; day += interval {
			run.survived = world.Advance(day, math.MaxInt).Survived
			run.samples = append(run.samples, world.Metrics(nil))
		}
		runs = append(runs, run)
	}
	return runs
}

// on returns a metric on a day that was sampled, or 0 if it is empty.
func (h history) on(day int64, metric string) float64 {
	value, _ := h.samples[day/h.interval][h.model.Metric(metric)].Float()
	return value
}

func (h history) final(metric string) float64 {
	return h.on(h.model.Days, metric)
}

// secondHalf returns the samples of a metric from the middle of the run, without that of the limit.
func (h history) secondHalf(metric string) []float64 {
	var values []float64
	for day := h.model.Days / 2; day < h.model.Days; day += h.interval {
		values = append(values, h.on(day, metric))
	}
	return values
}

// share returns the fraction of the runs that meet a condition.
func share(runs []history, meets func(history) bool) float64 {
	count := 0
	for _, run := range runs {
		if meets(run) {
			count++
		}
	}
	return float64(count) / float64(len(runs))
}

func survival(runs []history) float64 {
	return share(runs, func(run history) bool { return run.survived })
}

// meanOn returns the mean of a metric on a day, over the runs that survive to the limit.
func meanOn(runs []history, day int64, metric string) float64 {
	var values []float64
	for _, run := range runs {
		if run.survived {
			values = append(values, run.on(day, metric))
		}
	}
	return stat.Mean(values, nil)
}

// atLeast fails also for NaN, which is the mean of no survivors.
func atLeast(t *testing.T, what string, got, least float64) {
	t.Helper()
	t.Logf("%s is %.2f", what, got)
	if math.IsNaN(got) || got < least {
		t.Errorf("%s should be at least %.2f", what, least)
	}
}

func TestFrobsFollowTheSeasons(t *testing.T) {
	t.Parallel()
	boom := func(runs []history) float64 {
		return meanOn(runs, 21000, "frobs") / meanOn(runs, 20000, "frobs")
	}
	seasons := boom(histories(t, 4, 1000, "seasons"))
	control := boom(histories(t, 4, 1000, "seasons", "SWING=0"))
	atLeast(t, "the growth in one summer, as a multiple of that without seasons,", seasons/control, 2.5)
}

func TestAgeingLowersTheBirthMass(t *testing.T) {
	t.Parallel()
	mortal := meanOn(histories(t, 4, 25000, "ageing"), 25000, "mean_birth_mass")
	ageless := meanOn(histories(t, 4, 25000, "ageing", "LIFESPAN=25000"), 25000, "mean_birth_mass")
	atLeast(t, "the fall in birth mass", ageless-mortal, 12)
}

func TestSurvivalFallsWithTheLengthOfADrought(t *testing.T) {
	t.Parallel()
	none := survival(histories(t, 10, 25000, "drought", "intervention.drought.lasts=0"))
	middling := survival(histories(t, 10, 25000, "drought"))
	long := survival(histories(t, 10, 25000, "drought", "intervention.drought.lasts=3000"))
	atLeast(t, "the fall in survival from no drought to 1500 days", none-middling, 0.15)
	atLeast(t, "the fall in survival from 1500 days to 3000", middling-long, 0.15)
}

// hasWinner reports whether one island's frobs end as nine tenths of all.
func hasWinner(run history) bool {
	larger := max(run.final("species.west.count"), run.final("species.east.count"))
	return run.survived && larger >= 0.9*run.final("frobs")
}

func TestIslandsEvolveApartAndThenCompete(t *testing.T) {
	t.Parallel()
	differs := func(run history) bool {
		west := run.on(10000, "species.west.mean_period")
		east := run.on(10000, "species.east.mean_period")
		return west > 0 && east > 0 && math.Abs(west-east) > 2
	}
	met := histories(t, 8, 5000, "islands")
	apart := histories(t, 8, 5000, "islands", "intervention.meeting.enabled=false")
	atLeast(t, "the share of runs whose islands differ in period", share(met, differs), 0.5)
	atLeast(t, "what meeting adds to the share of runs with a winner", share(met, hasWinner)-share(apart, hasWinner), 0.2)
}

func TestFewerSurviveOnATorus(t *testing.T) {
	t.Parallel()
	framed := survival(histories(t, 16, 25000, "course"))
	joined := survival(histories(t, 16, 25000, "torus"))
	atLeast(t, "the fall in survival", framed-joined, 0.2)
}

// correlation compares a with what b is some samples later. With a as b, it is the autocorrelation.
func correlation(a, b []float64, lag int) float64 {
	meanOfA := stat.Mean(a, nil)
	meanOfB := stat.Mean(b, nil)
	sum := 0.0
	for i, later := range b[lag:] {
		sum += (a[i] - meanOfA) * (later - meanOfB)
	}
	return sum / (float64(len(a)) * stat.PopStdDev(a, nil) * stat.PopStdDev(b, nil))
}

const (
	prey          = "species.prey.count"
	hunters       = "species.hunter.count"
	cycleInterval = 50 // days between the samples in which a cycle is sought
)

// cyclesIn returns the cookbook's test for a cycle in a metric.
func cyclesIn(metric string) func(history) bool {
	return func(run history) bool {
		counts := run.secondHalf(metric)
		return correlation(counts, counts, 750/cycleInterval) < -0.4 && correlation(counts, counts, 1500/cycleInterval) > 0.2
	}
}

func TestPredatorsAndPreyCycle(t *testing.T) {
	t.Parallel()
	huntersFollow := func(run history) bool {
		return correlation(run.secondHalf(prey), run.secondHalf(hunters), 400/cycleInterval) > 0.5
	}
	runs := histories(t, 5, cycleInterval, "predators")
	atLeast(t, "the share of runs whose prey cycle", share(runs, cyclesIn(prey)), 0.8)
	atLeast(t, "the share of runs whose hunters cycle", share(runs, cyclesIn(hunters)), 0.8)
	atLeast(t, "the share of runs whose hunters follow the prey", share(runs, huntersFollow), 0.8)

	alone := histories(t, 2, cycleInterval, "predators", "species.hunter.count=0")
	if slices.ContainsFunc(alone, cyclesIn(prey)) {
		t.Error("prey with no hunters meet the criterion for a cycle")
	}
}

func TestSexKeepsAPopulationVaried(t *testing.T) {
	t.Parallel()
	sexual := histories(t, 8, 10000, "sex")
	clonal := histories(t, 8, 10000, "sex", "inherit=byte")
	gain := func(metric string) float64 {
		return meanOn(sexual, 10000, metric) - meanOn(clonal, 10000, metric)
	}
	atLeast(t, "the gain in diversity", gain("diversity"), 12)
	atLeast(t, "the gain in the preference for grass", gain("pref_grass"), 10)
	atLeast(t, "the gain in frobs", gain("frobs"), 80)
}

func TestCarefulInvadersBeatPlainOnes(t *testing.T) {
	t.Parallel()
	runs := histories(t, 12, 25000, "invasion")
	careful := meanOn(runs, 25000, "species.careful.count")
	plain := meanOn(runs, 25000, "species.plain.count")
	atLeast(t, "the number of careful frobs for each plain one", careful/plain, 1.8)
}

// Every block of TOML in the cookbook must load and change the run. Under a heading
// that names a preset, it must also come to the same model as that preset.
func TestTheCookbooksLines(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../docs/variants.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?ms)^```toml\n(.*?)^```")
	presetInHeading := regexp.MustCompile("^`([a-z]+)`")
	var quoted []string
	for section := range strings.SplitSeq(string(page), "\n## ") {
		heading := presetInHeading.FindStringSubmatch(section)
		for _, block := range blocks.FindAllStringSubmatch(section, -1) {
			checkVariantOfCourse(t, block[1])
			if heading != nil {
				checkQuotation(t, heading[1], block[1])
				quoted = append(quoted, heading[1])
			}
		}
	}
	slices.Sort(quoted)
	want := []string{"ageing", "drought", "invasion", "islands", "predators", "seasons", "sex", "torus"}
	if !slices.Equal(quoted, want) {
		t.Errorf("the cookbook quotes %v, want %v", quoted, want)
	}
}

// buildOnCourse builds what a reader gets by putting some lines under extends = "course".
func buildOnCourse(t *testing.T, lines string) *engine.Model {
	t.Helper()
	library := presets.NewLibrary()
	preset, err := library.Catalog().Parse("cookbook", "extends = \"course\"\n"+lines)
	if err != nil {
		t.Fatalf("%v, in:\n%s", err, lines)
	}
	model, err := library.Build(preset)
	if err != nil {
		t.Fatalf("%v, in:\n%s", err, lines)
	}
	if model.Warnings != nil {
		t.Errorf("%v, in:\n%s", model.Warnings, lines)
	}
	return model
}

func checkVariantOfCourse(t *testing.T, lines string) {
	t.Helper()
	firstRow := func(model *engine.Model) map[string]string {
		return testkit.Row(model, testkit.Run(model, 1, model.Days), 1)
	}
	row := firstRow(buildOnCourse(t, lines))
	if row["end"] == "error" {
		t.Errorf("a rule fails in:\n%s", lines)
	}
	if row["events"] == firstRow(testkit.Load(t, "course"))["events"] {
		t.Errorf("the run is that of course with:\n%s", lines)
	}
}

func checkQuotation(t *testing.T, preset, lines string) {
	t.Helper()
	if buildOnCourse(t, lines).Fingerprint != testkit.Load(t, preset).Fingerprint {
		t.Errorf("the cookbook's lines are not those of %s:\n%s", preset, lines)
	}
}

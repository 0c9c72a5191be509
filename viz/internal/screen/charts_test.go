package screen

import (
	"encoding/csv"
	"fmt"
	"image/png"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
	"frobworld/internal/player/show"
	"frobworld/viz/internal/widget"
)

// rigOnDay is a rig whose run is paused on a day.
func rigOnDay(t *testing.T, preset string, day int64, overrides ...string) *rig {
	r := newRig(t, 1024, 640, preset, overrides...)
	r.player.GoTo(day)
	r.tick(3)
	return r
}

func (r *rig) figure(title string) figure {
	r.t.Helper()
	all := r.chartList()
	i := findChart(all, title)
	if i < 0 {
		r.t.Fatalf("there is no chart called %q", title)
	}
	return all[i].figure()
}

func (r *rig) chartsShown() []string {
	var titles []string
	for i, c := range r.slots(r.chartList(), 100) {
		if _, ok := r.Places[slotName(i)]; ok {
			titles = append(titles, c.title)
		}
	}
	return titles
}

func (r *rig) metricNow(name string) float64 {
	value, _ := r.frame.Metrics[r.frame.Model.Metric(name)].Float()
	return value
}

func TestAnyChartGoesInAnySlot(t *testing.T) {
	r := rigOnDay(t, "course", 50)
	r.click("chart 1 menu")
	r.click("Mean preferences")
	r.click("chart 3 menu")
	r.click("Births and deaths")
	want := []string{"Mean preferences", "Mean period", "Births and deaths"}
	if got := r.chartsShown(); !slices.Equal(got[:3], want) {
		t.Errorf("the slots show %q", got)
	}
}

func TestAChartReadsOutAndJumps(t *testing.T) {
	r := rigOnDay(t, "course", 200)
	r.point(r.Places["chart 1"].Centre())
	r.tick(2)
	tip := r.TipText()
	r.click("chart 1")
	r.expect("paused on day 100")
	if want := fmt.Sprintf("Day 100\nfrobs %v\ngrass %v\n", r.metricNow("frobs"), r.metricNow("grass")); !strings.HasPrefix(tip, want) {
		t.Errorf("the readout is %q, want %q", tip, want)
	}
}

func TestAnEnlargedChartStandsInForTheMap(t *testing.T) {
	r := rigOnDay(t, "course", 200)
	small := r.Places["chart 1"]
	r.click("chart 1 size")
	if _, hasMap := r.Places["map"]; hasMap || r.Places["large chart"].W < 3*small.W {
		t.Errorf("the chart grew from %v to %v", small, r.Places["large chart"])
	}
	r.click("large chart")
	r.expect("paused on day 100")
	r.write("", widget.Escape)
	if _, hasMap := r.Places["map"]; !hasMap {
		t.Error("Esc did not bring the map back")
	}
}

func TestRatesAddUpToTheRunsOwnCounts(t *testing.T) {
	t.Chdir(t.TempDir())
	r := rigOnDay(t, "course", 400)
	r.click("chart 2 menu")
	r.click("Save as CSV")
	text, err := os.ReadFile("frob-course-seed1-day400-births_and_deaths.csv")
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err != nil || len(rows) != 402 || rows[1][len(rows[1])-1] != "20" {
		t.Fatalf("the file is %s, %v", text, err)
	}
	for _, metric := range []string{"births", "deaths_starved", "deaths_rock"} {
		column := slices.Index(rows[0], metric+"_per_day")
		total := 0.0
		for day := 20; day <= 400; day += 20 {
			rate, _ := strconv.ParseFloat(rows[1+day][column], 64)
			total += 20 * rate
		}
		if want := r.metricNow(metric); want == 0 || math.Abs(total-want) > 1e-3 {
			t.Errorf("%s adds up to %v, want %v", metric, total, want)
		}
	}
	if slices.Contains(rows[0], "deaths_removed_per_day") {
		t.Error("a cause of which nothing died has a line")
	}
}

func TestAChartIsSavedAsAPicture(t *testing.T) {
	t.Chdir(t.TempDir())
	r := rigOnDay(t, "course", 100)
	r.click("chart 3 menu")
	r.click("Save as PNG")
	file, err := os.Open("frob-course-seed1-day100-mean_period.png")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	for y := range picture.Bounds().Dy() {
		if picture.At(picture.Bounds().Dx()/2, y) == r.Series(0) {
			return
		}
	}
	t.Error("no line crosses the middle of the picture")
}

func TestFewFrobsBesideMuchGrassHaveTheirOwnScale(t *testing.T) {
	r := rigOnDay(t, "course", 3000)
	populations, _ := r.figure("Populations").(*timeChart)
	frobs := populations.scale(false, 5)
	grass := populations.scale(true, 5)
	if frobs.Label != "frobs" || frobs.Max > 2*r.metricNow("peak_frobs") || grass.Label != "grass" || grass.Max < r.metricNow("grass") {
		t.Errorf("the scales are %+v and %+v", frobs, grass)
	}
	deaths, _ := r.figure("Births and deaths").(*timeChart)
	if slices.ContainsFunc(deaths.Lines, func(l show.Line) bool { return l.Right }) {
		t.Error("births and deaths cannot be compared")
	}
}

func TestPhasePlots(t *testing.T) {
	r := rigOnDay(t, "wolf-classic", 100)
	if shown := r.chartsShown(); shown[1] != "Wolves against hares" {
		t.Fatalf("the slots show %q", shown)
	}
	rows := r.figure("Wolves against hares").table()
	r.click("chart 2")
	day := r.frame.Status.Day
	want := []string{ownRun, fmt.Sprint(day), cell(r.metricNow("hares")), cell(r.metricNow("wolves"))}
	if day == 100 || !slices.Equal(rows[1+day], want) {
		t.Errorf("the click went to %q, which is plotted as %q", want, rows[1+day])
	}
	rivals := rigOnDay(t, "fast-vs-slow", 10)
	if headings := rivals.figure("Slow against fast").table()[0]; !slices.Equal(headings[2:], rivals.frame.Model.Species) {
		t.Errorf("the rivals' plot has %q", headings)
	}
}

func TestOtherRunsAreDrawnReadOutAndSaved(t *testing.T) {
	r := rigOnDay(t, "course", 100)
	r.frame.Others = []player.OtherCurves{
		{Label: "old future", Curves: rigOnDay(t, "course", 300, "INIT_FROBS=7").frame.Curves, From: 60},
		{Label: "another world", Curves: rigOnDay(t, "wolf-classic", 20).frame.Curves, Pinned: true},
	}
	for _, c := range r.chartList() {
		c.figure().draw(r.Screen, card{body: paint.Box{W: 400, H: 300}})
	}
	populations, _ := r.figure("Populations").(*timeChart)
	for day, named := range map[int64]bool{59: false, 60: true, 300: true} {
		if got := populations.readout(day); strings.Contains(got, "Old future: frobs") != named || strings.Contains(got, "world") {
			t.Errorf("the readout is %q", got)
		}
	}
	if rows := populations.table(); len(rows) != 1+101+241+21 || rows[102][0] != "old future" || rows[102][1] != "60" {
		t.Errorf("the table has %d rows", len(rows))
	}
}

func TestEveryChartOfEveryWorldStaysInItsCard(t *testing.T) {
	for _, preset := range []string{"fast-vs-slow", "wolf-island", "eruntic", "evolve"} {
		r := rigOnDay(t, preset, 60)
		if len(show.VitalCharts(r.frame)) == 0 {
			t.Errorf("%s has no chart of births and deaths", preset)
		}
		for _, c := range r.chartList() {
			card := paint.Box{X: 300, Y: 200, W: 246, H: 174}
			r.Fill(r.Bounds(), r.Backdrop)
			r.chartCard(card, "tried", c, nil)
			r.Fill(card, r.Backdrop)
			for i := 0; i < len(r.Image.Pix); i += 4 {
				if r.Image.Pix[i] != r.Backdrop.R {
					t.Fatalf("%s: %q spills out of its card", preset, c.title)
				}
			}
			if plot := r.Places["tried"]; plot.W < 120 || plot.H < 70 {
				t.Errorf("%s: %q has only %v for its plot", preset, c.title, plot)
			}
		}
	}
}

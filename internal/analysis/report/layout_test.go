package report

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/plotter"

	"frobworld/internal/lab"
	"frobworld/internal/lab/folder"
	"frobworld/internal/lab/plan"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run"
	"frobworld/internal/testkit"
	"frobworld/presets"
)

// A trial is a small experiment.
type trial struct {
	preset, seeds string
	days, every   int64
	set, vary     []string
	design        lab.DesignChoice
}

func (e trial) run(t *testing.T) *folder.Folder {
	t.Helper()
	chosen, err := seeds.ParseRange(e.seeds)
	if err != nil {
		t.Fatal(err)
	}
	model := testkit.Load(t, e.preset, append(e.set, fmt.Sprint("MAX_SIMULATION_LENGTH=", e.days))...)
	request := lab.Request{
		Preset: lab.PresetChoice{Loaded: model.Preset},
		Seeds:  lab.SeedChoice{Fixed: &chosen},
		Design: e.design,
		Every:  e.every,
		Out:    filepath.Join(t.TempDir(), e.preset),
	}
	for _, text := range e.vary {
		name, values, _ := strings.Cut(text, "=")
		request.Vary = append(request.Vary, plan.Entry{Name: name, Values: []string{values}})
	}
	quiet := &lab.Lab{Library: presets.NewLibrary(), Version: "test", Say: func(string) {}}
	experiment, err := quiet.Prepare(request)
	if err != nil {
		t.Fatal(err)
	}
	err = experiment.Run(t.Context(), lab.Output{Rows: io.Discard, Outcome: func(int, run.Outcome) {}, Progress: func(int64) {}})
	if err != nil {
		t.Fatal(err)
	}
	f, err := folder.Load(quiet.Library, request.Out, quiet.Warn)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func reportOn(t *testing.T, options Options, trials ...trial) *Report {
	t.Helper()
	var folders []*folder.Folder
	for _, e := range trials {
		folders = append(folders, e.run(t))
	}
	r, err := New(t.Context(), folders, options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func checkFilled(t *testing.T, filled []float64) {
	t.Helper()
	if slices.Min(filled) <= 2.0/3 {
		t.Errorf("a page is a third blank: they are filled to %.2f", filled)
	}
}

func TestNoPageIsAThirdBlank(t *testing.T) {
	batch := trial{preset: "course", seeds: "1:4", days: 100, every: 20}
	sweep := trial{preset: "course", seeds: "1:2", days: 60, every: 20, vary: []string{"INIT_FROBS=0,20,50"}}
	kinds := map[string][]trial{
		"batch":   {batch},
		"sweep":   {sweep},
		"overlay": {batch, {preset: "torus", seeds: "3:8", days: 100}},
	}
	if testkit.Thorough() {
		kinds["sweeps"] = []trial{sweep, {preset: "torus", seeds: "1:3", days: 60, vary: []string{"INIT_FROBS=20,30"}}}
		kinds["grid"] = []trial{{preset: "course", seeds: "1:2", days: 50, vary: []string{"INIT_FROBS=0:50:10", "INIT_ROCKS=0,50,99"}}}
		kinds["each"] = []trial{{preset: "course", seeds: "1:6", days: 50, design: lab.DesignChoice{Each: 250_000}}}
		kinds["one run"] = []trial{{preset: "v1.0", seeds: "1:1", days: 3000}}
		for _, preset := range []string{"grass-only", "islands", "predators", "wolf-island", "eruntic", "evolve-small"} {
			kinds[preset] = []trial{{preset: preset, seeds: "1:2", days: 50}}
			kinds[preset+" over time"] = []trial{{preset: preset, seeds: "1:5", days: 30, every: 10}}
		}
	}
	for name, trials := range kinds {
		t.Run(name, func(t *testing.T) {
			checkFilled(t, reportOn(t, Options{}, trials...).pages.Filled)
		})
	}
}

func TestAFigureFitsAColumnWithNothingClipped(t *testing.T) {
	long := strings.Repeat("A_LONG_NAME_", 9)
	var marks []mark
	for day := range int64(20) {
		marks = append(marks, mark{Name: fmt.Sprint("intervention", day), Day: day / 10 * 99_990, Times: 1})
	}
	c := (&Report{marks: marks}).newTimeChart(long)
	c.X.Label.Text = long
	c.legend = legend{setting: long, keys: []string{long, "b", long}}
	c.line(plotter.XYs{{X: 0, Y: -100_000}, {X: 100_000, Y: 100_000}}, colour(0, 0xff), 1)
	var file bytes.Buffer
	if err := c.figure("name", "title", "finding").writePNG(&file); err != nil {
		t.Fatal(err)
	}
	if !bytes.Contains(file.Bytes(), []byte("pHYs\x00\x00\x3d\x84")) { // 15,748 dots a metre
		t.Error("the PNG does not give its resolution")
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	whole := picture.Bounds()
	if millimetres := float64(whole.Dx()) / pngDPI * 25.4; millimetres < 84.5 || millimetres > 85.5 {
		t.Errorf("it is %.1f mm wide", millimetres)
	}
	for y := range whole.Dy() {
		for x := range whole.Dx() {
			if image.Pt(x, y).In(whole.Inset(1)) {
				continue
			}
			if red, _, _, _ := picture.At(x, y).RGBA(); red != 0xffff {
				t.Fatalf("there is ink on the edge, at %d, %d", x, y)
			}
		}
	}
	if got := wordsOn(t, c); !strings.Contains(got, "intervention0 and 9 more") {
		t.Errorf("the interventions of day 0 do not share a label: %s", got)
	}
}

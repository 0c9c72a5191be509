package saved_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/run"
	"frobworld/internal/run/lineage"
	"frobworld/internal/run/saved"
	"frobworld/internal/testkit"
	"frobworld/internal/text/outfile"
	"frobworld/presets"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var library = presets.NewLibrary()

func start(model *engine.Model) *run.Run {
	return must(run.New(run.Setup{Model: model, Seed: 3, Sampling: run.Sampling{Every: 7}, Lineage: lineage.Living, Curves: true}))
}

func play(r *run.Run, day int64) *run.Run { return must(r, r.Play(context.Background(), day)) }

func finish(r *run.Run) []byte { return must(saved.Encode(play(r, run.Never))) }

func load(data []byte, overrides ...string) (*run.Run, error) {
	file, err := saved.Decode(library, "w.frob", data)
	if err != nil {
		return nil, err
	}
	loaded, err := file.Resume(overrides...)
	if err != nil {
		return nil, err
	}
	return loaded.Run, nil
}

func TestASavedRunGoesOnAsIfItHadNeverStopped(t *testing.T) {
	oneOfEachWorld := []string{"course", "wolf-island", "eruntic", "evolve-small"}
	for _, name := range testkit.Size(oneOfEachWorld, presets.NewLibrary().Catalog().Names()) {
		model := testkit.Load(t, name, "MAX_SIMULATION_LENGTH=60")
		want, run := finish(start(model)), start(model)
		for budget := 1; !run.Status.Ended(); budget += 1 + budget/2 { // mostly in the middle of a day
			must(0, run.Step(math.MaxInt64, budget))
			run = must(load(must(saved.Encode(run))))
		}
		extended := must(load(finish(start(must(model.With("MAX_SIMULATION_LENGTH=30")))), "MAX_SIMULATION_LENGTH=60"))
		if !bytes.Equal(finish(run), want) || !bytes.Equal(finish(extended), want) {
			t.Errorf("%s: the world, the series, the lineage or the curves differ", name)
		}
	}
}

// The files in testdata/saved were written by a release, and are never written
// again. Each must open, and end in the row of the uninterrupted run, which is beside it.
func TestReleasedFilesOpen(t *testing.T) {
	worlds := map[string]bool{}
	for _, path := range must(filepath.Glob("../../../testdata/saved/*.frob")) {
		run := must(load(must(os.ReadFile(path))))
		day := run.Status.Day
		finish(run)
		row, lines := testkit.Row(run.Model, run.World, run.Seed), strings.Fields(string(must(os.ReadFile(strings.TrimSuffix(path, ".frob")+".csv"))))
		for i, column := range strings.Split(lines[0], ",") {
			if row[column] != strings.Split(lines[1], ",")[i] || day >= run.Model.Days || run.Tree == nil || run.Series == nil {
				t.Errorf("%s, from day %d, ends with %s = %s", path, day, column, row[column])
			}
		}
		worlds[run.Model.Preset.Schema.World] = true
	}
	if len(worlds) != len(presets.NewLibrary().Catalog().Schemas) {
		t.Errorf("there are files only for %v", worlds)
	}
}

func TestRefusals(t *testing.T) {
	good := finish(start(testkit.Load(t, "evolve-small", "MAX_SIMULATION_LENGTH=50")))
	flipped := slices.Clone(good)
	flipped[len(good)/2] ^= 1
	for want, data := range map[string][]byte{
		"checksum is wrong": flipped, "cut short or changed": good[:len(good)-1], "empty or cut short": nil, "as a binary file": bytes.ReplaceAll(good, []byte("\n"), []byte("\r\n")),
		"format 12, which is newer": bytes.Replace(good, []byte("format 2"), []byte("format 12"), 1), "cut short; copy it again": []byte("\ufeff# PHOTON ASCII\nstruct"),
		"saved again as text": append([]byte("\ufeff"), good...), "not a saved world": []byte(`extends = "v1.0"`),
	} {
		if _, err := load(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for override, want := range map[string]string{"WORLD_WIDTH=65": "size or shape", "strains.1.name=x": "has no [strains.1]", "MAX_SIMULATION_LENGTH=49": "saved on day 50", "strains.0.energy=999": "read only when a run begins"} {
		if _, err := load(good, override); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", override, err, want)
		}
	}
}

func TestOnlyAChangeInTheMiddleOfADayMarksTheRun(t *testing.T) {
	r := play(start(testkit.Load(t, "course")), 300)
	betweenDays := must(saved.Encode(r))
	must(0, r.Step(run.Never, 1))
	midday := must(saved.Encode(r))
	if must(load(betweenDays, "ROCK_BUMP_PENALTY=1")).Altered || must(load(midday, "MAX_SIMULATION_LENGTH=999", "ROCK_BUMP_PENALTY=30")).Altered {
		t.Error("a change between days, a new limit or a value as it was marks the run")
	}
	changed := must(load(midday, "ROCK_BUMP_PENALTY=1"))
	if !must(load(must(saved.Encode(changed)))).Altered {
		t.Error("a change in the middle of a day must mark the run for good")
	}
}

// Format 1 does not say whether a save is between days, so frob finds out.
func TestAChangeToAReleasedFileIsRepeatableIfItCanBe(t *testing.T) {
	changed := must(load(must(os.ReadFile("../../../testdata/saved/between-days/frobworld-1.frob")), "FROB_FIXED_OVERHEAD=1"))
	again := must(run.New(run.Setup{Model: changed.Model, Seed: changed.Seed}))
	if changed.Altered || !bytes.Equal(play(changed, run.Never).World.Save(nil), play(again, run.Never).World.Save(nil)) {
		t.Errorf("its preset and seed do not repeat it, or it says so: %v", changed.Altered)
	}
}

func TestASaverLosesNoOtherFile(t *testing.T) {
	path, model, notes := filepath.Join(t.TempDir(), "w.frob"), testkit.Load(t, "course", "MAX_SIMULATION_LENGTH=100"), 0
	save := func(origin *saved.Loaded, day int64) []byte {
		saver := must(saved.NewSaver(&outfile.Guard{Warn: func(string) { notes++ }}, path, saved.Schedule{Days: 10}, origin))
		defer saver.Release()
		r := start(model)
		saver.Follow(r)
		must(0, saver.Save(play(r, day)))
		return must(os.ReadFile(path))
	}
	save(nil, 35)
	second := save(must(must(saved.Read(library, path)).Resume()), 55)
	save(nil, 20)
	files := must(filepath.Glob(path + "*"))
	if len(files) != 2 || notes != 1 || !bytes.Equal(must(os.ReadFile(path+".bak")), second) || must(saved.Read(library, path)).Day != 20 {
		t.Errorf("%d notes, and the files %v", notes, files)
	}
}

// FuzzLoad mends the checksum, so as to reach what lies behind it, and keeps the preset whole, which FuzzPreset covers.
func FuzzLoad(f *testing.F) {
	var models []*engine.Model
	var heads [][]byte
	for i, settings := range []string{
		"course WORLD_WIDTH=9 WORLD_HEIGHT=9 INIT_ROCKS=3 INIT_GRASSES=9 INIT_FROBS=5", "evolve-small WORLD_WIDTH=14 WORLD_HEIGHT=14 strains.0.population=2 strains.0.energy=900",
		"wolf-classic WORLD_WIDTH=5 WORLD_HEIGHT=5 INIT_HARES=6 INIT_WOLVES=3", "eruntic MAX_X=2 MAX_Y=2 region.world.rocks=2 region.world.animals=3 REPOPULATE_BELOW=2 REPOPULATE_TO=3",
	} {
		words := strings.Fields(settings)
		model := testkit.Load(f, words[0], words[1:]...)
		data := must(saved.Encode(play(start(model), 20)))
		split := bytes.Index(data, []byte(model.Preset.TOML())) + len(model.Preset.TOML())
		models, heads = append(models, model), append(heads, data[:split])
		f.Add(uint8(i), data[split:len(data)-sha256.Size])
	}
	f.Fuzz(func(t *testing.T, which uint8, body []byte) {
		i := int(which) % len(models)
		data := slices.Concat(heads[i], body)
		sum := sha256.Sum256(data)
		file, err := saved.Decode(library, "w.frob", append(data, sum[:]...))
		if err != nil {
			return
		}
		run, err := file.ResumeUnder(models[i])
		if err != nil {
			return
		}
		for range 30 {
			must(0, run.Step(math.MaxInt64, 300))
		}
		for _, thing := range run.World.View(engine.Sight{Area: models[i].Grid.Bounds()}, nil) {
			run.World.Inspect(thing.ID)
		}
		if err := run.World.Load(run.World.Save(nil)); err != nil && !strings.Contains(err.Error(), "outside") { // a counter may have run past its bound
			t.Fatalf("a world that was accepted saves one that is not: %v", err)
		}
	})
}

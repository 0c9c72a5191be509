package player

import (
	"fmt"
	"slices"
	"testing"

	"frobworld/engine"
	"frobworld/internal/run"
	"frobworld/presets"
)

func (r *rig) mustSet(t *testing.T, override string) {
	t.Helper()
	if err := r.Set(override); err != nil {
		t.Fatal(err)
	}
}

// expectBaseline checks that the dashed curves are those of a model and a seed, up to a day.
func (r *rig) expectBaseline(t *testing.T, model *engine.Model, seed, day int64) {
	t.Helper()
	r.settle()
	others := r.Frame(Request{}, nil).Others
	at := slices.IndexFunc(others, func(other OtherCurves) bool { return other.Pinned })
	if at < 0 {
		t.Fatal("no baseline is drawn")
	}
	alone := playTo(t, run.Setup{Model: model, Seed: seed, Curves: true}, day)
	if alone.Status.Ended() {
		alone.Curves.Sample(alone)
	}
	got := others[at].Curves
	if !slices.Equal(got.Days, alone.Curves.Days) || fmt.Sprint(got.Values) != fmt.Sprint(alone.Curves.Values) {
		t.Errorf("the baseline, which reaches day %d, is not seed %d up to day %d", lastDay(got), seed, day)
	}
}

func TestPinnedRulesFollowTheSeed(t *testing.T) {
	r := newRig(t, Options{Seed: 7, Paused: true}, "course", "MAX_SIMULATION_LENGTH=900")
	pinned := r.model
	r.PinRules()
	r.GoTo(200)
	r.settle()
	if others := r.Frame(Request{}, nil).Others; len(others) > 0 || r.pin.shadow != nil {
		t.Error("the baseline is run or drawn beside itself")
	}
	r.mustSet(t, "FROB_FIXED_OVERHEAD=30")
	r.expectBaseline(t, pinned, 7, 200)
	r.UseSeed(8)
	r.GoTo(20)
	r.expectBaseline(t, pinned, 8, 20)
	r.GoTo(900)
	r.expectBaseline(t, pinned, 8, 900)
	if r.run.Status.Day >= 900 || len(r.rows) != 1 {
		t.Errorf("the run should have died first, but reached day %d, and there are %d rows", r.run.Status.Day, len(r.rows))
	}
}

func TestAPinnedRunKeepsItsSeed(t *testing.T) {
	r := newRig(t, Options{Seed: 7, Paused: true}, "course")
	pinned := r.model
	r.GoTo(100)
	r.settle()
	r.GoTo(50)
	r.settle()
	r.PinRun()
	r.NextSeed()
	r.expectBaseline(t, pinned, 7, 100)
	r.GoTo(300)
	r.expectBaseline(t, pinned, 7, 300)

	r.UsePreset("wolf-island")
	r.settle()
	if f := r.Frame(Request{}, nil); !f.Baseline.Foreign || len(f.Others) > 0 {
		t.Errorf("in another world the baseline is %+v", f.Baseline)
	}
	r.UsePreset("clones")
	r.expectBaseline(t, pinned, 7, 300)
}

func TestDifferences(t *testing.T) {
	library := presets.NewLibrary()
	load := func(rocks int, cullName string, birthMass int, rules string) *engine.Model {
		const text = `extends = "course"
params.INIT_ROCKS = %d
intervention.%s = {day = 5, remove = "grass"}
intervention.dry = {day = 9, set = {GRASS_BIRTH_MASS = %d}}
%s`
		preset, err := library.Catalog().Parse("mine", fmt.Sprintf(text, rocks, cullName, birthMass, rules))
		if err != nil {
			t.Fatal(err)
		}
		model, err := library.Build(preset)
		if err != nil {
			t.Fatal(err)
		}
		return model
	}
	baseline := load(7, "mow", 40, "")
	now := load(8, "renamed", 41, `rules.update_period = "3"`)
	var got []string
	for _, d := range differences(baseline, now) {
		got = append(got, d.Name+"|"+d.Baseline+"|"+d.Now)
	}
	want := []string{
		"INIT_ROCKS|7|8", "update_period|" + baseline.Preset.Text("update_period") + "|3",
		"dry|on day 9, sets GRASS_BIRTH_MASS = 40|", "dry||on day 9, sets GRASS_BIRTH_MASS = 41",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

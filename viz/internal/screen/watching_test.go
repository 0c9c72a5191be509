package screen

import (
	"slices"
	"testing"

	"frobworld/engine"
	"frobworld/internal/player"
	"frobworld/internal/run"
	"frobworld/presets"
	"frobworld/viz/internal/widget"
)

// followSomething selects a creature, if there is one on the map.
func (r *rig) followSomething() {
	isCreature := func(thing engine.Thing) bool { return thing.ID != 0 && r.frame.Model.Groups[thing.Group].HasTraits }
	if i := slices.IndexFunc(r.frame.Things, isCreature); i >= 0 {
		r.selected = r.frame.Things[i].ID
	}
	r.tick(1)
}

func TestWatchingWithEverythingOnChangesNoRow(t *testing.T) {
	for _, name := range []string{"course", "invasion", "wolf-island", "eruntic-niches", "evolve-meadow"} {
		t.Run(name, func(t *testing.T) {
			library := presets.NewLibrary()
			model, err := library.Load(name, "MAX_SIMULATION_LENGTH=200")
			if err != nil {
				t.Fatal(err)
			}
			var rows [][]engine.Value
			r := newRig(t, 1024, 640, name, "MAX_SIMULATION_LENGTH=200")
			r.player = player.New(player.Options{
				Library: library, Model: model, Seed: 2, Paused: true, Say: func(string) {},
				Finished: func(_ *engine.Model, row []engine.Value) error {
					rows = append(rows, row)
					return nil
				},
			})
			r.write("", widget.Escape)
			r.click("Pin this run")
			r.player.UseSeed(1)
			r.click(runSeeds)
			r.watchEverything()
			r.player.StopTrial()
			r.goToDay(model.Days)

			alone, err := run.New(run.Setup{Model: model, Seed: 1})
			if err != nil {
				t.Fatal(err)
			}
			if err := alone.Play(t.Context(), run.Never); err != nil {
				t.Fatal(err)
			}
			if want, _ := alone.Row(nil); len(rows) != 1 || !slices.Equal(rows[0], want) {
				t.Errorf("the window gave %v, and a batch %v", rows, want)
			}
		})
	}
}

// watchEverything goes back and forth in a run with families and all layers on, and follows a creature through every tab.
func (r *rig) watchEverything() {
	r.t.Helper()
	r.goToDay(30)
	r.colourBy("family")
	for _, layer := range r.frame.Model.Layers {
		if !slices.Contains(r.sheetNames(), layer.Name) {
			r.click("Layers")
			r.click(layer.Name)
		}
	}
	for _, day := range []int64{90, 20, 150, 149} {
		r.goToDay(day)
		r.followSomething()
		if f := r.frame; f.Life == nil || f.Survey.Families == nil || len(f.Others) != 1 || len(f.Sheets) < len(f.Model.Layers) {
			r.t.Fatalf("on day %d a life, the families, the baseline or a layer is not shown", day)
		}
		for range r.tabsShown() {
			r.write("", widget.Tab)
		}
		r.write("..,")
	}
}

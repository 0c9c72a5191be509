package player

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"frobworld/engine"
)

func TestAFrozenCreatureLivesAgainInAnotherRun(t *testing.T) {
	for _, preset := range []string{"course", "eruntic", "evolve-small"} {
		t.Chdir(t.TempDir())
		t.Setenv("HOME", t.TempDir())
		r := newRig(t, Options{Seed: 1, Paused: true}, preset)
		r.goTo(300)
		must(t, r.Freeze(r.creature()))
		r.expectAsFromDayZero(t, "freezing")
		kept := ListFreezer()
		if len(kept) != 1 || !reflect.DeepEqual(&kept[0], r.lastFrozen) {
			t.Fatalf("the freezer has %+v, want %+v", kept, r.lastFrozen)
		}

		r.NextSeed()
		r.goTo(3)
		area := r.model.Editor.Area()
		corner := area
		corner.Max = area.Min.Add(area.Size().Div(2))
		must(t, r.Cull(Everything, 100, corner))
		must(t, r.Drop(&kept[0], 1, corner))
		things := r.run.World.View(engine.Sight{Area: corner}, nil)
		freezer, _ := engine.As[engine.Freezer](r.run.World)
		dropped, _ := freezer.Freeze(things[len(things)-1].ID)
		if len(things) != 1 || !reflect.DeepEqual(dropped, kept[0].Specimen) {
			t.Errorf("in %s it dropped %d things, and %+v, want %+v", preset, len(things), dropped, kept[0].Specimen)
		}
	}
}

func TestWhatTheFreezerRefuses(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("HOME", t.TempDir())
	r := newRig(t, Options{Seed: 1, Paused: true}, "wolf-island")
	if err := r.Freeze(r.creature()); !errors.Is(err, ErrNoGenes) {
		t.Errorf("freezing on the island gave %v", err)
	}
	r.UsePreset("eruntic")
	must(t, r.Freeze(r.creature()))
	r.UsePreset("course")
	if err := r.Freeze(0); err == nil || !strings.Contains(err.Error(), "only a living creature") {
		t.Errorf("freezing nothing gave %v", err)
	}
	save(t, "freezer/b.creature", "world = 'frobworld'\ngroup = 'frob'\ngenome = '1 2 3'\n")
	save(t, "freezer/c.creature", "world = 'frobworld'\ngroup = 'frob'\nday = 3\n")
	save(t, "freezer/d.creature", "extends = 'course'\n")
	save(t, "freezer/e.creature", "world = \n")
	save(t, "freezer/f.creature", "format = 2\nbody = [1, 2]\n")
	wants := []string{
		"of the world eruntic, and cannot live in frobworld", "19", "has no day", "no frozen creature", "e.creature:1", "upgrade frob",
	}
	for i, want := range wants {
		if err := r.Drop(&ListFreezer()[i], 1, r.model.Editor.Area()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	r.expectInterventions(t, "")
}

func TestTheStoredCreaturesOfFormat1CanBeDropped(t *testing.T) {
	for file, preset := range map[string]string{"frob": "fast-vs-slow", "animal": "eruntic", "organism": "evolve-small"} {
		creature := readFrozen("../../testdata/freezer-1/" + file + ".creature")
		r := newRig(t, Options{Seed: 2, Paused: true}, preset)
		area := r.model.Editor.Area()
		must(t, r.Cull(Everything, 100, area))
		must(t, r.Drop(&creature, 1, area))
		freezer, _ := engine.As[engine.Freezer](r.run.World)
		dropped, _ := freezer.Freeze(r.creature())
		if !reflect.DeepEqual(dropped, creature.Specimen) {
			t.Errorf("%s came to life as %+v, want %+v", file, dropped, creature.Specimen)
		}
	}
}

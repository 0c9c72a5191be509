package player

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"frobworld/engine"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/run"
	"frobworld/internal/testkit"
)

// lifeOf selects a thing, and waits for its story.
func (r *rig) lifeOf(t *testing.T, thing engine.ID) *explain.Life {
	t.Helper()
	r.Frame(Request{Selected: thing}, nil)
	r.settle()
	f := r.Frame(Request{Selected: thing}, nil)
	if f.Life == nil || !f.Life.Known || f.LifeFault != nil {
		t.Fatalf("the life of %d is %+v, %v", thing, f.Life, f.LifeFault)
	}
	return f.Life
}

// creatures returns the things with traits that are in the world now, by rising id.
func (r *rig) creatures() (ids []engine.ID) {
	for _, thing := range r.run.World.View(engine.Sight{Area: r.model.Grid.Bounds()}, nil) {
		if r.model.Groups[thing.Group].HasTraits {
			ids = append(ids, thing.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

// expectLife compares a story with the life of a creature that was followed from the seed, without snapshots.
func (r *rig) expectLife(t *testing.T, got *explain.Life) {
	t.Helper()
	want := explain.Life{ID: got.ID, Kind: got.Kind, Known: true, Through: got.Through}
	world := r.model.New()
	biographer, _ := engine.As[engine.Biographer](world)
	biographer.Follow(got.ID, func(event engine.LifeEvent) {
		if want.Death == nil {
			want.Add(event)
		}
	})
	world.Reset(r.run.Seed)
	world.Advance(r.timeline.furthest, math.MaxInt)
	if want.Birth == nil || !reflect.DeepEqual(*got, want) {
		t.Errorf("the life is\n%+v, want\n%+v", *got, want)
	}
}

func TestAStoryCoversTheWholeLifeAndChangesNoRow(t *testing.T) {
	for _, preset := range []string{"course", "wolf-island", "eruntic", "evolve"} {
		t.Run(preset, func(t *testing.T) {
			if preset == "wolf-island" {
				testkit.Slow(t)
			}
			r := newRig(t, Options{Seed: 2, Paused: true}, preset, "MAX_SIMULATION_LENGTH=400")
			r.goTo(300)
			ids := r.creatures()
			for _, id := range []engine.ID{ids[0], ids[len(ids)/2], ids[len(ids)-1]} {
				r.expectLife(t, r.lifeOf(t, id))
			}
			followed := ids[len(ids)-1]
			for _, day := range []int64{350, 10, 400} {
				r.goTo(day)
				r.expectLife(t, r.lifeOf(t, followed))
			}
			if want := batchRow(t, r.model, 0, 2); len(r.rows) != 1 || !slices.Equal(r.rows[0], want) {
				t.Errorf("got %v, want %v", r.rows, want)
			}
		})
	}
}

func TestAStoryLeadsToRelativesThatAreDead(t *testing.T) {
	r := newRig(t, Options{Seed: 2, Paused: true}, "course")
	r.goTo(4000)
	life := r.lifeOf(t, slices.Max(r.creatures()))
	deaths := 0
	for len(life.Parents()) > 0 {
		life = r.lifeOf(t, life.Parents()[0])
		r.expectLife(t, life)
		if life.Death != nil {
			deaths++
		}
	}
	if deaths == 0 || life.Origin() != "A founder, there from day 0." {
		t.Errorf("after %d dead ancestors: %s", deaths, life.Origin())
	}
	if life.Death != nil && r.story.replay != nil {
		t.Error("the second world is kept after the death")
	}
}

func TestAStoryFollowsTheRunOntoAnotherCourse(t *testing.T) {
	r := newRig(t, Options{Seed: 2, Paused: true}, "course")
	r.goTo(500)
	id := r.creatures()[0]
	r.lifeOf(t, id)
	r.goTo(480)
	r.Frame(Request{Selected: id}, nil)
	if err := r.SetFromToday("FROB_FIXED_OVERHEAD=1000"); err != nil {
		t.Fatal(err)
	}
	r.settle()
	r.goTo(600)
	life := r.lifeOf(t, id)
	if !strings.HasPrefix(life.Fate(r.model), "It starved") || life.Death.Day < 480 || life.Death.Day > 480+36 {
		t.Errorf("under a ruinous tax: %s", life.Fate(r.model))
	}
	r.Undo()
	r.settle()
	r.goTo(500)
	life = r.lifeOf(t, id)
	if life.Death != nil {
		t.Errorf("with that undone: %s", life.Fate(r.model))
	}
	r.expectLife(t, life)
}

func TestAStoryIsGivenTheSteeringThatTheRunHad(t *testing.T) {
	const steered = "strains.0.program=main: { 1 KEY-PRESS 0 OMOVE pop ?loop }"
	r := newRig(t, Options{Seed: 1, Paused: true}, "evolve-small", steered)
	r.goTo(40)
	r.ToggleSteering()
	r.Steer(engine.Input{Key: 'a'})
	r.goTo(100)
	moved := 0
	for _, id := range r.creatures() {
		trail := r.lifeOf(t, id).Trail
		last := trail[len(trail)-1]
		if details, _ := r.run.World.Inspect(id); int(last.X) != details.X {
			t.Errorf("the trail of %d ends at %d, but it stands at %d", id, last.X, details.X)
		}
		moved += len(trail) - 1
	}
	if moved == 0 {
		t.Error("nothing was steered")
	}
}

func TestAStorySaysThatTheStartOfALoadedWorldIsUnknown(t *testing.T) {
	model := newRig(t, Options{Seed: 2, Paused: true}, "course").model
	stored, err := playTo(t, run.Setup{Model: model, Seed: 2, Curves: true, Sampling: run.Sampling{Every: 10}}, 300).Store()
	if err != nil {
		t.Fatal(err)
	}
	loaded := playTo(t, run.Setup{Model: model, Seed: 2, From: stored}, 0)
	r := newRig(t, Options{Seed: 2, Paused: true, Resume: loaded}, "course")
	old := r.creatures()[0]
	if life := r.lifeOf(t, old); life.Birth != nil || !strings.Contains(life.Origin(), "before day 300 is unknown") {
		t.Error(life.Origin())
	}
	r.goTo(900)
	young := r.lifeOf(t, slices.Max(r.creatures()))
	r.expectLife(t, young)
}

func TestOnlyACreatureHasAStory(t *testing.T) {
	r := newRig(t, Options{Seed: 1, Paused: true}, "v1.0")
	r.lifeOf(t, r.creatures()[0])
	const firstGrass = 1
	if f := r.Frame(Request{Selected: firstGrass}, nil); f.Details == nil || f.Life != nil || r.story.replay != nil {
		t.Errorf("a grass has the details %v and the life %v", f.Details, f.Life)
	}
}

func TestAnEndingStaysToBeReadUnlessTheViewerIsInAHurry(t *testing.T) {
	secondsShown := func(options Options) (seconds float64) {
		options.Seed = 1
		options.Paused = true
		r := newRig(t, options, "v1.0")
		r.goTo(9999)
		r.TogglePause()
		for ended := r.run; r.run == ended; r.Work(r.clock) {
			r.clock = r.clock.Add(100 * time.Millisecond)
			seconds += 0.1
		}
		return seconds
	}
	if got := secondsShown(Options{}); got < 25 || got > 45 {
		t.Errorf("a newcomer gets %.1f s", got)
	}
	if got := secondsShown(Options{Runs: 3}); got > 3 {
		t.Errorf("with --runs it waits %.1f s", got)
	}
	if got := secondsShown(Options{Speed: FlatOut}); got > 1 {
		t.Errorf("flat out it waits %.1f s", got)
	}
}

package frobworld_test

import (
	"math"
	"testing"
	"time"

	"frobworld/engine"
	"frobworld/internal/testkit"
)

// benchmarkSeeds are the runs of one iteration: seeds 1 to this.
const benchmarkSeeds = 10

func reportPerEvent(b *testing.B, events float64) {
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/events, "ns/event")
}

// BenchmarkEvent compares the cost of an event across presets, and with the
// textbook way to write this simulation.
func BenchmarkEvent(b *testing.B) {
	for _, c := range []struct {
		name, preset string
		overrides    []string
	}{
		{"course", "course", nil},
		{"edited-rules", "course", []string{"update_period=bitand(dna[2], 31)+max(5, 2**2)", "move_weight=pref > 0 ? (pref+1)**2/(pref+1) : 1"}},
		{"ten-times-the-area", "course", []string{"WORLD_WIDTH=316", "WORLD_HEIGHT=158", "INIT_FROBS=500", "INIT_GRASSES=2500", "INIT_ROCKS=1000"}},
		{"v1.0", "v1.0", nil},
	} {
		b.Run(c.name, func(b *testing.B) { benchmarkRuns(b, testkit.Load(b, c.preset, c.overrides...)) })
	}
	b.Run("course-on-container-heap", func(b *testing.B) {
		events := 0
		for b.Loop() {
			for seed := range int64(benchmarkSeeds) {
				events += runReference(course(), seed+1, new(textbookHeap)).events
			}
		}
		reportPerEvent(b, float64(events))
	})
}

// BenchmarkVariant compares the cost of an event under each variant with that under course, over as
// many days. The two take turns, so that a machine whose speed drifts treats them alike.
func BenchmarkVariant(b *testing.B) {
	for _, name := range variants {
		b.Run(name, func(b *testing.B) {
			plain := newTimedRuns(testkit.Load(b, "course", "MAX_SIMULATION_LENGTH=4000"))
			variant := newTimedRuns(testkit.Load(b, variantPath(name)))
			b.ReportAllocs()
			for b.Loop() {
				plain.play()
				variant.play()
			}
			b.ReportMetric(variant.perEvent(), "ns/event")
			b.ReportMetric(variant.perEvent()/plain.perEvent(), "times-course")
		})
	}
}

func benchmarkRuns(b *testing.B, model *engine.Model) {
	runs := newTimedRuns(model)
	b.ReportAllocs()
	for b.Loop() {
		runs.play()
	}
	reportPerEvent(b, runs.events)
}

// timedRuns plays the same seeds again and again in one world, and adds up their events and their time.
type timedRuns struct {
	model  *engine.Model
	world  engine.World
	row    []engine.Value
	events float64
	spent  time.Duration
}

func newTimedRuns(model *engine.Model) *timedRuns {
	world := testkit.Run(model, 1, model.Days)
	return &timedRuns{model: model, world: world, row: world.Metrics(nil)}
}

func (r *timedRuns) play() {
	begun := time.Now()
	for seed := range int64(benchmarkSeeds) {
		r.world.Reset(seed + 1)
		r.world.Advance(r.model.Days, math.MaxInt)
		events, _ := r.world.Metrics(r.row[:0])[r.model.Metric("events")].Float()
		r.events += events
	}
	r.spent += time.Since(begun)
}

func (r *timedRuns) perEvent() float64 { return float64(r.spent.Nanoseconds()) / r.events }

func course() *constants {
	c := &constants{
		width: 100, height: 50, days: 25000, frobs: 50, grasses: 250, rocks: 100,
		rockLoss: 30, hitLoss: 10, frobMass: 100, odds: 20,
		grassMass: 10, grassBirthMass: 30, grassPercent: 40, grassPeriod: 10, crowdLimit: 2,
		birthMass:    func(dna []byte) int { return int(dna[0])/2 + 20 },
		birthPercent: func(dna []byte) int { return int(dna[1]) * 100 / 255 },
		updatePeriod: func(dna []byte) int { return int(dna[2])%32 + 5 },
		turnRules:    defaultRules(),
	}
	c.moveWeight = func(s situation) int { return s.pref() + 1 }
	c.frobTax = func(s situation) int { return 100*s.actor.period/1000 + 2 }
	c.grassTax = func(s situation) int { return -200 * s.actor.period / 1000 }
	c.grassBackoff = func(s situation) int { return min(2*s.actor.period, 100) }
	return c
}

func TestTheBaselineRunsTheSameEvents(t *testing.T) {
	if r := runReference(course(), 2, new(textbookHeap)); r.events != 526766 || r.alive != 9 {
		t.Errorf("seed 2 gave %d events and %d frobs, unlike testdata/frobworld/course.csv", r.events, r.alive)
	}
}

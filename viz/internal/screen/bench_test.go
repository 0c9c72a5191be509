package screen

import (
	"runtime"
	"testing"
	"time"

	"frobworld/internal/player"
)

// turnEverythingOn pins a baseline, changes a value from day 0, colours by family, and follows a creature.
func (r *rig) turnEverythingOn(b *testing.B, day int64) {
	r.click("Pin these rules")
	if err := r.player.Set("FROB_HIT_PENALTY=11"); err != nil {
		b.Fatal(err)
	}
	r.tick(2)
	r.colourBy("family")
	r.goToDay(day)
	r.followSomething()
}

// BenchmarkFrame times all our own work for a frame of 1920 x 1080 while a run plays: the player's
// view of the world, and the drawing. The run's own days are not timed. A usual frame redraws the
// panels only now and then, and a whole one always, as when the pointer moves.
func BenchmarkFrame(b *testing.B) {
	large := []string{"WORLD_WIDTH=1000", "WORLD_HEIGHT=1000", "INIT_FROBS=10000", "INIT_GRASSES=50000", "INIT_ROCKS=20000"}
	for _, world := range []struct {
		name      string
		day       int64
		overrides []string
	}{{"course", 12000, nil}, {"1000x1000", 1500, large}} {
		for _, kind := range []string{"usual", "whole", "everything"} {
			b.Run(world.name+"/"+kind, func(b *testing.B) {
				r := newRig(b, 1920, 1080, "course", world.overrides...)
				if kind == "everything" {
					r.turnEverythingOn(b, world.day)
				} else {
					r.goToDay(world.day)
				}
				r.player.Paused = false
				r.tick(3)
				b.ReportAllocs()
				for b.Loop() {
					b.StopTimer()
					r.input.Now = r.input.Now.Add(time.Second / 60)
					for busy := true; busy; {
						busy = r.player.Work(r.input.Now)
					}
					if kind != "usual" {
						r.redraws = 1
					}
					b.StartTimer()
					r.Update(r.input)
				}
			})
		}
	}
}

// BenchmarkMemoryOver1000Runs watches whole runs of course with everything on, and fails if memory grows.
func BenchmarkMemoryOver1000Runs(b *testing.B) {
	const allowance = 1 // MB; the list of runs is still filling up
	for b.Loop() {
		r := newRig(b, 1024, 640, "course")
		r.turnEverythingOn(b, 0)
		megabytesAfter := func(runs int64) float64 {
			for r.frame.Tally.Runs < runs {
				r.followSomething()
				r.goToDay(r.frame.Model.Days)
				r.Do((*player.Player).NextSeed)
				r.tick(2)
			}
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			return float64(memory.HeapAlloc) / (1 << 20)
		}
		early := megabytesAfter(100)
		late := megabytesAfter(1000)
		runtime.KeepAlive(r)
		b.ReportMetric(early, "MB-after-100")
		b.ReportMetric(late, "MB-after-1000")
		if late > early+allowance {
			b.Errorf("memory grew from %.1f MB to %.1f MB", early, late)
		}
	}
}

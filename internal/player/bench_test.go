package player

import (
	"math/rand/v2"
	"runtime"
	"testing"
)

func BenchmarkRewind(b *testing.B) {
	r := newRig(b, Options{Seed: 1, Paused: true}, "course")
	r.GoTo(r.model.Days)
	r.settle()
	chance := rand.New(rand.NewPCG(1, 1))
	for b.Loop() {
		r.GoTo(chance.Int64N(r.model.Days))
		r.settle()
	}
}

func BenchmarkMemoryOver1000Runs(b *testing.B) {
	for b.Loop() {
		r := newRig(b, Options{Seed: 1, Paused: true, Speed: FlatOut}, "course")
		r.Paused = false
		for _, mark := range []struct {
			runs int64
			unit string
		}{{100, "MB-after-100"}, {1000, "MB-after-1000"}} {
			r.options.Runs = mark.runs
			r.settle()
			r.rows = nil
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), mark.unit)
			runtime.KeepAlive(r)
		}
	}
}

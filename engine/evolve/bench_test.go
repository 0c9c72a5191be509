package evolve_test

import (
	"math"
	"strings"
	"testing"

	"frobworld/internal/testkit"
)

func BenchmarkSteps(b *testing.B) {
	for _, run := range []struct{ name, preset, overrides string }{
		{"small", "evolve-small", ""},
		{"wide", "evolve-small", "WORLD_WIDTH=600 WORLD_HEIGHT=400 strains.0.population=100 strains.0.energy=1000000"},
		{"foragers", "evolve", ""},
		{"meadow", "evolve-meadow", ""},
	} {
		b.Run(run.name, func(b *testing.B) {
			model := testkit.Load(b, run.preset, append(strings.Fields(run.overrides), "MAX_STEPS=30000000")...)
			world := model.New()
			steps := 0.0
			for b.Loop() {
				world.Reset(1)
				world.Advance(model.Days, math.MaxInt)
				n, _ := world.Metrics(nil)[model.Metric("steps")].Float()
				steps += n
			}
			b.ReportMetric(steps/1e6/b.Elapsed().Seconds(), "million/s")
		})
	}
}

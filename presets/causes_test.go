package presets_test

import (
	"math"
	"testing"

	"frobworld/engine"
	"frobworld/internal/testkit"
)

// A causeCounter is a registry that counts the deaths by cause, and those without one under "".
type causeCounter map[string]float64

func (causeCounter) Born(engine.ID, [2]engine.ID, int64, []engine.Value) {}
func (causeCounter) Hold(engine.ID)                                      {}
func (causeCounter) Release(engine.ID)                                   {}
func (c causeCounter) Died(engine.ID, int64)                             { c[""]++ }
func (c causeCounter) DiedOf(_ engine.ID, _ int64, cause string)         { c[cause]++ }

func TestReportedCausesOfDeathMatchTheMetrics(t *testing.T) {
	victims := map[string]string{"course": "frob", "wolf-classic": "hare", "eruntic-niches": "animal", "evolve-small": "cell"}
	for preset, victim := range victims {
		t.Run(preset, func(t *testing.T) {
			model := testkit.Load(t, preset, "intervention.cull.day=50", "intervention.cull.remove="+victim, "intervention.cull.percent=30")
			world := model.New()
			breeder, _ := engine.As[engine.Breeder](world)
			counts := causeCounter{}
			breeder.Register(counts)
			world.Reset(1)
			world.Advance(400, math.MaxInt)
			metrics := world.Metrics(nil)
			if len(counts) < 2 {
				t.Fatalf("the run has too few causes to tell them apart: %v", counts)
			}
			for _, population := range model.Populations {
				for _, cause := range population.Deaths {
					want, _ := metrics[model.Metric(cause.Metric)].Float()
					if counts[cause.Metric] != want {
						t.Errorf("%v deaths were reported as %s, which counts %v", counts[cause.Metric], cause.Metric, want)
					}
					delete(counts, cause.Metric)
				}
			}
			if len(counts) > 0 {
				t.Errorf("the model does not list these causes: %v", counts)
			}
		})
	}
}

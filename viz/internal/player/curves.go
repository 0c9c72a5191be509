package player

import (
	"maps"
	"math"

	"frobworld/engine"
)

const mostSamples = 1025 // odd, so that thinning keeps both the first and the last

// Curves are a run's charted metrics at evenly spaced days. Samples are never
// changed in place, so a copy of a Curves may be read on another goroutine.
type Curves struct {
	Days   []int64
	Values map[string][]float64 // by metric; NaN where it is empty

	model *engine.Model
	every int64
	row   []engine.Value
}

func newCurves(model *engine.Model) Curves {
	c := Curves{model: model, every: 1, Values: map[string][]float64{}}
	for _, chart := range model.Charts {
		for _, name := range chart.Metrics {
			c.Values[name] = nil
		}
	}
	return c
}

// due returns the day of the next sample.
func (c *Curves) due() int64 { return c.Days[len(c.Days)-1] + c.every }

func (c *Curves) sample(world engine.World, status engine.Status) {
	c.row = world.Metrics(c.row[:0])
	c.Days = append(c.Days, status.Day)
	thin := len(c.Days) == mostSamples
	for name, values := range c.Values {
		x, ok := c.row[c.model.Metric(name)].Float()
		if !ok {
			x = math.NaN()
		}
		if c.Values[name] = append(values, x); thin {
			c.Values[name] = everyOther(c.Values[name])
		}
	}
	if thin {
		c.Days, c.every = everyOther(c.Days), 2*c.every
	}
}

// frozen returns the curves as they are now.
func (c *Curves) frozen() *Curves {
	return &Curves{Days: c.Days, Values: maps.Clone(c.Values)}
}

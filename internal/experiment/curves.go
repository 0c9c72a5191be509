package experiment

import (
	"maps"
	"math"
	"slices"

	"frobworld/engine"
	"frobworld/internal/snapshot"
)

// MostSamples bounds the length of curves. It is odd, so that thinning keeps both the first and the last.
const MostSamples = 1025

// Curves are a run's charted metrics at evenly spaced days. Samples are never
// changed in place, so a frozen copy may be read on another goroutine.
type Curves struct {
	Days   []int64
	Values map[string][]float64 // by metric; NaN where it is empty

	model *engine.Model
	every int64
	row   []engine.Value
}

// NewCurves returns curves with no sample.
func NewCurves(model *engine.Model) *Curves {
	c := &Curves{model: model, every: 1, Values: map[string][]float64{}}
	for _, chart := range model.Charts {
		for _, name := range chart.Metrics {
			c.Values[name] = nil
		}
	}
	return c
}

// due returns the day of the next sample.
func (c *Curves) due() int64 {
	if len(c.Days) == 0 {
		return 0
	}
	return c.Days[len(c.Days)-1] + c.every
}

// Sample adds the world as it is on a day, which must not be before the last.
func (c *Curves) Sample(world engine.World, day int64) {
	c.row = world.Metrics(c.row[:0])
	c.Days = append(c.Days, day)
	thin := len(c.Days) >= MostSamples
	for name, values := range c.Values {
		x, ok := c.row[c.model.Metric(name)].Float()
		if !ok {
			x = math.NaN()
		}
		if c.Values[name] = append(values, x); thin {
			c.Values[name] = EveryOther(c.Values[name])
		}
	}
	if thin {
		c.Days, c.every = EveryOther(c.Days), 2*c.every
	}
}

// Frozen returns the curves as they are now.
func (c *Curves) Frozen() *Curves { return c.Until(math.MaxInt64 - 1) }

// Until returns a copy without the samples after a day.
func (c *Curves) Until(day int64) *Curves {
	n, _ := slices.BinarySearch(c.Days, day+1)
	part := &Curves{Days: c.Days[:n:n], Values: map[string][]float64{}, model: c.model, every: c.every}
	for name, values := range c.Values {
		part.Values[name] = values[:n:n]
	}
	return part
}

// Save writes the curves.
func (c *Curves) Save(out *snapshot.Writer) {
	out.Int(c.every, int64(len(c.Days)))
	out.Int(c.Days...)
	out.Int(int64(len(c.Values)))
	for _, name := range slices.Sorted(maps.Keys(c.Values)) {
		out.Text(name)
		for _, x := range c.Values[name] {
			out.Int(int64(math.Float64bits(x)))
		}
	}
}

// Load reads, into new curves, what Save wrote on a day. A metric that was not charted then is left empty.
func (c *Curves) Load(in *snapshot.Reader, day int64) {
	c.every, c.Days = in.Int("spacing", 1, 1<<40), make([]int64, in.Len("samples", MostSamples-1))
	for i := range c.Days {
		c.Days[i] = in.Int("day", slices.Max(c.Days), day)
	}
	if len(c.Days) == 0 || c.due() <= day {
		in.Fail("its charts stop short")
	}
	for name := range c.Values {
		c.Values[name] = slices.Repeat([]float64{math.NaN()}, len(c.Days))
	}
	for n := in.Len("curves", math.MaxInt32); n > 0 && in.Err() == nil; n-- {
		values := c.Values[in.Text("name")]
		for i := range c.Days {
			if x := math.Float64frombits(uint64(in.Int("sample", math.MinInt64, math.MaxInt64))); values != nil && !math.IsInf(x, 0) {
				values[i] = x
			}
		}
	}
}

// EveryOther returns, in new memory, the last of a list and every second one before it.
func EveryOther[T any](list []T) []T {
	half := make([]T, 0, len(list))
	for i := (len(list) + 1) % 2; i < len(list); i += 2 {
		half = append(half, list[i])
	}
	return half
}

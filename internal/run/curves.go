package run

import (
	"maps"
	"math"
	"slices"

	"frobworld/engine"
	"frobworld/internal/snapshot"
)

// MostSamples bounds the length of curves. It is odd, so that thinning keeps both the first and the last.
const MostSamples = 1025

// Curves are the metrics of a run's charts, species and populations, at evenly spaced days.
// Samples are never changed in place, so a frozen copy may be read on another goroutine.
type Curves struct {
	Days   []int64
	Values map[string][]float64 // by metric; NaN where it is empty

	model *engine.Model
	every int64
	row   []engine.Value
}

func newCurves(model *engine.Model) *Curves {
	c := &Curves{model: model, every: 1, Values: map[string][]float64{}}
	for _, chart := range model.Charts {
		for _, name := range chart.Metrics {
			c.Values[name] = nil
		}
	}
	for _, name := range model.Species {
		c.Values[name] = nil
	}
	for _, population := range model.Populations {
		for _, name := range []string{population.Count, population.Births, population.Food} {
			if name != "" {
				c.Values[name] = nil
			}
		}
		for _, cause := range population.Deaths {
			c.Values[cause.Metric] = nil
		}
	}
	return c
}

// Due returns the day of the next sample.
func (c *Curves) Due(today int64) int64 {
	if len(c.Days) == 0 {
		return today
	}
	return c.Days[len(c.Days)-1] + c.every
}

// Observe takes a sample if one is due.
func (c *Curves) Observe(r *Run) error {
	if r.Status.Day == c.Due(r.Status.Day) {
		c.Sample(r)
	}
	return nil
}

// Sample adds the run as it stands, which must not be before the last sample.
func (c *Curves) Sample(r *Run) {
	c.row = r.World.Metrics(c.row[:0])
	c.Days = append(c.Days, r.Status.Day)
	for name, values := range c.Values {
		x, ok := c.row[c.model.Metric(name)].Float()
		if !ok {
			x = math.NaN()
		}
		c.Values[name] = append(values, x)
	}
	if len(c.Days) >= MostSamples {
		c.thin()
	}
}

func (c *Curves) thin() {
	c.every *= 2
	c.Days = EveryOther(c.Days)
	for name, values := range c.Values {
		c.Values[name] = EveryOther(values)
	}
}

// Frozen returns the curves as they are now.
func (c *Curves) Frozen() *Curves { return c.until(Never - 1) }

// ForgetAfter drops the samples after a day, for a run that takes another course from there.
func (c *Curves) ForgetAfter(day int64) { *c = *c.until(day) }

// until returns a copy without the samples after a day.
func (c *Curves) until(day int64) *Curves {
	n, _ := slices.BinarySearch(c.Days, day+1)
	part := &Curves{Days: c.Days[:n:n], Values: map[string][]float64{}, model: c.model, every: c.every}
	for name, values := range c.Values {
		part.Values[name] = values[:n:n]
	}
	return part
}

func (c *Curves) save(out *snapshot.Writer) {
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

// load reads, into new curves, what save wrote on a day. A metric that was not charted then is left empty.
func (c *Curves) load(in *snapshot.Reader, day int64) {
	c.every = in.Int("spacing", 1, 1<<40)
	c.Days = make([]int64, in.Len("samples", MostSamples-1))
	var earliest int64
	for i := range c.Days {
		c.Days[i] = in.Int("day", earliest, day)
		earliest = c.Days[i]
	}
	if c.Due(day) <= day {
		in.Fail("its charts stop short")
	}
	for name := range c.Values {
		c.Values[name] = slices.Repeat([]float64{math.NaN()}, len(c.Days))
	}
	for n := in.Len("curves", math.MaxInt32); n > 0 && in.Err() == nil; n-- {
		values := c.Values[in.Text("name")]
		for i := range c.Days {
			x := math.Float64frombits(uint64(in.Int("sample", math.MinInt64, math.MaxInt64)))
			if values != nil && !math.IsInf(x, 0) {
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

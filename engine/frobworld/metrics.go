package frobworld

import (
	"encoding/binary"
	"math"
	"math/bits"

	"frobworld/engine"
)

// A tally counts what has happened in a run.
type tally struct {
	events, births, meals int64
	deaths                [causes]int64
	generations, peak     int64
}

// A cause is why a frob died.
type cause int

const (
	starved cause = iota
	bumped
	hit
	causes
)

// metrics describes the values that Metrics gives, in the same order.
func metrics() []engine.Metric {
	return []engine.Metric{
		{Name: "frobs", Label: "frobs", Help: "Living frobs"},
		{Name: "grass", Label: "grass", Help: "Living grasses"},
		{Name: "events", Label: "events", Help: "Turns of grasses and frobs, fatal ones included"},
		{Name: "frob_mass", Label: "frob mass", Help: "Total mass of the living frobs"},
		{Name: "mean_period", Label: "mean period", Unit: "days", Help: "Mean update period of the living frobs"},
		{Name: "sd_period", Label: "sd of period", Unit: "days", Help: "Its standard deviation, with divisor n"},
		{Name: "mean_rate", Label: "mean rate", Unit: "actions a day", Help: "Mean of 1/period over the living frobs"},
		{Name: "births", Label: "births", Help: "Frobs born; founders do not count"},
		{Name: "meals", Label: "meals", Help: "Grasses eaten"},
		{Name: "deaths_starved", Label: "starved", Help: "Frobs that died of their tax"},
		{Name: "deaths_rock", Label: "bumped", Help: "Frobs that died of walking into a rock"},
		{Name: "deaths_hit", Label: "hit", Help: "Frobs that died when another walked into them"},
		{Name: "generations", Label: "generations", Help: "Highest generation ever born; founders are 0"},
		{Name: "peak_frobs", Label: "peak population", Help: "Most frobs ever alive at once"},
		{Name: "mean_birth_mass", Label: "mean birth mass", Help: "Mean birth mass of the living frobs"},
		{Name: "mean_birth_percent", Label: "mean birth percent", Help: "Their mean birth percent"},
		{Name: "pref_empty", Label: "empty", Help: "Their mean preference byte for an empty cell, over the four directions"},
		{Name: "pref_rock", Label: "rock", Help: "The same for a rock"},
		{Name: "pref_grass", Label: "grass", Help: "The same for a grass"},
		{Name: "pref_frob", Label: "frob", Help: "The same for another frob"},
		{Name: "diversity", Label: "diversity", Unit: "bits", Help: "Mean number of the 152 dna bits in which two living frobs differ"},
	}
}

func charts() []engine.Chart {
	return []engine.Chart{
		{Title: "Populations", Axis: "count", Metrics: []string{"frobs", "grass"}},
		{Title: "Mean period", Axis: "days", Metrics: []string{"mean_period"}},
		{Title: "Mean preferences", Axis: "dna byte", Metrics: []string{"pref_empty", "pref_rock", "pref_grass", "pref_frob"}},
	}
}

// Metrics takes time in proportion to the number of frobs.
func (w *world) Metrics(dst []engine.Value) []engine.Value {
	c := w.census()
	dst = append(dst,
		engine.Int(c.frobs), engine.Int(int64(w.queue.Len())-c.frobs), engine.Int(w.events), c.mass.Value(),
		engine.Mean(c.period, c.frobs), c.sdPeriod(), c.meanRate(),
		engine.Int(w.births), engine.Int(w.meals),
		engine.Int(w.deaths[starved]), engine.Int(w.deaths[bumped]), engine.Int(w.deaths[hit]),
		engine.Int(w.generations), engine.Int(w.peak),
		engine.Mean(c.birthMass, c.frobs), engine.Mean(c.birthPercent, c.frobs))
	for k := range kind(kinds) {
		dst = append(dst, engine.Mean(c.genes.prefTotal(k), c.frobs*directions))
	}
	return w.appendSpecies(append(dst, c.diversity()))
}

// A census holds exact sums over the living frobs.
type census struct {
	frobs                   int64
	mass                    engine.Sum
	period, periodSquared   int64
	rate                    uint64 // in units of 1/rateUnit
	birthMass, birthPercent int64
	genes                   bitCounter
}

// rateUnit is fine enough for six decimals, and coarse enough that 25 million frobs fit a uint64.
const rateUnit = 1 << 39

func (w *world) census() (c census) {
	c.frobs = int64(len(w.frobs))
	for _, b := range w.frobs {
		f, period := b.Value.frob, int64(b.Value.period)
		c.mass.Add(uint64(b.Value.mass))
		c.period += period
		c.periodSquared += period * period
		c.rate += rateUnit / uint64(period)
		c.birthMass += int64(f.birthMass)
		c.birthPercent += int64(w.birthPercent.of(&f.dna))
		c.genes.add(&f.dna)
	}
	c.genes.flush()
	return c
}

func (c *census) sdPeriod() engine.Value {
	if c.frobs == 0 {
		return engine.Value{}
	}
	// n*sum(x*x) - sum(x)*sum(x), in 128 bits.
	high, low := bits.Mul64(uint64(c.frobs), uint64(c.periodSquared))
	lessHigh, lessLow := bits.Mul64(uint64(c.period), uint64(c.period))
	low, borrow := bits.Sub64(low, lessLow, 0)
	spread := math.Ldexp(float64(high-lessHigh-borrow), 64) + float64(low)
	return engine.Real(math.Sqrt(spread)/float64(c.frobs), 4)
}

func (c *census) meanRate() engine.Value {
	if c.frobs == 0 {
		return engine.Value{}
	}
	return engine.Real(float64(c.rate)/float64(uint64(c.frobs)*rateUnit), 6)
}

// diversity counts, at each bit, the pairs of frobs that differ there.
func (c *census) diversity() engine.Value {
	if c.frobs == 1 {
		return engine.Real(0, 4)
	}
	var differences int64
	for i := range c.genes.ones {
		for _, ones := range &c.genes.ones[i] {
			differences += ones * (c.frobs - ones)
		}
	}
	return engine.Mean(differences, c.frobs*(c.frobs-1)/2)
}

// A bitCounter counts how many genomes have a 1 at each bit. It works on eight
// bytes of dna at once, with a byte of a word as the counter for each.
type bitCounter struct {
	ones    [dnaLength][8]int64 // by byte, then from the lowest bit up
	lanes   [3][8]uint64        // by word, then by bit
	pending int
}

func (c *bitCounter) add(dna *genome) {
	addWord(&c.lanes[0], binary.LittleEndian.Uint64(dna[:]))
	addWord(&c.lanes[1], binary.LittleEndian.Uint64(dna[8:]))
	addWord(&c.lanes[2], binary.LittleEndian.Uint64(dna[dnaLength-8:])>>(8*(3*8-dnaLength)))
	if c.pending++; c.pending == math.MaxUint8 {
		c.flush()
	}
}

// addWord is unrolled because it is most of the cost of a time series.
func addWord(lanes *[8]uint64, word uint64) {
	const lowBits = 0x0101010101010101
	lanes[0] += word & lowBits
	lanes[1] += word >> 1 & lowBits
	lanes[2] += word >> 2 & lowBits
	lanes[3] += word >> 3 & lowBits
	lanes[4] += word >> 4 & lowBits
	lanes[5] += word >> 5 & lowBits
	lanes[6] += word >> 6 & lowBits
	lanes[7] += word >> 7 & lowBits
}

func (c *bitCounter) flush() {
	for i := range dnaLength {
		for bit, lanes := range &c.lanes[i/8] {
			c.ones[i][bit] += int64(uint8(lanes >> (i % 8 * 8)))
		}
	}
	c.lanes, c.pending = [3][8]uint64{}, 0
}

// prefTotal sums the preferences for k over all genomes and directions.
func (c *bitCounter) prefTotal(k kind) (total int64) {
	for direction := range directions {
		for bit, ones := range &c.ones[dnaPrefs+direction*kinds+int(k)] {
			total += ones << bit
		}
	}
	return total
}

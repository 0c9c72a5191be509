package frobworld

import (
	"encoding/binary"
	"math"
	"math/bits"

	"frobworld/engine"
)

// A census holds exact sums over the living frobs.
type census struct {
	frobs                   int64
	mass                    engine.Sum
	period, periodSquared   int64
	rate                    uint64 // in units of 1/rateUnit
	birthMass, birthPercent int64
	genes                   bitCounter
	species                 [1 + maxSpecies]struct{ frobs, period int64 }
}

// rateUnit is fine enough for six decimals, and coarse enough that 25 million frobs fit a uint64.
const rateUnit = 1 << 39

func (w *world) takeCensus() {
	c := &w.census
	*c = census{}
	c.frobs = int64(len(w.frobs))
	for _, b := range w.frobs {
		f := b.Value.frob
		period := int64(b.Value.period)
		c.mass.Add(uint64(b.Value.mass))
		c.period += period
		c.periodSquared += period * period
		c.rate += rateUnit / uint64(period)
		c.birthMass += int64(f.birthMass)
		c.birthPercent += int64(w.birthPercent.of(&f.dna))
		c.genes.add(&f.dna)
	}
	c.genes.flush()
	if w.species == nil {
		return
	}
	for _, b := range w.frobs {
		sums := &c.species[b.Value.frob.species]
		sums.frobs++
		sums.period += int64(b.Value.period)
	}
}

func (c *census) meanPreference(k kind) engine.Value {
	return engine.Mean(c.genes.prefTotal(k), c.frobs*directions)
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
	c.pending++
	if c.pending == math.MaxUint8 {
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
	c.lanes = [3][8]uint64{}
	c.pending = 0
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

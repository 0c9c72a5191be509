package kforth

import "slices"

const randWords = 63

// Rand is the generator of Evolve 5.0, of the BSD additive-feedback type.
type Rand struct {
	State [randWords]uint32
	Rear  uint8 // an index into State; the front is the one after it
}

// Seed starts the generator. The original's seeds are those from 1 to 2^31 - 1,
// and any other is folded into them, modulo 2^31 - 1.
func (r *Rand) Seed(seed int64) {
	const modulus = 1<<31 - 1
	word := (seed%modulus + modulus) % modulus
	for i := range r.State {
		r.State[i] = uint32(word)
		if word == 0 {
			r.State[i] = modulus
		}
		word = 16807 * word % modulus
	}
	r.Rear = 0
	for range 10 * randWords {
		r.next()
	}
}

// Degenerate reports whether every word is even. No seed leads to such a state, and some numbers never come out of it.
func (r *Rand) Degenerate() bool {
	return !slices.ContainsFunc(r.State[:], func(word uint32) bool { return word%2 == 1 })
}

func (r *Rand) next() uint32 {
	front := r.Rear + 1
	if front == randWords {
		front = 0
	}
	r.State[front] += r.State[r.Rear]
	r.Rear = front
	return r.State[front] >> 1
}

// Between returns a number from low to high. It uses one output, even when the two are equal.
func (r *Rand) Between(low, high int) int { return low + int(r.next()%uint32(high-low+1)) }

// Certain is the scale of a chance. The draw has one value more, so even this fails now and then.
const Certain = 10_000

func (r *Rand) chance(p int) bool { return r.Between(0, Certain) < p }

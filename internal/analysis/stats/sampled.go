package stats

import "math/rand/v2"

// sampledP returns the p of a test by random rearrangements of its data. The
// function makes one, and reports whether it is at least as extreme as the data.
//
// It stops early once p is plainly large, by Besag and Clifford's rule, which
// keeps the test valid. The least p is 1 in 100,000. The generator's seed is
// fixed, so the same data always give the same p.
func sampledP(isAsExtreme func(*rand.Rand) bool) float64 {
	return sampledPWithin(mostDraws, isAsExtreme)
}

const mostDraws = 99_999

// sampledPWithin is [sampledP] with a limit of its own on the number of draws.
func sampledPWithin(limit int, isAsExtreme func(*rand.Rand) bool) float64 {
	const enoughHits = 100
	chance := rand.New(rand.NewPCG(1, 2))
	hits := 0
	for draws := 1; draws <= limit; draws++ {
		if isAsExtreme(chance) {
			hits++
		}
		if hits == enoughHits {
			return float64(hits) / float64(draws)
		}
	}
	return float64(hits+1) / float64(limit+1)
}

package stats

import "gonum.org/v1/gonum/stat/distuv"

// McNemar returns the two-sided p of McNemar's exact test, which compares two shares of paired trials.
// It is given the pairs in which only the first trial succeeded, and those in which only the second did.
func McNemar(onlyFirst, onlySecond int64) float64 {
	if onlyFirst == onlySecond {
		return 1
	}
	unlike := distuv.Binomial{N: float64(onlyFirst + onlySecond), P: 0.5}
	return min(2*unlike.CDF(float64(min(onlyFirst, onlySecond))), 1)
}

package explain

import "slices"

// startOfDecline finds where the fall began from which a population never recovered: at the top of
// the last stretch in which it was at least its mean size. It returns the index of that sample.
func startOfDecline(counts []float64) (start int, found bool) {
	var sum, samples float64
	for _, count := range counts {
		if count > 0 {
			sum += count
			samples++
		}
	}
	for i, count := range slices.Backward(counts) {
		isHigh := count > 0 && count*samples >= sum
		switch {
		case found && !isHigh:
			return start, true
		case isHigh && (!found || count > counts[start]):
			start = i
			found = true
		}
	}
	return start, found
}

// lastPositive returns the index of the last count that is above 0, or -1.
func lastPositive(counts []float64) int {
	for i, count := range slices.Backward(counts) {
		if count > 0 {
			return i
		}
	}
	return -1
}

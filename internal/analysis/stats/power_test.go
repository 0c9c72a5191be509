package stats

import (
	"math/rand/v2"
	"testing"
)

func TestTheLeastDifferenceIsShownAboutEightTimesInTen(t *testing.T) {
	const trials, many, few, alpha, share = 400, 300, 50, 0.0001, 0.76
	chance := rand.New(rand.NewPCG(1, 2))
	draw := func(n int, shift, share float64) (values []float64, count Count) {
		count.N = int64(n)
		for range n {
			values = append(values, shift+chance.NormFloat64())
			if chance.Float64() < share {
				count.K++
			}
		}
		return values, count
	}
	var shifts, shares float64
	for range trials {
		a, ofA := draw(many, 0, share)
		b, ofB := draw(few, UnseenShift(many, few, alpha), share-UnseenShare(share, many, few, alpha))
		if RankSum(a, b) < alpha {
			shifts++
		}
		if Fisher(ofA, ofB) < alpha {
			shares++
		}
	}
	near(t, "the power for a shift", shifts/trials, 0.83, 0.08)
	near(t, "the power for a share", shares/trials, 0.83, 0.08)
}

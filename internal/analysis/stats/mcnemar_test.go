package stats

import (
	"math"
	"testing"
)

func TestMcNemarCountsBothTailsOfAFairCoin(t *testing.T) {
	cases := []struct {
		first, second int64
		want          float64
	}{{0, 0, 1}, {3, 4, 1}, {6, 0, 2.0 / 64}, {2, 8, 2 * (1 + 10 + 45) / 1024.0}, {0, 60, math.Ldexp(1, -59)}}
	for _, c := range cases {
		if got := McNemar(c.first, c.second); math.Abs(got/c.want-1) > 1e-9 {
			t.Errorf("McNemar(%d, %d) = %g; want %g", c.first, c.second, got, c.want)
		}
	}
}

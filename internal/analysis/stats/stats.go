// Package stats has the statistics that summaries and reports need.
package stats

import "math"

// z95 is the point of the normal distribution with 2.5% above it.
const z95 = 1.959963984540054

// Alpha is the p below which a finding is stated.
const Alpha = 0.05

// An Interval is a 95% confidence interval.
type Interval struct{ Low, High float64 }

// Wilson returns Wilson's score interval for a proportion of k in n.
func Wilson(k, n int64) Interval { return WilsonAround(float64(k)/float64(n), float64(n)) }

// WilsonAround returns Wilson's interval for a proportion p that rests on a sample of the given size.
func WilsonAround(p, size float64) Interval {
	scale := 1 + z95*z95/size
	centre := (p + z95*z95/(2*size)) / scale
	half := z95 * math.Sqrt(p*(1-p)/size+z95*z95/(4*size*size)) / scale
	return Interval{max(centre-half, 0), min(centre+half, 1)}
}

// Moments gives the mean and spread of a stream of numbers, by Welford's method.
type Moments struct {
	N        int64
	Mean     float64
	Min, Max float64
	squares  float64 // the sum of squared deviations from the mean
}

// Add takes in one more number.
func (m *Moments) Add(x float64) {
	if m.N == 0 {
		m.Min, m.Max = x, x
	}
	m.Min = min(m.Min, x)
	m.Max = max(m.Max, x)
	m.N++
	step := x - m.Mean
	m.Mean += step / float64(m.N)
	m.squares += float64(step * (x - m.Mean)) // the conversion makes every processor round alike
}

// SD returns the sample standard deviation. It needs two numbers.
func (m Moments) SD() float64 { return math.Sqrt(m.squares / float64(m.N-1)) }

// Squares returns the sum of the squared deviations from the mean.
func (m Moments) Squares() float64 { return m.squares }

// Merge takes in all the numbers of another stream.
func (m *Moments) Merge(other Moments) {
	if m.N == 0 {
		*m = other
		return
	}
	if other.N == 0 {
		return
	}
	step := other.Mean - m.Mean
	part := float64(other.N) / float64(m.N+other.N)
	m.squares += other.squares + float64(step*step*part*float64(m.N))
	m.Mean += float64(step * part)
	m.N += other.N
	m.Min = min(m.Min, other.Min)
	m.Max = max(m.Max, other.Max)
}

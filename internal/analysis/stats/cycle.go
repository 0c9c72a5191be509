package stats

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// A Cycle is a rise and fall that a series repeats.
type Cycle struct {
	Period    float64 // in samples
	Low, High float64 // the median trough and the median peak
	From      int     // the sample from which it was measured, since a series may take time to settle
}

const (
	fewestTurns    = 3
	shortestPeriod = 4
)

// FindCycle looks for a cycle in evenly spaced samples. It needs three turns of four samples each,
// and finds nothing in a series with a gap (NaN).
//
// The autocorrelation must fall below zero and come back above it, which gives the period. Chance
// does that too, so the series must also have more power at that period than one in which each
// value merely drifts from the last. Noise, a trend and a random walk are all of that kind.
func FindCycle(series []float64) (Cycle, bool) {
	// A start far from the usual range would drown the cycle, so ever more of it is left out.
	for _, from := range []int{len(series) / 10, len(series) / 2} {
		settled := series[from:]
		if len(settled) < fewestTurns*shortestPeriod || floats.HasNaN(settled) {
			continue
		}
		scaled := evenSwings(settled)
		wave := withoutTrend(scaled)
		if floats.Norm(wave, 2) <= 1e-9*floats.Norm(scaled, 2) {
			continue
		}
		correlation := autocorrelation(wave)
		period, found := firstEcho(correlation)
		if found && beatsDrift(wave, correlation[1], period) {
			cycle := Cycle{Period: period, From: from}
			cycle.Low, cycle.High = cycle.RangeOf(series)
			return cycle, true
		}
	}
	return Cycle{}, false
}

// FindablePeriods returns the shortest and the longest period that [FindCycle] can see in so many samples.
func FindablePeriods(samples int) (shortest, longest float64) {
	return shortestPeriod, float64((samples - samples/10) / fewestTurns)
}

// evenSwings takes logarithms of what is never negative. A population's booms differ far more than its
// busts, and the highest would otherwise count for more than all the other turns.
func evenSwings(series []float64) []float64 {
	if floats.Min(series) < 0 || floats.Max(series) == 0 {
		return series
	}
	floor := stat.Mean(series, nil) / 20 // so that a 0 has a logarithm
	logs := make([]float64, len(series))
	for i, value := range series {
		logs[i] = math.Log(value + floor)
	}
	return logs
}

// withoutTrend returns what is left of a series when its straight line is taken away.
func withoutTrend(series []float64) []float64 {
	times := floats.Span(make([]float64, len(series)), 0, 1)
	start, slope := stat.LinearRegression(times, series, nil, false)
	wave := make([]float64, len(series))
	for i, value := range series {
		wave[i] = value - start - slope*times[i]
	}
	return wave
}

// autocorrelation returns the correlation of a wave with itself at each lag.
func autocorrelation(wave []float64) []float64 {
	padded := make([]float64, 2<<bits.Len(uint(len(wave)))) // so that the end does not wrap round to the start
	copy(padded, wave)
	transform := fourier.NewFFT(len(padded))
	spectrum := transform.Coefficients(nil, padded)
	for i, c := range spectrum {
		spectrum[i] = complex(real(c)*real(c)+imag(c)*imag(c), 0)
	}
	correlation := transform.Sequence(nil, spectrum)[:len(wave)]
	floats.Scale(1/correlation[0], correlation)
	return correlation
}

// firstEcho returns the lag of the first peak that follows a trough of an autocorrelation.
func firstEcho(correlation []float64) (period float64, found bool) {
	const leastTrough, leastPeak = -0.2, 0.1
	longest := len(correlation) / fewestTurns
	fall := slices.IndexFunc(correlation[:longest], func(c float64) bool { return c < leastTrough })
	if fall < 0 {
		return 0, false
	}
	rise := slices.IndexFunc(correlation[fall:longest+1], func(c float64) bool { return c > 0 })
	if rise < 0 {
		return 0, false
	}
	rise += fall
	// A wave turns positive after three quarters of its period, so the peak comes well before 1.7 times that.
	peak := rise + floats.MaxIdx(correlation[rise:rise*17/10+1])
	trough := floats.MinIdx(correlation[:peak])
	before := correlation[peak-1]
	top := correlation[peak]
	after := correlation[peak+1]
	turns := float64(len(correlation)) / float64(peak)
	isClear := top > leastPeak && top-correlation[trough] > 1.7/math.Sqrt(turns) // fewer turns need a wider swing
	if !isClear || top < after || peak < shortestPeriod || peak > longest {
		return 0, false
	}
	// The top of a parabola through three points places the peak between samples.
	return float64(peak) + (after-before)/(2*(2*top-before-after)), true
}

// beatsDrift tests a wave against a first-order autoregression with the same memory. What such a
// series adds at each step is white noise, whose power in a band has a gamma distribution.
func beatsDrift(wave []float64, memory, period float64) bool {
	steps := make([]float64, len(wave)-1)
	floats.AddScaledTo(steps, wave[1:], -memory, wave[:len(steps)])
	n := float64(len(steps))
	padded := make([]float64, 2<<bits.Len(uint(len(steps))))
	copy(padded, steps)
	spectrum := fourier.NewFFT(len(padded)).Coefficients(nil, padded)

	const halfWidth = 0.15 // of the band, as a share of its frequency
	centre := float64(len(padded)) / period
	var power Moments
	for _, c := range spectrum[int(centre*(1-halfWidth)) : int(centre*(1+halfWidth))+1] {
		power.Add(real(c)*real(c) + imag(c)*imag(c))
	}
	frequencies := max(2*halfWidth*n/period, 1) // the independent ones in the band
	ratio := power.Mean / floats.Dot(steps, steps)
	const level = 0.001 // strict, since the period was picked for looking like a cycle
	return distuv.Gamma{Alpha: frequencies, Beta: frequencies}.Survival(ratio) < level
}

// RangeOf cuts a series of the same days into the cycle's turns, and returns the medians of their lowest and highest values.
func (c Cycle) RangeOf(series []float64) (low, high float64) {
	series = series[c.From:]
	length := int(math.Ceil(c.Period))
	var lows, highs []float64
	for turn := range slices.Chunk(series[len(series)%length:], length) {
		lows = append(lows, slices.Min(turn))
		highs = append(highs, slices.Max(turn))
	}
	slices.Sort(lows)
	slices.Sort(highs)
	return stat.Quantile(0.5, stat.Empirical, lows, nil), stat.Quantile(0.5, stat.Empirical, highs, nil)
}

package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot/plotter"

	"frobworld/internal/analysis/stats"
	"frobworld/internal/text/words"
)

// describe says what a metric does over time at one point. Each run is searched for a cycle
// on its own, since the mean of runs that are out of step is flat.
func (s *series) describe(point int, metric string) string {
	index := slices.Index(s.metrics, metric)
	write := stats.Figure
	if !s.hasFractions[index] {
		write = stats.Amount
	}
	var periods, lows, highs []float64
	runs := s.fine[point]
	for _, values := range runs {
		if cycle, found := stats.FindCycle(values[index]); found {
			periods = append(periods, cycle.Period*float64(s.fineStride))
			lows = append(lows, cycle.Low)
			highs = append(highs, cycle.High)
		}
	}
	among := fmt.Sprintf("in %d of the first %s", len(periods), words.Count(int64(len(runs)), "run"))
	switch {
	case 2*len(periods) > len(runs):
		const text = "a cycle of about %.0f days, between about %s and %s, %s"
		return fmt.Sprintf(text, median(periods), write(median(lows)), write(median(highs)), among)
	case len(periods) > 1:
		return fmt.Sprintf("%s, and there is a cycle %s", shape(s.mean(point, metric), write), among)
	}
	return shape(s.mean(point, metric), write)
}

// median returns one of the middle values, so that the median of counts is a count.
func median(values []float64) float64 {
	return stat.Quantile(0.5, stat.Empirical, slices.Sorted(slices.Values(values)), nil)
}

// shape says how a mean goes: from where, by way of any peak or trough that stands out, to where.
func shape(line plotter.XYs, write func(float64) string) string {
	byHeight := func(a, b plotter.XY) int { return cmp.Compare(a.Y, b.Y) }
	first, last := line[0], line[len(line)-1]
	low, high := slices.MinFunc(line, byHeight), slices.MaxFunc(line, byHeight)
	span := high.Y - low.Y
	switch {
	case span == 0:
		return "the mean stays at " + write(first.Y)
	case span < 0.05*math.Abs(high.Y):
		return fmt.Sprintf("the mean stays between %s and %s", write(low.Y), write(high.Y))
	}
	const mostTurns = 3
	standsOut := max(0.2*span, 0.15*math.Abs(high.Y))
	turns := turnsOf(line, standsOut)
	for len(turns) > mostTurns && standsOut < 0.6*span {
		standsOut *= 1.2
		turns = turnsOf(line, standsOut)
	}
	if len(turns) > mostTurns {
		return fmt.Sprintf("the mean goes up and down between %s and %s", write(low.Y), write(high.Y))
	}
	verb := func(from, to plotter.XY) string {
		if to.Y > from.Y {
			return "rises"
		}
		return "falls"
	}
	if turns == nil && math.Abs(last.Y-first.Y) < span/3 {
		return fmt.Sprintf("the mean stays between %s and %s", write(low.Y), write(high.Y))
	}
	if turns == nil {
		return fmt.Sprintf("the mean %s from %s to %s", verb(first, last), write(first.Y), write(last.Y))
	}
	text := "the mean starts at " + write(first.Y)
	before := first
	for _, turn := range turns {
		text += fmt.Sprintf(", %s to %s by day %.0f", verb(before, turn), write(turn.Y), turn.X)
		before = turn
	}
	return text + " and ends at " + write(last.Y)
}

// turnsOf returns the peaks and troughs of a line that it reaches and leaves by more than some height.
func turnsOf(line plotter.XYs, height float64) (turns []plotter.XY) {
	const rising, falling = 1, -1
	direction := 0
	peak, trough := line[0], line[0] // since the last turn
	for _, point := range line {
		if point.Y > peak.Y {
			peak = point
		}
		if point.Y < trough.Y {
			trough = point
		}
		switch {
		case direction != falling && peak.Y-point.Y > height:
			if direction == rising {
				turns = append(turns, peak)
			}
			direction = falling
			trough = point
		case direction != rising && point.Y-trough.Y > height:
			if direction == falling {
				turns = append(turns, trough)
			}
			direction = rising
			peak = point
		}
	}
	return turns
}

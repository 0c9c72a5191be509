package show

import (
	"slices"

	"frobworld/internal/analysis/explain"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
)

// Speed names a speed.
func Speed(speed float64) string {
	switch speed {
	case player.FlatOut:
		return "flat out"
	case 1:
		return "1 day/s"
	}
	return paint.Short(speed) + " days/s"
}

// Metric writes one of a frame's metrics with its unit. One that the preset lacks is not listed while it is 0.
func Metric(f *player.Frame, index int) (text string, isListed bool) {
	metric := f.Model.Metrics[index]
	value := f.Metrics[index]
	if x, _ := value.Float(); x == 0 && slices.Contains(f.Model.Lacks, metric.Name) {
		return "", false
	}
	if value.IsEmpty() || metric.Unit == "" {
		return explain.Figure(value), true
	}
	return explain.Figure(value) + " " + metric.Unit, true
}

package screen

import (
	"slices"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/viz/internal/widget"
)

// marks draws a line for each day of an intervention, and a band for as long as it lasts.
func (s *Screen) marks(plot widget.Plot) {
	const leastGap = 4 // lines any closer would hide the curves
	daysPerUnit := (plot.X.Max - plot.X.Min) / plot.W
	for _, intervention := range s.frame.Model.Interventions {
		stride := int64(1)
		if intervention.Every > 0 {
			stride += int64(leastGap*daysPerUnit) / intervention.Every
		}
		for n := int64(0); n < intervention.Times; n += stride {
			day := intervention.Day + n*intervention.Every
			if float64(day) > plot.X.Max {
				break
			}
			left := plot.At(float64(day), 0).X
			right := min(plot.At(float64(day+intervention.Lasts), 0).X, plot.Right())
			s.Fill(paint.Box{X: left, Y: plot.Box.Y, W: right - left, H: plot.H}, paint.Mix(s.Panel, s.Caution, 0.1))
			s.Fill(paint.Box{X: left, Y: plot.Box.Y, W: 1, H: plot.H}, paint.Mix(s.Panel, s.Caution, 0.5))
		}
	}
}

// markNames writes each intervention's name at its first day, in the highest row that has room.
func (s *Screen) markNames(plot widget.Plot) {
	const rowHeight, mostNames = 12, 12
	var taken []paint.Box
	for _, intervention := range s.frame.Model.Interventions {
		if intervention.Times == 0 || float64(intervention.Day) > plot.X.Max || len(taken) == mostNames {
			continue
		}
		width := min(s.Width(intervention.Name, paint.Small)+2, plot.W)
		left := min(plot.At(float64(intervention.Day), 0).X+3, plot.Right()-width)
		place := paint.Box{X: left, Y: plot.Box.Y - rowHeight/2, W: width, H: rowHeight}
		overlaps := func(other paint.Box) bool {
			return other.Y == place.Y && other.X < place.Right() && place.X < other.Right()
		}
		for slices.ContainsFunc(taken, overlaps) {
			place.Y += rowHeight
		}
		if place.Bottom() <= plot.Bottom() {
			taken = append(taken, place)
			s.Text(place, intervention.Name, paint.Small, paint.Left, s.Caution)
			s.Tip(place, describe(&intervention))
		}
	}
}

func describe(intervention *engine.Intervention) string {
	return intervention.Name + " " + intervention.Does + ", " + intervention.When()
}

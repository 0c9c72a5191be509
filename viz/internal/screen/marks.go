package screen

import (
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player/show"
	"frobworld/internal/run"
	"frobworld/viz/internal/widget"
)

// marks draws a line for each day of an intervention, and a band for as long as it lasts.
func (s *Screen) marks(plot widget.Plot) {
	const leastGap = 4 // lines any closer would hide the curves
	daysPerUnit := (plot.X.Max - plot.X.Min) / plot.W
	for _, mark := range show.Marks(s.frame.Model, int64(plot.X.Max), int64(leastGap*daysPerUnit)) {
		left := plot.At(float64(mark.Day), 0).X
		right := min(plot.At(float64(mark.Day+mark.Lasts), 0).X, plot.Right())
		s.Fill(paint.Box{X: left, Y: plot.Box.Y, W: right - left, H: plot.H}, paint.Mix(s.Panel, s.Caution, 0.1))
		s.Fill(paint.Box{X: left, Y: plot.Box.Y, W: 1, H: plot.H}, paint.Mix(s.Panel, s.Caution, 0.5))
	}
}

// markNames labels each day on which interventions first happen, in the highest row that has room.
func (s *Screen) markNames(plot widget.Plot) {
	const rowHeight, mostLabels, roomForAll = 13, 12, 450
	named := s.frame.Model.Interventions
	if plot.W < roomForAll { // the viewer's own are many, and the timeline names them
		named = named[:len(named)-s.frame.ByHand]
	}
	names := map[int64][]string{}
	for _, intervention := range named {
		if intervention.Times > 0 && float64(intervention.Day) <= plot.X.Max {
			names[intervention.Day] = append(names[intervention.Day], intervention.Name)
		}
	}
	days := slices.Sorted(maps.Keys(names))
	var taken []paint.Box
	for _, day := range days[:min(len(days), mostLabels)] {
		label := strings.Join(names[day], ", ")
		if len(names[day]) > 1 && s.Width(label, paint.Small) > plot.W/2 {
			label = fmt.Sprintf("%s +%d", names[day][0], len(names[day])-1)
		}
		width := min(s.Width(label, paint.Small)+2, plot.W)
		left := min(plot.At(float64(day), 0).X+3, plot.Right()-width)
		place := paint.Box{X: left, Y: plot.Box.Y - rowHeight/2, W: width, H: rowHeight}
		overlaps := func(other paint.Box) bool { return other.Overlaps(place.Inset(0, 1)) }
		for slices.ContainsFunc(taken, overlaps) {
			place.Y += rowHeight
		}
		if place.Bottom() > plot.Bottom() {
			continue
		}
		taken = append(taken, place)
		s.Fill(place, s.Panel)
		s.Text(place, label, paint.Small, paint.Left, s.Muted)
		if s.Hovers(place) {
			s.Tip(place, "Day "+paint.Commas(day)+s.describeDay(day))
		}
	}
}

// markedDays yields the days on a track on which an intervention begins, leaving out
// repeats that would run together, and with each whether the viewer made it.
func (s *Screen) markedDays(t track) iter.Seq2[int64, bool] {
	const leastGap = 8
	return func(yield func(int64, bool) bool) {
		all := s.frame.Model.Interventions
		daysPerGap := int64(leastGap * float64(t.last-t.first) / t.W)
		for i, intervention := range all {
			stride := 1 + daysPerGap/max(intervention.Every, 1)
			for n := int64(0); n < intervention.Times; n += stride {
				day := intervention.Day + n*intervention.Every
				if day > min(t.last, s.frame.LastDay) {
					break
				}
				if day >= t.first && !yield(day, i >= len(all)-s.frame.ByHand) {
					return
				}
			}
		}
	}
}

// timelineMarks draws a diamond over the track for each intervention. Those of the preset itself are fainter.
func (s *Screen) timelineMarks(t track) {
	for day, byHand := range s.markedDays(t) {
		colour := paint.Mix(s.Backdrop, s.Caution, 0.55)
		if byHand {
			colour = s.Caution
		}
		s.Shape(engine.Diamond, paint.Point{X: t.x(day), Y: t.Y - 6}, 3.5, colour)
	}
}

// markNear returns the day of the timeline's nearest mark, if the pointer is on one.
func (s *Screen) markNear(t track, x float64) (nearest int64, ok bool) {
	if s.Pointer.Y >= t.Y || !s.Hovers(t.Inset(-6, -10)) {
		return 0, false
	}
	reach := 5.0
	for day := range s.markedDays(t) {
		if distance := math.Abs(t.x(day) - x); distance < reach {
			reach = distance
			nearest = day
			ok = true
		}
	}
	return nearest, ok
}

// describeDay has a line for each of the first few interventions that begin on a day.
func (s *Screen) describeDay(day int64) string {
	const mostLines = 6
	var lines []string
	for _, intervention := range s.frame.Model.Interventions {
		if run.Begins(&intervention, day) {
			lines = append(lines, "\n"+intervention.Name+" "+intervention.Does)
		}
	}
	if len(lines) > mostLines {
		lines = append(lines[:mostLines-1], fmt.Sprintf("\nand %d more", len(lines)-mostLines+1))
	}
	return strings.Join(lines, "")
}

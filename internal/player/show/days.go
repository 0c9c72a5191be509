package show

import (
	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
)

// A Mark is one day on which an intervention happens.
type Mark struct {
	Name  string
	Day   int64
	Lasts int64 // days; 0 if it does not run out
}

// Marks lists the interventions up to a day. It leaves out repeats that are no more than a gap apart.
func Marks(model *engine.Model, lastDay, gap int64) []Mark {
	var marks []Mark
	for _, intervention := range model.Interventions {
		stride := int64(1)
		if intervention.Every > 0 {
			stride += gap / intervention.Every
		}
		for n := int64(0); n < intervention.Times; n += stride {
			day := intervention.Day + n*intervention.Every
			if day > lastDay {
				break
			}
			marks = append(marks, Mark{Name: intervention.Name, Day: day, Lasts: intervention.Lasts})
		}
	}
	return marks
}

// TimelineEnd returns the last day of the timeline. A long run gets a scale that grows with it.
func TimelineEnd(f *player.Frame) int64 {
	if f.Model.Days-f.FirstDay <= 100_000 {
		return f.Model.Days
	}
	return min(f.Model.Days, f.FirstDay+int64(paint.Step(max(float64(f.Furthest-f.FirstDay)*1.1, 1000))))
}

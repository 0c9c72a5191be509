package plan

import (
	"math"

	"frobworld/engine"
)

// An Arrival says how a species comes into the runs of a model.
type Arrival struct {
	Day   int64 // on which it first comes; 0 if it has founders
	Last  int64 // the last day on which some of it come; Day if they come only once
	Count int   // how many are to come on the first day; 0 if it never comes, and [Uncounted] if that is not known
}

// Uncounted is the count of an arrival that fills all the room there is, or of founders that a world does not tell of.
// It compares as more than any other.
const Uncounted = math.MaxInt32

// Happens reports whether the species comes at all before the day limit.
func (a Arrival) Happens() bool { return a.Count > 0 }

// Arrivals returns the arrival of each of a model's Species. One that the
// model's Editor does not list is taken to be there from day 0.
func Arrivals(model *engine.Model) []Arrival {
	var arrivals []Arrival
	for _, metric := range model.Species {
		arrival := Arrival{Count: foundersOf(model, metric)}
		for _, i := range model.Interventions {
			count := newcomers(i.Edit, metric)
			if count > 0 && i.Times > 0 {
				arrival = arrival.with(Arrival{Day: i.Day, Last: i.Day + (i.Times-1)*i.Every, Count: count})
			}
		}
		arrivals = append(arrivals, arrival)
	}
	return arrivals
}

func foundersOf(model *engine.Model, metric string) int {
	if model.Editor == nil {
		return Uncounted
	}
	for _, species := range model.Editor.Species() {
		if species.Metric == metric {
			return species.Founders
		}
	}
	return Uncounted
}

// newcomers returns how many an edit adds of the species that a metric counts.
func newcomers(edit *engine.Edit, metric string) int {
	switch {
	case edit == nil || edit.Verb != engine.Add || edit.Species == nil || edit.Species.Metric != metric:
		return 0
	case edit.Count == engine.Fill:
		return Uncounted
	}
	return edit.Count
}

// with returns the arrival of a species that also comes by another way.
func (a Arrival) with(other Arrival) Arrival {
	switch {
	case !a.Happens() || other.Day < a.Day:
		a.Day = other.Day
		a.Count = other.Count
	case other.Day == a.Day:
		a.Count += min(other.Count, Uncounted-a.Count)
	}
	a.Last = max(a.Last, other.Last)
	return a
}

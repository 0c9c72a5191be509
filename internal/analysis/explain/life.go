package explain

import (
	"fmt"
	"slices"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/run"
)

// These bound the memory of a life, however long it is.
const (
	mostSteps    = 8192
	mostMealDays = 512
	mostChildren = 24
)

// A Life is what is known of one creature. Its lists are never changed in
// place, so a copy may be read on another goroutine while events are added.
type Life struct {
	ID   engine.ID
	Kind string // such as "Frob"

	Known   bool  // whether it has been traced as far as the run has come; until then the rest is partial
	From    int64 // the day of its birth or, if that is not known, the first day that is
	Through int64 // the last day that is known

	Birth, Death *engine.LifeEvent // each is nil if it is not known

	Meals    int64
	Eaten    float64 // what the meals were worth
	MealDays []int64 // thinned if there are many; the last is that of the last meal

	Births   int64
	Children []Child // the first ones

	Trail []Step // the older part is thinned if it is long
}

// A Child is one of a creature's young.
type Child struct {
	ID  engine.ID
	Day int64
}

// A Step is a place that a creature came to.
type Step struct {
	Day  int64
	X, Y int32
	Ate  bool // whether it had a meal there
}

// Add takes in the next event.
func (l *Life) Add(event engine.LifeEvent) {
	switch event.Kind {
	case engine.Born:
		l.Birth = &event
		l.From = event.Day
		l.addStep(&event)
	case engine.Moved:
		l.addStep(&event)
	case engine.Ate:
		l.Meals++
		l.Eaten += event.Amount
		if len(l.MealDays) == mostMealDays {
			l.MealDays = run.EveryOther(l.MealDays)
		}
		l.MealDays = append(l.MealDays, event.Day)
		l.addStep(&event)
	case engine.Bred:
		l.Births++
		if len(l.Children) < mostChildren {
			l.Children = append(l.Children, Child{event.Relatives[0], event.Day})
		}
	case engine.Died:
		l.Death = &event
		l.addStep(&event)
	}
}

func (l *Life) addStep(event *engine.LifeEvent) {
	if len(l.Trail) == mostSteps {
		l.Trail = slices.Concat(run.EveryOther(l.Trail[:mostSteps/2]), l.Trail[mostSteps/2:])
	}
	l.Trail = append(l.Trail, Step{Day: event.Day, X: int32(event.X), Y: int32(event.Y), Ate: event.Kind == engine.Ate})
}

// TrailBefore returns up to so many of the last steps before a day.
func (l *Life) TrailBefore(day int64, most int) []Step {
	end, _ := slices.BinarySearchFunc(l.Trail, day, func(step Step, day int64) int { return int(step.Day - day) })
	return l.Trail[max(end-most, 0):end]
}

// FirstDaySeen returns the first day at whose start it is sure to have come into the world.
func (l *Life) FirstDaySeen() int64 {
	if l.From == 0 && len(l.Parents()) == 0 {
		return 0
	}
	return l.From + 1
}

// Name returns what this creature, or a relative of it, is called.
func (l *Life) Name(creature engine.ID) string { return fmt.Sprint(l.Kind, " ", creature) }

// Parents returns each of its parents once.
func (l *Life) Parents() []engine.ID {
	if l.Birth == nil {
		return nil
	}
	parents := slices.Compact(slices.Clone(l.Birth.Relatives[:]))
	return slices.DeleteFunc(parents, func(parent engine.ID) bool { return parent == 0 })
}

// IsRelative reports whether a creature is one of the parents or children that the life names.
func (l *Life) IsRelative(creature engine.ID) bool {
	isChild := slices.ContainsFunc(l.Children, func(child Child) bool { return child.ID == creature })
	return isChild || slices.Contains(l.Parents(), creature)
}

// Origin says how it came into the world.
func (l *Life) Origin() string {
	day := paint.Commas(l.From)
	switch {
	case l.Birth == nil:
		return "Its life before day " + day + " is unknown: the world was loaded there."
	case len(l.Parents()) > 0:
		return "Born on day " + day + "."
	case l.From == 0:
		return "A founder, there from day 0."
	}
	return "Placed in the world on day " + day + "."
}

// Diet says what it has eaten.
func (l *Life) Diet(model *engine.Model) string {
	if l.Meals == 0 {
		return "No meals" + l.sinceWhen() + "."
	}
	worth := paint.Short(l.Eaten)
	if len(model.Populations) > 0 && model.Populations[0].Resource != "" {
		worth += " " + model.Populations[0].Resource
	}
	when := "the last on"
	if l.Meals == 1 {
		when = "on"
	}
	last := paint.Commas(l.MealDays[len(l.MealDays)-1])
	return fmt.Sprintf("%s worth %s, %s day %s.", Count(l.Meals, "meal", "meals"), worth, when, last)
}

// Brood says how many children it has had.
func (l *Life) Brood() string {
	if l.Births == 0 {
		return "No children" + l.sinceWhen() + "."
	}
	return Count(l.Births, "child", "children") + ":"
}

func (l *Life) sinceWhen() string {
	if l.Birth == nil {
		return " since then"
	}
	return ""
}

// Fate says when and how it died, or that it has not.
func (l *Life) Fate(model *engine.Model) string {
	if l.Death == nil {
		return "Still alive on day " + paint.Commas(l.Through) + "."
	}
	phrase := "died"
	for i := range model.Populations {
		for _, cause := range model.Populations[i].Deaths {
			if cause.Metric == l.Death.Cause {
				phrase = cause.Phrase
			}
		}
	}
	return fmt.Sprintf("It %s on day %s.", phrase, paint.Commas(l.Death.Day))
}

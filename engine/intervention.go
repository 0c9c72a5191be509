package engine

import (
	"fmt"
	"image"
	"iter"
	"slices"
	"strings"

	"frobworld/internal/text/words"
	"frobworld/params"
)

// An Intervention is something that a preset does to its runs, described for charts and reports.
type Intervention struct {
	Name  string // The preset calls its table intervention.NAME.
	Does  string // This says in words what it does, as in "removes 90% of frob".
	Day   int64  // It first happens on this day.
	Every int64  // It happens again after so many days, unless this is 0.
	Times int64  // It happens so many times before the day limit.
	Lasts int64  // A set stays in force for so many days each time, or for good if this is 0.
	Edit  *Edit  // This is what it adds, removes or draws. It is nil for a set, and must not be changed.

	Area image.Rectangle // It happens here, or everywhere if this is empty.
}

// Days yields each day on which it happens.
func (i *Intervention) Days() iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for n := range i.Times {
			if !yield(i.Day + n*i.Every) {
				return
			}
		}
	}
}

// When says in words when it happens.
func (i *Intervention) When() string {
	var when string
	switch i.Times {
	case 0:
		return "never"
	case 1:
		when = fmt.Sprint("on day ", i.Day)
	default:
		when = fmt.Sprintf("every %s from day %d to day %d", words.Count(i.Every, "day"), i.Day, i.Day+(i.Times-1)*i.Every)
	}
	if i.Lasts > 0 {
		when += ", for " + words.Count(i.Lasts, "day")
	}
	return when
}

// An entry is one [intervention.NAME] table of a preset.
type entry struct {
	preset *params.Preset
	key    string
}

func (e entry) String() string { return "intervention." + e.key }

func (e entry) field(name string) string { return e.String() + "." + name }
func (e entry) has(name string) bool     { return e.preset.Has(e.field(name)) }
func (e entry) text(name string) string  { return e.preset.Text(e.field(name)) }

// number returns a field, or what stands for it if it is left out.
func (e entry) number(name string, absent int64) int64 {
	if !e.has(name) {
		return absent
	}
	return e.preset.Int(e.field(name))
}

// errorf places a mistake at the last of some fields to be given, or at the entry if none was.
func (e entry) errorf(fields []string, format string, args ...any) error {
	var names []string
	for _, name := range slices.Backward(fields) {
		names = append(names, e.field(name))
	}
	err := fmt.Errorf("[%s] %s", e, fmt.Sprintf(format, args...))
	return e.preset.Blame(err, append(names, e.String())...)
}

var (
	verbs      = []string{"set", "add", "remove", "map"}
	areaFields = []string{"x", "y", "width", "height"}
)

// verb returns the entry's one verb, and checks that its other fields go with that.
func (e entry) verb() (string, error) {
	given := slices.DeleteFunc(slices.Clone(verbs), func(verb string) bool { return !e.has(verb) })
	if len(given) == 0 {
		return "", e.errorf(nil, "does nothing; give it one of %s", words.List(verbs, "or"))
	}
	if len(given) > 1 {
		return "", e.errorf(given, "has %s; an intervention does one thing, so give each a table of its own", words.List(given, "and"))
	}
	for _, use := range e.fieldUses() {
		if e.has(use.field) && !slices.Contains(use.verbs, given[0]) {
			const message = "has %s, which goes with %s and not with %s; remove the line"
			return "", e.errorf([]string{use.field}, message, use.field, words.List(use.verbs, "or"), given[0])
		}
	}
	return given[0], nil
}

// A fieldUse says which verbs a field goes with.
type fieldUse struct {
	field string
	verbs []string
}

func (e entry) fieldUses() []fieldUse {
	add := []string{"add"}
	uses := []fieldUse{{"lasts", []string{"set"}}, {"percent", []string{"remove"}}, {"count", add}, {"copy_living", add}}
	for _, field := range areaFields {
		uses = append(uses, fieldUse{field, []string{"add", "remove", "map"}})
	}
	for _, field := range e.preset.Schema.AddFields {
		uses = append(uses, fieldUse{field.Name, add})
	}
	return uses
}

// timing describes when the entry happens in a run of so many days.
func (e entry) timing(days int64) (Intervention, error) {
	i := Intervention{Name: e.key, Day: e.number("day", 0), Every: e.number("every", 0), Lasts: e.number("lasts", 0)}
	until := e.number("until", days)
	switch {
	case e.has("until") && !e.has("every"):
		return i, e.errorf([]string{"until"}, "has until but happens only once; add every, or for a set that runs out, use lasts")
	case e.has("until") && until < i.Day:
		return i, e.errorf([]string{"day", "until"}, "has until = %d, before its day %d; swap them", until, i.Day)
	case i.Day >= days || e.has("lasts") && i.Lasts == 0:
		i.Times = 0
	case i.Every == 0:
		i.Times = 1
	default:
		i.Times = (min(until, days-1)-i.Day)/i.Every + 1
	}
	return i, nil
}

func (e entry) describeSet() string {
	var changes []string
	for _, name := range e.preset.NamesSetBy(e.key) {
		value := strings.Join(strings.Fields(e.text("set."+name)), " ")
		changes = append(changes, name+" = "+value)
	}
	return "sets " + words.List(changes, "and")
}

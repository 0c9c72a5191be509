package engine

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"sort"
	"strings"

	"frobworld/internal/text/problem"
	"frobworld/params"
)

// The limits on a preset's interventions.
const (
	maxOccurrences  = 1_000_000
	maxCombinations = 256
)

// A schedule is a preset's interventions, worked out for every day before a run begins.
type schedule struct {
	// combinations has a model for each combination of values that is ever in force. The first is the preset's own.
	combinations []*Model
	moments      []moment // in order of day
}

// A moment is a day on which something begins or runs out.
type moment struct {
	day         int64
	combination int // in force from then on
	edits       []*action
}

// An action is an intervention that has been checked.
type action struct {
	Intervention
	entry
	edit     func(World) // nil for a set
	identity string      // of an edit: all that decides what it does
}

// momentsBefore counts those that come before a day.
func (s *schedule) momentsBefore(day int64) int {
	return sort.Search(len(s.moments), func(i int) bool { return s.moments[i].day >= day })
}

// combinationAfter returns the one in force once so many moments have passed.
func (s *schedule) combinationAfter(moments int) int {
	if moments == 0 {
		return 0
	}
	return s.moments[moments-1].combination
}

// hasInterventions counts those that are turned off too, so that a saved world can have them turned on or off.
func hasInterventions(p *params.Preset) bool {
	const table = "intervention"
	isTheWorldsOwn := slices.ContainsFunc(p.Schema.Tables, func(t params.Table) bool { return strings.EqualFold(t.Name, table) })
	return len(p.Keys(table)) > 0 && !isTheWorldsOwn
}

// withInterventions returns a model whose worlds obey the preset's interventions.
func (m *Model) withInterventions() (*Model, error) {
	actions, err := m.readActions()
	if err != nil {
		return nil, err
	}
	s, err := newSchedule(m, actions)
	if err != nil {
		return nil, err
	}
	whole := *m
	whole.schedule = s
	whole.New = func() World { return newScheduledWorld(s) }
	whole.Fingerprint = s.fingerprint()
	for _, a := range actions {
		whole.Interventions = append(whole.Interventions, a.Intervention)
		const mostWarnings = 10
		if a.Day >= m.Days && len(whole.Warnings) < mostWarnings {
			late := a.errorf([]string{"day"}, "never happens: it is due on day %d, and a run ends as day %d begins", a.Day, m.Days)
			whole.Warnings = append(whole.Warnings, late.Error())
		}
	}
	whole.Traits = slices.Clone(m.Traits)
	for _, other := range s.combinations {
		whole.Memory = max(whole.Memory, other.Memory)
		widen(whole.Traits, other.Traits)
	}
	return &whole, nil
}

// widen stretches the colour scales of traits to cover those of others.
func widen(traits, others []Trait) {
	for i := range min(len(traits), len(others)) {
		traits[i].Min = min(traits[i].Min, others[i].Min)
		traits[i].Max = max(traits[i].Max, others[i].Max)
	}
}

func (m *Model) readActions() ([]*action, error) {
	var actions []*action
	var occurrences int64
	for _, key := range m.Preset.Interventions() {
		a, err := m.readAction(entry{m.Preset, key})
		if err != nil {
			return nil, err
		}
		actions = append(actions, a)
		occurrences += a.Times
		if occurrences > maxOccurrences {
			return nil, a.errorf([]string{"every"}, "takes the interventions over the limit of a million occurrences; raise every, or add until")
		}
	}
	return actions, nil
}

func (m *Model) readAction(e entry) (*action, error) {
	verb, err := e.verb()
	if err != nil {
		return nil, err
	}
	a := &action{entry: e}
	a.Intervention, err = e.timing(m.Days)
	if err != nil {
		return nil, err
	}
	if verb == "set" {
		a.Does = e.describeSet()
		return a, nil
	}
	edit, does, err := m.readEdit(e, verb)
	if err != nil {
		return nil, err
	}
	a.Does = does
	a.Adds = edit.Verb != Remove
	a.identity = fmt.Sprint(does, edit.Species, edit.Strokes)
	for _, field := range m.Preset.Schema.AddFields {
		if e.has(field.Name) {
			a.identity += fmt.Sprintf(" %s=%q", field.Name, e.text(field.Name))
		}
	}
	a.identity = digest(a.identity)
	a.edit, err = m.Editor.Prepare(edit)
	if err != nil && !problem.IsPlaced(err) {
		return nil, e.errorf([]string{verb}, "%v", err)
	}
	return a, err
}

// An occurrence is a day on which an action begins, or on which a set may run out.
type occurrence struct {
	day    int64
	action *action // nil for a running out
}

// occurrencesOf lists them by day, and within a day in the preset's order.
func occurrencesOf(actions []*action, days int64) []occurrence {
	var all []occurrence
	for _, a := range actions {
		for day := range a.Days() {
			all = append(all, occurrence{day, a})
			if a.Lasts > 0 && day+a.Lasts < days {
				all = append(all, occurrence{day: day + a.Lasts})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b occurrence) int { return cmp.Compare(a.day, b.day) })
	return all
}

func newSchedule(base *Model, actions []*action) (*schedule, error) {
	values := newOverlay(base)
	var moments []moment
	all := occurrencesOf(actions, base.Days)
	for len(all) > 0 {
		today := moment{day: all[0].day}
		for ; len(all) > 0 && all[0].day == today.day; all = all[1:] {
			a := all[0].action
			switch {
			case a == nil: // the overlay knows what has run out
			case a.edit == nil:
				values.begin(a, today.day)
			default:
				today.edits = append(today.edits, a)
			}
		}
		var err error
		today.combination, err = values.combinationOn(today.day)
		if err != nil {
			return nil, err
		}
		moments = append(moments, today)
	}
	return &schedule{combinations: values.combinations, moments: moments}, nil
}

// fingerprint leaves out the moments that change nothing, so that a set which rounding cancels is seen to.
func (s *schedule) fingerprint() string {
	if slices.ContainsFunc(s.combinations, func(m *Model) bool { return m.Fingerprint == "" }) {
		return ""
	}
	hash := sha256.New()
	inForce := s.combinations[0].Fingerprint
	hash.Write([]byte(inForce))
	for _, today := range s.moments {
		if next := s.combinations[today.combination].Fingerprint; next != inForce {
			inForce = next
			hash.Write(fmt.Appendln(nil, today.day, "values", inForce))
		}
		for _, a := range today.edits {
			hash.Write(fmt.Appendln(nil, today.day, "edit", a.identity))
		}
	}
	return string(hash.Sum(nil))
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return string(sum[:])
}

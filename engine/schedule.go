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
	apply    func(World) // carries out its Edit; nil for a set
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
		if idle := a.whyIdle(m.Days); idle != nil && len(whole.Warnings) < mostWarnings {
			whole.Warnings = append(whole.Warnings, idle.Error())
		}
		whole.Warnings = append(whole.Warnings, s.warningsAbout(a)...)
	}
	whole.Traits = slices.Clone(m.Traits)
	for _, other := range s.combinations {
		whole.Memory = max(whole.Memory, other.Memory)
		widen(whole.Traits, other.Traits)
	}
	return &whole, nil
}

// WithoutAdopt returns a model that must give the same runs, but carries out each `set` by saving and loading
// the world. Package worldtest holds [Editor.Adopt] to that.
func (m *Model) WithoutAdopt() *Model {
	if m.schedule == nil {
		return m
	}
	s := *m.schedule
	s.combinations = nil
	for _, combination := range m.schedule.combinations {
		plain := *combination
		plain.Editor = nil // the edits have been prepared already
		s.combinations = append(s.combinations, &plain)
	}
	whole := *m
	whole.New = func() World { return newScheduledWorld(&s) }
	return &whole
}

// whyIdle says why an action does nothing in a run of so many days, if that is unlikely to be meant.
func (a *action) whyIdle(days int64) error {
	switch {
	case a.Day >= days:
		return a.errorf([]string{"day"}, "never happens: it is due on day %d, and a run ends as day %d begins", a.Day, days)
	case a.Edit != nil && a.Edit.Verb == Draw && len(a.Edit.Strokes) == 0:
		return a.errorf([]string{"map"}, "draws nothing: its map is empty, or has no glyph on a cell that can change")
	}
	return nil
}

// An editWarner is an [Editor] that can find fault with what is added, by the values that are in force on that day.
type editWarner interface {
	Warnings(edit *Edit, day int64) []string
}

// warningsAbout judges an add by the first day on which it happens.
func (s *schedule) warningsAbout(a *action) []string {
	if a.Edit == nil || a.Edit.Verb != Add {
		return nil
	}
	inForce := s.combinations[s.combinationAfter(s.momentsBefore(a.Day+1))]
	if warner, ok := inForce.Editor.(editWarner); ok {
		return warner.Warnings(a.Edit, a.Day)
	}
	return nil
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
			const message = "takes the interventions over the limit of a million occurrences; raise every, or add until"
			return nil, a.errorf([]string{"every"}, message)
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
	a.Edit = edit
	if area := edit.reach(); area != m.Editor.Area() {
		a.Area = area
	}
	a.identity = fmt.Sprint(does, edit.Species, edit.Strokes)
	for _, field := range m.Preset.Schema.AddFields {
		if e.has(field.Name) {
			a.identity += fmt.Sprintf(" %s=%q", field.Name, e.text(field.Name))
		}
	}
	a.identity = digest(a.identity)
	a.apply, err = m.Editor.Prepare(edit)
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
			case a.Edit == nil:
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

package summary

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"frobworld/internal/analysis/sensitivity"
	"frobworld/internal/lab/plan"
	"frobworld/internal/run"
)

// A Ranking orders the settings of a sample, or of moves one at a time, by what they do to a response.
type Ranking struct {
	Response Response
	Values   sensitivity.Table // of the runs
	Settings []RankedSetting   // the one that matters most comes first
	Obstacle string            // why no setting is ranked, if none is
	Tests    int               // that each p is corrected for, in this ranking and the others

	plan     *plan.Plan
	decimals int // with which its changes are written
}

// A RankedSetting is one axis, with the changes that it makes.
type RankedSetting struct {
	Axis    int
	Name    string
	Changes []Change
	Levels  []sensitivity.Level // in a sample, the groups of points that are compared
}

// A Change is the difference in a response between some values of a setting and others.
type Change struct {
	Kind     ChangeKind
	From, To string // a value, or a range of them
	Point    int    // that a move leads to
	sensitivity.Effect
	IsCancelled bool // whether the move leaves the rules as they are, so that it needs no test
}

// A ChangeKind says what a change compares.
type ChangeKind int

// The kinds of change. The first two are moves from the preset, and the others belong to a sample.
const (
	Down   ChangeKind = iota // to a lower value
	Up                       // to a higher one
	Rise                     // from the lowest third of the values to the highest
	Bend                     // from the mean of those two to the middle third
	Switch                   // from the first value of a setting that is not a number, to another
)

// Leading returns the setting's largest finding, or else its largest change.
func (s *RankedSetting) Leading() Change {
	return slices.MinFunc(s.Changes, func(a, b Change) int { return sensitivity.Compare(a.Effect, b.Effect) })
}

// standing decides a setting's rank. Once any of its changes is a finding, its largest one with an interval counts.
func (s *RankedSetting) standing() sensitivity.Effect {
	effect := s.Leading().Effect
	for _, change := range s.Changes {
		if change.HasInterval && math.Abs(change.Size) > math.Abs(effect.Size) {
			effect.Size = change.Size
		}
	}
	return effect
}

// A ledger keeps each run's value of each response, since a ranking compares runs seed by seed.
type ledger struct {
	responses []Response
	tables    []sensitivity.Table // for each response; a row may lack its last columns
	columns   map[int64]int       // of each seed
}

// newLedger returns nil for a design that ranks nothing. If no responses are
// chosen, it keeps survival and the chief headline metric, since each further one weakens every test.
func newLedger(p *plan.Plan, responses []Response) *ledger {
	if !p.IsRanked() {
		return nil
	}
	if responses == nil {
		responses = Responses(p.First)
		responses = responses[:min(len(responses), 2)]
	}
	l := &ledger{responses: responses, columns: map[int64]int{}}
	for range responses {
		l.tables = append(l.tables, make(sensitivity.Table, len(p.Points)))
	}
	return l
}

func (s *Summary) noteForRanking(point int, outcome run.Outcome) {
	if s.ledger != nil {
		_, seed := s.plan.Locate(outcome.Index)
		s.ledger.add(point, seed, outcome)
	}
}

func (l *ledger) add(point int, seed int64, outcome run.Outcome) {
	column, isKnown := l.columns[seed]
	if !isKnown {
		column = len(l.columns)
		l.columns[seed] = column
	}
	for i, response := range l.responses {
		if value, counts := response.Of(outcome); counts {
			l.tables[i][point] = padded(l.tables[i][point], column+1)
			l.tables[i][point][column] = value
		}
	}
}

func padded(row []float64, length int) []float64 {
	for len(row) < length {
		row = append(row, math.NaN())
	}
	return row
}

// Rankings returns a ranking for each response, or nil if the design is not one that ranks its settings.
func (s *Summary) Rankings() []*Ranking {
	if s.ledger == nil {
		return nil
	}
	var rankings []*Ranking
	var effects []*sensitivity.Effect
	for i, response := range s.ledger.responses {
		r := &Ranking{Response: response, plan: s.plan}
		for _, row := range s.ledger.tables[i] {
			r.Values = append(r.Values, padded(slices.Clip(row), len(s.ledger.columns)))
		}
		r.estimate()
		for _, setting := range r.Settings {
			for j := range setting.Changes {
				effects = append(effects, &setting.Changes[j].Effect)
			}
		}
		rankings = append(rankings, r)
	}
	tests := sensitivity.Correct(effects)
	for _, r := range rankings {
		r.Tests = tests
		r.decimals = r.countDecimals()
		slices.SortStableFunc(r.Settings, func(a, b RankedSetting) int {
			return sensitivity.Compare(a.standing(), b.standing())
		})
	}
	return rankings
}

func (r *Ranking) estimate() {
	all := sensitivity.Moments(slices.Concat(r.Values...))
	switch {
	case all.N == 0:
		r.Obstacle = "no run has a value" + r.survivorsOnly()
	case all.N > 1 && all.Min == all.Max:
		r.Obstacle = r.allAlike(all.Min)
	case r.plan.Layout.Kind == plan.Each:
		r.compareMoves()
	default:
		r.fitSample()
	}
}

// allAlike is the obstacle where every run has the same value.
func (r *Ranking) allAlike(value float64) string {
	const advice = "vary the settings further, or run for longer"
	switch {
	case !r.Response.IsShare():
		return fmt.Sprintf("every run that counts gave %s; %s", r.quantity(value), advice)
	case value == 1:
		return "every run that counts survived; " + advice
	case r.plan.First.Futile != "":
		return "no run survived: " + strings.TrimSuffix(r.plan.First.Futile, ".")
	}
	return "no run survived; try other values"
}

// compareMoves compares each point with the preset as it is, which is point 0.
func (r *Ranking) compareMoves() {
	if sensitivity.Moments(r.Values[0]).N == 0 {
		r.Obstacle = "no run of the preset as it is has a value to compare with" + r.survivorsOnly()
		return
	}
	layout := &r.plan.Layout
	changes := make([][]Change, len(r.plan.Axes))
	for point := 1; point < len(r.plan.Points); point++ {
		axis := layout.Moved(point)
		from := layout.At[0][axis]
		to := layout.At[point][axis]
		change := Change{Kind: Down, Point: point, From: r.plan.Axes[axis].Labels[from], To: r.plan.Axes[axis].Labels[to]}
		if to > from {
			change.Kind = Up
		}
		switch {
		case r.plan.Points[point].Twin == 0:
			change.IsCancelled = true
			change.Effect = sensitivity.Unknown()
		case r.Response.IsShare():
			change.Effect = sensitivity.PairedShares(r.Values[0], r.Values[point])
		default:
			change.Effect = sensitivity.PairedMeans(r.Values[0], r.Values[point])
		}
		changes[axis] = append(changes[axis], change)
	}
	for axis, own := range changes {
		if slices.ContainsFunc(own, func(c Change) bool { return !c.IsCancelled }) {
			r.Settings = append(r.Settings, RankedSetting{Axis: axis, Name: r.plan.Axes[axis].Name, Changes: own})
		}
	}
	if r.Settings == nil {
		r.Obstacle = "every move leaves the rules as they are; give a larger percentage"
	}
}

func (r *Ranking) survivorsOnly() string {
	if r.Response.IsOfSurvivors() {
		return " (only survivors count)"
	}
	return ""
}

func (r *Ranking) fitSample() {
	factors := make([]sensitivity.Factor, len(r.plan.Axes))
	for i, axis := range r.plan.Axes {
		factors[i].Ordered = axis.Numeric
		for _, at := range r.plan.Layout.At {
			factors[i].At = append(factors[i].At, at[i])
		}
	}
	fits, err := sensitivity.FitSample(r.Values, factors)
	if err != nil {
		r.Obstacle = fmt.Sprintf("%v%s; take a larger sample or more seeds", err, r.survivorsOnly())
	}
	for i, fit := range fits {
		setting := RankedSetting{Axis: i, Name: r.plan.Axes[i].Name, Levels: fit.Levels}
		for _, contrast := range fit.Contrasts {
			setting.Changes = append(setting.Changes, r.sampledChange(&r.plan.Axes[i], fit.Levels, contrast))
		}
		if setting.Changes == nil { // all the points that have a value are at one level
			setting.Changes = []Change{{Kind: Switch, From: span(&r.plan.Axes[i], fit.Levels[0]), To: "others", Effect: sensitivity.Unknown()}}
		}
		r.Settings = append(r.Settings, setting)
	}
}

func (r *Ranking) sampledChange(axis *plan.Axis, levels []sensitivity.Level, contrast sensitivity.Contrast) Change {
	change := Change{Kind: Rise, From: span(axis, levels[0]), To: span(axis, levels[contrast.Level]), Effect: contrast.Effect}
	switch {
	case contrast.IsBend:
		change.Kind = Bend
	case !axis.Numeric:
		change.Kind = Switch
	}
	if r.Response.IsShare() { // a sum of terms knows nothing of the bounds of a share
		for _, value := range []*float64{&change.Size, &change.Low, &change.High} {
			*value = min(max(*value, -1), 1)
		}
	}
	return change
}

// span writes the values of a level as --vary would take them.
func span(axis *plan.Axis, level sensitivity.Level) string {
	if level.First == level.Last {
		return axis.Labels[level.First]
	}
	return axis.Labels[level.First] + ":" + axis.Labels[level.Last]
}

package summary

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"frobworld/internal/analysis/stats"
	"frobworld/internal/lab/plan"
	"frobworld/internal/run"
)

// A Role is the part that a species plays in a pairwise sweep.
type Role struct {
	Species string
	Setting string   // the name of its axis
	Values  []string // of that axis; numbers are in rising order

	axis     int
	position int   // among the model's species
	places   []int // for each value in the axis's own order, its place in Values
}

// A pairing is a sweep that has two axes which set the same thing in two species.
type pairing struct {
	resident, invader Role
	// fates has the invader's at each point, in the order of the seeds.
	fates [][]fate
}

type fate uint8

const (
	unknown fate = iota // the run does not count, or is not done
	lost
	persisted
)

// findPairing returns nil unless the plan is such a sweep. Of several pairs, it takes the first.
func findPairing(p *plan.Plan) *pairing {
	if !p.IsGrid() {
		return nil
	}
	for first := range p.Axes {
		for second := first + 1; second < len(p.Axes); second++ {
			if pair := pairOf(p, first, second); pair != nil {
				return pair
			}
		}
	}
	return nil
}

func pairOf(p *plan.Plan, first, second int) *pairing {
	a, fieldOfA := roleOf(p, first)
	b, fieldOfB := roleOf(p, second)
	if fieldOfA == "" || fieldOfA != fieldOfB || movesArrivals(p, first) || movesArrivals(p, second) {
		return nil
	}
	bothCome := func(point plan.Point) bool {
		return point.Arrivals[a.position].Happens() && point.Arrivals[b.position].Happens()
	}
	point := slices.IndexFunc(p.Points, bothCome)
	if point < 0 {
		return nil
	}
	if arrivals := p.Points[point].Arrivals; precedes(arrivals[b.position], arrivals[a.position]) {
		a, b = b, a
	}
	return &pairing{resident: a, invader: b, fates: make([][]fate, len(p.Points))}
}

// precedes reports whether a species is the resident: it comes sooner than the other, or else in greater numbers.
func precedes(a, b plan.Arrival) bool { return a.Day < b.Day || a.Day == b.Day && a.Count > b.Count }

// roleOf finds the species whose table has an axis's setting, and the field of that table. The field is empty if there is none.
func roleOf(p *plan.Plan, index int) (role Role, field string) {
	axis := p.Axes[index]
	for position, metric := range p.First.Species {
		table := tableOf(metric)
		if table == "" || !strings.HasPrefix(axis.Name, table) {
			continue
		}
		role = Role{Species: speciesName(p.First, position), Setting: axis.Name, axis: index, position: position}
		role.Values = inOrder(axis)
		for _, label := range axis.Labels {
			role.places = append(role.places, slices.Index(role.Values, label))
		}
		return role, axis.Name[len(table):]
	}
	return Role{}, ""
}

// tableOf returns what the settings of a species begin with, given the metric that counts it.
func tableOf(metric string) string { return metric[:strings.LastIndex(metric, ".")+1] }

func inOrder(axis plan.Axis) []string {
	if !axis.Numeric {
		return axis.Labels
	}
	number := func(label string) float64 {
		x, _ := strconv.ParseFloat(label, 64) // labels of numbers are ours
		return x
	}
	return slices.SortedFunc(slices.Values(axis.Labels), func(a, b string) int { return cmp.Compare(number(a), number(b)) })
}

// movesArrivals reports whether an axis changes when or how many come. It then sets no trait, as with a count of founders.
func movesArrivals(p *plan.Plan, axis int) bool {
	stride := 1 // between points that differ by one step of this axis
	for _, later := range p.Axes[axis+1:] {
		stride *= len(later.Labels)
	}
	for point := range p.Points {
		if p.Coordinates(point)[axis] > 0 && !slices.Equal(p.Points[point].Arrivals, p.Points[point-stride].Arrivals) {
			return true
		}
	}
	return false
}

// IsPairwise reports whether two axes of the sweep set the same thing in two species.
func (s *Summary) IsPairwise() bool { return s.pairing != nil }

// notePair keeps the invader's fate in one run, so that it can be compared with others of the same seed.
func (s *Summary) notePair(point int, outcome run.Outcome) {
	pair := s.pairing
	if pair == nil {
		return
	}
	persists, counts := s.Points[point].Invasions[pair.invader.position].Of(outcome, Persists)
	if !counts {
		return
	}
	seed := int(outcome.Index % s.plan.Seeds.Count)
	for len(pair.fates[point]) <= seed {
		pair.fates[point] = append(pair.fates[point], unknown)
	}
	pair.fates[point][seed] = lost
	if persists {
		pair.fates[point][seed] = persisted
	}
}

// An Invasibility is what a pairwise invasibility plot shows: how each invader fared among each resident.
type Invasibility struct {
	Resident, Invader Role
	Where             string   // the values of the sweep's other settings, if it has any
	Cells             [][]Cell // by resident, and then by invader
	Tests             int      // how many the p of each cell allows for

	isContest bool // whether the invader is neither later nor rarer than the resident
}

// A Cell is one invader among one resident.
type Cell struct {
	Persists  stats.Count
	IsNeutral bool        // whether the invader has the resident's own value
	Neutral   stats.Count // how often such an invader persists among this resident; N is 0 if that is not known
	Verdict   Verdict

	point int
}

// A Verdict says whether an invader is shown to differ from a neutral one.
type Verdict int

// The verdicts.
const (
	Worse Verdict = iota - 1
	NotShown
	Better
)

// IsCompared reports whether both the cell and its neutral one have runs.
func (c Cell) IsCompared() bool { return c.Persists.N > 0 && c.Neutral.N > 0 }

// Advantage returns the share of runs in which the invader persists, less that of a neutral one.
func (c Cell) Advantage() float64 { return c.Persists.Share() - c.Neutral.Share() }

// Invasibility returns a plot for each combination of the sweep's other settings, or nil if the sweep is not pairwise.
func (s *Summary) Invasibility() []*Invasibility {
	if s.pairing == nil {
		return nil
	}
	plots := s.layOutPlots()
	var tested []*Cell
	var ps []float64
	for _, plot := range plots {
		for _, column := range plot.Cells {
			cells, columnPs := s.pairing.compare(column)
			tested = append(tested, cells...)
			ps = append(ps, columnPs...)
		}
	}
	for i, p := range stats.Holm(ps) {
		if p >= stats.Alpha {
			tested[i].Verdict = NotShown
		}
	}
	for _, plot := range plots {
		plot.Tests = len(ps)
	}
	return plots
}

func (s *Summary) layOutPlots() (plots []*Invasibility) {
	resident := s.pairing.resident
	invader := s.pairing.invader
	plotAt := map[string]*Invasibility{}
	for point, tally := range s.Points {
		ofResident := tally.Invasions[resident.position]
		ofInvader := tally.Invasions[invader.position]
		if !ofResident.Arrival.Happens() || !ofInvader.Arrival.Happens() {
			continue
		}
		where := s.otherSettings(point)
		if plotAt[where] == nil {
			plot := &Invasibility{Resident: resident, Invader: invader, Where: where}
			plot.isContest = !precedes(ofResident.Arrival, ofInvader.Arrival)
			for range resident.Values {
				plot.Cells = append(plot.Cells, make([]Cell, len(invader.Values)))
			}
			plotAt[where] = plot
			plots = append(plots, plot)
		}
		at := s.plan.Coordinates(point)
		x := resident.places[at[resident.axis]]
		y := invader.places[at[invader.axis]]
		plotAt[where].Cells[x][y] = Cell{
			Persists:  ofInvader.Count(Persists),
			IsNeutral: resident.Values[x] == invader.Values[y],
			point:     point,
		}
	}
	return plots
}

func (s *Summary) otherSettings(point int) string {
	var settings []string
	for axis, label := range s.plan.Labels(point) {
		if axis != s.pairing.resident.axis && axis != s.pairing.invader.axis {
			settings = append(settings, s.plan.Axes[axis].Name+"="+label)
		}
	}
	return strings.Join(settings, " ")
}

// compare sets each invader of one resident against the neutral one. It returns the cells
// that it could test, with their verdicts as if every difference were real, and the p of each.
func (pair *pairing) compare(column []Cell) (tested []*Cell, ps []float64) {
	diagonal := slices.IndexFunc(column, func(c Cell) bool { return c.IsNeutral })
	if diagonal < 0 {
		return nil, nil
	}
	neutral := column[diagonal]
	for i := range column {
		cell := &column[i]
		cell.Neutral = neutral.Persists
		if cell.IsNeutral || !cell.IsCompared() {
			continue
		}
		gained, forfeited := unlikeFates(pair.fates[cell.point], pair.fates[neutral.point])
		cell.Verdict = Verdict(cmp.Compare(gained, forfeited))
		tested = append(tested, cell)
		ps = append(ps, stats.McNemar(gained, forfeited))
	}
	return tested, ps
}

// unlikeFates counts the seeds on which only the first of two invaders persisted, and those on which only the second did.
func unlikeFates(first, second []fate) (onlyFirst, onlySecond int64) {
	for seed := range min(len(first), len(second)) {
		switch {
		case first[seed] == persisted && second[seed] == lost:
			onlyFirst++
		case first[seed] == lost && second[seed] == persisted:
			onlySecond++
		}
	}
	return onlyFirst, onlySecond
}

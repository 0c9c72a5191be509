package summary

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"frobworld/internal/analysis/sensitivity"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/lab/plan"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

// rankingText is the closing summary of a design that ranks its settings. Its length does not grow with the points.
func (s *Summary) rankingText() string {
	var text strings.Builder
	rankings := s.Rankings()
	for _, r := range rankings {
		text.WriteString(folded(r.Overview(), ""))
		if r.Settings != nil {
			r.writeTable(&text)
		}
		text.WriteString("\n")
	}
	notes := slices.Concat(s.RankingKey(rankings), s.Unmoved(), s.Whole.Ends())
	for _, note := range notes {
		text.WriteString(folded("note: "+note, "      "))
	}
	return text.String()
}

// folded breaks a sentence into lines that suit a terminal.
func folded(sentence, indent string) string {
	const width = 110
	var text strings.Builder
	line := ""
	for word := range strings.FieldsSeq(sentence) {
		switch {
		case line == "":
			line = word
		case utf8.RuneCountInString(line+word) < width:
			line += " " + word
		default:
			text.WriteString(line + "\n")
			line = indent + word
		}
	}
	return text.String() + line + "\n"
}

// writeTable shows as many of the leading settings as fit on a screen.
func (r *Ranking) writeTable(text *strings.Builder) {
	const most = 20
	shown := min(len(r.Settings), most)
	for line := range strings.Lines(aligned(r.Table(shown))) {
		text.WriteString("  " + line)
	}
	if rest := len(r.Settings) - shown; rest > 0 {
		const message = "  and %d more; `frob report` lists them all, from the folder of --out\n"
		fmt.Fprintf(text, message, rest)
	}
}

// Findings returns how many settings have a change that is beyond chance. They are the first ones.
func (r *Ranking) Findings() (count int) {
	for _, setting := range r.Settings {
		if setting.Leading().IsFinding() {
			count++
		}
	}
	return count
}

// Subject names the response within a sentence.
func (r *Ranking) Subject() string {
	if r.Response.IsOfSurvivors() {
		return "the final " + cmp.Or(r.Response.LongLabel, r.Response.Label)
	}
	return r.Response.Label
}

// Unit returns that of the changes, or "".
func (r *Ranking) Unit() string {
	if r.Response.IsShare() {
		return "percentage points"
	}
	return r.Response.Unit
}

// Overview says where the response stands, and how many settings were shown to change it.
func (r *Ranking) Overview() string {
	if r.Obstacle != "" {
		return fmt.Sprintf("Nothing is ranked for %s, since %s.", r.Subject(), r.Obstacle)
	}
	standing := r.rangeOfPoints()
	if r.plan.Layout.Kind == plan.Each {
		standing = r.baseline()
	}
	settings := words.Count(int64(len(r.Settings)), "setting")
	verdict := fmt.Sprintf("Of %s, %d made a difference beyond chance.", settings, r.Findings())
	if r.Findings() == 0 {
		verdict = fmt.Sprintf("Of %s, none was shown to matter, so their order may be chance.", settings)
	}
	return standing + " " + verdict
}

func (r *Ranking) quantity(mean float64) string {
	return strings.TrimSpace(r.Response.Format(mean) + " " + r.Response.Unit)
}

func (r *Ranking) baseline() string {
	m := sensitivity.Moments(r.Values[0])
	interval, hasInterval := m.Interval()
	if r.Response.IsShare() {
		interval = stats.Wilson(int64(math.Round(m.Mean*float64(m.N))), m.N)
		hasInterval = true
	}
	between := "no interval"
	if hasInterval {
		between = r.Response.Format(interval.Low) + " to " + r.Response.Format(interval.High)
	}
	counted := "run"
	if r.Response.IsOfSurvivors() {
		counted = "survivor"
	}
	return fmt.Sprintf("With the preset as it is, %s came to %s (%s; %s).", r.Subject(), r.quantity(m.Mean), between, words.Count(m.N, counted))
}

func (r *Ranking) rangeOfPoints() string {
	var means stats.Moments
	for _, row := range r.Values {
		if m := sensitivity.Moments(row); m.N > 0 {
			means.Add(m.Mean)
		}
	}
	where := fmt.Sprintf("the %d points", len(r.Values))
	if means.N < int64(len(r.Values)) {
		where = fmt.Sprintf("the %d of %d points that have a value", means.N, len(r.Values))
	}
	return fmt.Sprintf("Across %s, %s ranged from %s to %s.", where, r.Subject(), r.Response.Format(means.Min), r.quantity(means.Max))
}

// Table returns a header, and then the rows of so many of the leading settings.
func (r *Ranking) Table(settings int) [][]string {
	isSample := r.plan.Layout.Kind == plan.Sample
	rows := [][]string{{"setting", "from", "down to", "change", "up to", "change"}}
	if isSample {
		rows = [][]string{{"setting", "low values", "high values", "rise", "bend"}}
	}
	for _, setting := range r.Settings[:settings] {
		if isSample {
			rows = append(rows, r.sampleRows(setting)...)
		} else {
			rows = append(rows, r.moveRow(setting))
		}
	}
	return rows
}

func (r *Ranking) moveRow(setting RankedSetting) []string {
	down := []string{"-", "-"}
	up := []string{"-", "-"}
	for _, change := range setting.Changes {
		if change.Kind == Down {
			down = []string{change.To, r.cell(change)}
		} else {
			up = []string{change.To, r.cell(change)}
		}
	}
	return slices.Concat([]string{setting.Name, setting.Changes[0].From}, down, up)
}

func (r *Ranking) sampleRows(setting RankedSetting) (rows [][]string) {
	for _, change := range setting.Changes {
		if change.Kind == Bend { // which follows its rise
			rise := rows[len(rows)-1]
			rise[len(rise)-1] = r.cell(change)
			continue
		}
		rows = append(rows, []string{setting.Name, problem.Excerpt(change.From), problem.Excerpt(change.To), r.cell(change), "-"})
	}
	return rows
}

func (r *Ranking) cell(change Change) string {
	switch {
	case change.IsCancelled:
		return "cancelled"
	case !change.IsKnown():
		return "no value"
	case change.Size == 0 && !change.HasInterval && !math.IsNaN(change.P): // in every run
		return "unchanged"
	case change.IsFinding():
		return r.signed(change.Size) + " " + r.between(change) + " *"
	}
	return r.signed(change.Size) + " " + r.between(change)
}

func (r *Ranking) between(change Change) string {
	if !change.HasInterval {
		return "(no interval)"
	}
	return "(" + r.signed(change.Low) + " to " + r.signed(change.High) + ")"
}

// countDecimals returns how many show the narrowest interval to two digits, so that a table has the same throughout.
func (r *Ranking) countDecimals() int {
	const most = 6
	if r.Response.IsShare() {
		return 1
	}
	narrowest := math.Inf(1)
	for _, setting := range r.Settings {
		for _, change := range setting.Changes {
			if change.HasInterval {
				narrowest = min(narrowest, change.High-change.Low)
			} else if change.IsKnown() && change.Size != 0 {
				narrowest = min(narrowest, 10*math.Abs(change.Size))
			}
		}
	}
	return int(min(max(1-math.Floor(math.Log10(narrowest)), 0), most))
}

// signed writes a change with its sign, and without its unit.
func (r *Ranking) signed(size float64) string {
	if r.Response.IsShare() {
		size *= 100
	}
	text := strconv.FormatFloat(math.Abs(size), 'f', r.decimals, 64)
	switch {
	case strings.Trim(text, "0.") == "":
		return text
	case size < 0:
		return "-" + text
	}
	return "+" + text
}

// Sentence words a setting's leading change, which must be known.
func (r *Ranking) Sentence(setting RankedSetting) string {
	change := setting.Leading()
	size := strings.TrimSpace(r.signed(change.Size)+" "+r.Unit()) + " " + r.between(change)
	if !math.IsNaN(change.P) {
		size += ", " + stats.P(change.P)
	}
	to := problem.Excerpt(change.To)
	if change.Kind == Bend {
		return fmt.Sprintf("%s in the middle (%s), against the mean of its two ends: %s.", setting.Name, to, size)
	}
	return fmt.Sprintf("%s from %s to %s: %s.", setting.Name, problem.Excerpt(change.From), to, size)
}

// RankingKey says how to read the tables of some rankings, and what they cannot show.
func (s *Summary) RankingKey(rankings []*Ranking) (notes []string) {
	if !slices.ContainsFunc(rankings, func(r *Ranking) bool { return r.Settings != nil }) {
		return nil
	}
	key := "Each change has its 95% interval"
	if slices.ContainsFunc(rankings, func(r *Ranking) bool { return r.Response.IsShare() && r.Settings != nil }) {
		key += ", and those of survival are in percentage points"
	}
	key += fmt.Sprintf(". A * marks one that is beyond chance, allowing for the %s made.", words.Count(int64(rankings[0].Tests), "test"))
	seeds := len(s.ledger.columns)
	if s.plan.Layout.Kind == plan.Each {
		notes = []string{key + " Settings were moved alone, so this says nothing of what they do together."}
		// If all n seeds agree, p is 2/2^n before it is corrected.
		needed := int(math.Log2(2*float64(max(rankings[0].Tests, 1))/stats.Alpha)) + 1
		if seeds < needed {
			const message = "With %s, no change in survival can be shown, however large, and others easily hide. " +
				"That takes at least %d; use 25 or more."
			notes = append(notes, fmt.Sprintf(message, words.Count(int64(seeds), "seed"), needed))
		}
		if slices.ContainsFunc(rankings, (*Ranking).restsOnFew) {
			const message = "A change in a mean needs %d values on each side for an interval, and about 10 for a *; use more seeds."
			notes = append(notes, fmt.Sprintf(message, sensitivity.FewestValues))
		}
		return notes
	}
	notes = []string{key, "A rise is the change from the lowest third of a setting's values to the highest. A bend is how far " +
		"the middle third lies above the mean of those two, so it shows a curve, a peak or a trough. Neither sees a setting that " +
		"acts only together with another, nor ups and downs within a third."}
	if slices.ContainsFunc(s.plan.Axes, func(axis plan.Axis) bool { return !axis.Numeric }) {
		notes = append(notes, "For a setting that is not a number, each value is compared with the first.")
	}
	const enoughSeeds = 5
	switch {
	case seeds == 1:
		notes = append(notes, fmt.Sprintf("All the runs have one seed, so this holds for that seed alone; use %d or more.", enoughSeeds))
	case seeds < enoughSeeds:
		const message = "With %d seeds, even a large change may lack its *, if they disagree about its size; use %d or more."
		notes = append(notes, fmt.Sprintf(message, seeds, enoughSeeds))
	}
	return notes
}

// restsOnFew reports whether the moves are compared with a mean of too few values to show much.
func (r *Ranking) restsOnFew() bool {
	return r.Settings != nil && !r.Response.IsShare() && sensitivity.Moments(r.Values[0]).N < 10
}

// Unmoved names the changes that rounding cancelled, and the moves that were left out.
func (s *Summary) Unmoved() (notes []string) {
	if s.plan.Layout.Kind != plan.Each {
		if twins := s.Twins(); twins != "" {
			return []string{twins}
		}
		return nil
	}
	var cancelled []string
	for point, built := range s.plan.Points {
		if point > 0 && built.Twin == 0 {
			cancelled = append(cancelled, s.plan.Describe(point))
		}
	}
	if cancelled != nil {
		notes = append(notes, "Cancelled in the rules, which come out identical to the preset's, because rounding or a bound "+
			"undoes the move or nothing reads the value: "+strings.Join(cancelled, ", ")+".")
	}
	if s.plan.First.Fingerprint == "" {
		notes = append(notes, "This world does not say when two sets of rules come out identical, so a move that they cancel shows as no change.")
	}
	return append(notes, s.plan.Layout.ExplainOmissions()...)
}

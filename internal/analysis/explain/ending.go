package explain

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/run"
	"frobworld/internal/text/words"
)

// An Ending tells how a run ended, from its own counts.
type Ending struct {
	Title      string
	Paragraphs []string
	HasDecline bool  // whether a population died out, and its curve shows when it began to fall
	Decline    int64 // that day
}

// A result is a run that has ended.
type result struct {
	model   *engine.Model
	status  engine.Status
	metrics []engine.Value
	curves  *run.Curves
}

// End explains a run that has ended, from its last metrics and its curves.
func End(model *engine.Model, status engine.Status, metrics []engine.Value, curves *run.Curves) *Ending {
	r := &result{model, status, metrics, curves}
	e := &Ending{}
	switch {
	case status.Survived:
		r.tellSurvival(e)
	case status.End == engine.EndExtinct:
		r.tellExtinction(e)
	case status.End == engine.EndLimit && model.Futile != "":
		e.Title = "The run reached its last day"
		e.add("No run can count as surviving: " + model.Futile + ".")
	case status.End == engine.EndLimit:
		e.Title = "The run reached its last day, but fails Q1"
		e.add(Meanings(model, "Q1"))
	case status.End == engine.EndError:
		e.Title = "The run failed on day " + paint.Commas(status.Day)
		e.add(status.Fault)
	default:
		e.Title = fmt.Sprintf("The run ended on day %s (%s)", paint.Commas(status.Day), status.End)
		e.add(r.headline())
		if limit := model.Limits[status.End]; limit != "" {
			r.tellCutOff(e, limit)
		}
	}
	return e
}

// add makes a paragraph of those sentences that are not empty.
func (e *Ending) add(sentences ...string) {
	sentences = slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" })
	if len(sentences) > 0 {
		e.Paragraphs = append(e.Paragraphs, strings.Join(sentences, " "))
	}
}

// count returns the last value of a metric, or 0 if it has none.
func (r *result) count(metric string) int64 {
	i := r.model.Metric(metric)
	if i < 0 {
		return 0
	}
	x, _ := r.metrics[i].Float()
	return int64(math.Round(x))
}

// theyAre names some populations at the start of a sentence.
func theyAre(populations []engine.Population) string {
	if len(populations) == 0 {
		return "The population"
	}
	var names []string
	for i := range populations {
		names = append(names, populations[i].Name)
	}
	return "The " + words.List(names, "and")
}

func (r *result) tellSurvival(e *Ending) {
	e.Title = fmt.Sprintf("%s survived %s", theyAre(r.model.Populations), Count(r.status.Day, "day", "days"))
	verdict, standings := r.contest()
	if verdict != "" {
		e.Title += ", and " + verdict
	}
	e.add(standings, r.headline())
	for i := range r.model.Populations {
		population := &r.model.Populations[i]
		e.add(r.deaths(population), r.accounts(population))
	}
}

// tellCutOff explains a run that was stopped by a limit of its world, which is the name of a parameter.
func (r *result) tellCutOff(e *Ending, limit string) {
	for i := range r.model.Populations {
		e.add(r.deaths(&r.model.Populations[i]))
	}
	e.add("The run stopped at the limit that " + limit + " sets, so it counts as neither a death nor a survival.")
}

func (r *result) tellExtinction(e *Ending) {
	var lost []engine.Population
	var others []string
	for _, population := range r.model.Populations {
		if left := r.count(population.Count); left > 0 {
			others = append(others, fmt.Sprintf("The %s lived on, and numbered %s.", population.Name, paint.Commas(left)))
		} else if total(r.toll(&population)) > 0 {
			lost = append(lost, population)
		}
	}
	e.Title = theyAre(lost) + " died out on day " + paint.Commas(r.status.Day)
	if len(lost) == 0 {
		e.add("This world does not count the causes of its deaths.")
		return
	}
	for i := range lost {
		e.add(r.deaths(&lost[i]))
		e.add(r.accounts(&lost[i]))
		e.add(r.why(&lost[i])...)
	}
	decline := ""
	counts := r.curves.Values[lost[0].Count]
	if start, found := startOfDecline(counts); found {
		e.HasDecline = true
		e.Decline = r.curves.Days[start]
		const sentence = "The decline began on day %s, when the %s numbered %s."
		decline = fmt.Sprintf(sentence, paint.Commas(e.Decline), lost[0].Name, paint.Commas(int64(counts[start])))
	}
	e.add(append(others, decline, r.lastSpecies())...)
}

// headline gives what Q2 asks about.
func (r *result) headline() string {
	var parts []string
	for _, name := range r.model.Headline {
		i := r.model.Metric(name)
		if !r.metrics[i].IsEmpty() {
			metric := r.model.Metrics[i]
			parts = append(parts, strings.TrimSpace(Label(metric)+" "+Figure(r.metrics[i])+" "+metric.Unit))
		}
	}
	if parts == nil {
		return ""
	}
	return "At the end: " + strings.Join(parts, "; ") + "."
}

// A share is one part of a total.
type share struct {
	amount int64
	phrase string
}

func total(shares []share) (sum int64) {
	for _, s := range shares {
		sum += s.amount
	}
	return sum
}

// ranked returns the shares that are not 0, the greatest first.
func ranked(shares []share) []share {
	shares = slices.DeleteFunc(slices.Clone(shares), func(s share) bool { return s.amount == 0 })
	slices.SortStableFunc(shares, func(a, b share) int { return cmp.Compare(b.amount, a.amount) })
	return shares
}

func list(shares []share) string {
	var parts []string
	for _, s := range shares {
		parts = append(parts, paint.Commas(s.amount)+" "+s.phrase)
	}
	return words.List(parts, "and")
}

// toll returns a population's deaths, in the order of their causes.
func (r *result) toll(population *engine.Population) []share {
	var shares []share
	for _, cause := range population.Deaths {
		shares = append(shares, share{r.count(cause.Metric), cause.Phrase})
	}
	return shares
}

func (r *result) deaths(population *engine.Population) string {
	causes := ranked(r.toll(population))
	if len(causes) == 0 {
		return ""
	}
	opening := "The " + population.Name + " had "
	if population.Births != "" {
		opening += Count(r.count(population.Births), "birth", "births") + " and "
	}
	detail := list(causes)
	if len(causes) == 1 && causes[0].amount > 1 {
		detail = "all " + causes[0].phrase
	}
	return opening + Count(total(causes), "death", "deaths") + ": " + detail + "."
}

// accounts sets what a population gained against what it spent.
func (r *result) accounts(population *engine.Population) string {
	shares := func(flows []engine.Flow) (all []share) {
		for _, flow := range flows {
			all = append(all, share{r.count(flow.Metric), flow.Phrase})
		}
		return ranked(all)
	}
	gains := shares(population.Gains)
	costs := shares(population.Costs)
	if len(costs) == 0 {
		return ""
	}
	link := ", and spent "
	if total(costs) > total(gains) {
		link = ", but spent "
	}
	opening := "They gained "
	if founded := r.count(population.Founded); founded > 0 {
		opening = fmt.Sprintf("The founders brought %s %s. They and their young gained ", paint.Commas(founded), population.Resource)
	}
	return opening + itemised(gains, population.Resource) + link + itemised(costs, population.Resource) + "."
}

// itemised gives a total and its parts.
func itemised(shares []share, resource string) string {
	sum := paint.Commas(total(shares)) + " " + resource
	switch len(shares) {
	case 0:
		return "no " + resource
	case 1:
		return sum + " " + shares[0].phrase
	}
	return sum + " (" + list(shares) + ")"
}

// why explains the cause that killed most of a population, unless another killed all that were left at a stroke.
func (r *result) why(population *engine.Population) []string {
	toll := r.toll(population)
	chief := slices.Index(toll, ranked(toll)[0])
	blow := ""
	if cause, deaths := r.lastBlow(population); deaths > 0 && cause != chief {
		chief = cause
		blow = fmt.Sprintf("The last %s %s.", paint.Commas(deaths), toll[cause].phrase)
	}
	cause := population.Deaths[chief]
	left := r.count(population.Food)
	switch {
	case !cause.Hunger || population.Food == "" || left == 1:
		return []string{blow, cause.Why}
	case left == 0:
		return []string{blow, "No food was left."}
	}
	return []string{blow, fmt.Sprintf("Food was left over: %s %s.", paint.Commas(left), population.FoodPhrase), cause.Why}
}

// lastBlow returns the cause that took all of a population after its last living sample, if those were more than a few.
func (r *result) lastBlow(population *engine.Population) (cause int, deaths int64) {
	const few = 3
	counts := r.curves.Values[population.Count]
	last := lastPositive(counts)
	if last < 0 || counts[last] <= few {
		return 0, 0
	}
	for i, cause := range population.Deaths {
		curve := r.curves.Values[cause.Metric]
		if curve != nil && float64(r.count(cause.Metric))-curve[last] >= counts[last]*0.75 {
			return i, r.count(cause.Metric) - int64(curve[last])
		}
	}
	return 0, 0
}

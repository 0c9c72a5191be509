package frobworld

import (
	"frobworld/engine"
	"frobworld/engine/internal/metric"
)

// A tally counts what has happened in a run.
type tally struct {
	events, births, meals int64
	deaths                [causes]int64
	generations, peak     int64
	accounts              accounts
}

// A cause is why a frob died.
type cause int

const (
	starved cause = iota
	bumped
	hit
	removed // by an intervention
	causes
)

// commonMetrics are those of every preset. Those of the accounts follow them, and then those of its species.
var commonMetrics = metric.Table[world]{
	{
		Name: "frobs", Label: "frobs", Help: "Living frobs",
		Value: func(w *world) engine.Value { return engine.Int(w.census.frobs) },
	},
	{
		Name: "grass", Label: "grass", LongLabel: "grasses",
		Help:  "Living grasses",
		Value: func(w *world) engine.Value { return engine.Int(int64(w.queue.Len()) - w.census.frobs) },
	},
	{
		Name: "events", Label: "events", LongLabel: "turns taken",
		Help:  "Turns of grasses and frobs, fatal ones included",
		Value: func(w *world) engine.Value { return engine.Int(w.events) },
	},
	{
		Name: "frob_mass", Label: "frob mass", LongLabel: "mass of all frobs",
		Help:  "Total mass of the living frobs",
		Value: func(w *world) engine.Value { return w.census.mass.Value() },
	},
	{
		Name: "mean_period", Label: "mean period", Unit: "days", Help: "Mean update period of the living frobs",
		Value: func(w *world) engine.Value { return engine.Mean(w.census.period, w.census.frobs) },
	},
	{
		Name: "sd_period", Label: "sd of period", LongLabel: "spread of period",
		Unit: "days", Help: "Standard deviation of the living frobs' periods, with divisor n",
		Value: func(w *world) engine.Value { return w.census.sdPeriod() },
	},
	{
		Name: "mean_rate", Label: "mean rate", Unit: "actions a day", Help: "Mean of 1/period over the living frobs",
		Value: func(w *world) engine.Value { return w.census.meanRate() },
	},
	{
		Name: "births", Label: "births", Help: "Frobs born; founders do not count",
		Value: func(w *world) engine.Value { return engine.Int(w.births) },
	},
	{
		Name: "meals", Label: "meals", Help: "Grasses eaten",
		Value: func(w *world) engine.Value { return engine.Int(w.meals) },
	},
	{
		Name: "deaths_starved", Label: "starved", LongLabel: "deaths by starving",
		Help:  "Frobs that died of their tax",
		Value: func(w *world) engine.Value { return engine.Int(w.deaths[starved]) },
	},
	{
		Name: "deaths_rock", Label: "bumped", LongLabel: "deaths by rocks",
		Help:  "Frobs that died of walking into a rock",
		Value: func(w *world) engine.Value { return engine.Int(w.deaths[bumped]) },
	},
	{
		Name: "deaths_hit", Label: "hit", LongLabel: "deaths by hits",
		Help:  "Frobs that died when another walked into them",
		Value: func(w *world) engine.Value { return engine.Int(w.deaths[hit]) },
	},
	{
		Name: "generations", Label: "generations", LongLabel: "highest generation",
		Help:  "Highest generation ever born; founders are 0",
		Value: func(w *world) engine.Value { return engine.Int(w.generations) },
	},
	{
		Name: "peak_frobs", Label: "peak population", Help: "Most frobs ever alive at once",
		Value: func(w *world) engine.Value { return engine.Int(w.peak) },
	},
	{
		Name: "mean_birth_mass", Label: "mean birth mass", Help: "Mean birth mass of the living frobs",
		Value: func(w *world) engine.Value { return engine.Mean(w.census.birthMass, w.census.frobs) },
	},
	{
		Name: "mean_birth_percent", Label: "mean birth percent", Help: "Mean birth percent of the living frobs",
		Value: func(w *world) engine.Value { return engine.Mean(w.census.birthPercent, w.census.frobs) },
	},
	{
		Name: "pref_empty", Label: "empty", LongLabel: "preference for empty cells",
		Help:  "Mean preference of the living frobs for an empty cell, over the four directions",
		Value: func(w *world) engine.Value { return w.census.meanPreference(empty) },
	},
	{
		Name: "pref_rock", Label: "rock", LongLabel: "preference for rocks",
		Help:  "Mean preference of the living frobs for a rock, over the four directions",
		Value: func(w *world) engine.Value { return w.census.meanPreference(rock) },
	},
	{
		Name: "pref_grass", Label: "grass", LongLabel: "preference for grass",
		Help:  "Mean preference of the living frobs for a grass, over the four directions",
		Value: func(w *world) engine.Value { return w.census.meanPreference(grass) },
	},
	{
		Name: "pref_frob", Label: "frob", LongLabel: "preference for frobs",
		Help:  "Mean preference of the living frobs for another frob, over the four directions",
		Value: func(w *world) engine.Value { return w.census.meanPreference(frob) },
	},
	{
		Name: "diversity", Label: "diversity", LongLabel: "diversity of dna",
		Unit: "bits", Help: "Mean number of the 152 dna bits in which two living frobs differ",
		Value: func(w *world) engine.Value { return w.census.diversity() },
	},
	{
		Name: "deaths_removed", Label: "removed", LongLabel: "deaths by interventions",
		Help:  "Frobs that an intervention removed or drew over",
		Value: func(w *world) engine.Value { return engine.Int(w.deaths[removed]) },
	},
}

// boundMetrics says what the grid allows, and what the genes do unless an intervention may change their rules.
func (l *laws) boundMetrics(model *engine.Model, rulesMayChange bool) {
	bound := func(name string, least, most float64) {
		metric := &model.Metrics[model.Metric(name)]
		metric.Min = least
		metric.Max = most
	}
	for _, name := range []string{"frobs", "grass", "peak_frobs"} {
		bound(name, 0, float64(l.grid.Cells()))
	}
	for _, name := range []string{"pref_empty", "pref_rock", "pref_grass", "pref_frob"} {
		bound(name, 0, 255)
	}
	if rulesMayChange {
		return
	}
	period := model.Traits[traitPeriod]
	bound("mean_period", period.Min, period.Max)
	bound("mean_rate", 1/period.Max, 1/period.Min)
	bound("mean_birth_mass", model.Traits[traitBirthMass].Min, model.Traits[traitBirthMass].Max)
	bound("mean_birth_percent", model.Traits[traitBirthPercent].Min, model.Traits[traitBirthPercent].Max)
}

func charts() []engine.Chart {
	return []engine.Chart{
		{Title: "Populations", Axis: "count", Metrics: []string{"frobs", "grass"}},
		{Title: "Mean period", Axis: "days", Metrics: []string{"mean_period"}},
		{Title: "Mean preferences", Axis: "dna byte", Metrics: []string{"pref_empty", "pref_rock", "pref_grass", "pref_frob"}},
	}
}

// Metrics takes time in proportion to the number of frobs.
func (w *world) Metrics(dst []engine.Value) []engine.Value {
	w.takeCensus()
	return w.metrics.Append(dst, w)
}

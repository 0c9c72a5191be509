package run

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"

	"frobworld/engine"
)

// A saved world of format 1 holds rows of a series and of a lineage, but not
// the names of their columns. This file works those out.

// formatOneMetrics are patterns for the metrics that each world had when format 1 was written. They never change.
var formatOneMetrics = map[string]string{
	"frobworld": `frobs grass events frob_mass mean_period sd_period mean_rate births meals deaths_starved deaths_rock deaths_hit
		generations peak_frobs mean_birth_mass mean_birth_percent pref_empty pref_rock pref_grass pref_frob diversity
		species\.[^.]+\.count species\.[^.]+\.mean_period`,
	"wolfisland": `hares wolves hare_health hare_age hare_births hares_starved hares_aged wolf_health wolf_age wolf_births
		wolves_starved wolves_aged hares_eaten ripe_cells`,
	"eruntic": `animals natural_born mean_energy mean_age mean_program_size plant_size marker_size corpses generations
		last_refill animal_cycles births starvations old_age_deaths kills attacks moves plant_meals meat_meals animals_added`,
	"evolve": `steps organisms cells born died spores organic living_energy spore_energy organic_energy mean_cells
		mean_program_size mean_generation sexual strains\.[^.]+\.count`,
}

// formatOneSeriesColumns leaves out the metrics that a built-in world has gained since.
func formatOneSeriesColumns(model *engine.Model) []string {
	columns := SeriesColumns(model)
	patterns, builtIn := formatOneMetrics[model.Preset.Schema.World]
	if !builtIn {
		return columns
	}
	known := regexp.MustCompile("^(run|seed|day|" + strings.Join(strings.Fields(patterns), "|") + ")$")
	return slices.DeleteFunc(columns, func(column string) bool { return !known.MatchString(column) })
}

// formatOneTraits are the lineage columns that each world had then.
var formatOneTraits = map[string][]string{
	"frobworld":  {"species", "generation", "period", "birth_mass", "birth_percent", "genome"},
	"wolfisland": {"species", "sex"},
	"eruntic":    {"generation", "program_size", "program"},
	"evolve":     {"strain", "generation", "energy", "blocks", "slots"},
}

func formatOneLineageColumns(r *Run) []string {
	if traits, builtIn := formatOneTraits[r.Model.Preset.Schema.World]; builtIn {
		return traits
	}
	return leadingColumns(r.Tree.Columns(), r.Tree.AnyTraits())
}

// leadingColumns returns as many of the columns as a stored row has cells. That
// is right wherever new columns were added last.
func leadingColumns(columns []string, row string) []string {
	cells, err := csv.NewReader(strings.NewReader(row)).Read()
	if err != nil {
		return columns // there is no row to go by, and so none to match
	}
	return columns[:min(len(cells), len(columns))]
}

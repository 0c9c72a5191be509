package report

import (
	"slices"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/analysis/summary"
)

// species returns the metric of each species that any of the folders has.
func (p *Points) species() (metrics []string) {
	for _, part := range p.parts {
		for _, metric := range part.model.Species {
			if !slices.Contains(metrics, metric) {
				metrics = append(metrics, metric)
			}
		}
	}
	return metrics
}

// invasionColumns names what the table of points tells of some species.
func invasionColumns(species []string) (columns []string) {
	parts := []string{"arrival", "runs"}
	for _, success := range summary.Successes {
		parts = append(parts, summary.EstimateColumns(success.Column())...)
	}
	for _, metric := range species {
		for _, part := range parts {
			columns = append(columns, summary.InvasionColumn(metric, part))
		}
	}
	return columns
}

// invasionCells fills those columns for one point. A species that this folder lacks is like one that never arrives.
func (r *Report) invasionCells(point int, species []string) (cells []engine.Value) {
	invasions := r.summary.Points[point].Invasions
	for _, metric := range species {
		var invasion summary.Invasion
		if at := slices.Index(r.model.Species, metric); at >= 0 && invasions != nil {
			invasion = invasions[at]
		}
		var day engine.Value
		if invasion.Arrival.Happens() {
			day = engine.Int(invasion.Arrival.Day)
		}
		cells = append(cells, day, engine.Int(invasion.Reached))
		for _, success := range summary.Successes {
			cells = append(cells, shareCells(invasion.Count(success))...)
		}
	}
	return cells
}

// shareCells returns a share and the ends of its interval, all empty if there are no runs.
func shareCells(count stats.Count) []engine.Value {
	if count.N == 0 {
		return make([]engine.Value, 3)
	}
	interval := stats.Wilson(count.K, count.N)
	return []engine.Value{summary.Decimal(count.Share()), summary.Decimal(interval.Low), summary.Decimal(interval.High)}
}

package report

import (
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot/plotter"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/lab/folder"
	"frobworld/internal/results"
	"frobworld/internal/text/sheet"
	"frobworld/internal/text/words"
)

const (
	mostDays      = 400 // on one line
	mostThinLines = 25
)

// A series is what the charts need of series.csv, which may be far larger than memory.
type series struct {
	metrics []string
	means   map[int]map[int64][]stats.Moments // by point, day and metric
	single  map[int64][]plotter.XYs           // by run and metric, for the first few runs
}

func (r *Report) readSeries() (*series, error) {
	if r.Plan.Every == 0 {
		return nil, nil
	}
	s := &series{means: map[int]map[int64][]stats.Moments{}, single: map[int64][]plotter.XYs{}}
	for _, chart := range r.model.Charts {
		s.metrics = append(s.metrics, chart.Metrics...)
	}
	points, _ := r.shownPoints()
	for _, point := range points {
		s.means[point] = map[int64][]stats.Moments{}
	}
	committed, longest := map[int64]results.Run{}, int64(0)
	for _, run := range r.runs {
		committed[run.Index], longest = run, max(longest, run.Days)
	}
	stride := r.Plan.Every * (longest/r.Plan.Every/mostDays + 1)
	return s, sheet.Scan(filepath.Join(r.Dir, folder.SeriesFile), true, nil, func(row *sheet.Row) error {
		index, err := row.Count("run")
		if err != nil {
			return err
		}
		day, err := row.Count("day")
		run, ok := committed[index]
		if err != nil || !ok || s.means[run.Point] == nil || day%stride != 0 && day != run.Days {
			return err
		}
		values, err := row.Numbers(s.metrics)
		if err == nil {
			// A run's odd last day would make a mean of that run alone.
			s.add(run, day, values, day%stride == 0 && (day < run.Days || !run.Extinct) || day == r.Plan.Points[run.Point].Days)
		}
		return err
	})
}

func (s *series) add(run results.Run, day int64, values []float64, inMean bool) {
	if s.single[run.Index] == nil && len(s.single) < mostThinLines {
		s.single[run.Index] = make([]plotter.XYs, len(values))
	}
	if s.means[run.Point][day] == nil && inMean {
		s.means[run.Point][day] = make([]stats.Moments, len(values))
	}
	for i, value := range values {
		if math.IsNaN(value) {
			continue
		}
		if lines := s.single[run.Index]; lines != nil {
			lines[i] = append(lines[i], plotter.XY{X: float64(day), Y: value})
		}
		if inMean {
			s.means[run.Point][day][i].Add(value)
		}
	}
}

func (s *series) mean(point int, metric string) (line plotter.XYs) {
	for _, day := range slices.Sorted(maps.Keys(s.means[point])) {
		if m := s.means[point][day][slices.Index(s.metrics, metric)]; m.N > 0 {
			line = append(line, plotter.XY{X: float64(day), Y: m.Mean})
		}
	}
	return line
}

func (r *Report) trajectories(s *series) {
	if s == nil {
		return
	}
	r.doc.heading("Over time")
	r.doc.need(chartHeight + 7*leading)
	r.doc.paragraph(fmt.Sprintf("Each run was sampled every %s. A mean is over the runs still going on that day, "+
		"so later values describe only the populations that lasted.", words.Count(r.Plan.Every, "day")))
	if len(r.Plan.Axes) == 0 {
		for _, chart := range r.model.Charts {
			r.batchTrajectory(s, chart)
		}
		return
	}
	for _, metric := range slices.Compact(slices.Concat(s.metrics[:min(len(s.metrics), 1)], r.model.Headline)) {
		if slices.Contains(s.metrics, metric) {
			r.sweepTrajectory(s, r.metric(metric))
		}
	}
}

func (r *Report) batchTrajectory(s *series, described engine.Chart) {
	c, title := newChart("day", described.Axis), described.Title
	var changes []string
	for i, name := range described.Metrics {
		for _, run := range slices.Sorted(maps.Keys(s.single)) {
			if len(described.Metrics) <= 2 {
				c.line(s.single[run][slices.Index(s.metrics, name)], colour(i, 0x38), 0.5)
			}
		}
	}
	for i, name := range described.Metrics {
		line, label := s.mean(0, name), r.metric(name).Label
		c.line(line, colour(i, 0xff), 1.8)
		if c.keys = append(c.keys, label); line != nil {
			changes = append(changes, fmt.Sprintf("%s from %s to %s", label, stats.Figure(line[0].Y), stats.Figure(line[len(line)-1].Y)))
		}
	}
	if changes == nil {
		return
	}
	if title += ": the mean over runs"; len(described.Metrics) <= 2 {
		title += fmt.Sprintf(", and in thin lines the first %s", words.Count(int64(len(s.single)), "run"))
	}
	r.show(c.figure("series-"+sheet.ColumnName(described.Title), title+".", "From the first sample to the last, the mean goes: "+strings.Join(changes, "; ")+"."))
}

func (r *Report) sweepTrajectory(s *series, metric engine.Metric) {
	c := newChart("day", caption(metric))
	points, keys := r.shownPoints()
	var ends []string
	for i, point := range points {
		if line := s.mean(point, metric.Name); line != nil {
			c.line(line, colour(i, 0xff), 1.3)
			ends = append(ends, stats.Figure(line[len(line)-1].Y)+" at "+keys[i])
		}
	}
	if c.keys = keys; ends != nil {
		r.show(c.figure("series-"+metric.Name, capital(metric.Label)+": the mean over runs, "+r.linesAre(len(points))+".", "The last mean is "+strings.Join(ends, "; ")+"."))
	}
}

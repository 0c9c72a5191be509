package report

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/plotter"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/lab/folder"
	"frobworld/internal/lab/plan"
	"frobworld/internal/run"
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

	plan    *plan.Plan
	columns []int           // where each metric is in a sample, or -1 if the folder is older than it
	stride  int64           // days between the samples that are charted
	pending []folder.Sample // of the run being read, which count only if its series is whole
}

func (r *Report) readSeries() (*series, error) {
	if r.Plan.Every == 0 {
		return nil, nil
	}
	s := &series{means: map[int]map[int64][]stats.Moments{}, single: map[int64][]plotter.XYs{}, plan: r.Plan}
	for _, chart := range r.model.Charts {
		for _, metric := range chart.Metrics {
			s.metrics = append(s.metrics, metric)
			s.columns = append(s.columns, slices.Index(r.Columns.Series, metric))
		}
	}
	points, _ := r.shownPoints()
	for _, point := range points {
		s.means[point] = map[int64][]stats.Moments{}
	}
	var longest int64
	for _, stored := range r.runs {
		longest = max(longest, stored.Days)
	}
	s.stride = r.Plan.Every * (longest/r.Plan.Every/mostDays + 1)
	return s, r.Series(len(r.runs), s)
}

// Sample keeps the samples that the charts show.
func (s *series) Sample(of *folder.Run, sample folder.Sample) {
	if s.means[of.Point] != nil && (sample.Day%s.stride == 0 || sample.Day == of.Days) {
		s.pending = append(s.pending, sample)
	}
}

// Done counts the samples of a run if they are whole.
func (s *series) Done(of *folder.Run, whole bool) {
	if whole {
		for _, sample := range s.pending {
			s.add(of, sample)
		}
	}
	s.pending = s.pending[:0]
}

// isInMean leaves out a run's odd last day, which would make a mean of that run alone.
func (s *series) isInMean(of *folder.Run, day int64) bool {
	isAlive := day < of.Days || of.End != engine.EndExtinct
	return day%s.stride == 0 && isAlive || day == s.plan.Points[of.Point].Days
}

func (s *series) add(of *folder.Run, sample folder.Sample) {
	if s.single[of.Index] == nil && len(s.single) < mostThinLines {
		s.single[of.Index] = make([]plotter.XYs, len(s.metrics))
	}
	means := s.means[of.Point]
	inMean := s.isInMean(of, sample.Day)
	if inMean && means[sample.Day] == nil {
		means[sample.Day] = make([]stats.Moments, len(s.metrics))
	}
	for i, column := range s.columns {
		if column < 0 {
			continue
		}
		value := run.Number(sample.Values[column])
		if math.IsNaN(value) {
			continue
		}
		if lines := s.single[of.Index]; lines != nil {
			lines[i] = append(lines[i], plotter.XY{X: float64(sample.Day), Y: value})
		}
		if inMean {
			means[sample.Day][i].Add(value)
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
		"so later values describe only the populations that lasted. These charts describe the runs, and test nothing.",
		words.Count(r.Plan.Every, "day")))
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
	c := r.newTimeChart(described.Axis)
	var changes []string
	for i, name := range described.Metrics {
		for _, run := range slices.Sorted(maps.Keys(s.single)) {
			if len(described.Metrics) <= 2 {
				c.line(s.single[run][slices.Index(s.metrics, name)], colour(i, 0x38), 0.5)
			}
		}
	}
	for i, name := range described.Metrics {
		line := s.mean(0, name)
		label := r.metric(name).Label
		c.line(line, colour(i, 0xff), 1.8)
		c.keys = append(c.keys, label)
		if line != nil {
			changes = append(changes, fmt.Sprintf("%s from %s to %s", label, stats.Figure(line[0].Y), stats.Figure(line[len(line)-1].Y)))
		}
	}
	if changes == nil {
		return
	}
	title := described.Title + ": the mean over runs"
	if len(described.Metrics) <= 2 {
		title += fmt.Sprintf(", and in thin lines the first %s", words.Count(int64(len(s.single)), "run"))
	}
	r.show(c.figure("series-"+sheet.ColumnName(described.Title), title+".", "From the first sample to the last, the mean goes: "+strings.Join(changes, "; ")+"."))
}

func (r *Report) sweepTrajectory(s *series, metric engine.Metric) {
	c := r.newTimeChart(caption(metric))
	points, keys := r.shownPoints()
	var ends []string
	for i, point := range points {
		if line := s.mean(point, metric.Name); line != nil {
			c.line(line, colour(i, 0xff), 1.3)
			ends = append(ends, stats.Figure(line[len(line)-1].Y)+" at "+keys[i])
		}
	}
	c.keys = keys
	if ends != nil {
		r.show(c.figure("series-"+metric.Name, capital(metric.Label)+": the mean over runs, "+r.linesAre(len(points))+".", "The last mean is "+strings.Join(ends, "; ")+"."))
	}
}

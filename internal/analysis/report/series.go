package report

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/lab/folder"
	"frobworld/internal/lab/plan"
	"frobworld/internal/run"
)

const (
	mostDays      = 400 // on one line
	mostThinLines = 25
	mostFineRuns  = 10   // of each point, in which cycles are sought
	mostFineDays  = 4096 // of each of those
)

// A series is what the charts need of series.csv, which may be far larger than memory.
type series struct {
	metrics []string
	means   map[int]map[int64][]stats.Moments // by point, day and metric
	single  map[int64][]plotter.XYs           // by run and metric, for the first few runs

	fine         map[int][][][]float64 // by point, run and metric, evenly spaced, for the first few runs
	fineStride   int64                 // days between those
	hasFractions []bool                // by metric; one without any is a count

	plan    *plan.Plan
	columns []int           // where each metric is in a sample, or -1 if the folder is older than it
	stride  int64           // days between the samples that are charted
	pending []folder.Sample // of the run being read, which count only if its series is whole
}

// followed returns the metrics that get a chart over time with a line for each point or folder.
func (r *Report) followed() (metrics []string) {
	if r.chosen != nil {
		for _, response := range r.chosen {
			if response.IsOfSurvivors() { // the survival curves follow the others
				metrics = append(metrics, response.Name)
			}
		}
		return metrics
	}
	charted := r.charted()
	for _, metric := range slices.Concat(charted[:min(len(charted), 1)], r.model.Headline) {
		if slices.Contains(charted, metric) && !slices.Contains(metrics, metric) {
			metrics = append(metrics, metric)
		}
	}
	return metrics
}

// charted returns the metrics of the world's own charts.
func (r *Report) charted() (metrics []string) {
	for _, chart := range r.model.Charts {
		metrics = append(metrics, chart.Metrics...)
	}
	return metrics
}

func (r *Report) readSeries() (*series, error) {
	var points []int
	for _, s := range r.sweepBundle().strands {
		points = append(points, s.point)
	}
	return r.readSeriesOf(points, r.followed())
}

// readSeriesOf reads the world's charts and some more metrics at some points. It returns nil if the folder has none.
func (r *Report) readSeriesOf(points []int, followed []string) (*series, error) {
	if r.Plan.Every == 0 {
		return nil, nil
	}
	s := &series{
		means:  map[int]map[int64][]stats.Moments{},
		single: map[int64][]plotter.XYs{},
		fine:   map[int][][][]float64{},
		plan:   r.Plan,
	}
	for _, metric := range slices.Concat(r.charted(), followed) {
		if !slices.Contains(s.metrics, metric) {
			s.metrics = append(s.metrics, metric)
			s.columns = append(s.columns, slices.Index(r.Columns.Series, metric))
		}
	}
	s.hasFractions = make([]bool, len(s.metrics))
	for _, point := range points {
		s.means[point] = map[int64][]stats.Moments{}
	}
	var longest int64
	for _, stored := range r.runs {
		longest = max(longest, stored.Days-r.Plan.FirstDay)
	}
	s.stride = r.Plan.Every * (longest/r.Plan.Every/mostDays + 1)
	s.fineStride = r.Plan.Every * (longest/r.Plan.Every/mostFineDays + 1)
	return s, r.Series(len(r.runs), s)
}

// isEvery reports whether a day is a whole number of strides after the first.
func (s *series) isEvery(stride, day int64) bool { return (day-s.plan.FirstDay)%stride == 0 }

func (s *series) isCharted(of *folder.Run, day int64) bool {
	return s.isEvery(s.stride, day) || day == of.Days
}

func (s *series) isFine(of *folder.Run, day int64) bool {
	return s.isEvery(s.fineStride, day) && len(s.fine[of.Point]) < mostFineRuns
}

// Sample keeps the samples that the charts show, and those in which cycles are sought.
func (s *series) Sample(of *folder.Run, sample folder.Sample) {
	if s.means[of.Point] != nil && (s.isCharted(of, sample.Day) || s.isFine(of, sample.Day)) {
		s.pending = append(s.pending, sample)
	}
}

// Done counts the samples of a run if they are whole.
func (s *series) Done(of *folder.Run, whole bool) {
	samples := s.pending
	s.pending = s.pending[:0]
	if !whole || len(samples) == 0 {
		return
	}
	fine := make([][]float64, len(s.metrics))
	for _, sample := range samples {
		if s.isCharted(of, sample.Day) {
			s.add(of, sample)
		}
		for i, column := range s.columns {
			if column >= 0 && s.isFine(of, sample.Day) {
				fine[i] = append(fine[i], run.Number(sample.Values[column]))
			}
		}
	}
	if len(s.fine[of.Point]) < mostFineRuns {
		s.fine[of.Point] = append(s.fine[of.Point], fine)
	}
}

// isInMean leaves out a run's odd last day, which would make a mean of that run alone.
func (s *series) isInMean(of *folder.Run, day int64) bool {
	isAlive := day < of.Days || of.End != engine.EndExtinct
	return s.isEvery(s.stride, day) && isAlive || day == s.plan.Points[of.Point].Days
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
		s.hasFractions[i] = s.hasFractions[i] || value != math.Trunc(value)
		if lines := s.single[of.Index]; lines != nil {
			lines[i] = append(lines[i], plotter.XY{X: float64(sample.Day), Y: value})
		}
		if inMean {
			means[sample.Day][i].Add(value)
		}
	}
}

func (s *series) mean(point int, metric string) (line plotter.XYs) {
	if !slices.Contains(s.metrics, metric) {
		return nil
	}
	for _, day := range slices.Sorted(maps.Keys(s.means[point])) {
		if m := s.means[point][day][slices.Index(s.metrics, metric)]; m.N > 0 {
			line = append(line, plotter.XY{X: float64(day), Y: m.Mean})
		}
	}
	return line
}

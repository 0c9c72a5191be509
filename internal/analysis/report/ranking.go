package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"frobworld/internal/analysis/explain"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/lab/plan"
	"frobworld/internal/text/words"
)

// designFindings stands in for sweepFindings where the points are not a grid, and so lie on no curve or map.
func (r *Report) designFindings() {
	rankings := r.summary.Rankings()
	for _, ranking := range rankings {
		r.doc.Panel("What decides "+ranking.Subject()+"?", rankingAnswer(ranking))
	}
	if ends := r.summary.Whole.Ends(); ends != nil {
		r.doc.Panel("How the runs ended", strings.Join(ends, "\n"))
	}
	if key := r.summary.RankingKey(rankings); key != nil {
		r.doc.Heading("Which settings matter")
		r.doc.Paragraph(strings.Join(key, " "))
	}
	ranked := slices.DeleteFunc(rankings, func(ranking *summary.Ranking) bool { return ranking.Settings == nil })
	for _, ranking := range ranked {
		r.forestPlot(ranking)
		if r.Plan.Layout.Kind == plan.Sample {
			r.leadingSettings(ranking)
		}
	}
	if unmoved := r.summary.Unmoved(); unmoved != nil {
		r.doc.Panel("Changes that were cancelled or left out", strings.Join(unmoved, "\n"))
	}
	for _, ranking := range ranked {
		r.doc.Heading(explain.Capital(withUnit("changes in "+ranking.Subject(), ranking.Unit())))
		r.doc.Table(ranking.Table(len(ranking.Settings)))
	}
	r.designPoints()
	r.invasionTable(r.summary, "")
}

func withUnit(label, unit string) string {
	if unit == "" {
		return label
	}
	return label + " (" + unit + ")"
}

// rankingAnswer gives the leading findings, and only those.
func rankingAnswer(ranking *summary.Ranking) string {
	const most = 3
	lines := []string{ranking.Overview()}
	for _, setting := range ranking.Settings[:min(ranking.Findings(), most)] {
		lines = append(lines, ranking.Sentence(setting))
	}
	return strings.Join(lines, "\n")
}

// designPoints lists the points. Where one setting moves at a time, one column names it.
func (r *Report) designPoints() {
	const mostRows = 100
	rows := r.summary.Table()
	if r.Plan.Layout.Kind == plan.Each {
		for i, row := range rows {
			move := "move"
			if point, err := strconv.Atoi(row[0]); err == nil {
				move = r.Plan.Describe(point)
			}
			rows[i] = slices.Replace(row, 1, 1+len(r.Plan.Axes), move)
		}
	}
	r.doc.Heading("The points")
	if len(rows) > mostRows+1 {
		r.doc.Paragraph(fmt.Sprintf("These are the first %d of %d. Every run is in runs.csv.", mostRows, len(rows)-1))
	}
	r.doc.Table(rows[:min(len(rows), mostRows+1)])
}

// moveBundle picks the preset as it is, and then the leading move of each setting in the order of the rankings.
func (r *Report) moveBundle() bundle {
	const most = 6
	points := []int{0}
	rankings := r.summary.Rankings()
	for place := range r.Plan.Axes {
		for _, ranking := range rankings {
			if place >= len(ranking.Settings) {
				continue
			}
			if point := ranking.Settings[place].Leading().Point; len(points) < most && !slices.Contains(points, point) {
				points = append(points, point)
			}
		}
	}
	b := bundle{scope: "for the preset and the leading moves"}
	for _, point := range points {
		if t := r.summary.Points[point]; t.Runs+t.CutOff > 0 {
			move := r.Plan.Describe(point)
			b.strands = append(b.strands, strand{of: r, point: point, key: move, where: "with " + move})
		}
	}
	if rest := len(r.Plan.Points) - len(b.strands); rest > 0 {
		b.leftOut = fmt.Sprintf(" Not drawn: the other %s, which the table of points has.", words.Count(int64(rest), "move"))
	}
	return b
}

package screen

import (
	"math"
	"slices"

	"frobworld/internal/draw/paint"
	"frobworld/internal/text/sheet"
	"frobworld/viz/internal/widget"
)

// A histogram is the spread of the trait that colours the map.
type histogram struct{ *paint.Survey }

const histogramID = "histogram"

func (s *Screen) histogramCharts() []chart {
	if s.frame.Survey.Counts == nil {
		return nil
	}
	survey := &s.frame.Survey
	if survey.Families != nil {
		return s.familyCharts()
	}
	return []chart{{title: "Spread of " + survey.Label, id: histogramID, figure: func() figure { return histogram{survey} }}}
}

// bin returns the least and the greatest whole value that a bar counts.
func (h histogram) bin(i int) (from, to float64) {
	from = h.Min + h.BinWidth*float64(i)
	return from, from + h.BinWidth - 1
}

func (h histogram) hasNames() bool { return len(h.Levels) == len(h.Counts) }

func (h histogram) binName(i int) string {
	from, to := h.bin(i)
	switch {
	case h.hasNames():
		return h.Levels[i]
	case from == to:
		return cell(from)
	}
	return cell(from) + " to " + cell(to)
}

func (h histogram) draw(s *Screen, c card) {
	x := widget.Axis{Label: h.Caption(), Min: h.Min - 0.5, Max: h.Min - 0.5 + h.BinWidth*float64(len(h.Counts))}
	x.Step = max(paint.Step((x.Max-x.Min)/max(c.body.W/40, 2)), 1)
	if h.hasNames() {
		x.Step = math.Inf(1) // each bar has its name instead
	}
	plot := s.Axes(c.body, x, widget.NewWholeAxis("count", 0, float64(max(slices.Max(h.Counts), 4)), gridSteps(c.body)))
	s.Places[c.name] = plot.Box
	for i, count := range h.Counts {
		from, to := h.bin(i)
		top := plot.At(from-0.5, float64(count))
		column := paint.Box{X: top.X, Y: plot.Box.Y, W: plot.W / float64(len(h.Counts)), H: plot.H}
		if h.hasNames() && column.W >= 24 {
			s.Text(paint.Box{X: column.X, Y: column.Bottom() + 3, W: column.W, H: 13}, h.Levels[i], paint.Small, paint.Centre, s.Muted)
		}
		s.TipBeside(column, h.Label+" "+h.binName(i)+": "+paint.Commas(int64(count)))
		if count == 0 {
			continue
		}
		colour := h.Colour(&s.Theme, (from+to)/2)
		if s.Hovers(column) {
			colour = paint.Mix(colour, s.Ink, 0.4)
		}
		bar := column.CutBottom(max(column.Bottom()-top.Y, 1))
		bar.W = max(bar.W-1, 1)
		s.Fill(bar, colour)
	}
}

func (h histogram) table() [][]string {
	name := sheet.ColumnName(h.Label)
	if h.hasNames() {
		rows := [][]string{{name, "count"}}
		for i, count := range h.Counts {
			rows = append(rows, []string{h.Levels[i], cell(float64(count))})
		}
		return rows
	}
	rows := [][]string{{name + "_from", name + "_to", "count"}}
	for i, count := range h.Counts {
		from, to := h.bin(i)
		rows = append(rows, []string{cell(from), cell(to), cell(float64(count))})
	}
	return rows
}

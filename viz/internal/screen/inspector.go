package screen

import (
	"fmt"
	"slices"

	"frobworld/engine"
	"frobworld/internal/paint"
)

// inspector shows the selected thing, or else the world's metrics.
func (s *Screen) inspector(b *paint.Box) {
	f := s.frame
	switch {
	case s.selected != 0 && f.Details != nil:
		s.details(b, f.Details)
		return
	case s.selected != 0 && f.Selected == s.selected:
		s.Paragraph(b, "What you were following is not in the world on this day. Rewind to see it again.", paint.Body, paint.Caution)
	default:
		s.Paragraph(b, "Click anything on the map to follow it.", paint.Body, paint.Accent)
	}
	b.CutTop(6)
	for i, metric := range f.Model.Metrics {
		row := b.CutTop(20)
		s.Tip(row, metric.Help)
		row.CutRight(s.Text(row, valueText(f.Metrics[i]), paint.Body, paint.Right, paint.Ink) + 8)
		s.Text(row, metric.Name, paint.Body, paint.Left, paint.Muted)
	}
}

func valueText(v engine.Value) string {
	x, ok := v.Float()
	switch {
	case v.IsEmpty():
		return "–"
	case !ok:
		return v.String()
	case x == float64(int64(x)):
		return paint.Commas(int64(x))
	}
	return paint.Short(x)
}

func (s *Screen) details(b *paint.Box, d *engine.Details) {
	title := b.CutTop(28)
	title.CutRight(s.Text(title, fmt.Sprintf("at %d, %d", d.X, d.Y), paint.Body, paint.Right, paint.Muted) + 8)
	s.Text(title, d.Title, paint.Title, paint.Left, paint.Ink)

	// Fields stand two to a line, unless one needs the whole line.
	const gap = 14
	var line paint.Box
	half := (b.W - gap) / 2
	for _, field := range d.Fields {
		width := half
		if s.Width(field.Name, paint.Small)+s.Width(field.Value, paint.Body)+6 > half {
			width = b.W
		}
		if line.W < width-1 {
			line = b.CutTop(20)
		}
		cell := line.CutLeft(width)
		line.CutLeft(gap)
		s.Flow(&cell, field.Name, paint.Small, paint.Muted, 6)
		s.Text(cell, field.Value, paint.Body, paint.Right, paint.Ink)
	}
	for i := range d.Tables {
		s.heatMap(b, &d.Tables[i])
	}
}

func (s *Screen) heading(b *paint.Box, title string) paint.Box {
	b.CutTop(8)
	line := b.CutTop(20)
	s.Flow(&line, title, paint.Bold, paint.Ink, 8)
	return line
}

func (s *Screen) heatMap(b *paint.Box, m *engine.HeatMap) {
	if rest := s.heading(b, m.Title); m.Marked != nil {
		s.Text(rest, "outlined: in force now", paint.Small, paint.Right, paint.Muted)
	}
	margin := 0.0
	if slices.ContainsFunc(m.Rows, func(label string) bool { return label != "" }) {
		margin = 44
	}
	width := (b.W - margin) / float64(len(m.Columns))
	heads := b.CutTop(16)
	heads.CutLeft(margin)
	for _, column := range m.Columns {
		s.Text(heads.CutLeft(width), column, paint.Small, paint.Centre, paint.Muted)
	}
	for r, label := range m.Rows {
		row := b.CutTop(25)
		s.Text(row.CutLeft(margin), label, paint.Small, paint.Left, paint.Muted)
		for c := range m.Columns {
			i, cell := r*len(m.Columns)+c, row.CutLeft(width).Inset(1, 1)
			if slices.Contains(m.Marked, i) {
				s.Rounded(cell, 4, paint.Caution)
				cell = cell.Inset(2, 2)
			}
			heat, ink := min(max(float64(m.Cells[i])/float64(max(m.Max, 1)), 0), 1), paint.Ink
			if heat > 0.6 {
				ink = paint.Backdrop
			}
			s.Rounded(cell, 3, paint.Mix(paint.Soil, paint.Accent, 0.06+0.94*heat))
			s.Text(cell, fmt.Sprint(m.Cells[i], m.Unit), paint.Body, paint.Centre, ink)
		}
	}
}

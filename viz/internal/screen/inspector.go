package screen

import (
	"fmt"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
	"frobworld/internal/text/sheet"
)

// inspector shows the selected thing, or else the world's metrics.
func (s *Screen) inspector(b *paint.Box) {
	f := s.frame
	switch {
	case s.selected != 0 && f.Details != nil:
		s.details(b, f.Details)
		return
	case s.selected != 0 && f.Selected == s.selected:
		s.Paragraph(b, "What you were following is not in the world on this day. Rewind to see it again.", paint.Body, s.Caution)
	default:
		s.Paragraph(b, "Click anything on the map to follow it.", paint.Body, s.Accent)
	}
	b.CutTop(6)
	for i, metric := range f.Model.Metrics {
		row := b.CutTop(20)
		s.Tip(row, metric.Help)
		row.CutRight(s.Text(row, valueText(f.Metrics[i]), paint.Body, paint.Right, s.Ink) + 8)
		s.Text(row, metric.Name, paint.Body, paint.Left, s.Muted)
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
	title.CutRight(s.Text(title, fmt.Sprintf("at %d, %d", d.X, d.Y), paint.Body, paint.Right, s.Muted) + 8)
	s.Text(title, d.Title, paint.Title, paint.Left, s.Ink)

	// Fields stand two to a line, unless one needs a whole line or more.
	const gap = 14
	var line paint.Box
	half := (b.W - gap) / 2
	for _, field := range d.Fields {
		width := half
		needed := s.Width(field.Name, paint.Small) + s.Width(field.Value, paint.Body) + 6
		if needed > b.W {
			s.Text(b.CutTop(20), field.Name, paint.Small, paint.Left, s.Muted)
			s.Paragraph(b, field.Value, paint.Body, s.Ink)
			line = paint.Box{}
			continue
		}
		if needed > half {
			width = b.W
		}
		if line.W < width-1 {
			line = b.CutTop(20)
		}
		cell := line.CutLeft(width)
		line.CutLeft(gap)
		s.Flow(&cell, field.Name, paint.Small, s.Muted, 6)
		s.Text(cell, field.Value, paint.Body, paint.Right, s.Ink)
	}
	for i := range d.Tables {
		s.heatMap(b, &d.Tables[i])
	}
	if d.Code != nil {
		s.listing(b, d)
	}
}

// listing shows a program, with the place that it has reached lit.
func (s *Screen) listing(b *paint.Box, d *engine.Details) {
	code := d.Code
	line := s.heading(b, "Program")
	if s.Button(line.CutRight(96), "Save as "+code.Extension, "Write this program to a file", false) {
		name := fmt.Sprintf("%s-seed%d", sheet.ColumnName(d.Title), s.frame.Seed)
		s.remote.Do(func(p *player.Player) { p.SaveText(name, code.Extension, code.Text) })
	}
	b.CutTop(4)
	advance := s.Width("0", paint.Code)
	start := 0
	for text := range strings.Lines(code.Text) {
		for _, part := range s.Wrap(strings.TrimSuffix(text, "\n"), paint.Code, b.W) {
			start += strings.Index(code.Text[start:], part)
			row := b.CutTop(paint.Code.LineHeight())
			from, to := max(code.From-start, 0), min(code.To-start, len(part))
			if from < to {
				lit := paint.Box{X: row.X + advance*float64(from), Y: row.Y, W: advance * float64(to-from), H: row.H}
				s.Rounded(lit.Inset(-2, 0), 3, paint.Mix(s.Panel, s.Accent, 0.55))
			}
			s.Text(row, part, paint.Code, paint.Left, s.Ink)
			start += len(part)
		}
	}
}

// tables shows the world's tables, with a bar behind each number.
func (s *Screen) tables(b *paint.Box) {
	for _, table := range s.frame.Tables {
		s.Text(b.CutTop(22), table.Title, paint.Bold, paint.Left, s.Ink)
		width := b.W / float64(len(table.Columns))
		most := make([]float64, len(table.Columns))
		heads := b.CutTop(18)
		for c, column := range table.Columns {
			s.Text(heads.CutLeft(width).Inset(3, 0), column, paint.Small, paint.Left, s.Muted)
			for _, row := range table.Rows {
				x, _ := row[c].Float()
				most[c] = max(most[c], x)
			}
		}
		for _, values := range table.Rows {
			row := b.CutTop(18)
			for c, value := range values {
				cell := row.CutLeft(width)
				if x, _ := value.Float(); x > 0 {
					bar := paint.Box{X: cell.X, Y: cell.Y + 1, W: (cell.W - 4) * x / most[c], H: cell.H - 2}
					s.Fill(bar, paint.Mix(s.Panel, s.Accent, 0.35))
				}
				s.Text(cell.Inset(3, 0), valueText(value), paint.Small, paint.Left, s.Ink)
			}
		}
		b.CutTop(8)
	}
}

func (s *Screen) heading(b *paint.Box, title string) paint.Box {
	b.CutTop(8)
	line := b.CutTop(20)
	s.Flow(&line, title, paint.Bold, s.Ink, 8)
	return line
}

func (s *Screen) heatMap(b *paint.Box, m *engine.HeatMap) {
	rest := s.heading(b, m.Title)
	if m.Marked != nil {
		s.Text(rest, "outlined: where it stands", paint.Small, paint.Right, s.Muted)
	}
	margin := 0.0
	if slices.ContainsFunc(m.Rows, func(label string) bool { return label != "" }) {
		margin = 44
	}
	width := (b.W - margin) / float64(len(m.Columns))
	heads := b.CutTop(16)
	heads.CutLeft(margin)
	for _, column := range m.Columns {
		s.Text(heads.CutLeft(width), column, paint.Small, paint.Centre, s.Muted)
	}
	for r, label := range m.Rows {
		row := b.CutTop(25)
		s.Text(row.CutLeft(margin), label, paint.Small, paint.Left, s.Muted)
		for c := range m.Columns {
			i := r*len(m.Columns) + c
			cell := row.CutLeft(width).Inset(1, 1)
			if m.Cells[i] < 0 {
				continue
			}
			if slices.Contains(m.Marked, i) {
				s.Rounded(cell, 4, s.Caution)
				cell = cell.Inset(2, 2)
			}
			heat := min(max(float64(m.Cells[i])/float64(max(m.Max, 1)), 0), 1)
			ink := s.Ink
			if heat > 0.6 {
				ink = s.Backdrop
			}
			s.Rounded(cell, 3, paint.Mix(s.Soil, s.Accent, 0.06+0.94*heat))
			s.Text(cell, fmt.Sprint(m.Cells[i], m.Unit), paint.Body, paint.Centre, ink)
		}
	}
}

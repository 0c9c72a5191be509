package screen

import (
	"strings"

	"frobworld/engine"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/draw/paint"
)

const cellMargin = 3

// tables shows the world's tables, with a bar behind each number.
func (s *Screen) tables(b *paint.Box) {
	for _, table := range s.frame.Tables {
		s.Text(b.CutTop(22), table.Title, paint.Bold, paint.Left, s.Ink)
		widths := s.columnWidths(table, b.W)
		s.tableHeadings(b, table.Columns, widths)
		most := make([]float64, len(table.Columns))
		for _, values := range table.Rows {
			for c, value := range values {
				x, _ := value.Float()
				most[c] = max(most[c], x)
			}
		}
		for _, values := range table.Rows {
			row := b.CutTop(18)
			for c, value := range values {
				place := row.CutLeft(widths[c])
				if x, _ := value.Float(); x > 0 {
					bar := paint.Box{X: place.X, Y: place.Y + 1, W: (place.W - 2) * x / most[c], H: place.H - 2}
					s.Fill(bar, paint.Mix(s.Panel, s.Accent, 0.35))
				}
				s.Text(place.Inset(cellMargin, 0), explain.Figure(value), paint.Small, paint.Left, s.Ink)
			}
		}
		b.CutTop(8)
	}
}

// columnWidths shares out a width by what each column needs for its values and the longest word of its heading.
func (s *Screen) columnWidths(table engine.Table, total float64) []float64 {
	widths := make([]float64, len(table.Columns))
	needed := 0.0
	for c, heading := range table.Columns {
		texts := append(strings.Fields(heading), "00,000") // so that growing numbers seldom move the columns
		for _, row := range table.Rows {
			texts = append(texts, explain.Figure(row[c]))
		}
		for _, text := range texts {
			widths[c] = max(widths[c], s.Width(text, paint.Small)+2*cellMargin)
		}
		needed += widths[c]
	}
	for c := range widths {
		widths[c] *= total / needed
	}
	return widths
}

// tableHeadings wraps the headings that are too wide for their columns.
func (s *Screen) tableHeadings(b *paint.Box, headings []string, widths []float64) {
	rest := *b
	height := 0.0
	for c, heading := range headings {
		place := rest.CutLeft(widths[c]).Inset(cellMargin, 0)
		s.Paragraph(&place, heading, paint.Small, s.Muted)
		height = max(height, place.Y-b.Y)
	}
	b.CutTop(height + 2)
}

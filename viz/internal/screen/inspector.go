package screen

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
	"frobworld/internal/player/show"
	"frobworld/internal/text/sheet"
	"frobworld/viz/internal/widget"
)

// inspectorPage remembers the box through which the inspector shows, so that no row is drawn cut in two.
func (s *Screen) inspectorPage(b paint.Box) {
	if s.inspected != s.selected {
		s.inspected = s.selected
		s.scrolls[inspectorTab] = widget.Scroll{}
	}
	s.inspectorView = b
	s.Scroll(b, &s.scrolls[inspectorTab], s.inspector)
}

// inspectorRow cuts a row off the top of the inspector, and reports whether all of it shows.
func (s *Screen) inspectorRow(b *paint.Box, height float64) (row paint.Box, shows bool) {
	const slack = 0.5
	row = b.CutTop(height)
	return row, row.Y >= s.inspectorView.Y-slack && row.Bottom() <= s.inspectorView.Bottom()+slack
}

// inspectorText is a paragraph, of which only whole lines show.
func (s *Screen) inspectorText(b *paint.Box, text string, style paint.Style, colour color.RGBA) {
	for _, line := range s.Wrap(text, style, b.W) {
		if row, shows := s.inspectorRow(b, style.LineHeight()); shows {
			s.Text(row, line, style, paint.Left, colour)
		}
	}
}

// inspector shows the selected thing, or else the ending or the introduction, and the world's metrics.
func (s *Screen) inspector(b *paint.Box) {
	f := s.frame
	isCurrent := s.selected != 0 && f.Selected == s.selected
	switch {
	case isCurrent && f.Details != nil:
		s.inspectorTitle(b, f.Details.Title, fmt.Sprintf("at %d, %d", f.Details.X, f.Details.Y))
		s.lifeStory(b)
		s.details(b, f.Details)
	case isCurrent && f.Life != nil:
		s.inspectorTitle(b, f.Life.Name(f.Life.ID), "not alive on this day")
		s.lifeStory(b)
	case isCurrent:
		s.inspectorText(b, "What you were following is not in the world on this day. Rewind to see it again.", paint.Body, s.Caution)
		s.metrics(b)
	case s.selected != 0: // its frame is on the way
	case f.Ending != nil:
		s.explanation(b)
		s.metrics(b)
	case s.introducing:
		s.introduction(b)
	default:
		s.inspectorText(b, "Click anything on the map to follow it.", paint.Body, s.Accent)
		s.metrics(b)
	}
}

func (s *Screen) inspectorTitle(b *paint.Box, title, note string) {
	if row, shows := s.inspectorRow(b, 28); shows {
		s.Flow(&row, title, paint.Title, s.Ink, 8)
		s.Text(row, note, paint.Body, paint.Right, s.Muted)
	}
}

// metrics lists the run's columns by their labels, but for those that the preset lacks.
func (s *Screen) metrics(b *paint.Box) {
	const lineHeight = 20
	f := s.frame
	b.CutTop(6)
	for i, metric := range f.Model.Metrics {
		value, isListed := show.Metric(f, i)
		if !isListed {
			continue
		}
		label := explain.Capital(explain.Label(metric))
		lines := s.Wrap(label, paint.Body, max(b.W-s.Width(value, paint.Body)-8, b.W/3))
		row, shows := s.inspectorRow(b, lineHeight*float64(len(lines)))
		if !shows {
			continue
		}
		s.Places["column "+metric.Name] = row
		if s.Hovers(row) {
			s.TipBeside(row, explain.About(f.Model, metric))
		}
		for _, line := range lines[:len(lines)-1] {
			s.Text(row.CutTop(lineHeight), line, paint.Body, paint.Left, s.Muted)
		}
		s.Flow(&row, lines[len(lines)-1], paint.Body, s.Muted, 6)
		s.Text(row, value, paint.Body, paint.Right, s.Ink)
	}
}

func (s *Screen) details(b *paint.Box, d *engine.Details) {
	// Fields stand two to a line, unless one needs a whole line or more.
	const gap = 14
	var line paint.Box
	var shows bool
	half := (b.W - gap) / 2
	for _, field := range d.Fields {
		width := half
		needed := s.Width(field.Name, paint.Small) + s.Width(field.Value, paint.Body) + 6
		if needed > b.W {
			s.inspectorText(b, field.Name, paint.Small, s.Muted)
			s.inspectorText(b, field.Value, paint.Body, s.Ink)
			line = paint.Box{}
			continue
		}
		if needed > half {
			width = b.W
		}
		if line.W < width-1 {
			line, shows = s.inspectorRow(b, 20)
		}
		cell := line.CutLeft(width)
		line.CutLeft(gap)
		if !shows {
			continue
		}
		s.tipTerms(cell, field.Name)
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
	line, shows := s.inspectorHeading(b, "Program")
	if shows && s.Button(line.CutRight(96), "Save as "+code.Extension, "Write this program to a file", false) {
		name := fmt.Sprintf("%s-seed%d", sheet.ColumnName(d.Title), s.frame.Seed)
		text := cmp.Or(d.Export, code.Text)
		s.remote.Do(func(p *player.Player) { p.SaveText(name, code.Extension, text) })
	}
	b.CutTop(4)
	advance := s.Width("0", paint.Code)
	start := 0
	for text := range strings.Lines(code.Text) {
		for _, part := range s.Wrap(strings.TrimSuffix(text, "\n"), paint.Code, b.W) {
			start += strings.Index(code.Text[start:], part)
			row, shows := s.inspectorRow(b, paint.Code.LineHeight())
			from := max(code.From-start, 0)
			to := min(code.To-start, len(part))
			start += len(part)
			if !shows {
				continue
			}
			if from < to {
				lit := paint.Box{X: row.X + advance*float64(from), Y: row.Y, W: advance * float64(to-from), H: row.H}
				s.Rounded(lit.Inset(-2, 0), 3, paint.Mix(s.Panel, s.Accent, 0.55))
			}
			s.Text(row, part, paint.Code, paint.Left, s.Ink)
		}
	}
}

// inspectorHeading returns the rest of the heading's line.
func (s *Screen) inspectorHeading(b *paint.Box, title string) (rest paint.Box, shows bool) {
	b.CutTop(8)
	rest, shows = s.inspectorRow(b, 20)
	if shows {
		s.tipTerms(rest, title)
		s.Flow(&rest, title, paint.Bold, s.Ink, 8)
	}
	return rest, shows
}

func (s *Screen) heatMap(b *paint.Box, m *engine.HeatMap) {
	rest, shows := s.inspectorHeading(b, m.Title)
	if shows && m.Marked != nil {
		s.Text(rest, "outlined: where it stands", paint.Small, paint.Right, s.Muted)
	}
	margin := 0.0
	if slices.ContainsFunc(m.Rows, func(label string) bool { return label != "" }) {
		margin = 44
	}
	width := (b.W - margin) / float64(len(m.Columns))
	if heads, shows := s.inspectorRow(b, 16); shows {
		heads.CutLeft(margin)
		for _, column := range m.Columns {
			s.Text(heads.CutLeft(width), column, paint.Small, paint.Centre, s.Muted)
		}
	}
	for r, label := range m.Rows {
		row, shows := s.inspectorRow(b, 25)
		if !shows {
			continue
		}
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

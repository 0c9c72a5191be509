package screen

import (
	"fmt"
	"math"

	"frobworld/internal/draw/paint"
)

const (
	swatchWidth = 12
	keyGap      = 8
	keyHeight   = 15
	valueWidth  = 30 // is kept free for a value, so that the key stands still while that changes
)

// drawKey names the lines, with their values at a sample if there is room. It stands
// beside the title if it fits there, and otherwise on lines that it cuts from the card's body.
func (t *timeChart) drawKey(s *Screen, c *card, sample int) {
	value := func(i int) string {
		if sample < 0 || math.IsNaN(t.Own.Values[i][sample]) {
			return ""
		}
		return paint.Short(t.Own.Values[i][sample])
	}
	if len(t.Lines) == 1 && !t.stacked {
		if s.Width(value(0), paint.Bold) <= c.header.W {
			s.Text(c.header, value(0), paint.Bold, paint.Right, t.Lines[0].Colour)
		}
		return
	}
	labels := t.keyLabels()
	total := 0.0
	for _, label := range labels {
		total += s.keyWidth(label) + valueWidth
	}
	row := c.header
	spareRows := 0
	if total > row.W {
		row = c.body.CutTop(keyHeight)
		spareRows = 1
	}
	withValues := total <= row.W
	for i, label := range labels {
		width := s.keyWidth(label)
		if withValues {
			label += " " + value(i)
			width += valueWidth
		}
		if width-keyGap > row.W && spareRows > 0 && i > 0 {
			row = c.body.CutTop(keyHeight)
			spareRows--
		}
		more := fmt.Sprintf("+%d", len(labels)-i)
		if spareRows == 0 && !withValues && i < len(labels)-1 && width+s.Width(more, paint.Small) > row.W {
			s.Text(row, more, paint.Small, paint.Left, s.Muted) // the readout names them all
			return
		}
		entry := row.CutLeft(min(width, row.W))
		s.Rounded(entry.CutLeft(swatchWidth-3).Middle(swatchWidth-3, 4), 2, t.Lines[i].Colour)
		entry.CutLeft(3)
		s.Text(entry, label, paint.Small, paint.Left, s.Ink)
	}
}

func (s *Screen) keyWidth(label string) float64 {
	return swatchWidth + s.Width(label, paint.Small) + keyGap
}

// keyLabels says which lines have the scale at the right, unless that scale is named after its one line.
func (t *timeChart) keyLabels() []string {
	onRight := 0
	for _, l := range t.Lines {
		if l.Right {
			onRight++
		}
	}
	labels := make([]string, len(t.Lines))
	for i, l := range t.Lines {
		labels[i] = l.Label
		if l.Right && onRight > 1 {
			labels[i] += " (right)"
		}
	}
	return labels
}

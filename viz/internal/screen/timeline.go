package screen

import (
	"math"

	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
)

// timeline is a slider over the days of the run.
func (s *Screen) timeline(b paint.Box) {
	f := s.frame
	span := float64(f.Model.Days)
	if span > 100_000 { // a long run gets a scale that grows with it
		span = min(span, paint.Step(max(float64(f.Furthest)*1.1, 1000)))
	}
	s.actionButton(b.CutRight(84).Inset(0, 2), "Save world", "Save world", false)
	b.CutRight(4)
	if f.Steerable {
		s.actionButton(b.CutRight(52).Inset(0, 2), "Steer", "Steer", f.Steering)
	}
	b.CutRight(6)
	s.Flow(&b, "day 0", paint.Small, s.Muted, 0)
	lastDay := paint.Commas(int64(span))
	s.Text(b.CutRight(s.Width(lastDay, paint.Small)+2), lastDay, paint.Small, paint.Right, s.Muted)
	track := b.Inset(12, b.H/2-3)
	upTo := func(day int64) paint.Box {
		return paint.Box{X: track.X, Y: track.Y, W: track.W * min(float64(day)/span, 1), H: track.H}
	}
	pointedDay := int64(math.Round(span * min(max((s.Pointer.X-track.X)/track.W, 0), 1)))
	if s.Hovers(b) {
		s.TipAbove(paint.Box{X: s.Pointer.X - 1, Y: b.Y, W: 2, H: b.H}, "Go to day "+paint.Commas(pointedDay))
	}

	day := f.Status.Day
	dragged := s.Dragged("timeline", b)
	if dragged && (!s.scrubbing || pointedDay != s.scrubbedTo) {
		s.remote.Do(func(p *player.Player) { p.GoTo(pointedDay) })
	}
	if held := dragged && s.Down; held != s.scrubbing {
		s.remote.Do(func(p *player.Player) { p.Scrubbing = held })
		s.scrubbing = held
	}
	s.scrubbedTo = pointedDay
	if dragged {
		day = pointedDay
	}
	s.Rounded(track, 3, s.Control)
	s.Rounded(upTo(f.Furthest), 3, paint.Mix(s.Control, s.Accent, 0.4))
	s.Rounded(upTo(day), 3, s.Accent)
	s.Rounded(paint.Box{X: upTo(day).Right(), Y: track.Centre().Y}.Middle(14, 14), 7, s.Ink)
}

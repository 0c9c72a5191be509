package screen

import (
	"fmt"
	"math"
	"time"

	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
	"frobworld/internal/player/show"
)

// A track is the line along which the days of a run lie.
type track struct {
	paint.Box
	first, last int64
}

// x returns where a day lies.
func (t track) x(day int64) float64 {
	return t.X + t.W*min(max(float64(day-t.first)/float64(max(t.last-t.first, 1)), 0), 1)
}

// day returns the day that lies nearest to an x.
func (t track) day(x float64) int64 {
	return t.first + int64(math.Round(float64(t.last-t.first)*min(max((x-t.X)/t.W, 0), 1)))
}

func (t track) upTo(day int64) paint.Box { return paint.Box{X: t.X, Y: t.Y, W: t.x(day) - t.X, H: t.H} }

// timeline is a slider over the days that the run can go to.
func (s *Screen) timeline(b paint.Box) {
	f := s.frame
	s.timelineButtons(&b)
	t := track{first: f.FirstDay, last: show.TimelineEnd(f)}
	s.Flow(&b, "day "+paint.Commas(t.first), paint.Small, s.Muted, 0)
	lastDay := paint.Commas(t.last)
	s.Text(b.CutRight(s.Width(lastDay, paint.Small)+2), lastDay, paint.Small, paint.Right, s.Muted)
	t.Box = b.Inset(12, b.H/2-3)
	pointedDay := min(t.day(s.Pointer.X), f.LastDay)
	tip := "Go to day " + paint.Commas(pointedDay)
	if mark, ok := s.markNear(t, s.Pointer.X); ok && !s.scrubbing {
		pointedDay = mark
		tip = "Go to day " + paint.Commas(mark) + s.describeDay(mark)
	}
	s.TipAbove(paint.Box{X: min(max(s.Pointer.X-1, b.X), b.Right()-2), Y: b.Y, W: 2, H: b.H}, tip)

	day := f.Status.Day
	if s.scrub(b, pointedDay) {
		day = s.scrubbedTo
	}
	s.Fill(t.Inset(0, 2.5), s.Control) // what lies after the run's end stays this thin
	s.Rounded(t.upTo(f.LastDay), 3, s.Control)
	s.Rounded(t.upTo(f.Furthest), 3, paint.Mix(s.Control, s.Accent, 0.4))
	s.Rounded(t.upTo(day), 3, s.Accent)
	if s.showsJump() {
		s.Ring(paint.Point{X: t.x(f.JumpTo), Y: t.Centre().Y}, 6, 2, s.Ink)
	}
	s.Rounded(paint.Box{X: t.x(day), Y: t.Centre().Y}.Middle(14, 14), 7, s.Ink)
	s.timelineMarks(t)
}

// scrub sends the run to the day under the pointer while the timeline is dragged, and reports whether it is.
func (s *Screen) scrub(b paint.Box, pointedDay int64) bool {
	dragged := s.Dragged("timeline", b)
	if dragged && (!s.scrubbing || s.Pointer.X != s.scrubbedAt && pointedDay != s.scrubbedTo) {
		s.scrubbedTo = pointedDay
		s.scrubbedAt = s.Pointer.X
		s.remote.Do(func(p *player.Player) { p.GoTo(pointedDay) })
	}
	if held := dragged && s.Down; held != s.scrubbing {
		s.remote.Do(func(p *player.Player) { p.Scrubbing = held })
		s.scrubbing = held
	}
	return dragged
}

// timelineButtons cuts its buttons off the right of a box. Undo and Redo come once there is a change.
func (s *Screen) timelineButtons(b *paint.Box) {
	f := s.frame
	place := func(label string) paint.Box {
		button := b.CutRight(s.Width(label, paint.Body)+18).Inset(0, 2)
		b.CutRight(4)
		return button
	}
	retrace := func(label, what, key string, do func(*player.Player)) {
		if what == "" {
			s.Text(place(label), label, paint.Body, paint.Centre, paint.Mix(s.Backdrop, s.Muted, 0.6))
		} else if s.Button(place(label), label, fmt.Sprintf("%s %s (%s)", label, what, key), false) {
			s.remote.Do(do)
		}
	}
	if f.Model.Editor != nil {
		s.actionButton(place("Brushes"), "Show brushes", "Brushes", s.brushes.open)
	}
	if f.Steering {
		s.actionButton(place("Stop steering"), "Steer", "Stop steering", true)
	}
	if f.ToUndo != "" || f.ToRedo != "" {
		retrace("Redo", f.ToRedo, "Y", (*player.Player).Redo)
		retrace("Undo", f.ToUndo, "Z", (*player.Player).Undo)
	}
	b.CutRight(4)
}

// showsJump reports whether a jump has gone on for long enough to be worth a word.
func (s *Screen) showsJump() bool {
	const patience = 300 * time.Millisecond
	return s.frame.Jumping && !s.jumpBegan.IsZero() && s.Now.Sub(s.jumpBegan) >= patience
}

// jumpProgress stands at the foot of the map during a long jump.
func (s *Screen) jumpProgress(over paint.Box) {
	f := s.frame
	if !f.Jumping {
		s.jumpBegan = time.Time{}
	} else if s.jumpBegan.IsZero() {
		s.jumpBegan = s.Now
	}
	if !s.showsJump() {
		return
	}
	done := float64(f.Status.Day-f.JumpFrom) / float64(f.JumpTo-f.JumpFrom)
	b := over.CutBottom(72).Middle(340, 52)
	s.Rounded(b, 9, s.Accent)
	s.Rounded(b.Inset(1.5, 1.5), 8, s.Panel)
	b = b.Inset(14, 10)
	if s.Button(b.CutRight(60).Inset(0, 3), "Stop", "", false) {
		s.remote.Do((*player.Player).StopJump)
	}
	b.CutRight(12)
	bar := b.CutBottom(6)
	s.Rounded(bar, 3, s.Control)
	s.Rounded(bar.CutLeft(bar.W*done), 3, s.Accent)
	s.Text(b.CutTop(20), fmt.Sprintf("Going to day %s: %.0f%%", paint.Commas(f.JumpTo), 100*done), paint.Body, paint.Left, s.Ink)
}

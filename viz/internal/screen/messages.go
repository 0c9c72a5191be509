package screen

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
)

// messages draws what lies over the map: a broken save, a notice, and the outcome.
func (s *Screen) messages(over paint.Box) {
	s.notices(over)
	switch {
	case s.frame.Searching:
		s.banner(over, "Looking for a survivor…", "Press F to stop.", s.Accent)
	case s.frame.Ending != nil:
		s.ending(over)
	}
}

func (s *Screen) notices(over paint.Box) {
	f := s.frame
	stack := over.Inset(10, 10)
	if f.Problem != s.closedProblem {
		const advice = "\nThe last good preset is still running. Mend the file and save it again. Esc closes this message."
		if s.message(&stack, "problem", f.Problem+advice, s.Alarm) {
			s.closedProblem = f.Problem
		}
	}
	if f.Steering {
		const text = "Keys and the mouse now go to the world, so this run is not repeatable from its seed. Esc stops that."
		s.message(&stack, "steering", text, s.Caution)
	}
	if s.notice.Text != "" && s.Now.Before(s.noticeUntil) {
		colour := s.Accent
		if s.notice.Level == player.Warning {
			colour = s.Caution
		}
		if s.message(&stack, "notice", s.notice.Text, colour) {
			s.noticeUntil = s.Now
		}
	}
}

func (s *Screen) message(stack *paint.Box, label, text string, colour color.RGBA) (clicked bool) {
	const mostLines = 8
	lines := s.Wrap(text, paint.Body, stack.W-28)
	lines = lines[:min(len(lines), mostLines)]
	b := stack.CutTop(float64(len(lines))*paint.Body.LineHeight() + 16)
	stack.CutTop(6)
	s.Rounded(b, 6, colour)
	s.Rounded(b.Inset(1.5, 1.5), 5, paint.Mix(s.Backdrop, colour, 0.12))
	inner := b.Inset(14, 8)
	s.Paragraph(&inner, strings.Join(lines, "\n"), paint.Body, s.Ink)
	return s.Clicked(label, b)
}

// banner stands at the foot of the map, so that the last state can be seen.
func (s *Screen) banner(over paint.Box, title, detail string, colour color.RGBA) {
	b := over.CutBottom(88).Middle(max(s.Width(title, paint.Title), s.Width(detail, paint.Body))+48, 64)
	s.Rounded(b, 9, colour)
	s.Rounded(b.Inset(1.5, 1.5), 8, s.Panel)
	b = b.Inset(12, 8)
	s.Text(b.CutTop(28), title, paint.Title, paint.Centre, colour)
	s.Text(b, detail, paint.Body, paint.Centre, s.Ink)
}

func outcome(survived bool, end string, day int64) string {
	switch {
	case survived:
		return "survived " + paint.Commas(day) + " days"
	case end == engine.EndExtinct:
		return "died out on day " + paint.Commas(day)
	}
	return fmt.Sprintf("ended on day %s (%s)", paint.Commas(day), end)
}

// screenshot saves what has been drawn so far. The player's goroutine does the slow part.
func (s *Screen) screenshot() {
	s.wantsScreenshot = false
	picture := &image.RGBA{Pix: slices.Clone(s.Image.Pix), Stride: s.Image.Stride, Rect: s.Image.Rect}
	name := s.frame.FileName()
	s.remote.Do(func(p *player.Player) { p.SavePicture(name, picture) })
}

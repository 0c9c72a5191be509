package screen

import (
	"fmt"

	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
)

// A nextStep is something that the viewer may do about an ending.
type nextStep struct {
	label, tip string
	do         func(*player.Player)
}

// ending explains how the run ended, in a card at the foot of the map.
func (s *Screen) ending(over paint.Box) {
	const widest, margin, gap, titleHeight, buttonHeight = 720, 14, 5, 28, 26
	f := s.frame
	colour := s.Caution
	if f.Status.Survived {
		colour = s.Accent
	}
	if f.Speed == player.FlatOut && !f.Paused {
		s.banner(over, f.Ending.Title, "Pause to read why.", colour)
		return
	}
	width := min(over.W-16, widest)
	paragraphs := f.Ending.Paragraphs
	isFolded := s.foldedEnding == f.Ending
	if isFolded {
		paragraphs = nil
	}
	const foldWidth = 70
	title := s.Wrap(f.Ending.Title, paint.Title, width-2*margin-foldWidth-8)
	height := 2*margin + titleHeight*float64(len(title)) + gap + buttonHeight - 8
	for i, paragraph := range paragraphs {
		needed := float64(len(s.Wrap(paragraph, paint.Body, width-2*margin)))*paint.Body.LineHeight() + gap
		if height+needed > over.H-8 {
			paragraphs = paragraphs[:i] // the card must stay on the map
			break
		}
		height += needed
	}
	over.CutBottom(8)
	card := over.CutBottom(height).Middle(width, height)
	s.Rounded(card, 9, colour)
	s.Rounded(card.Inset(1.5, 1.5), 8, s.Panel)

	b := card.Inset(margin, margin-4)
	s.foldButton(paint.Box{X: b.Right() - foldWidth, Y: b.Y + 2, W: foldWidth, H: 24}, isFolded)
	for _, line := range title {
		s.Text(b.CutTop(titleHeight), line, paint.Title, paint.Left, colour)
	}
	for _, paragraph := range paragraphs {
		s.Paragraph(&b, paragraph, paint.Body, s.Ink)
		b.CutTop(gap)
	}
	s.nextStepButtons(b.CutBottom(buttonHeight))
	s.Clicked("ending", card) // so that the map under it does not see the press
}

func (s *Screen) foldButton(b paint.Box, isFolded bool) {
	if isFolded && s.Button(b, "Explain", "Say what happened", false) {
		s.foldedEnding = nil
	} else if !isFolded && s.Button(b, "Hide", "Uncover the map (Esc)", false) {
		s.foldedEnding = s.frame.Ending
	}
}

func (s *Screen) nextStepButtons(row paint.Box) {
	f := s.frame
	for _, step := range s.nextSteps() {
		if s.Button(row.CutLeft(s.Width(step.label, paint.Body)+18), step.label, step.tip, false) {
			s.remote.Do(step.do)
		}
		row.CutLeft(6)
	}
	if f.Paused || f.NextRunIn <= 0 {
		return
	}
	countdown := fmt.Sprintf("Next run in %d s. Pause to stay.", f.NextRunIn)
	if s.Width(countdown, paint.Small) > row.W {
		countdown = fmt.Sprintf("Next in %d s", f.NextRunIn)
	}
	s.Text(row, countdown, paint.Small, paint.Right, s.Muted)
}

func (s *Screen) nextSteps() []nextStep {
	f := s.frame
	var steps []nextStep
	if ending := f.Ending; ending.HasDecline {
		steps = append(steps, nextStep{
			"Go back to the decline", "Pause on day " + paint.Commas(ending.Decline) + ", to watch what went wrong",
			func(p *player.Player) { p.Visit(ending.Decline) },
		})
	}
	if !f.Status.Survived && f.Model.Futile == "" {
		steps = append(steps, nextStep{"Find a survivor", "Try seeds until one survives (F)", (*player.Player).ToggleSearch})
	}
	if preset := f.Model.Suggested; !f.Status.Survived && preset != "" {
		steps = append(steps, nextStep{
			"Try " + preset, "Open that preset, under which more runs survive",
			func(p *player.Player) { p.UsePreset(preset) },
		})
	}
	return append(steps, nextStep{"Next run", "Run the next seed (N)", (*player.Player).NextSeed})
}

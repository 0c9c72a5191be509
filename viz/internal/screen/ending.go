package screen

import (
	"fmt"
	"image/color"

	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
)

// A nextStep is something that the viewer may do about an ending.
type nextStep struct {
	label, tip string
	do         func(*player.Player)
}

func (s *Screen) endingColour() color.RGBA {
	if s.frame.Status.Survived {
		return s.Accent
	}
	return s.Caution
}

// ending says how the run ended, in a card at the foot of the map. The reasons stand in the inspector, so that the map shows.
func (s *Screen) ending(over paint.Box) {
	const widest, margin, titleHeight, buttonHeight, explainWidth = 720, 14, 28, 26, 70
	f := s.frame
	colour := s.endingColour()
	if f.Speed == player.FlatOut && !f.Paused {
		s.banner(over, f.Ending.Title, "Pause to read why.", colour)
		return
	}
	width := min(over.W-16, widest)
	title := s.Wrap(f.Ending.Title, paint.Title, width-2*margin-explainWidth-gap)
	height := titleHeight*float64(len(title)) + buttonHeight + 2*gap + 2
	over.CutBottom(gap)
	card := over.CutBottom(height).Middle(width, height)
	s.Rounded(card, 9, colour)
	s.Rounded(card.Inset(1.5, 1.5), 8, s.Panel)

	b := card.Inset(margin, gap)
	if s.mapOnly || !s.showsInspector() || s.selected != 0 {
		corner := paint.Box{X: b.Right() - explainWidth, Y: b.Y, W: explainWidth, H: 24}
		if s.Button(corner, "Explain", "Say in the inspector what happened", true) {
			s.mapOnly = false
			s.tab = inspectorTab
			s.selected = 0
		}
	}
	for _, line := range title {
		s.Text(b.CutTop(titleHeight), line, paint.Title, paint.Left, colour)
	}
	s.nextStepButtons(b.CutBottom(buttonHeight))
	s.Clicked("ending", card) // so that the map under it does not see the press
}

// explanation tells in the inspector why the run ended as it did.
func (s *Screen) explanation(b *paint.Box) {
	s.Places["explanation"] = s.inspectorView
	s.inspectorText(b, "What happened", paint.Bold, s.endingColour())
	for _, paragraph := range s.frame.Ending.Paragraphs {
		b.CutTop(6)
		s.inspectorText(b, paragraph, paint.Body, s.Ink)
	}
	b.CutTop(6)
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
		steps = append(steps, nextStep{"Find survivor", "Try seeds until one survives (F)", (*player.Player).ToggleSearch})
	}
	if preset := f.Model.Suggested; !f.Status.Survived && preset != "" {
		steps = append(steps, nextStep{
			"Try " + preset, "Open that preset, under which more runs survive",
			func(p *player.Player) { p.UsePreset(preset) },
		})
	}
	return append(steps, nextStep{"Next run", "Run the next seed (N)", (*player.Player).NextSeed})
}

package screen

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"frobworld/internal/draw/paint"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/player"
	"frobworld/internal/text/outfile"
	"frobworld/internal/text/problem"
	"frobworld/viz/internal/widget"
)

// A dialog takes all input while it is open.
type dialog interface {
	draw(*Screen)
	press(*Screen, widget.Key)
}

// dialogBox draws a titled box with room for content of the given size. A click outside closes it.
func (s *Screen) dialogBox(title string, width, height float64) paint.Box {
	s.Dim()
	all := s.Bounds()
	b := all.Middle(min(width+40, all.W-24), min(height+70, all.H-24))
	if !b.Contains(s.Pointer) && s.Clicked("outside", all) {
		s.dialog = nil
	}
	s.Rounded(b.Inset(-1, -1), 10, s.Rule)
	s.Rounded(b, 9, s.Panel)
	b = b.Inset(20, 16)
	s.Text(b.CutTop(28), title, paint.Title, paint.Left, s.Ink)
	b.CutTop(10)
	return b
}

// A prompt asks for one line of text, until that is accepted.
type prompt struct {
	title, help, errorText string
	field                  widget.Field
	// accept, if not nil, takes the text or refuses it.
	accept func(text string) error
	// submit, if not nil, is then called on the player's goroutine, so it must not touch the screen.
	// The prompt waits for it, and stays open with any error that it returns.
	submit func(p *player.Player, text string) error

	answer chan error // not nil while the player has yet to answer
}

func (p *prompt) press(s *Screen, key widget.Key) {
	switch {
	case key == widget.Escape:
		s.dialog = nil
	case p.answer != nil: // the text stays as the player was given it
	case key == widget.Enter:
		p.enter(s)
	default:
		p.field.Type(key)
	}
}

func (p *prompt) enter(s *Screen) {
	text := strings.TrimSpace(p.field.String())
	var err error
	if p.accept != nil {
		err = p.accept(text)
	}
	if err != nil || p.submit == nil {
		p.conclude(s, err)
		return
	}
	answer := make(chan error, 1)
	p.answer = answer
	s.remote.Do(func(playing *player.Player) { answer <- p.submit(playing, text) })
}

// conclude closes the prompt, or shows why its text was refused.
func (p *prompt) conclude(s *Screen, err error) {
	p.answer = nil
	if mistake, ok := errors.AsType[*problem.Error](err); ok {
		err = mistake.Problem // its place is the field, so that need not be said
	}
	if err != nil {
		p.errorText = err.Error()
	} else if s.dialog == p {
		s.dialog = nil
	}
}

// awaitsAnswer reports whether a dialog is waiting for the player.
func (s *Screen) awaitsAnswer() bool {
	switch dialog := s.dialog.(type) {
	case *prompt:
		return dialog.answer != nil
	case *picker:
		return dialog.answer != nil
	}
	return false
}

func (p *prompt) draw(s *Screen) {
	select {
	case err := <-p.answer:
		p.conclude(s, err)
		s.redraws = 2
	default:
	}
	const width = 560
	lines := len(s.Wrap(p.help, paint.Body, width)) + len(s.Wrap(p.errorText, paint.Body, width))
	b := s.dialogBox(p.title, width, float64(lines)*paint.Body.LineHeight()+80)
	s.Paragraph(&b, p.help, paint.Body, s.Muted)
	s.Field(b.CutTop(46).Inset(0, 8), &p.field)
	s.Paragraph(&b, p.errorText, paint.Body, s.Alarm)
	buttons := b.CutBottom(28)
	if s.Button(buttons.CutRight(80), "OK", "", true) {
		p.press(s, widget.Enter)
	}
	buttons.CutRight(8)
	if s.Button(buttons.CutRight(80), "Cancel", "", false) {
		p.press(s, widget.Escape)
	}
}

func (s *Screen) askSeed() {
	s.dialog = &prompt{
		title: "Run a seed", help: "Any whole number but 0, such as the seed of a row from frob batch.",
		field: widget.NewField(fmt.Sprint(s.frame.Seed)),
		accept: func(text string) error {
			seed, err := seeds.ParseSeed(text)
			if err == nil {
				s.remote.Do(func(p *player.Player) { p.UseSeed(seed) })
			}
			return err
		},
	}
}

func (s *Screen) askFileName() {
	s.dialog = &prompt{
		title: "Save as preset", help: "The name of a new file. It will hold your changes, and the window will watch it for edits.",
		field:  widget.NewField(freePresetName()),
		submit: (*player.Player).SaveAs,
	}
}

// freePresetName returns mine.toml, or a name like it if that is taken.
func freePresetName() string {
	name, _ := outfile.CreateFree("mine", ".toml", func(path string) error { // which creates nothing, and so cannot fail
		if _, err := os.Lstat(path); err == nil {
			return fs.ErrExist
		}
		return nil
	})
	return name
}

package screen

import (
	"errors"
	"fmt"
	"strings"

	"frobworld/internal/draw/paint"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/player"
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
	all := s.Bounds()
	b := all.Middle(min(width+40, all.W-24), min(height+70, all.H-24))
	if !b.Contains(s.Pointer) && s.Clicked("outside", all) {
		s.dialog = nil
	}
	s.Rounded(b.Inset(-1, -1), 10, paint.Rule)
	s.Rounded(b, 9, paint.Panel)
	b = b.Inset(20, 16)
	s.Text(b.CutTop(28), title, paint.Title, paint.Left, paint.Ink)
	b.CutTop(10)
	return b
}

// A prompt asks for one line of text, until that is accepted.
type prompt struct {
	title, help, errorText string
	field                  widget.Field
	accept                 func(text string) error
}

func (p *prompt) press(s *Screen, key widget.Key) {
	switch key {
	case widget.Escape:
		s.dialog = nil
	case widget.Enter:
		err := p.accept(strings.TrimSpace(p.field.String()))
		if mistake, ok := errors.AsType[*problem.Error](err); ok {
			err = mistake.Problem // its place is the field, so that need not be said
		}
		if err == nil {
			s.dialog = nil
		} else {
			p.errorText = err.Error()
		}
	default:
		p.field.Type(key)
	}
}

func (p *prompt) draw(s *Screen) {
	const width = 560
	lines := len(s.Wrap(p.help, paint.Body, width)) + len(s.Wrap(p.errorText, paint.Body, width))
	b := s.dialogBox(p.title, width, float64(lines)*paint.Body.LineHeight()+80)
	s.Paragraph(&b, p.help, paint.Body, paint.Muted)
	s.Field(b.CutTop(46).Inset(0, 8), &p.field)
	s.Paragraph(&b, p.errorText, paint.Body, paint.Alarm)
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

// A menu offers a list to choose from.
type menu struct {
	title        string
	width        float64
	names, notes []string
	current      int
	scroll       widget.Scroll
	choose       func(i int)
}

func (m *menu) press(s *Screen, key widget.Key) {
	switch key {
	case widget.Up:
		m.current = (max(m.current, 0) + len(m.names) - 1) % len(m.names)
	case widget.Down:
		m.current = (m.current + 1) % len(m.names)
	case widget.Enter:
		s.dialog = nil
		if m.current >= 0 {
			m.choose(m.current)
		}
	case widget.Escape:
		s.dialog = nil
	}
}

func (m *menu) draw(s *Screen) {
	const rowHeight = 28
	s.Scroll(s.dialogBox(m.title, m.width, rowHeight*float64(len(m.names))+1), &m.scroll, func(list *paint.Box) {
		for i, name := range m.names {
			row := list.CutTop(rowHeight)
			if s.Row(row, name, i == m.current) {
				m.current = i
				m.press(s, widget.Enter)
			}
			row = row.Inset(8, 0)
			if m.notes != nil {
				s.Text(row.CutRight(row.W-130), m.notes[i], paint.Body, paint.Left, paint.Muted)
			}
			s.Text(row, name, paint.Bold, paint.Left, paint.Ink)
		}
	})
}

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

func (s *Screen) askFileName() {
	s.dialog = &prompt{
		title: "Save as preset", help: "The name of a new file. The window will watch it for edits.",
		field: widget.NewField("mine.toml"),
		accept: func(path string) error {
			if path == "" {
				return errors.New("type a name, such as mine.toml")
			}
			s.remote.Do(func(p *player.Player) { p.SaveAs(path) })
			return nil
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

func (s *Screen) pickPreset() {
	m := &menu{title: "Built-in presets", width: 680, names: s.catalog.Names(), current: -1}
	for i, name := range m.names {
		m.notes = append(m.notes, "")
		if preset, err := s.catalog.Load(name); err == nil { // choosing it will report any error
			m.notes[i] = preset.Description
		}
		if name == s.frame.Model.Preset.Name {
			m.current = i
		}
	}
	m.choose = func(i int) { s.remote.Do(func(p *player.Player) { p.UsePreset(m.names[i]) }) }
	s.dialog = m
}

func (s *Screen) pickTrait() {
	m := &menu{title: "Colour by", width: 260, current: s.trait, choose: func(i int) { s.trait = i }}
	for _, trait := range s.frame.Model.Traits {
		m.names = append(m.names, trait.Label)
	}
	s.dialog = m
}

// help lists the keys. Any key closes it.
type help struct{}

func (help) press(s *Screen, _ widget.Key) { s.dialog = nil }

func (help) draw(s *Screen) {
	const rowHeight = 24
	var rows [][2]string
	for _, a := range actions() {
		rows = append(rows, [2]string{a.shown, a.help})
	}
	rows = append(rows, [2]string{"F11", "Full screen"}, [2]string{"Ctrl+Q", "Close the window"},
		[2]string{"Click", "Follow a thing in the inspector"}, [2]string{"Drag", "Pan the map, or move the timeline"},
		[2]string{"Wheel", "Zoom the map, or scroll a list"})
	perColumn := (len(rows) + 1) / 2
	b := s.dialogBox("Keys and mouse", 700, rowHeight*float64(perColumn))
	for i, row := range rows {
		line := paint.Box{X: b.X + b.W/2*float64(i/perColumn), Y: b.Y + rowHeight*float64(i%perColumn), W: b.W / 2, H: rowHeight}
		s.Text(line.CutLeft(64), row[0], paint.Bold, paint.Left, paint.Accent)
		s.Text(line, row[1], paint.Body, paint.Left, paint.Ink)
	}
}

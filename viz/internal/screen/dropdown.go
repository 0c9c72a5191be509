package screen

import (
	"frobworld/internal/draw/paint"
	"frobworld/viz/internal/widget"
)

// A choice is one line of a drop-down menu.
type choice struct {
	label       string // also its name in Places
	note        string // stands at the right, such as its key
	tip         string
	on          bool
	disabled    bool
	startsGroup bool // a line is drawn above it
	do          func()
}

// A dropDown is a menu that hangs from the control that opened it.
type dropDown struct {
	anchor  paint.Box
	choices []choice
	current int // the choice that the arrow keys have reached, or -1
	scroll  widget.Scroll
}

// dropDown opens a menu at a control.
func (s *Screen) dropDown(anchor paint.Box, choices []choice) {
	s.dialog = &dropDown{anchor: anchor, choices: choices, current: -1}
}

func (d *dropDown) press(s *Screen, key widget.Key) {
	switch key {
	case widget.Up:
		d.current = (max(d.current, 0) + len(d.choices) - 1) % len(d.choices)
	case widget.Down:
		d.current = (d.current + 1) % len(d.choices)
	case widget.Enter:
		if d.current >= 0 {
			d.choose(s, d.current)
		}
	case widget.Escape:
		s.dialog = nil
	default: // a menu shows keys, so they work while it is open
		s.dialog = nil
		s.press(key)
	}
}

func (d *dropDown) choose(s *Screen, i int) {
	if !d.choices[i].disabled {
		s.dialog = nil
		d.choices[i].do()
	}
}

const (
	choiceHeight   = 26
	groupGap       = 9
	dropDownMargin = 5
)

// place puts the menu below its control, or above it if there is more room there.
func (d *dropDown) place(s *Screen) paint.Box {
	b := paint.Box{W: d.anchor.W, H: 2*dropDownMargin + 1}
	for _, c := range d.choices {
		b.W = max(b.W, s.Width(c.label, paint.Body)+s.Width(c.note, paint.Small)+76)
		b.H += choiceHeight
		if c.startsGroup {
			b.H += groupGap
		}
	}
	all := s.Bounds().Inset(4, 4)
	b.W = min(b.W, all.W)
	b.X = max(min(d.anchor.X, all.Right()-b.W), all.X)
	below := all.Bottom() - d.anchor.Bottom() - 3
	above := d.anchor.Y - all.Y - 3
	if b.H <= below || below >= above {
		b.H = min(b.H, below)
		b.Y = d.anchor.Bottom() + 3
	} else {
		b.H = min(b.H, above)
		b.Y = d.anchor.Y - 3 - b.H
	}
	return b
}

func (d *dropDown) draw(s *Screen) {
	b := d.place(s)
	if !b.Contains(s.Pointer) && s.Clicked("outside", s.Bounds()) {
		d.leave(s)
	}
	s.Rounded(b.Inset(-1, -1), 7, paint.Mix(s.Rule, s.Muted, 0.4))
	s.Rounded(b, 6, s.Panel)
	s.Scroll(b.Inset(dropDownMargin, dropDownMargin), &d.scroll, func(list *paint.Box) {
		for i, c := range d.choices {
			if c.startsGroup {
				s.Fill(list.CutTop(groupGap).Inset(4, 4), s.Rule)
			}
			row := list.CutTop(choiceHeight)
			s.TipBeside(row, c.tip)
			if s.Row(row, c.label, i == d.current) {
				d.choose(s, i)
			}
			ink := s.Ink
			if c.disabled {
				ink = paint.Mix(s.Panel, s.Muted, 0.65)
			}
			mark := row.CutLeft(24).Centre()
			if c.on {
				s.Tick(mark)
			}
			row.CutRight(8)
			row.CutRight(s.Text(row, c.note, paint.Small, paint.Right, s.Muted))
			s.Text(row, c.label, paint.Body, paint.Left, ink)
		}
	})
}

// leave closes the menu after a click outside it. A click on another of the toolbar's menus opens that.
func (d *dropDown) leave(s *Screen) {
	s.dialog = nil
	for _, name := range menuNames() {
		if b := s.Places[menuPlace(name)]; b != d.anchor && b.Contains(s.Pointer) {
			s.dropDown(b, s.menuChoices(name))
		}
	}
}

// Package widget is a small immediate-mode widget layer: each call draws a
// control and reports what the user did to it in this frame.
package widget

import (
	"image/color"
	"time"

	"frobworld/internal/draw/paint"
)

// A Key is a typed character, or one of the keys below.
type Key rune

// The keys that type nothing.
const (
	Enter Key = -1 - iota
	Escape
	Backspace
	Delete
	Tab
	Left
	Right
	Up
	Down
	Home
	End
)

// Input is what the user did since the last frame.
type Input struct {
	Now     time.Time
	Pointer paint.Point
	Pressed bool // the button went down
	Down    bool // it is down now
	Wheel   float64
	Keys    []Key
	Held    Key // the last of Keys for as long as it is down, or 0

	Repeating bool // Keys come from a key that is being held, not from a new press
	// Latin gives, for each character of Keys that is not ASCII, what its key types on an American keyboard.
	Latin map[Key]Key
}

// A UI is a canvas with the input of the present frame.
type UI struct {
	paint.Canvas
	Input
	// Places is where each labelled control was last drawn.
	Places map[string]paint.Box

	reach    paint.Box // controls outside it do not see the pointer
	dragging string
	tip      tip
}

// Begin starts a frame.
func (u *UI) Begin(in Input) {
	if !u.Down && !u.Pressed || in.Pressed {
		u.dragging = "" // a drag lasts through the frame of its release
	}
	if u.Places == nil {
		u.Places = map[string]paint.Box{}
	}
	u.Input = in
	u.reach = u.Bounds()
	u.tip = tip{}
}

// Confine calls draw, in which only controls within a box see the pointer.
func (u *UI) Confine(reach paint.Box, draw func()) {
	outer := u.reach
	if !u.Hovers(reach) {
		u.reach = paint.Box{}
	}
	draw()
	u.reach = outer
}

// Hovers reports whether the pointer is over a box.
func (u *UI) Hovers(b paint.Box) bool {
	return u.dragging == "" && b.Contains(u.Pointer) && u.reach.Contains(u.Pointer)
}

// Clicked reports a press on a box, which no other control will then see.
func (u *UI) Clicked(label string, b paint.Box) bool {
	u.Places[label] = b
	if !u.Pressed || !u.Hovers(b) {
		return false
	}
	u.Pressed = false
	return true
}

// Dragged reports whether a press that began on a box is still held, or has just been let go.
func (u *UI) Dragged(label string, b paint.Box) bool {
	if u.Clicked(label, b) {
		u.dragging = label
	}
	return u.dragging == label
}

// Button draws a button, lit if on, and reports a click.
func (u *UI) Button(b paint.Box, label, tip string, on bool) bool {
	face := u.Control
	ink := u.Ink
	if on {
		face = u.Accent
		ink = u.Backdrop
	}
	u.Rounded(b, 5, u.lit(b, face))
	u.Text(b.Inset(2, 0), label, paint.Body, paint.Centre, ink)
	u.Tip(b, tip)
	return u.Clicked(label, b)
}

// MenuButton draws a flat button with an arrow, which promises a menu, and reports a click.
func (u *UI) MenuButton(b paint.Box, name, label string, style paint.Style) bool {
	if u.Hovers(b) {
		u.Rounded(b, 5, u.Control)
	}
	inner := b.Inset(8, 0)
	arrow := inner.CutRight(14).Centre()
	u.Text(inner, label, style, paint.Left, u.Ink)
	tip := paint.Point{X: arrow.X + 2, Y: arrow.Y + 2.5}
	u.Line(paint.Point{X: tip.X - 3.5, Y: tip.Y - 3.5}, tip, 1.4, u.Muted)
	u.Line(paint.Point{X: tip.X + 3.5, Y: tip.Y - 3.5}, tip, 1.4, u.Muted)
	return u.Clicked(name, b)
}

// Tick draws the mark of something that is switched on.
func (u *UI) Tick(at paint.Point) {
	corner := paint.Point{X: at.X - 1.5, Y: at.Y + 3.5}
	u.Line(paint.Point{X: at.X - 4.5, Y: at.Y}, corner, 1.8, u.Accent)
	u.Line(corner, paint.Point{X: at.X + 4.5, Y: at.Y - 4}, 1.8, u.Accent)
}

// Row draws the ground of a list's row, and reports a click.
func (u *UI) Row(b paint.Box, label string, current bool) bool {
	if current {
		u.Rounded(b, 4, u.lit(b, u.Control))
	} else if u.Hovers(b) {
		u.Rounded(b, 4, u.lit(b, u.Panel))
	}
	return u.Clicked(label, b)
}

func (u *UI) lit(b paint.Box, face color.RGBA) color.RGBA {
	if u.Hovers(b) {
		return paint.Mix(face, u.Ink, 0.14)
	}
	return face
}

// Visible reports whether a box overlaps another, such as a scrolled list's.
func Visible(b, within paint.Box) bool { return b.Bottom() > within.Y && b.Y < within.Bottom() }

// A Scroll is the state of a scrolling area.
type Scroll struct{ offset, height, shown float64 }

// Scroll shows content that may be taller than its box. The content cuts what
// it uses off the top of the box that it is given.
func (u *UI) Scroll(b paint.Box, s *Scroll, content func(*paint.Box)) {
	if u.Hovers(b) {
		s.offset -= 48 * u.Wheel
	}
	if s.height > b.H {
		track := b.CutRight(12)
		length := max(track.H*track.H/s.height, 24)
		if u.Dragged("scroll bar", track) {
			s.offset = (u.Pointer.Y - track.Y - length/2) / (track.H - length) * (s.height - b.H)
		}
		y := track.Y + (track.H-length)*min(max(s.offset/(s.height-b.H), 0), 1)
		u.Rounded(paint.Box{X: track.X + 6, Y: y, W: 6, H: length}, 3, paint.Mix(u.Control, u.Muted, 0.4))
	}
	s.offset = max(min(s.offset, s.height-b.H), 0)
	rest := paint.Box{X: b.X, Y: b.Y - s.offset, W: b.W, H: b.H + s.offset}
	u.Confine(b, func() { u.Within(b, func() { content(&rest) }) })
	s.height = rest.Y - b.Y + s.offset
	s.shown = b.H

	// Content that goes on beyond an edge fades out there, so that it does not look cut off.
	const fade = 22
	if s.offset > 0 {
		u.Fade(b.CutTop(min(fade, s.offset)), u.Panel, 1, 0)
	}
	if hidden := rest.Y - b.Bottom(); hidden > 0 {
		u.Fade(b.CutBottom(min(fade, hidden)), u.Panel, 0, 1)
	}
}

// Reveal scrolls just far enough to show a part of the content.
func (s *Scroll) Reveal(top, height float64) { s.offset = min(max(s.offset, top+height-s.shown), top) }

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
}

// A UI is a canvas with the input of the present frame.
type UI struct {
	paint.Canvas
	Input
	// Places is where each labelled control was last drawn.
	Places map[string]paint.Box

	reach    paint.Box // controls outside it do not see the pointer
	dragging string
	tip      string
	tipAt    paint.Box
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
	u.tip = ""
}

// End draws the tip of the control under the pointer.
func (u *UI) End() {
	if u.tip == "" {
		return
	}
	all := u.Bounds()
	lines := u.Wrap(u.tip, paint.Small, 320)
	width := 0.0
	for _, line := range lines {
		width = max(width, u.Width(line, paint.Small))
	}
	b := paint.Box{X: u.tipAt.X, Y: u.tipAt.Bottom() + 5, W: width + 17, H: float64(len(lines))*paint.Small.LineHeight() + 8}
	b.X = min(b.X, all.W-b.W-4)
	if b.Bottom() > all.H {
		b.Y = u.tipAt.Y - b.H - 5
	}
	u.Rounded(b, 4, paint.Ink)
	b = b.Inset(8, 4)
	u.Paragraph(&b, u.tip, paint.Small, paint.Backdrop)
}

// Tipping reports whether the last frame drew a tip.
func (u *UI) Tipping() bool { return u.tip != "" }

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

// Tip explains a box while the pointer is over it.
func (u *UI) Tip(b paint.Box, tip string) {
	if u.Hovers(b) {
		u.tip = tip
		u.tipAt = b
	}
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
	face := paint.Control
	ink := paint.Ink
	if on {
		face = paint.Accent
		ink = paint.Backdrop
	}
	u.Rounded(b, 5, u.lit(b, face))
	u.Text(b.Inset(2, 0), label, paint.Body, paint.Centre, ink)
	u.Tip(b, tip)
	return u.Clicked(label, b)
}

// Row draws the ground of a list's row, and reports a click.
func (u *UI) Row(b paint.Box, label string, current bool) bool {
	if current {
		u.Rounded(b, 4, u.lit(b, paint.Control))
	} else if u.Hovers(b) {
		u.Rounded(b, 4, u.lit(b, paint.Panel))
	}
	return u.Clicked(label, b)
}

func (u *UI) lit(b paint.Box, face color.RGBA) color.RGBA {
	if u.Hovers(b) {
		return paint.Mix(face, paint.Ink, 0.14)
	}
	return face
}

// Visible reports whether a box overlaps another, such as a scrolled list's.
func Visible(b, within paint.Box) bool { return b.Bottom() > within.Y && b.Y < within.Bottom() }

// A Scroll is the state of a scrolling area.
type Scroll struct{ offset, height float64 }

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
		u.Rounded(paint.Box{X: track.X + 6, Y: y, W: 6, H: length}, 3, paint.Mix(paint.Control, paint.Muted, 0.4))
	}
	s.offset = max(min(s.offset, s.height-b.H), 0)
	rest := paint.Box{X: b.X, Y: b.Y - s.offset, W: b.W, H: b.H + s.offset}
	u.Confine(b, func() { u.Within(b, func() { content(&rest) }) })
	s.height = rest.Y - b.Y + s.offset
}

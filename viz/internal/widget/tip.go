package widget

import "frobworld/internal/draw/paint"

// A tip is a few words about what the pointer is over.
type tip struct {
	text string
	at   paint.Box
	side side
}

// A side is where a tip stands, if there is room for it there.
type side int

const (
	below side = iota
	above
	beside
)

// Tip explains a box while the pointer is over it.
func (u *UI) Tip(b paint.Box, text string) { u.offer(tip{text, b, below}) }

// TipAbove is Tip for a box under which there is something to be read.
func (u *UI) TipAbove(b paint.Box, text string) { u.offer(tip{text, b, above}) }

// TipBeside is Tip for a row of a list, whose other rows it leaves clear.
func (u *UI) TipBeside(b paint.Box, text string) { u.offer(tip{text, b, beside}) }

func (u *UI) offer(t tip) {
	if u.Hovers(t.at) {
		u.tip = t
	}
}

// Tipping reports whether the last frame drew a tip.
func (u *UI) Tipping() bool { return u.tip.text != "" }

// TipPlace is the name in Places of the tip, while there is one.
const TipPlace = "tip"

// End draws the tip of the control under the pointer.
func (u *UI) End() {
	if !u.Tipping() {
		return
	}
	lines := u.Wrap(u.tip.text, paint.Small, 320)
	width := 0.0
	for _, line := range lines {
		width = max(width, u.Width(line, paint.Small))
	}
	b := u.tip.place(width+17, float64(len(lines))*paint.Small.LineHeight()+8, u.Bounds().Inset(4, 4))
	u.Places[TipPlace] = b
	u.Rounded(b, 4, u.Ink)
	b = b.Inset(8, 4)
	u.Paragraph(&b, u.tip.text, paint.Small, u.Backdrop)
}

func (t tip) place(width, height float64, within paint.Box) paint.Box {
	const gap = 5
	b := paint.Box{X: t.at.X, Y: t.at.Bottom() + gap, W: width, H: height}
	switch {
	case t.side == beside:
		b.Y = t.at.Y
		b.X = t.at.X - width - 2*gap
		if b.X < within.X {
			b.X = t.at.Right() + 2*gap
		}
	case t.side == above || b.Bottom() > within.Bottom():
		b.Y = t.at.Y - height - gap
	}
	b.X = max(min(b.X, within.Right()-width), within.X)
	b.Y = max(min(b.Y, within.Bottom()-height), within.Y)
	return b
}

// TipText returns the tip that the last frame drew, if any.
func (u *UI) TipText() string { return u.tip.text }

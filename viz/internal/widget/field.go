package widget

import (
	"slices"
	"unicode"

	"frobworld/internal/draw/paint"
)

// A Field is a line of text being edited.
type Field struct {
	text     []rune
	caret    int
	selected bool // the whole text is, so typing replaces it
}

// NewField returns a field that starts with all its text selected.
func NewField(text string) Field {
	return Field{text: []rune(text), caret: len([]rune(text)), selected: text != ""}
}

func (f *Field) String() string { return string(f.text) }

// Type applies one key.
func (f *Field) Type(key Key) {
	printable := key > 0 && unicode.IsPrint(rune(key))
	if f.selected && (printable || key == Backspace || key == Delete) {
		f.text = nil
		f.caret = 0
	}
	f.selected = false
	switch {
	case printable:
		f.text = slices.Insert(f.text, f.caret, rune(key))
		f.caret++
	case key == Backspace && f.caret > 0:
		f.caret--
		f.text = slices.Delete(f.text, f.caret, f.caret+1)
	case key == Delete && f.caret < len(f.text):
		f.text = slices.Delete(f.text, f.caret, f.caret+1)
	case key == Left:
		f.caret = max(f.caret-1, 0)
	case key == Right:
		f.caret = min(f.caret+1, len(f.text))
	case key == Home:
		f.caret = 0
	case key == End:
		f.caret = len(f.text)
	}
}

// Field draws a field, scrolled so that its caret shows. A click places the caret.
func (u *UI) Field(b paint.Box, f *Field) {
	u.Rounded(b, 5, u.Accent)
	u.Rounded(b.Inset(1, 1), 4, u.Backdrop)
	inner := b.Inset(8, 1)
	advance := u.Width("0", paint.Code)
	line := inner
	line.X -= max(advance*float64(f.caret)+2-inner.W, 0)
	line.W = advance*float64(len(f.text)) + 1
	if u.Clicked("field", b) {
		f.caret = min(max(int((u.Pointer.X-line.X)/advance+0.5), 0), len(f.text))
		f.selected = false
	}
	u.Within(inner, func() {
		if f.selected {
			u.Fill(line.Inset(0, 5), paint.Mix(u.Backdrop, u.Accent, 0.4))
		}
		u.Text(line, f.String(), paint.Code, paint.Left, u.Ink)
		u.Fill(paint.Box{X: line.X + advance*float64(f.caret), Y: line.Y + 5, W: 1.5, H: line.H - 10}, u.Ink)
	})
}

package viz

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"frobworld/internal/draw/paint"
	"frobworld/viz/internal/widget"
)

// specialKeys are those that type no character. Enter is last, so that it
// follows whatever was typed in the same frame.
var specialKeys = []struct {
	physical ebiten.Key
	key      widget.Key
	repeats  bool
}{
	{ebiten.KeyBackspace, widget.Backspace, true}, {ebiten.KeyDelete, widget.Delete, true},
	{ebiten.KeyArrowLeft, widget.Left, true}, {ebiten.KeyArrowRight, widget.Right, true},
	{ebiten.KeyArrowUp, widget.Up, false}, {ebiten.KeyArrowDown, widget.Down, false},
	{ebiten.KeyHome, widget.Home, false}, {ebiten.KeyEnd, widget.End, false},
	{ebiten.KeyTab, widget.Tab, false}, {ebiten.KeyEscape, widget.Escape, false}, {ebiten.KeyF1, '?', false},
	{ebiten.KeyEnter, widget.Enter, false}, {ebiten.KeyNumpadEnter, widget.Enter, false},
}

// A keyboard repeats the special key that is being held.
type keyboard struct {
	held     ebiten.Key
	repeatAt time.Time
	last     widget.Key // while any key is down
	down     []ebiten.Key
}

func (k *keyboard) input(now time.Time) widget.Input {
	const firstRepeat, laterRepeats = 450 * time.Millisecond, 40 * time.Millisecond
	x, y := ebiten.CursorPositionF()
	_, wheel := ebiten.Wheel()
	in := widget.Input{
		Now: now, Pointer: paint.Point{X: x, Y: y}, Wheel: wheel,
		Pressed: inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft),
		Down:    ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft),
	}
	for _, c := range ebiten.AppendInputChars(nil) {
		in.Keys = append(in.Keys, widget.Key(c))
	}
	for _, special := range specialKeys {
		switch {
		case inpututil.IsKeyJustPressed(special.physical):
			k.held = special.physical
			k.repeatAt = now.Add(firstRepeat)
		case special.repeats && k.held == special.physical && ebiten.IsKeyPressed(k.held) && now.After(k.repeatAt):
			k.repeatAt = now.Add(laterRepeats)
		default:
			continue
		}
		in.Keys = append(in.Keys, special.key)
	}
	k.down = inpututil.AppendPressedKeys(k.down[:0])
	if len(in.Keys) > 0 {
		k.last = in.Keys[len(in.Keys)-1]
	} else if len(k.down) == 0 {
		k.last = 0
	}
	in.Held = k.last
	return in
}

func quitKeys() bool {
	modifier := ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyMeta)
	return modifier && inpututil.IsKeyJustPressed(ebiten.KeyQ)
}

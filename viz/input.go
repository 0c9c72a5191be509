package viz

import (
	"slices"
	"strings"
	"time"
	"unicode"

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

// A keyboard turns the keys of any layout into input, and repeats the special key that is being held.
type keyboard struct {
	held     ebiten.Key
	repeatAt time.Time
	last     widget.Key // while any key is down

	latest   widget.Key   // the same, but it outlasts the key's release
	latestBy []ebiten.Key // the keys that went down to give it
	pressed  []ebiten.Key // the last to go down since
}

func (k *keyboard) input(now time.Time) widget.Input {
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
	in.Latin = latinKeys(in.Keys)
	in.Keys = k.appendSpecial(in.Keys, now)

	if pressed := inpututil.AppendJustPressedKeys(nil); len(pressed) > 0 {
		k.pressed = pressed
	}
	if len(in.Keys) > 0 {
		in.Keys, in.Repeating = k.sortOutRepeats(in.Keys)
		k.last = k.latest
	} else if len(inpututil.AppendPressedKeys(nil)) == 0 {
		k.last = 0
	}
	in.Held = k.last
	return in
}

// sortOutRepeats reports whether keys only repeat the latest one. The system does not say
// so, and a repeat is known by the lack of a new press. Repeats just before a new key are dropped.
func (k *keyboard) sortOutRepeats(keys []widget.Key) (kept []widget.Key, repeating bool) {
	pressedAgain := slices.ContainsFunc(k.latestBy, func(key ebiten.Key) bool { return slices.Contains(k.pressed, key) })
	if len(k.latestBy) > 0 && !pressedAgain {
		firstNew := slices.IndexFunc(keys, func(key widget.Key) bool { return key != k.latest })
		if firstNew < 0 && len(k.pressed) == 0 {
			return keys, true
		}
		keys = keys[max(firstNew, 0):]
	}
	k.latest = keys[len(keys)-1]
	k.latestBy = k.pressed
	k.pressed = nil
	return keys, false
}

func (k *keyboard) appendSpecial(keys []widget.Key, now time.Time) []widget.Key {
	const firstRepeat, laterRepeats = 450 * time.Millisecond, 40 * time.Millisecond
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
		keys = append(keys, special.key)
	}
	return keys
}

// americanKeys returns what the keys that can be shortcuts type on an American keyboard.
func americanKeys() map[ebiten.Key]rune {
	keys := map[ebiten.Key]rune{
		ebiten.KeyBracketLeft: '[', ebiten.KeyBracketRight: ']', ebiten.KeyComma: ',', ebiten.KeyPeriod: '.',
	}
	for i := range 26 {
		keys[ebiten.KeyA+ebiten.Key(i)] = 'a' + rune(i)
	}
	for i := range 10 {
		keys[ebiten.KeyDigit0+ebiten.Key(i)] = '0' + rune(i)
	}
	return keys
}

// latinKeys finds the key of each character that is not ASCII, so that shortcuts work in any alphabet.
func latinKeys(typed []widget.Key) map[widget.Key]widget.Key {
	latin := map[widget.Key]widget.Key{}
	for _, key := range typed {
		if key <= unicode.MaxASCII {
			continue
		}
		for physical, american := range americanKeys() {
			if strings.EqualFold(ebiten.KeyName(physical), string(rune(key))) {
				latin[key] = widget.Key(american)
			}
		}
	}
	return latin
}

// quitKeys reports Ctrl+Q. That is the key which types a Q, or in another alphabet the key in its American place.
func quitKeys() bool {
	if !ebiten.IsKeyPressed(ebiten.KeyControl) && !ebiten.IsKeyPressed(ebiten.KeyMeta) {
		return false
	}
	return slices.ContainsFunc(inpututil.AppendJustPressedKeys(nil), func(key ebiten.Key) bool {
		name := ebiten.KeyName(key)
		isASCII := len(name) == 1
		return strings.EqualFold(name, "q") || key == ebiten.KeyQ && !isASCII
	})
}

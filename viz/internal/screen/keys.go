package screen

import (
	"slices"

	"frobworld/viz/internal/widget"
)

// takeKeys carries out the keys of this frame. A key that is being held
// goes on typing or stepping, but never does again what writes a file or switches something.
func (s *Screen) takeKeys() {
	for _, key := range s.Keys {
		_, typing := s.dialog.(*prompt)
		_, picking := s.dialog.(*picker)
		if !s.Repeating {
			s.pressedInDialog = s.dialog != nil
		}
		switch {
		case !s.Repeating:
			s.press(key)
		case s.dialog != nil && s.pressedInDialog && (typing || picking || key < 0):
			s.press(key)
		case s.dialog == nil && !s.pressedInDialog:
			if a, ok := s.shortcut(key); ok && a.repeats {
				s.press(key)
			}
		}
	}
}

func (s *Screen) press(key widget.Key) {
	if s.dialog != nil {
		s.dialog.press(s, key)
		return
	}
	if s.frame.Steering {
		if key == widget.Escape {
			s.toggleSteering()
		}
		return
	}
	if a, ok := s.shortcut(key); ok {
		a.do(s)
	}
}

// shortcut returns the action that a key stands for, if that is available.
func (s *Screen) shortcut(key widget.Key) (action, bool) {
	for _, a := range actions() {
		matches := slices.Contains(a.keys, key) || slices.Contains(a.keys, s.Latin[key])
		if matches && a.isAvailable(s) {
			return a, true
		}
	}
	return action{}, false
}

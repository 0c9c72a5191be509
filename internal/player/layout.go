package player

import "frobworld/internal/draw/paint"

// A Layout says where things are in a window, in pixels, and what input it has
// taken. With it, a test can work the real window by the names of its controls.
type Layout struct {
	Places  map[string]paint.Box
	World   paint.Box // that the whole grid covers
	Pointer paint.Point
	Down    bool
}

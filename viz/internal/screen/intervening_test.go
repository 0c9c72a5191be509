package screen

import (
	"testing"

	"frobworld/internal/draw/paint"
)

// clickSetting scrolls the Parameters panel from its top until a control is in full view, and clicks that.
func (r *rig) clickSetting(name string) {
	r.t.Helper()
	top, bottom := r.Places["From today"], r.Places["Save as preset…"]
	r.input.Wheel = 1e6
	for range 300 {
		r.point(paint.Point{X: bottom.X + 2, Y: bottom.Y - 20})
		r.tick(2)
		if b, ok := r.Places[name]; ok && b.Y > top.Bottom()+4 && b.Centre().Y < bottom.Y-8 {
			break
		}
		r.input.Wheel = -3
	}
	r.input.Wheel = 0
	r.click(name)
}

var _ testing.TB

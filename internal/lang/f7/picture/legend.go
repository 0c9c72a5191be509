package picture

import (
	"gonum.org/v1/plot/vg"

	"frobworld/internal/lang/f7"
)

// drawLegend draws two rows of keys, the upper one from start.
func drawLegend(p pen, start vg.Point) {
	const signWidth = 28
	at := start
	// key writes a caption, and returns the middle of the room for its sign.
	key := func(caption string) vg.Point {
		sign := at.Add(xy(signWidth/2, 0))
		at.X += signWidth + 4 + p.text(at.Add(xy(signWidth+4, 0)), caption, font{11, plain, ink}, left) + 24
		return sign
	}
	across := func(middle vg.Point) []vg.Point { return []vg.Point{middle.Sub(xy(12, 0)), middle.Add(xy(12, 0))} }

	p.fill(circle(key("part (paler is farther)"), 8), partColour)
	p.stroke(polyline(across(key("joint"))...), 5, jointColour)
	p.arrow(across(key("weight of 0 or more")), 1.6, positive)
	p.arrow(across(key("negative weight")), 1.6, negative)
	p.text(at, "Thicker arrows weigh more. Parts and neurons are numbered as in the f0 text.", font{11, plain, muted}, left)

	at = start.Sub(xy(0, 27))
	for _, class := range f7.Classes() {
		drawBadge(p, key(class.Word+" ( "+class.Symbol+" )"), 8, class)
	}
}

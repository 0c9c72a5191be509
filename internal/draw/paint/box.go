package paint

// A Point is a position in layout units, which [Canvas.Scale] turns into pixels.
type Point struct{ X, Y float64 }

// A Box is a rectangle in layout units. Layouts are made by cutting strips off one.
type Box struct{ X, Y, W, H float64 }

// Right returns the x of the right edge.
func (b Box) Right() float64 { return b.X + b.W }

// Bottom returns the y of the lower edge.
func (b Box) Bottom() float64 { return b.Y + b.H }

// Centre returns the middle.
func (b Box) Centre() Point { return Point{b.X + b.W/2, b.Y + b.H/2} }

// Contains reports whether p is inside.
func (b Box) Contains(p Point) bool {
	return p.X >= b.X && p.X < b.Right() && p.Y >= b.Y && p.Y < b.Bottom()
}

// Overlaps reports whether two boxes share any area.
func (b Box) Overlaps(other Box) bool {
	return b.X < other.Right() && other.X < b.Right() && b.Y < other.Bottom() && other.Y < b.Bottom()
}

// Inset returns the box less a margin of x at each side and y above and below.
func (b Box) Inset(x, y float64) Box { return Box{b.X + x, b.Y + y, b.W - 2*x, b.H - 2*y} }

// Middle returns a box of the given size with the same centre.
func (b Box) Middle(w, h float64) Box { return b.Inset((b.W-w)/2, (b.H-h)/2) }

// CutTop removes a strip from the top and returns it.
func (b *Box) CutTop(h float64) Box {
	b.Y += h
	b.H -= h
	return Box{b.X, b.Y - h, b.W, h}
}

// CutBottom removes a strip from the bottom and returns it.
func (b *Box) CutBottom(h float64) Box {
	b.H -= h
	return Box{b.X, b.Bottom(), b.W, h}
}

// CutLeft removes a strip from the left and returns it.
func (b *Box) CutLeft(w float64) Box {
	b.X += w
	b.W -= w
	return Box{b.X - w, b.Y, w, b.H}
}

// CutRight removes a strip from the right and returns it.
func (b *Box) CutRight(w float64) Box {
	b.W -= w
	return Box{b.Right(), b.Y, w, b.H}
}

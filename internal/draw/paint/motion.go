package paint

import (
	"math"
	"time"

	"frobworld/engine"
)

// Motion makes things glide to their cells instead of jumping, so that the eye
// can follow one. The zero Motion is ready to use.
type Motion struct {
	before, now map[engine.ID]Spot
	share       float64 // how much of the remaining way a thing goes in this frame
	moving      bool
}

// Begin starts a frame, some time after the last.
func (m *Motion) Begin(elapsed time.Duration) {
	const timeConstant = 45 * time.Millisecond
	if m.now == nil {
		m.before, m.now = map[engine.ID]Spot{}, map[engine.ID]Spot{}
	}
	m.before, m.now = m.now, m.before
	clear(m.now)
	m.share = 1 - math.Exp(-float64(min(elapsed, timeConstant))/float64(timeConstant))
	m.moving = false
}

// Moving reports whether anything has yet to arrive.
func (m *Motion) Moving() bool { return m.moving }

// follow returns where to draw a thing that is on its way to a spot. One that
// has gone far jumps, and so does one that has stepped over the edge of a world that wraps.
func (m *Motion) follow(id engine.ID, to Spot, grid engine.Grid) Spot {
	const mostThings, longestGlide, arrived = 4000, 3, 0.02
	if m == nil || len(m.now) >= mostThings {
		return to
	}
	if from, ok := m.before[id]; ok {
		dx := to.Centre.X - from.Centre.X
		dy := to.Centre.Y - from.Centre.Y
		grow := to.Side - from.Side
		distance := math.Abs(dx) + math.Abs(dy) + math.Abs(grow)
		wrapped := math.Abs(dx) > float64(grid.Width)/2 || math.Abs(dy) > float64(grid.Height)/2
		if distance > arrived && distance < longestGlide && !wrapped {
			to = Spot{Point{from.Centre.X + dx*m.share, from.Centre.Y + dy*m.share}, from.Side + grow*m.share}
			m.moving = true
		}
	}
	m.now[id] = to
	return to
}

package frobworld

import (
	"math/bits"

	"frobworld/engine"
)

// stepsFrom returns what to add to a cell's number to reach each of its neighbours.
func (w *world) stepsFrom(cell int) *[directions]int {
	if w.edges == nil {
		return &w.steps[0]
	}
	return &w.steps[w.edges[cell]%edgeSets]
}

func (w *world) neighbour(cell, direction int) int { return cell + w.stepsFrom(cell)[direction] }

// edgeSets is the number of sets of directions.
const edgeSets = 1 << directions

// stepsAcross returns the steps from a cell for each set of edges that it may lie on.
// A step over an edge leads to the far side.
func stepsAcross(grid engine.Grid) (steps [edgeSets][directions]int) {
	inward := [directions]int{north: -grid.Width, south: grid.Width, east: 1, west: -1}
	around := [directions]int{north: grid.Cells(), south: -grid.Cells(), east: -grid.Width, west: grid.Width}
	for edges := range steps {
		for direction := range directions {
			steps[edges][direction] = inward[direction] + edges>>direction&1*around[direction]
		}
	}
	return steps
}

// edgesOf returns the edges that each cell of a grid lies on.
func edgesOf(grid engine.Grid) []directionSet {
	edges := make([]directionSet, grid.Cells())
	for x := range grid.Width {
		edges[grid.Cell(x, 0)] |= 1 << north
		edges[grid.Cell(x, grid.Height-1)] |= 1 << south
	}
	for y := range grid.Height {
		edges[grid.Cell(grid.Width-1, y)] |= 1 << east
		edges[grid.Cell(0, y)] |= 1 << west
	}
	return edges
}

// rowScale is large enough that position is exact in the widest world, up to its last cell.
const rowScale = 40

// position is Grid.XY, by a multiplication in place of a division, which is several times slower.
func (w *world) position(cell int32) (x, y int64) {
	y = int64(uint64(cell) * w.perRow >> rowScale)
	return int64(cell) - y*int64(w.grid.Width), y
}

// What lies round a being is as good as random, so no processor could predict
// a branch on it. The code below works on bits and tables instead.

// A neighbourhood is what lies in each direction from a cell, two bits each.
type neighbourhood uint8

func (w *world) around(cell int) neighbourhood {
	k := w.kinds
	step := w.stepsFrom(cell)
	return neighbourhood(k[cell+step[north]]<<(2*north) | k[cell+step[south]]<<(2*south) |
		k[cell+step[east]]<<(2*east) | k[cell+step[west]]<<(2*west))
}

// nearCounts has, for each neighbourhood, how many neighbours are of each kind.
var nearCounts = func() (counts [256][kinds]uint8) {
	for n := range counts {
		for direction := range directions {
			counts[n][neighbourhood(n).toThe(direction)]++
		}
	}
	return counts
}()

func (n neighbourhood) toThe(direction int) kind { return kind(n>>(2*direction)) % kinds }

// A directionSet has a bit for each direction.
type directionSet uint8

func (n neighbourhood) where(k kind) (set directionSet) {
	for direction := range directions {
		set |= bit(n.toThe(direction) == k) << direction
	}
	return set
}

func bit(b bool) directionSet {
	if b {
		return 1
	}
	return 0
}

func (s directionSet) count() int { return bits.OnesCount8(uint8(s)) }

// nth returns the direction that has n others of the set before it.
func (s directionSet) nth(n int) int {
	s &= s - bit(n > 0)
	s &= s - bit(n > 1)
	s &= s - bit(n > 2)
	return bits.TrailingZeros8(uint8(s))
}

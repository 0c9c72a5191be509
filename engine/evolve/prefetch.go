package evolve

import "frobworld/internal/lang/kforth"

const (
	manyCells = 1500 // A world with more cells than this does not stay in the cache from one day to the next.
	batchSize = 128  // So many cells fit in the nearest cache.
)

// prefetch reads what the next steps of a batch of cells will, and changes nothing. A large world spends most of its
// time waiting for memory. In the loop of run, each branch that the processor guesses wrong would make those reads
// wait in turn. These loops have no such branch, so their reads wait together.
func (w *world) prefetch(cells []*cell) {
	sum := 0 // of all that is read, so that the compiler keeps the reads
	for _, c := range cells {
		_, top := c.Top()
		sum += int(top)
	}

	var eaters, returners shortlist
	for i, c := range cells {
		op := c.Peek()
		eaters.addIf(op == kforth.Eat, i)
		returners.addIf(op == kforth.Done, i)
		if o := c.organism; o != nil {
			sum += int(o.energy)
		}
	}
	for _, i := range eaters.all() {
		c := cells[i]
		food := w.tag(c.at.Add(way(c.Top())))
		sum += int(w.bodies[food.body()].energy)
	}
	for _, i := range returners.all() {
		if c := cells[i]; c.organism != nil {
			sum += c.CallerLength(&c.organism.program)
		}
	}
	w.scratch.sum = sum
}

// A shortlist holds some of the places in a batch.
type shortlist struct {
	places [batchSize]uint8
	length uint
}

// addIf always writes the place, and only sometimes keeps it. That needs no branch.
func (l *shortlist) addIf(wanted bool, place int) {
	l.places[l.length%batchSize] = uint8(place)
	l.length += uint(kforth.Truth(wanted))
}

func (l *shortlist) all() []uint8 { return l.places[:l.length] }

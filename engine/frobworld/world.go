package frobworld

import (
	"frobworld/engine"
	"frobworld/engine/internal/pool"
	"frobworld/pqueue"
)

// A being is a grass or a frob, with its place in the queue.
type being = pqueue.Item[body]

// A body is what grass and frobs have in common (S.4.2).
type body struct {
	mass   int64
	cell   int32
	period int32
	frob   *heritage // nil for a grass
	id     engine.ID
}

type world struct {
	laws
	steps [directions]int // from a cell to its neighbours

	rand   engine.Rand
	queue  *pqueue.Calendar[body] // holds every being but the one whose turn it is
	kinds  []kind                 // by cell
	beings []*being               // by cell; stale where kinds shows no being
	frobs  []*being               // the living ones, in no order
	lastID engine.ID
	tally

	beingPool    pool.Pool[being]
	heritagePool pool.Pool[heritage]
}

func newWorld(l *laws) *world {
	return &world{
		laws:   *l,
		steps:  [directions]int{north: -l.grid.Width, south: l.grid.Width, east: 1, west: -1},
		queue:  pqueue.NewCalendar[body](l.longestPeriod()),
		kinds:  make([]kind, l.grid.Cells()),
		beings: make([]*being, l.grid.Cells()),
	}
}

// Advance runs the turns that are due before the given day.
func (w *world) Advance(day int64, budget int) engine.Status {
	day = min(day, w.days)
	for budget > 0 && w.queue.Today() < day && !w.extinct() {
		turns := w.runToday(budget)
		w.events += int64(turns)
		if budget -= turns; !w.extinct() {
			w.queue.Skip(day)
		}
	}
	return w.status()
}

// runToday gives up to budget beings their turn, and returns how many it did.
func (w *world) runToday(budget int) (turns int) {
	for turns < budget {
		b := w.queue.PopToday()
		if b == nil {
			break
		}
		turns++
		if b.Value.frob != nil {
			if !w.frobTurn(b) {
				if w.extinct() {
					break
				}
				continue
			}
		} else if !w.grassJustGrows(&b.Value) && !w.grassTurn(b) {
			continue
		}
		// This cannot fail: b is off the queue, and the span covers every period.
		_ = w.queue.Insert(b, b.Key()+int64(b.Value.period))
	}
	return turns
}

func (w *world) extinct() bool { return len(w.frobs) == 0 && w.initFrobs > 0 }

func (w *world) status() engine.Status {
	status := engine.Status{Day: w.queue.Today()}
	if w.extinct() {
		status.End = engine.EndExtinct
	} else if status.Day == w.days {
		status.End, status.Survived = engine.EndLimit, len(w.frobs) > 0
	}
	return status
}

// add gives a new being its id, its cell and its first turn.
func (w *world) add(k kind, value body, delay int) *being {
	w.lastID++
	value.id = w.lastID
	return w.place(k, value, delay)
}

func (w *world) place(k kind, value body, delay int) *being {
	b := w.beingPool.Get()
	b.Value = value
	w.kinds[value.cell], w.beings[value.cell] = k, b
	_ = w.queue.Insert(b, w.queue.Today()+int64(delay)) // no delay is longer than a period
	return b
}

func (w *world) remove(b *being) {
	_ = w.queue.Delete(b) // a being that dies in its own turn is not on the queue
	w.kinds[b.Value.cell] = empty
	w.beingPool.Put(b)
}

// A neighbourhood is what lies in each direction from a cell.
type neighbourhood struct{ north, south, east, west kind }

func (w *world) around(cell int) neighbourhood {
	return neighbourhood{w.kinds[cell-w.grid.Width], w.kinds[cell+w.grid.Width], w.kinds[cell+1], w.kinds[cell-1]}
}

// share returns percent of a mass, rounded down, without overflow.
func share(mass, percent int64) int64 { return mass/100*percent + mass%100*percent/100 }

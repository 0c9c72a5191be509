package frobworld

import (
	"frobworld/engine"
	"frobworld/engine/internal/metric"
	"frobworld/engine/internal/pool"
	"frobworld/pqueue"
)

// A being is a grass or a frob, with its place in the queue.
type being = pqueue.Item[body]

// A body is what grass and frobs have in common (S.4.2). With it a being is
// exactly one cache line, which is worth a tenth of the speed; ids live elsewhere.
type body struct {
	mass   int64
	cell   int32
	period int32
	frob   *heritage // nil for a grass
}

type world struct {
	laws
	steps [directions]int // from a cell to its neighbours

	rand     engine.Rand
	queue    *pqueue.Calendar[body] // holds every being but the one whose turn it is
	kinds    []kind                 // by cell
	beings   []*being               // by cell; stale where kinds shows no being
	grassIDs []engine.ID            // by cell, likewise
	frobs    []*being               // the living ones, in no order
	lastID   engine.ID
	tally

	metrics  metric.Table[world]
	census   census          // scratch space for Metrics, kept here so that a sample allocates nothing
	registry engine.Registry // may be nil

	beingPool    pool.Pool[being]
	heritagePool pool.Pool[heritage]
}

func newWorld(l *laws, metrics metric.Table[world]) *world {
	return &world{
		laws:     *l,
		metrics:  metrics,
		steps:    [directions]int{north: -l.grid.Width, south: l.grid.Width, east: 1, west: -1},
		queue:    pqueue.NewCalendar[body](l.longestPeriod()),
		kinds:    make([]kind, l.grid.Cells()),
		beings:   make([]*being, l.grid.Cells()),
		grassIDs: make([]engine.ID, l.grid.Cells()),
	}
}

// Advance runs the turns that are due before the given day.
func (w *world) Advance(day int64, budget int) engine.Status {
	day = min(day, w.days)
	for budget > 0 && w.queue.Today() < day && !w.extinct() {
		left := w.runToday(budget)
		w.events += int64(budget - left)
		budget = left
		if !w.extinct() {
			w.queue.Skip(day)
		}
	}
	return w.status()
}

// runToday gives up to budget beings their turn, and returns what is left of the budget.
func (w *world) runToday(budget int) int {
	queue := w.queue
	for ; budget > 0; budget-- {
		b := queue.PopToday()
		if b == nil {
			return budget
		}
		if b.Value.frob != nil {
			lives := w.frobTurn(b)
			if !lives {
				if w.extinct() {
					return budget - 1
				}
				continue
			}
		} else {
			w.payGrassTax(&b.Value)
			if w.grassDiesOrSplits(&b.Value) {
				lives := w.finishGrassTurn(b)
				if !lives {
					continue
				}
			}
		}
		// This cannot fail: b is off the queue, and the span covers every period.
		_ = queue.Insert(b, queue.Today()+int64(b.Value.period))
	}
	return 0
}

func (w *world) extinct() bool { return len(w.frobs) == 0 && w.founders > 0 }

func (w *world) status() engine.Status {
	status := engine.Status{Day: w.queue.Today()}
	if w.extinct() {
		status.End = engine.EndExtinct
	} else if status.Day == w.days {
		status.End = engine.EndLimit
		status.Survived = len(w.frobs) > 0
	}
	return status
}

func (w *world) newID() engine.ID {
	w.lastID++
	return w.lastID
}

func (w *world) id(b *body) engine.ID {
	if b.frob != nil {
		return b.frob.id
	}
	return w.grassIDs[b.cell]
}

// place gives a new being its cell and its first turn.
func (w *world) place(k kind, value body, delay int) *being {
	b := w.beingPool.Get()
	b.Value = value
	w.kinds[value.cell] = k
	w.beings[value.cell] = b
	_ = w.queue.Insert(b, w.queue.Today()+int64(delay)) // no delay is longer than a period
	return b
}

func (w *world) remove(b *being) {
	_ = w.queue.Delete(b) // a being that dies in its own turn is not on the queue
	w.kinds[b.Value.cell] = empty
	w.beingPool.Put(b)
}

// share returns percent of a mass, rounded down, without overflow.
func share(mass, percent int64) int64 { return mass/100*percent + mass%100*percent/100 }

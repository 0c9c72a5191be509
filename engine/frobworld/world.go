package frobworld

import (
	"math"

	"frobworld/engine"
	"frobworld/engine/internal/diary"
	"frobworld/engine/internal/metric"
	"frobworld/engine/internal/pool"
	"frobworld/pqueue"
	"frobworld/rules"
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
	grassTaxes, backoffs periodTable // those of the laws, and what this world has worked out since

	steps  [edgeSets][directions]int // from a cell to its neighbours, by the edges that it lies on
	edges  []directionSet            // by cell; nil unless the world wraps, since no being can then reach an edge
	perRow uint64                    // 1/width, in units of 2^-rowScale

	rand     engine.Rand
	queue    *pqueue.Calendar[body] // holds every being, with the one whose turn it is first
	kinds    []kind                 // by cell
	beings   []*being               // by cell; stale where kinds shows no being
	grassIDs []engine.ID            // by cell, likewise
	frobs    []*being               // the living ones, in no order
	lastID   engine.ID
	tally
	fault string // the failure of a rule that ended the run, if any

	situation rules.Situation // scratch space for the turn rules
	metrics   metric.Table[world]
	census    census          // scratch space for Metrics, kept here so that a sample allocates nothing
	registry  engine.Registry // may be nil
	diary     diary.Diary

	beingPool    pool.Pool[being]
	heritagePool pool.Pool[heritage]
}

func newWorld(l *laws, metrics metric.Table[world]) *world {
	w := &world{
		metrics:  metrics,
		steps:    stepsAcross(l.grid),
		perRow:   1<<rowScale/uint64(l.grid.Width) + 1,
		queue:    pqueue.NewCalendar[body](l.longestPeriod),
		kinds:    make([]kind, l.grid.Cells()),
		beings:   make([]*being, l.grid.Cells()),
		grassIDs: make([]engine.ID, l.grid.Cells()),
	}
	if l.wraps {
		w.edges = edgesOf(l.grid)
	}
	w.situation.Random = &w.rand
	w.situation.Failed = leaveTheTurn
	w.obey(l)
	return w
}

// obey puts the world under some laws, which must be for a world of its shape.
func (w *world) obey(l *laws) {
	w.laws = *l
	w.grassTaxes = append(w.grassTaxes[:0], l.checkedGrassTaxes...)
	w.backoffs = append(w.backoffs[:0], l.checkedBackoffs...)
	w.queue.Grow(l.longestPeriod)
	for _, b := range w.frobs {
		h := b.Value.frob
		h.birthMass = l.birthMass.of(&h.dna)
		b.Value.period = l.updatePeriod.of(&h.dna)
	}
}

// Advance runs the turns that are due before the given day.
func (w *world) Advance(day int64, budget int) engine.Status {
	if w.fault == "" {
		w.runUntil(min(day, w.days), budget)
	}
	return w.status()
}

func (w *world) runUntil(day int64, budget int) {
	defer w.endAtFailure()
	lastEvent := w.events + min(int64(budget), math.MaxInt64-w.events)
	for w.queue.Today() < day && !w.extinct() {
		w.runToday(lastEvent)
		if w.extinct() {
			return
		}
		w.queue.Skip(day) // idle days cost nothing of the budget
		if w.events >= lastEvent {
			return
		}
	}
}

// runToday gives beings their turns until the day is over, the last frob dies, or the given event is done.
func (w *world) runToday(lastEvent int64) {
	queue := w.queue
	for w.events < lastEvent {
		b := queue.TopToday()
		if b == nil {
			return
		}
		w.events++
		if b.Value.frob != nil {
			lives := w.frobTurn(b)
			if !lives {
				if w.extinct() {
					return
				}
				continue
			}
		} else {
			tax, known := w.grassTaxes.lookUp(b.Value.period)
			if !known {
				tax = w.evaluateForGrass(&w.grassTax, &w.grassTaxes, &b.Value)
			}
			b.Value.mass -= tax
			if w.grassDiesOrSplits(&b.Value) {
				lives := w.finishGrassTurn(b)
				if !lives {
					continue
				}
			}
		}
		queue.PostponeTop(int64(b.Value.period)) // b is still the first, and the span covers every period
	}
}

// extinct reports whether the world has had frobs, and has none now.
func (w *world) extinct() bool { return len(w.frobs) == 0 && w.peak > 0 }

func (w *world) status() engine.Status {
	status := engine.Status{Day: w.queue.Today()}
	switch {
	case w.fault != "":
		status.End = engine.EndError
		status.Fault = w.fault
	case w.extinct():
		status.End = engine.EndExtinct
	case status.Day == w.days:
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
	_ = w.queue.Delete(b) // every being is on it
	w.kinds[b.Value.cell] = empty
	w.beingPool.Put(b)
}

// share returns percent of a mass, rounded down, without overflow.
func share(mass, percent int64) int64 { return mass/100*percent + mass%100*percent/100 }

package evolve

import (
	"image"
	"slices"

	"frobworld/engine"
	"frobworld/engine/internal/diary"
	"frobworld/engine/internal/metric"
	"frobworld/engine/internal/pool"
	"frobworld/internal/lang/kforth"
)

// endSteps is the end of a run that reached MAX_STEPS.
const endSteps = "steps"

type world struct {
	*laws
	board
	state

	// order is the list of cells, with its front last. A day runs from there
	// down to 0, so a new cell waits for the next. A removed cell stays as a hole.
	order         []*cell
	cursor        int // the index of the cell whose step is next
	holes, waited int // holes now, and how many have been stepped over since order was last packed
	extraWork     int // work beyond the steps themselves, for the budget

	spores     map[image.Point]*spore
	population [maxStrains]int

	cells     pool.Pool[cell]
	organisms pool.Pool[organism]
	bodies    []*organism // every one that the pool has held, by the number in its tag
	scratch   struct {
		mark    uint64
		sum     int // keeps the compiler from dropping a prefetch
		cells   []*cell
		targets []image.Point
		rays    [8]ray
	}
	metrics  metric.Table[world]
	census   census          // scratch space for Metrics, kept here so that a sample allocates nothing
	registry engine.Registry // may be nil
	diary    diary.Diary
}

// state is the numbers that a run keeps beside its things.
type state struct {
	rand                 kforth.Rand
	steps, day           int64
	born, died           int64
	lastOrganism, lastID int64 // lastID numbers spores and grown cells
	removed              int64 // organisms that interventions took
	energyIn, energyOut  int64 // what interventions brought, and took
	drained, halted      int64 // of those that died, how many had no energy, and how many had no live cell
	seed                 int64 // only a note of how the world began
	global               int16
	strainGlobals        [maxStrains]int16
	input                engine.Input
}

func newWorld(l *laws, metrics metric.Table[world]) *world {
	return &world{laws: l, metrics: metrics, board: newBoard(l.grid), spores: map[image.Point]*spore{}}
}

func (w *world) wipe() {
	w.state = state{}
	w.order = w.order[:0]
	w.cursor = 0
	w.holes = 0
	w.waited = 0
	w.population = [maxStrains]int{}
	w.clear()
	clear(w.spores)
	w.cells.Reset()
	w.organisms.Reset()
}

// totalEnergy returns what organisms, spores and organic matter hold between them.
func (w *world) totalEnergy() int64 { return w.foundersEnergy + w.energyIn - w.energyOut }

// awaitsLife reports whether the world has yet to have an organism. Its days then pass without steps.
func (w *world) awaitsLife() bool { return w.lastOrganism == 0 }

func (w *world) Advance(day int64, budget int) engine.Status {
	if w.awaitsLife() {
		w.day = max(w.day, min(day, w.days))
	}
	for budget > 0 && w.day < day && w.end() == "" {
		steps := min(budget, batchSize)
		if w.maxSteps > 0 {
			steps = int(min(int64(steps), w.maxSteps-w.steps))
		}
		budget -= w.run(steps)
		budget -= w.extraWork
		w.extraWork = 0
	}
	end := w.end()
	return engine.Status{Day: w.day, End: end, Survived: end != "" && len(w.order) > w.holes}
}

func (w *world) end() string {
	switch {
	case len(w.order) == w.holes && !w.awaitsLife():
		return engine.EndExtinct
	case w.day >= w.days:
		return engine.EndLimit
	case w.maxSteps > 0 && w.steps >= w.maxSteps:
		return endSteps
	}
	return ""
}

// run gives a step to each of the next cells of the day, up to a number of them, and returns how many did.
func (w *world) run(most int) (steps int) {
	due := w.order[max(w.cursor+1-most, 0) : w.cursor+1]
	steps = len(due)
	if len(w.order) > manyCells {
		w.prefetch(due)
	}
	for i := len(due) - 1; i >= 0; i-- {
		c := due[i]
		o := c.organism
		if !c.Halted {
			if op := c.Step(&o.program); op != kforth.Done {
				w.perform(c, op)
			}
		} else if o == nil {
			steps--
			continue
		}
		if (o.hurt || o.energy == 0) && o.countdown == 1 {
			w.prune(o)
		}
		o.countDown()
	}
	w.steps += int64(steps)
	w.moveCursor(w.cursor - len(due))
	return steps
}

// countDown ages an organism once it has had a step for each of its cells. The
// processor could not predict a branch here, so a mask stands in for one.
func (o *organism) countDown() {
	due := (o.countdown - 2) >> 31 // all ones at 1
	o.age -= int64(due)
	o.countdown += int32(len(o.cells))&due - 1
}

// moveCursor goes to the first cell at or after an index of order, in the next day if need be.
func (w *world) moveCursor(to int) {
	w.cursor = w.skipHoles(to)
	if w.cursor >= 0 {
		return
	}
	w.day++
	// Packing costs about a quarter as much for a cell as stepping over a hole does.
	w.waited += w.holes
	if 4*w.waited > len(w.order) {
		w.order = slices.DeleteFunc(w.order, func(c *cell) bool {
			if c.organism == nil {
				w.cells.Put(c)
			}
			return c.organism == nil
		})
		w.holes = 0
		w.waited = 0
	}
	w.cursor = w.skipHoles(len(w.order) - 1)
}

// rewindDay puts the cursor on the first cell of the day, once cells have come
// or gone before it began. As in the original, day 0 is one step of the oldest cell.
func (w *world) rewindDay() {
	if w.day == 0 {
		w.cursor = slices.IndexFunc(w.order, func(c *cell) bool { return c.organism != nil })
	} else {
		w.cursor = w.skipHoles(len(w.order) - 1)
	}
}

func (w *world) skipHoles(i int) int {
	for i >= 0 && w.order[i].organism == nil {
		i--
	}
	return i
}

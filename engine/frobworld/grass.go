package frobworld

// A grass's turn begins with its tax (S.7.1.1), and usually ends there. That is
// the commonest event of all, so runToday has it in line, and the rest is here.

// evaluateForGrass returns the result of a grass's rule where its table has none: the rule is dynamic, or
// the load could not foresee this period. In the second case the result joins the table.
func (w *world) evaluateForGrass(r *turnRule, table *periodTable, g *body) int64 {
	w.observeBody(g) // this is evaluate, written out to save two calls in every turn
	if r.needs&^bodyInputs != 0 {
		w.observeMore(r.needs, g)
	}
	result := r.formula.Eval(&w.situation)
	if !r.dynamic {
		table.store(g.period, result)
	}
	return result
}

func (w *world) grassDiesOrSplits(g *body) bool { return g.mass <= 0 || g.mass >= w.grassSplitMass }

// finishGrassTurn finishes the turn of a grass that its tax has left with no mass, or
// with enough to split (S.7.1.2, S.3.3.3). It reports whether the grass lives.
func (w *world) finishGrassTurn(b *being) bool {
	g := &b.Value
	if g.mass <= 0 {
		w.remove(b)
		return false
	}
	open := w.seedbeds[w.around(int(g.cell))]
	if open == 0 {
		period, known := w.backoffs.lookUp(g.period)
		if !known {
			period = w.evaluateForGrass(&w.grassBackoff, &w.backoffs, g)
			w.queue.Grow(int(period))
		}
		g.period = int32(period)
		g.mass = w.grassBirthMass
		return true
	}
	direction := open.nth(w.rand.Below(open.count()))
	gift := share(g.mass, w.grassBirthPercent)
	g.mass -= gift
	w.addGrass(w.neighbour(int(g.cell), direction), gift)
	return true
}

func (w *world) addGrass(cell int, mass int64) {
	w.grassIDs[cell] = w.newID()
	w.place(grass, body{mass: mass, cell: int32(cell), period: w.grassPeriod}, w.rand.Below(int(w.grassPeriod)+1))
}

// seedbeds returns, for every neighbourhood, where a grass in it may put a seedling.
func seedbeds(crowdLimit int) (open [256]directionSet) {
	for n := range open {
		if around := neighbourhood(n); around.where(grass).count() < crowdLimit {
			open[n] = around.where(empty)
		}
	}
	return open
}

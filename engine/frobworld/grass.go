package frobworld

// payGrassTax is S.7.1.1, and usually the whole of a grass's turn. It is apart from
// finishGrassTurn so that the compiler inlines this, the commonest event, into the day's loop.
func (w *world) payGrassTax(g *body) { g.mass -= int64(w.grassTax[g.period]) }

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
		g.mass = w.grassBirthMass
		g.period = w.grassBackoff[g.period]
		return true
	}
	direction := open.nth(w.rand.Below(open.count()))
	gift := share(g.mass, w.grassBirthPercent)
	g.mass -= gift
	w.addGrass(int(g.cell)+w.steps[direction], gift)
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

package eruntic

// An amount is how much of something an animal senses in a cell.
type amount func(w *world, c *cell, a *animal, n digit) int64

// nowhere is the direction code for nothing to be found. 0 is an animal's own
// cell, 1 is straight ahead, and 2 to 8 go round clockwise.
const nowhere = 9

func (of amount) here(w *world, a *animal, args [3]digit) digit {
	return digit(min((of(w, &w.cells[a.cell], a, args[0])+one/2)/one, digits-1))
}

func (of amount) most(w *world, a *animal, args [3]digit) digit  { return of.scan(w, a, args[0], 1) }
func (of amount) least(w *world, a *animal, args [3]digit) digit { return of.scan(w, a, args[0], -1) }

// scan returns the lowest direction code at which the amount, times sign, is greatest.
func (of amount) scan(w *world, a *animal, n digit, sign int64) digit {
	own := &w.cells[a.cell]
	total := of(w, own, a, n)
	best := sign * total
	direction := digit(0)
	for turns := range digit(headings) {
		there := of(w, &w.cells[own.around[(a.heading+turns)%headings]], a, n)
		total += there
		if sign*there > best {
			best = sign * there
			direction = turns + 1
		}
	}
	if total == 0 {
		return nowhere
	}
	return direction
}

func otherAnimals(w *world, c *cell, a *animal, _ digit) int64 {
	return one * (c.animals - int64(truth(c == &w.cells[a.cell])))
}

func countOthers(c *cell, a *animal, counts func(other *animal) bool) (n int64) {
	for other := c.first; other != nil; other = other.later {
		if other != a && counts(other) {
			n += one
		}
	}
	return n
}

func showingFlag(w *world, c *cell, a *animal, n digit) int64 {
	if c.animals > w.mostToScan {
		return one * w.crowdIn(c, a).flags[n]
	}
	return countOthers(c, a, func(other *animal) bool { return other.flag == n })
}

func showingAnyFlag(w *world, c *cell, a *animal, _ digit) int64 {
	if c.animals > w.mostToScan {
		return otherAnimals(w, c, a, 0) - one*w.crowdIn(c, a).flags[0]
	}
	return countOthers(c, a, func(other *animal) bool { return other.flag != 0 })
}

func seenActing(w *world, c *cell, a *animal, n digit) int64 {
	if c.animals > w.mostToScan {
		return one * w.crowdIn(c, a).acting[n]
	}
	return countOthers(c, a, func(other *animal) bool { return w.day < other.seenUntil[n] })
}

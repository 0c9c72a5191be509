package wolfisland

import "frobworld/engine"

type animal struct {
	next, previous *animal   // in its crowd
	id, father     engine.ID // the father is that of its unborn litter
	cell           int32
	age, health    int32
	dueIn          int32 // steps until it gives birth; 0 if it is not pregnant
	species        species
	female, dead   bool
}

// turn is all that an animal does in a step. Meanwhile it is lifted out of its
// cell, so that it never sees itself.
func (w *world) turn(a *animal) {
	n := &w.natures[a.species]
	w.leave(a)
	a.age++
	a.health -= n.turnCost
	if a.dueIn > 0 {
		a.dueIn--
		if a.dueIn == 0 {
			w.giveBirth(a)
		}
	}
	if w.succumbs(a) {
		return
	}
	for range n.speed {
		w.move(a)
		if w.diary.Follows(a.id) {
			w.note(a, engine.LifeEvent{Kind: engine.Moved})
		}
	}
	if !w.feed(a) {
		a.health -= n.fastingCost
	}
	w.conceive(a)
	if !w.succumbs(a) {
		w.enter(a)
	}
}

func (w *world) succumbs(a *animal) bool {
	limit := w.natures[a.species].maxAge
	if a.health <= 0 {
		w.die(a, starved)
	} else if limit > 0 && a.age >= limit {
		w.die(a, aged)
	}
	return a.dead
}

func (w *world) die(a *animal, why cause) {
	a.dead = true
	w.herds[a.species].alive--
	w.herds[a.species].deaths[why]++
	if w.diary.Follows(a.id) {
		w.note(a, engine.LifeEvent{Kind: engine.Died, Cause: deathMetrics[a.species][why]})
	}
	if w.registry != nil {
		engine.ReportDeath(w.registry, a.id, w.day, deathMetrics[a.species][why])
	}
	w.forgetFather(a)
}

func (w *world) hungry(a *animal) bool { return a.health < w.natures[a.species].hungryBelow }

// feed reports whether the animal had a meal.
func (w *world) feed(a *animal) bool {
	var gain int32
	switch {
	case !w.hungry(a):
		return false
	case a.species == hare && w.signs[a.cell]&ripe != 0:
		w.setGrass(int(a.cell), w.clampGrass(w.grass[a.cell]-w.grassMeal))
		gain = w.grassMeal
	case a.species == wolf && w.signs[a.cell]&anyOf(hare) != 0:
		prey := w.crowds[a.cell][hare].first
		w.leave(prey)
		w.die(prey, eaten)
		w.diary.Targeted(prey.id)
		w.diary.Did("killed")
		gain = w.hareMeal
	default:
		return false
	}
	if w.diary.Follows(a.id) {
		w.note(a, engine.LifeEvent{Kind: engine.Ate, Amount: float64(gain)})
	}
	// An animal keeps what it has above a maximum that was lowered.
	a.health = max(a.health, min(a.health+gain, w.natures[a.species].maxHealth))
	return true
}

func (w *world) conceive(a *animal) {
	n := &w.natures[a.species]
	able := a.age >= n.adultAge && a.dueIn == 0 && a.health > n.fertileAbove
	if !able {
		return
	}
	hasMale := a.female && w.signs[a.cell]&signOf(a.species, readyMale) != 0
	if !n.clones && !hasMale || !w.rand.Chance(n.conceptionChance) {
		return
	}
	if !n.clones {
		a.father = w.crowds[a.cell][a.species].eldestMale.id
		if w.registry != nil {
			w.registry.Hold(a.father)
		}
	}
	w.diary.Did("conceived")
	a.dueIn = n.pregnancyTime
	if a.dueIn == 0 {
		w.giveBirth(a)
	}
}

func (w *world) giveBirth(mother *animal) {
	n := &w.natures[mother.species]
	for more := true; more; more = w.rand.Chance(n.birthRate) {
		if w.isFull() {
			w.crowded = true
			break
		}
		w.create(mother.species, int(mother.cell), 0, [2]engine.ID{mother.id, mother.father})
		w.herds[mother.species].births++
		mother.health = max(mother.health-n.birthCost, 0)
	}
	w.forgetFather(mother)
}

func (w *world) isFull() bool { return w.herds[hare].alive+w.herds[wolf].alive >= int64(w.maxAnimals) }

func (w *world) forgetFather(a *animal) {
	if a.father != 0 && w.registry != nil {
		w.registry.Release(a.father)
	}
	a.father = 0
}

func (w *world) create(s species, cell int, age int32, parents [2]engine.ID) {
	w.lastID++
	a := w.pool.Get()
	*a = animal{id: w.lastID, species: s, cell: int32(cell), age: age, health: w.natures[s].startHealth, female: w.rand.Below(2) == 0}
	w.newborns = append(w.newborns, a)
	w.herds[s].alive++
	if w.diary.IsOpen() {
		w.diary.NoteBirth(w.day, w.placeOf(a), a.id, parents)
	}
	if w.registry != nil {
		w.registry.Born(a.id, parents, w.day, []engine.Value{engine.Text(plurals[s]), engine.Text(w.sex(a))})
	}
}

func (w *world) sex(a *animal) string {
	switch {
	case w.natures[a.species].clones:
		return "none"
	case a.female:
		return "female"
	}
	return "male"
}

func (w *world) Register(registry engine.Registry) { w.registry = registry }

func (w *world) LineageColumns() []string { return []string{"species", "sex"} }

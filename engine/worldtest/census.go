package worldtest

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"reflect"
	"slices"

	"frobworld/engine"
)

// censusOf returns a world's creatures, and whether it takes a census.
func censusOf(world engine.World) (creatures []engine.Creature, ok bool) {
	taker, ok := engine.As[engine.CensusTaker](world)
	if !ok {
		return nil, false
	}
	for creature := range taker.Census() {
		creature.Traits = slices.Clone(creature.Traits)
		creatures = append(creatures, creature)
	}
	return creatures, true
}

// checkCensusAtStop takes a world, the state that it saved, and another world that has loaded
// that. A census is slow beside the other checks, so it is taken at only some of the stops.
func (t *trial) checkCensusAtStop(world, loaded engine.World, state []byte) error {
	const stopsApart = 10
	taker, ok := engine.As[engine.CensusTaker](world)
	if !ok || t.stops%stopsApart != 1 {
		return nil
	}
	creatures, _ := censusOf(world)
	if !bytes.Equal(world.Save(nil), state) {
		return errors.New("a census must not change a world, but it changed its state")
	}
	if err := checkEntries(creatures, len(taker.CensusColumns())); err != nil {
		return err
	}
	if err := t.checkCount(world, creatures); err != nil {
		return err
	}
	if err := t.checkPlaces(world, creatures); err != nil {
		return err
	}
	return checkLoadedCensus(loaded, creatures)
}

func (t *trial) checkCount(world engine.World, creatures []engine.Creature) error {
	metrics := world.Metrics(nil)
	var counted float64
	for _, population := range t.model.Populations {
		count, _ := metrics[t.model.Metric(population.Count)].Float()
		counted += count
	}
	if len(t.model.Populations) > 0 && counted != float64(len(creatures)) {
		return fmt.Errorf("a census must list all whom the model's Populations count, but it has %d and the metrics have %v",
			len(creatures), counted)
	}
	return nil
}

func checkEntries(creatures []engine.Creature, columns int) error {
	var last engine.ID
	for _, creature := range creatures {
		switch {
		case creature.ID <= last:
			return fmt.Errorf("a census must list each creature once, by rising id from 1, but %d follows %d", creature.ID, last)
		case len(creature.Traits) != columns:
			return fmt.Errorf("a creature must have a trait for each of the %d CensusColumns, but %d has %d",
				columns, creature.ID, len(creature.Traits))
		case creature.Age < 0 || creature.Species == "":
			return fmt.Errorf("a creature must have an age of 0 or more and a species, but the census gave %+v", creature)
		}
		last = creature.ID
	}
	return nil
}

// checkPlaces allows for a creature of several parts, none of which need have its id.
func (t *trial) checkPlaces(world engine.World, creatures []engine.Creature) error {
	places := make(map[engine.ID]image.Point, len(creatures))
	for _, creature := range creatures {
		places[creature.ID] = image.Pt(creature.X, creature.Y)
	}
	for _, thing := range world.View(engine.Sight{Area: t.model.Grid.Bounds()}, nil) {
		at, isListed := places[thing.ID]
		if isListed && at != image.Pt(int(thing.X), int(thing.Y)) {
			return fmt.Errorf("a creature must be where the view shows it, but the census has %+v at %v", thing, at)
		}
	}
	for range min(len(creatures), 5) {
		creature := creatures[t.chance.IntN(len(creatures))]
		details, ok := world.Inspect(creature.ID)
		if !ok || details.X != creature.X || details.Y != creature.Y {
			return fmt.Errorf("a creature in a census must be alive and in the same place under Inspect, but %+v gave %+v, %t",
				creature, details, ok)
		}
	}
	return nil
}

// checkLoadedCensus allows a world to forget parents, since it need not save them.
func checkLoadedCensus(loaded engine.World, before []engine.Creature) error {
	after, _ := censusOf(loaded)
	isSame := func(a, b engine.Creature) bool {
		if !b.KnowsParents {
			b.Parents = a.Parents
			b.KnowsParents = a.KnowsParents
		}
		return reflect.DeepEqual(a, b)
	}
	if !slices.EqualFunc(before, after, isSame) {
		return errors.New("a world must have the same census after Save and Load, but it has another")
	}
	return nil
}

// checkCensus holds the census of a run that has ended against the births and deaths that it reported.
func (r *registry) checkCensus(world engine.World) error {
	creatures, ok := censusOf(world)
	if !ok {
		return nil
	}
	for _, creature := range creatures {
		switch {
		case !r.alive[creature.ID]:
			return fmt.Errorf("a census must list only those that were born and have not died, but it has %d", creature.ID)
		case creature.KnowsParents && creature.Parents != r.parents[creature.ID]:
			return fmt.Errorf("a census must give the parents of a birth or not claim to know them, but %d has %v and was born of %v",
				creature.ID, creature.Parents, r.parents[creature.ID])
		}
	}
	if len(creatures) != len(r.alive) {
		return fmt.Errorf("a census must list all that were born and have not died, but it has %d of %d", len(creatures), len(r.alive))
	}
	return nil
}

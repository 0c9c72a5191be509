package eruntic_test

import (
	"bytes"
	"fmt"
	"math"
	"testing"

	"frobworld/engine"
	"frobworld/engine/eruntic"
	"frobworld/engine/worldtest"
	"frobworld/internal/testkit"
)

// throng has small animals in a few cells, with programs that are all about each other.
func throng(t testing.TB, width, animals, cycles int) *engine.Model {
	const overrides = `MAX_X=%d MAX_Y=1 region.world.animals=%d MAX_SIMULATION_LENGTH=%d INITIAL_ANIMAL_SIZE=0.01
		MAX_SIZE_PER_KIND=1000 MAX_SIZE_PER_LOCATION=1000 INITIAL_ANIMAL_ENERGY=45 MATING_COST=30 DEFENDING_COST=20
		ACTION_MEMORY_DURATION=3 DIGIT_WEIGHT=3 soup.attack.weight=9 soup.eat-meat.weight=9 soup.raise-flag.weight=20
		soup.flag-here.weight=9 soup.flag-max.weight=9 soup.action-min.weight=9 soup.find-any-flag.weight=9 soup.turn.weight=20`
	return lab(t, fmt.Sprintf(overrides, width, animals, cycles))
}

func TestCrowdsChangeNoResult(t *testing.T) {
	for _, model := range []*engine.Model{throng(t, 1, 300, 60), throng(t, 4, 300, 60), throng(t, 9, 40, 200)} {
		for seed := range int64(3) {
			want := eruntic.RunScanning(model, seed, math.MaxInt64).Save(nil)
			for _, most := range []int64{1, 5, 48} {
				if !bytes.Equal(eruntic.RunScanning(model, seed, most).Save(nil), want) {
					t.Errorf("with seed %d and %v, crowds of over %d change the run", seed, model.Grid, most)
				}
			}
		}
	}
	worldtest.Contract(t, throng(t, 3, 300, 40), 1, eruntic.CheckStrictly)
}

func TestATurnDoesNotWalkThroughItsCell(t *testing.T) {
	model := throng(t, 1, 2000, 9)
	plain := testkit.Run(model, 1, 6)
	world := testkit.Run(model, 1, 5)
	world.Advance(6, 200) // by when the crowd has been made
	eruntic.AdvanceBlind(world, 1000)
	world.Advance(6, math.MaxInt)
	if !bytes.Equal(world.Save(nil), plain.Save(nil)) {
		t.Error("some turns looked through the animals of their cell")
	}
}

func BenchmarkOneCell(b *testing.B) {
	for _, animals := range []int{2000, 20_000} {
		b.Run(fmt.Sprint(animals), func(b *testing.B) {
			world := throng(b, 1, animals, 10).New()
			for b.Loop() {
				world.Reset(1)
				world.Advance(math.MaxInt64, math.MaxInt)
			}
		})
	}
}

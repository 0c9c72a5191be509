package run_test

import (
	"runtime"
	"strings"
	"testing"

	"frobworld/internal/testkit"
)

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only sets aside what pools hold
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// The figure must never be above the truth, or a world that fits would be refused.
func TestLeastMemoryIsMostOfWhatDayZeroTakes(t *testing.T) {
	for _, world := range []string{
		"course WORLD_WIDTH=1000 WORLD_HEIGHT=1000",
		"course WORLD_WIDTH=400 WORLD_HEIGHT=400 INIT_FROBS=100000",
		"course WORLD_WIDTH=400 WORLD_HEIGHT=400 INIT_GRASSES=100000",
		"wolf-island WORLD_WIDTH=500 WORLD_HEIGHT=500",
		"wolf-island MAX_ANIMALS=300000 INIT_HARES=100000 INIT_WOLVES=100000",
		"eruntic MAX_X=200 MAX_Y=200",
		"eruntic MAX_X=100 MAX_Y=100 region.world.animals=50000",
		"eruntic MAX_X=100 MAX_Y=100 region.world.animals=20000 region.world.rocks_per_cell=9 INITIAL_PLANT_SIZE=9",
		"evolve-small WORLD_WIDTH=1000 WORLD_HEIGHT=1000",
		"evolve-small WORLD_WIDTH=1000 WORLD_HEIGHT=1000 strains.0.population=100 strains.0.energy=100000",
	} {
		words := strings.Fields(world)
		model := testkit.Load(t, words[0], words[1:]...)
		before := liveBytes()
		made := model.New()
		made.Reset(1)
		taken := liveBytes() - before
		runtime.KeepAlive(made)
		if model.LeastMemory > taken || model.LeastMemory < taken/2 {
			t.Errorf("%s takes %d bytes, and its LeastMemory is %d", world, taken, model.LeastMemory)
		}
		t.Logf("%s: %d%%", world, 100*model.LeastMemory/taken)
	}
}

package lab

import (
	"math"
	"runtime"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// defaultJobs returns how many worlds of a size to run at once: one for each
// core, as far as the memory goes. A quarter of that is left for all else.
func (l *Lab) defaultJobs(worldBytes, runs int64) int {
	cores := int64(runtime.GOMAXPROCS(0))
	room := int64(min(memory(), math.MaxInt64))
	jobs := min(max(room/4*3/max(worldBytes, 1), 1), cores)
	if jobs < min(cores, runs) || worldBytes > room {
		const note = "note: a world may come to need %.1f GB and there are %.1f, so runs go %d at a time; --jobs overrides that"
		l.sayf(note, float64(worldBytes)/1e9, float64(room)/1e9, jobs)
	}
	return int(jobs)
}

// memory returns the least of the machine's memory and the limits on this
// process, such as those of a container, of Slurm or of ulimit.
func memory() uint64 {
	least := processLimit()
	for _, source := range []func() (uint64, error){memlimit.FromSystem, memlimit.FromCgroup} {
		if bytes, err := source(); err == nil && bytes > 0 {
			least = min(least, bytes)
		}
	}
	return least
}

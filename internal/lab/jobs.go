package lab

import (
	"fmt"
	"runtime"

	"frobworld/internal/run"
)

// JobsWithin returns one job for each core, as far as some bytes of room go if each job
// may need so many. A quarter of the room is left for all else.
func JobsWithin(cores, room, each int64) int64 { return max(min(room/4*3/max(each, 1), cores), 1) }

// settleJobs returns how many runs to do at once. Unless that is asked for, it is as many as the machine can do.
func (e *Experiment) settleJobs(asked int64) (int, error) {
	if err := run.CheckRoomFor(e.Plan.LeastMemory); err != nil {
		return 0, err
	}
	room := run.Memory()
	if asked > 0 {
		fit := room / max(e.Plan.LeastMemory, 1)
		if min(asked, e.Size()) > fit {
			const message = "each world needs at least %d MB, and this process may have %d MB; lower --jobs to %d, or give it more memory"
			return 0, fmt.Errorf(message, e.Plan.LeastMemory/1e6, room/1e6, fit)
		}
		return int(asked), nil
	}
	cores := int64(runtime.GOMAXPROCS(0))
	jobs := JobsWithin(cores, room, e.Plan.Memory)
	if jobs < min(cores, e.Size()) || e.Plan.Memory > room {
		const note = "note: a world may come to need %.1f GB and there are %.1f, so runs go %d at a time; --jobs overrides that"
		e.lab.sayf(note, float64(e.Plan.Memory)/1e9, float64(room)/1e9, jobs)
	}
	return int(jobs), nil
}

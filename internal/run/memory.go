package run

import (
	"fmt"
	"math"
	"runtime"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"frobworld/engine"
)

// Memory returns the least of the machine's memory and the limits on this
// process, such as those of a container, of Slurm, of ulimit or of a browser.
var Memory = sync.OnceValue(func() int64 {
	least := min(processLimit(), math.MaxInt64)
	for _, source := range []func() (uint64, error){memlimit.FromSystem, memlimit.FromCgroup} {
		bytes, err := source()
		if err == nil && bytes > 0 {
			least = min(least, bytes)
		}
	}
	return int64(least)
})

// CheckFits refuses a world that plainly cannot fit in memory. Go itself would end the program with a crash trace.
func CheckFits(model *engine.Model) error { return CheckRoomFor(model.LeastMemory) }

// CheckRoomFor is [CheckFits] for a world that needs so many bytes.
func CheckRoomFor(bytes int64) error {
	if bytes <= Memory() {
		return nil
	}
	message := "the world needs at least %d MB from day 0, and this process may have %d MB; " +
		"use a smaller world or fewer founders, or give it more memory"
	if runtime.GOOS == "js" {
		message = "the world is too large for this device: it needs at least %d MB from day 0, and the page may have %d MB; " +
			"use a smaller world or fewer founders"
	}
	return fmt.Errorf(message, bytes/1e6, Memory()/1e6)
}

package player

import (
	"math"
	"slices"

	"frobworld/engine"
)

const (
	snapshotBudget = 64 << 20 // bytes
	mostSnapshots  = 128
)

// snapshots are saved states of one run, evenly spaced. When they outgrow their
// budget, every other one goes. Any day is then a short run from one of them.
type snapshots struct {
	every int64
	kept  []snapshot
	bytes int
}

type snapshot struct {
	day   int64
	state []byte
}

func newSnapshots() snapshots { return snapshots{every: 32} }

// due returns the day of the next snapshot.
func (s *snapshots) due() int64 {
	if len(s.kept) == 0 {
		return s.every
	}
	return s.kept[len(s.kept)-1].day + s.every
}

func (s *snapshots) take(world engine.World, day int64) {
	var buffer []byte
	if n := len(s.kept); n > 0 {
		buffer = make([]byte, 0, len(s.kept[n-1].state)*9/8)
	}
	state := world.Save(buffer)
	if len(state) > snapshotBudget/2 {
		s.every = math.MaxInt64 / 2 // rewinding replays from the last one kept, or from day 0
		return
	}
	s.kept, s.bytes = append(s.kept, snapshot{day, state}), s.bytes+cap(state)
	// Thinning waits for an even count, so that the newest stays and the next is due in the future.
	if len(s.kept)%2 == 0 && (len(s.kept) >= mostSnapshots || s.bytes+2*cap(state) > snapshotBudget) {
		s.every *= 2
		s.kept, s.bytes = everyOther(s.kept), 0
		for _, kept := range s.kept {
			s.bytes += cap(kept.state)
		}
	}
}

// latest returns the last snapshot that is not after day.
func (s *snapshots) latest(day int64) (snapshot, bool) {
	for _, kept := range slices.Backward(s.kept) {
		if kept.day <= day {
			return kept, true
		}
	}
	return snapshot{}, false
}

// everyOther returns, in new memory, the last of a list and every second one before it.
func everyOther[T any](list []T) []T {
	half := make([]T, 0, len(list))
	for i := (len(list) + 1) % 2; i < len(list); i += 2 {
		half = append(half, list[i])
	}
	return half
}

package player

import (
	"math"
	"slices"

	"frobworld/internal/run"
)

const (
	snapshotBudget = 64 << 20 // bytes
	mostSnapshots  = 128
)

// snapshots are saved states of one run, evenly spaced. When they outgrow their
// budget, every other one goes. Any day is then a short run from one of them.
// They are a [run.Observer].
type snapshots struct {
	every int64
	base  snapshot // where the run began; without a state, that is its seed
	kept  []snapshot
	bytes int
	// recent is the dawn of the day on which the viewer last intervened, so that doing more on that day replays nothing.
	recent snapshot
}

type snapshot struct {
	day   int64
	state []byte
	dawn  bool // nothing had been done to its day, so it also serves a run that does something then
}

func snapshotOf(r *run.Run, buffer []byte) (snapshot, error) {
	state, err := r.Snapshot(buffer)
	return snapshot{day: r.Status.Day, state: state, dawn: r.AtDawn()}, err
}

func newSnapshots() snapshots { return snapshots{every: 32} }

// Due returns the day of the next snapshot.
func (s *snapshots) Due(int64) int64 {
	if len(s.kept) == 0 {
		return s.base.day + s.every
	}
	return s.kept[len(s.kept)-1].day + s.every
}

// Observe takes a snapshot if one is due.
func (s *snapshots) Observe(r *run.Run) error {
	day := r.Status.Day
	if day != s.Due(day) || r.Status.Ended() {
		return nil
	}
	var buffer []byte
	if n := len(s.kept); n > 0 {
		buffer = make([]byte, 0, len(s.kept[n-1].state)*9/8)
	}
	taken, err := snapshotOf(r, buffer)
	state := taken.state
	if err != nil || len(state) > snapshotBudget/2 {
		s.every = math.MaxInt64 / 2 // rewinding replays from the last one kept, or from the base
		return err
	}
	s.kept = append(s.kept, taken)
	s.bytes += cap(state)
	// Thinning waits for an even count, so that the newest stays and the next is due in the future.
	if len(s.kept)%2 == 0 && (len(s.kept) >= mostSnapshots || s.bytes+2*cap(state) > snapshotBudget) {
		s.every *= 2
		s.keep(run.EveryOther(s.kept))
	}
	return nil
}

func (s *snapshots) keep(kept []snapshot) {
	s.kept = kept
	s.bytes = 0
	for _, one := range kept {
		s.bytes += cap(one.state)
	}
}

func (s *snapshots) dropAfter(day int64) {
	s.drop(func(one snapshot) bool { return one.day > day })
}

// dropFrom drops those that would be different if the interventions of a day were.
func (s *snapshots) dropFrom(day int64) {
	s.drop(func(one snapshot) bool { return one.day > day || one.day == day && !one.dawn })
}

func (s *snapshots) drop(goes func(snapshot) bool) {
	s.keep(slices.DeleteFunc(s.kept, goes))
	if goes(s.recent) {
		s.recent = snapshot{}
	}
}

// latest returns the last snapshot that is not after day.
func (s *snapshots) latest(day int64) snapshot {
	latest := s.base
	for _, kept := range s.kept {
		if kept.day <= day {
			latest = kept
		}
	}
	if s.recent.state != nil && s.recent.day <= day && s.recent.day >= latest.day {
		return s.recent
	}
	return latest
}

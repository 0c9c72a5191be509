package player

import "time"

// A pacer holds a run to a speed, and times how long its end has been on screen.
type pacer struct {
	credit  float64   // days that the speed allows but that have not run yet
	endedAt time.Time // when the end of the run came on screen
}

// allow adds the days that a stretch of time is worth. The backlog is capped,
// so that a world too heavy for the speed does not race later.
func (p *pacer) allow(elapsed time.Duration, speed float64) {
	p.credit = min(p.credit+elapsed.Seconds()*speed, 1+speed/10)
}

// daysDue returns how many whole days may run now.
func (p *pacer) daysDue() int64 { return int64(p.credit) }

func (p *pacer) spend(days int64) { p.credit -= float64(days) }

// sinceEnd returns the time since its first call.
func (p *pacer) sinceEnd(now time.Time) time.Duration {
	if p.endedAt.IsZero() {
		p.endedAt = now
	}
	return now.Sub(p.endedAt)
}

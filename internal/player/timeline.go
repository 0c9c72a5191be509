package player

import (
	"frobworld/engine"
	"frobworld/internal/run"
)

// A timeline takes one run to any of its days. It restores the nearest
// snapshot, and the run plays on from there with the input that it had before.
type timeline struct {
	run       *run.Run
	script    script
	snapshots snapshots

	furthest    int64 // the latest day reached
	endReported bool  // whether the run has finished, even if it has been rewound since
	seeking     bool  // whether it is on its way to target
	target      int64
}

func newTimeline(r *run.Run) *timeline {
	t := &timeline{run: r, snapshots: newSnapshots(), furthest: r.Status.Day}
	r.Watch(t)
	r.Watch(&t.script)
	r.Watch(&t.snapshots) // after the script, so that a snapshot holds the input of its day
	return t
}

// Due asks for no stop of the timeline's own.
func (t *timeline) Due(int64) int64 { return run.Never }

// Observe notes how far the run has come.
func (t *timeline) Observe(r *run.Run) error {
	t.furthest = max(t.furthest, r.Status.Day)
	if r.Status.Day >= t.target || r.Status.Ended() {
		t.seeking = false
	}
	return nil
}

// startHere makes the present moment the earliest that the run can go back to.
func (t *timeline) startHere() error {
	state, err := t.run.Snapshot(nil)
	t.snapshots.base = snapshot{t.run.Status.Day, state}
	return err
}

func (t *timeline) firstDay() int64 { return t.snapshots.base.day }

// rewound reports whether the run stands before a day that it has reached.
func (t *timeline) rewound() bool { return t.run.Status.Day < t.furthest }

// destination returns the day that the run is on its way to, or else the day that it is on.
func (t *timeline) destination() int64 {
	if t.seeking {
		return t.target
	}
	return t.run.Status.Day
}

// mustJump reports whether the way to a day starts from a snapshot. The world
// may be partway through the present day, so even that day means going back.
func (t *timeline) mustJump(day int64) bool {
	today := t.run.Status.Day
	return day <= today || t.snapshots.latest(day).day > today
}

// seek sets out for a day. The steps that follow take the run the rest of the way.
func (t *timeline) seek(day int64) (err error) {
	if t.mustJump(day) {
		err = t.jump(t.snapshots.latest(day))
	}
	t.target = day
	t.seeking = !t.run.Status.Ended()
	return err
}

func (t *timeline) jump(to snapshot) error {
	t.script.seek(to.day)
	if to.state == nil {
		return t.run.Restart()
	}
	return t.run.Restore(to.state)
}

// forgetFuture drops all that was played after the present day, for a run that takes another course.
func (t *timeline) forgetFuture() {
	today := t.run.Status.Day
	t.furthest = today
	t.endReported = false
	t.run.Curves.ForgetAfter(today)
	t.script.dropUnplayed()
	t.snapshots.dropAfter(today)
}

// steer gives the world input, from the next day on.
func (t *timeline) steer(input engine.Input) {
	t.script.add(t.run.Status.Day, input)
	t.run.Altered = true
}

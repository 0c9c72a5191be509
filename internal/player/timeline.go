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
	setOut      int64 // the day from which it plays toward target
	branched    bool  // whether the viewer has changed its course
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
func (t *timeline) startHere() (err error) {
	t.snapshots.base, err = snapshotOf(t.run, nil)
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
	t.headFor(day)
	return err
}

func (t *timeline) headFor(day int64) {
	t.setOut = t.run.Status.Day
	t.target = day
	t.seeking = !t.run.Status.Ended()
}

// jumping reports whether the run is on its way to a day that is more than a step away.
func (t *timeline) jumping() bool { return t.seeking && t.target > t.run.Status.Day+1 }

// branch goes over to a model whose interventions differ from a day on, and sets out for a day.
func (t *timeline) branch(model *engine.Model, from, to int64) (err error) {
	from = min(from, t.furthest)
	if t.run.Status.Day == from && t.run.AtDawn() {
		t.snapshots.recent, err = snapshotOf(t.run, nil)
		if err != nil {
			return err
		}
	}
	t.branched = true
	t.furthest = from
	t.endReported = false
	t.run.Curves.ForgetAfter(from - 1)
	t.script.dropAfter(from)
	t.snapshots.dropFrom(from)
	t.run.Switch(model)
	err = t.jump(t.snapshots.latest(to))
	t.headFor(to)
	return err
}

func (t *timeline) jump(to snapshot) error {
	t.script.seek(to.day)
	switch {
	case to.state == nil:
		return t.run.Restart()
	case to.dawn:
		return t.run.RestoreDawn(to.state, to.day)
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

// Reach says where the timeline can take a run, and where it is taking it.
type Reach struct {
	FirstDay int64 // 0, or the day on which a loaded world was saved
	LastDay  int64 // on which the run is known to end, or else the limit

	Jumping          bool // whether it is on its way to a day that is more than a step away
	JumpFrom, JumpTo int64
}

func (t *timeline) reach() Reach {
	reach := Reach{FirstDay: t.firstDay(), LastDay: t.run.Model.Days, Jumping: t.jumping(), JumpFrom: t.setOut, JumpTo: t.target}
	if t.endReported {
		reach.LastDay = t.furthest
	}
	return reach
}

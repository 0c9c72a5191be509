package experiment

import (
	"math"

	"frobworld/engine"
	"frobworld/internal/run/lineage"
	"frobworld/internal/snapshot"
)

// A Run is one seed being played, with what is kept about it on the way.
type Run struct {
	Model       *engine.Model
	World       engine.World
	Index, Seed int64
	// Altered says that the run was steered, or that its rules changed partway.
	// Its preset and seed then do not repeat it.
	Altered bool

	// Each of these is nil if it is not kept.
	Series *Series
	Tree   *lineage.Tree
	Curves *Curves
}

// KeepLineage starts an empty family tree, if the mode asks for one and the
// world reports births. It must come before Reset or Restore.
func (r *Run) KeepLineage(mode lineage.Mode) {
	breeder, ok := r.World.(engine.Breeder)
	switch {
	case ok && mode != lineage.Off:
		r.Tree = lineage.NewTree(mode, breeder.LineageColumns())
		breeder.Register(r.Tree)
	case ok:
		breeder.Register(nil)
	}
}

// Keeps returns the days between the rows of its series, or 0, and the mode of its lineage.
func (r *Run) Keeps() (every int64, mode lineage.Mode) {
	if r.Series != nil {
		every = r.Series.Every
	}
	if r.Tree != nil {
		mode = r.Tree.Mode()
	}
	return every, mode
}

// Reset goes to day 0. Curves stay, since the same days will come again.
func (r *Run) Reset() {
	r.World.Reset(r.Seed)
	r.Advance(0, 0)
}

// Advance is [engine.World.Advance], but takes the samples that fall due.
func (r *Run) Advance(day int64, budget int) engine.Status {
	if r.Series != nil {
		day = min(day, r.Series.due)
	}
	if r.Curves != nil {
		day = min(day, r.Curves.due())
	}
	status := r.World.Advance(day, budget)
	if r.Series != nil && status.Day == r.Series.due {
		r.Series.sample(r, status.Day)
	}
	if r.Curves != nil && status.Day == r.Curves.due() {
		r.Curves.Sample(r.World, status.Day)
	}
	return status
}

// Snapshot appends the state of the world, the series and the tree to dst.
func (r *Run) Snapshot(dst []byte) ([]byte, error) {
	out := snapshot.Writer(dst)
	if out.Bool(r.Tree != nil); r.Tree != nil {
		r.Tree.Save(&out)
	}
	if out.Bool(r.Series != nil); r.Series != nil {
		if err := r.Series.save(&out); err != nil {
			return nil, err
		}
	}
	return r.World.Save(out), nil
}

// Restore goes to a snapshot, and keeps the series and the tree that it has.
func (r *Run) Restore(state []byte) error {
	in := snapshot.NewReader(state)
	r.Tree, r.Series = nil, nil
	if r.KeepLineage(lineage.Off); in.Bool("lineage") {
		if r.KeepLineage(lineage.Living); r.Tree == nil {
			in.Fail("it has a lineage, which its world cannot have")
			return in.Err()
		}
		r.Tree.Load(in)
	}
	if in.Bool("series") {
		r.Series = NewSeries(r.Model, in.Int("spacing", 1, math.MaxInt32))
		r.Series.load(in)
	}
	if in.Err() != nil {
		return in.Err()
	}
	if err := r.World.Load(in.Rest()); err != nil {
		return err
	}
	if r.Series != nil && r.Series.due <= r.World.Advance(0, 0).Day {
		in.Fail("its series stops short")
	}
	return in.Err()
}

package run

import (
	"io"

	"frobworld/engine"
	"frobworld/internal/text/problem"
)

// ExportOne writes one creature, as it is where play leaves the run.
func (r *Run) ExportOne(id engine.ID, out io.Writer, play func() error) error {
	f := &fate{id: id}
	r.exports.fate = f
	r.register()
	if err := play(); err != nil {
		return err
	}
	details, exists := r.World.Inspect(id)
	switch {
	case exists && details.Export != "":
		_, err := io.WriteString(out, details.Export)
		return err
	case r.Failure() != nil:
		return r.Failure()
	case f.hasDied:
		const message = "%d is not alive on day %d, since it died on day %d; stop before that with --day"
		return problem.Errorf("--id", message, id, r.Status.Day, f.lastDay)
	}
	const message = "no creature with the id %d is alive on day %d; `frob export census` lists those that are, and --day names another day"
	return problem.Errorf("--id", message, id, r.Status.Day)
}

// A fate is an [engine.Registry] that waits for the death of one creature.
type fate struct {
	id      engine.ID
	hasDied bool
	lastDay int64
}

func (f *fate) Died(id engine.ID, day int64) {
	if id == f.id {
		f.hasDied = true
		f.lastDay = day
	}
}

func (f *fate) Born(engine.ID, [2]engine.ID, int64, []engine.Value) {}
func (f *fate) Hold(engine.ID)                                      {}
func (f *fate) Release(engine.ID)                                   {}

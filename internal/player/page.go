package player

import (
	"cmp"
	"math"

	"frobworld/engine"
	"frobworld/internal/run"
)

// The player of the web page differs from the window's in a few ways. It is handed its models, and watches no
// files. A run that ends waits. Seeds count up by one, as those of the page's batches do, and each run is run 0,
// so that its row is that of a batch of its seed alone.

// UseModel restarts the same seed under another model, beside the old curves. If that has the same values,
// or cannot fit in memory, the run carries on.
func (p *Player) UseModel(model *engine.Model) error {
	if err := run.CheckFits(model); err != nil {
		return err
	}
	p.change(model)
	p.version++
	return nil
}

// Version rises whenever a new frame would differ from the last.
func (p *Player) Version() int64 { return p.version }

// Seed returns that of the run.
func (p *Player) Seed() int64 { return p.run.Seed }

// IsIdle reports whether nothing more will happen in the run until there is a command.
func (p *Player) IsIdle() bool {
	return !p.search.active && !p.timeline.seeking && (p.held() || p.run.Status.Ended())
}

func seedAfter(seed int64) int64 {
	if seed == -1 || seed == math.MaxInt64 {
		return 1 // 0 is not a seed
	}
	return seed + 1
}

// isPassing reports whether the run has had only a moment, as under the values that a slider of the page passes
// on its way. Its curves are then not worth those that it would replace.
func (p *Player) isPassing() bool {
	const seconds = 2
	return p.options.OnPage && !p.timeline.endReported && p.timeline.furthest < seconds*int64(cmp.Or(p.model.Pace, 10))
}

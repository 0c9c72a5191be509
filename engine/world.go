package engine

import "image"

// A World is one simulation. It is not safe for concurrent use, but any number
// can run side by side. Only Reset, Advance and Load change it, and one of
// Reset and Load must be called first.
//
// This interface will not grow. Further abilities are optional interfaces,
// such as [Tracer], which [As] finds.
type World interface {
	// Reset starts the run of the given seed, at day 0.
	Reset(seed int64)

	// Advance runs until the given day is about to begin or the run ends. It
	// may stop sooner, even in the middle of a day, once it has done about
	// budget units of work, where a unit is one turn of one being. Where it
	// stops never changes the result. Advance(0, 0) only reports the status.
	Advance(day int64, budget int) Status

	// Metrics appends a value for each of the model's Metrics to dst.
	Metrics(dst []Value) []Value

	// View appends the things in sight to dst, row by row, and within a cell
	// from the bottom up.
	View(sight Sight, dst []Thing) []Thing

	// Inspect describes a thing, or reports false if it is gone.
	Inspect(id ID) (Details, bool)

	// Save appends the world's logical state to dst. Equal states give equal bytes.
	Save(dst []byte) []byte

	// Load restores what a world of the same model saved, in this release or
	// an earlier one. It refuses a state that is cut short, or of a newer version.
	// After an error the world needs a Reset or another Load.
	Load(state []byte) error
}

// Status is how far a run has come.
type Status struct {
	Day      int64  // the day in progress or about to begin; at the end, the run's length
	End      string // why the run ended, as one word; empty while it goes on
	Survived bool   // whether it ended with its population alive
	Fault    string // After [EndError], this says what failed, and where in the preset.
}

// Ended reports whether the run is over.
func (s Status) Ended() bool { return s.End != "" }

// Reasons for a run to end. A world may have others.
const (
	EndLimit   = "limit"   // it reached MAX_SIMULATION_LENGTH
	EndExtinct = "extinct" // its population died out
	EndError   = "error"   // a rule failed, or an intervention could not be carried out
)

// A Tracer is a world that can tell its events one by one.
//
// Interventions must come between the right two events. So Trace must not go
// beyond the start of the day after its event's, and Advance with a budget of 0
// must go up to its day for as long as that takes no event.
type Tracer interface {
	// TraceColumns names the values that Trace gives.
	TraceColumns() []string
	// Trace runs the next event and appends its description to dst. It
	// reports false when the run has no more.
	Trace(dst []Value) ([]Value, bool)
}

// A Breeder is a world that can report births and deaths, for a family tree.
type Breeder interface {
	// LineageColumns names the traits that Registry.Born is given.
	LineageColumns() []string
	// Register sets who is told from now on, or nobody for nil. Reset reports
	// the founders, and Load reports nothing.
	Register(Registry)
}

// A Registry is told of births and deaths as they happen.
type Registry interface {
	// Born reports a creature with up to two parents, 0 standing for none. Each
	// must be alive or held. The traits are good only during the call.
	Born(id ID, parents [2]ID, day int64, traits []Value)
	Died(id ID, day int64)
	// Hold says that a living creature may get a child even after its death,
	// as the father of an unborn litter may. Release undoes one Hold.
	Hold(id ID)
	Release(id ID)
}

// An Exporter is a world that can write the files in its model's Exports.
type Exporter interface {
	// Export starts one. The world passes its text to emit, a piece at a time,
	// as the run goes on or when finish is called. Reset and Load end all exports.
	Export(name string, emit func(text []byte)) (finish func())
}

// A Tabulator is a world with tables for the window to show.
type Tabulator interface {
	Tables() []Table
}

// A Steerable is a world whose creatures can sense the keyboard and the mouse.
// A run that was steered does not follow from its preset and seed alone.
type Steerable interface {
	// Steer says what is being pressed, from now until the next call.
	Steer(Input)
}

// Input is the state of the keyboard and the mouse.
type Input struct {
	Key      rune        // the character whose key is down, or 0
	Pointing bool        // whether the mouse button is down on the map
	Pointer  image.Point // if so, on which cell
}

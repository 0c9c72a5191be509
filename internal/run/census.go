package run

import (
	"fmt"
	"io"
	"math"
	"slices"

	"frobworld/engine"
	"frobworld/internal/snapshot"
	"frobworld/internal/text/table"
)

// CensusExport is the export that every [engine.CensusTaker] has. [Run.WriteCensus] writes it.
var CensusExport = engine.Export{Name: "census", Extension: ".csv", Help: "a row for each living creature"}

// censusColumns come before the world's own.
var censusColumns = []string{"day", "id", "x", "y", "age", "species", "parent", "second_parent"}

// A census lists a run's creatures on the days that a [Series] would sample. As there, the
// final state replaces a sample of the same day, so the newest sample waits until the next.
type census struct {
	taker   engine.CensusTaker
	parents parentage
	encoder *table.Encoder
	out     io.Writer

	every   int64  // 0 if only the final state is wanted
	due     int64  // the day of the next sample
	latest  []byte // the rows of the sample before that
	written []byte // the rows before those, if the run may be saved
}

// WriteCensus writes a row for each creature that is alive where play leaves the run, and
// before that on each day that is a multiple of every, unless that is 0. If the run was saved
// with a census of the same days, its rows come first. The world must be an [engine.CensusTaker].
func (r *Run) WriteCensus(every int64, out io.Writer, play func() error) error {
	taker, _ := engine.As[engine.CensusTaker](r.World)
	c := &census{
		taker:   taker,
		parents: parentage{},
		encoder: table.NewEncoder(table.CSV, slices.Concat(censusColumns, taker.CensusColumns())),
		out:     out,
		every:   every,
		due:     firstSample(r, every),
	}
	if carried, ok := r.exports.carried[CensusExport.Name]; ok {
		if err := c.load(carried, r.Status.Day); err != nil {
			return fmt.Errorf("the census in the saved world cannot be carried on: %w", err)
		}
	}
	if !r.IsPast(0) {
		c.parents.addFounders(taker)
	}
	if _, err := out.Write(append(c.encoder.Header(), c.written...)); err != nil {
		return err
	}
	r.exports.census = c
	r.register()
	r.Watch(c)
	defer r.Unwatch(c)
	if err := c.Observe(r); err != nil {
		return err
	}
	if err := play(); err != nil {
		return err
	}
	return c.finish(r)
}

// firstSample returns the first multiple of every whose start a run has not gone beyond.
func firstSample(r *Run, every int64) int64 {
	if every == 0 {
		return Never
	}
	day := r.Status.Day - r.Status.Day%every
	if r.IsPast(day) {
		return day + every
	}
	return day
}

// Due returns the day of the next sample.
func (c *census) Due(int64) int64 { return c.due }

// Observe takes a sample if one is due. That of a run which has ended is left to finish.
func (c *census) Observe(r *Run) error {
	if r.Status.Day != c.due || r.Status.Ended() {
		return nil
	}
	if _, err := c.out.Write(c.latest); err != nil {
		return err
	}
	if r.exports.keep {
		c.written = append(c.written, c.latest...)
	}
	c.latest = c.latest[:0]
	c.due += c.every
	return c.list(r, func(line []byte) error {
		c.latest = append(c.latest, line...)
		return nil
	})
}

// finish writes the final state.
func (c *census) finish(r *Run) error {
	if r.Status.Day != c.due-c.every {
		if _, err := c.out.Write(c.latest); err != nil {
			return err
		}
	}
	lines := table.NewWriter(c.out)
	if err := c.list(r, lines.Write); err != nil {
		return err
	}
	return lines.Flush()
}

// list passes a line for each living creature to write.
func (c *census) list(r *Run, write func(line []byte) error) error {
	width := len(c.taker.CensusColumns())
	var row []engine.Value
	var line []byte
	for creature := range c.taker.Census() {
		if len(creature.Traits) != width {
			const message = "the world %s gave %d traits for the %d columns of its census, which is a bug in it"
			return fmt.Errorf(message, r.Model.Preset.Schema.World, len(creature.Traits), width)
		}
		parent, secondParent := c.parents.cells(&creature, r.Tree)
		row = append(row[:0], engine.Int(r.Status.Day), idValue(creature.ID), engine.Int(int64(creature.X)),
			engine.Int(int64(creature.Y)), engine.Int(creature.Age), engine.Text(creature.Species), parent, secondParent)
		row = append(row, creature.Traits...)
		line = c.encoder.Append(line[:0], row)
		if err := write(line); err != nil {
			return err
		}
	}
	return nil
}

// save returns what a saved world holds of the census.
func (c *census) save() []byte {
	var out snapshot.Writer
	c.parents.save(&out)
	out.Text(string(c.encoder.Header()))
	out.Int(c.every, c.due)
	out.Text(string(c.written))
	out.Text(string(c.latest))
	return out
}

// load takes the parents from a saved census, and its rows too if they have the same days and columns.
func (c *census) load(state []byte, today int64) error {
	in := snapshot.NewReader(state)
	c.parents.load(in)
	header := in.Text("columns")
	every := in.Count("spacing")
	due := in.Int("day", today, math.MaxInt64)
	written := in.Text("census")
	latest := in.Text("census")
	if every == c.every && header == string(c.encoder.Header()) {
		c.due = due
		c.written = []byte(written)
		c.latest = []byte(latest)
	}
	return in.Finish()
}

package run

import (
	"bytes"
	"fmt"
	"io"
	"math"

	"frobworld/engine"
	"frobworld/internal/snapshot"
)

// HeadingLines is how many lines an export has when there is nobody in it.
const HeadingLines = 1

// HasNobody reports whether an export is only a heading, which no preset could start from.
func HasNobody(text []byte) bool { return bytes.Count(text, []byte("\n")) <= HeadingLines }

// A dailyExport takes an export at the start of each day that a [Series] would sample.
type dailyExport struct {
	export engine.Export
	write  func(day int64, text []byte) error
	every  int64
	due    int64       // the next day on which it is taken
	taken  []dayExport // those so far, if the run may be saved

	isPlaying bool // until then it is not known whether the run may be saved
}

type dayExport struct {
	day  int64
	text []byte
}

// dailyKey is the name under which a saved world holds the days of an export.
func dailyKey(export engine.Export) string { return export.Name + " by day" }

// exportDaily is [Run.Export] for one that is Daily. On the way it also passes the export of
// each day that is a multiple of every to writeDay. If the run was saved
// with the same export of the same days, those come first.
func (r *Run) exportDaily(export engine.Export, every int64, out io.Writer, writeDay func(int64, []byte) error, play func() error) error {
	d := &dailyExport{export: export, write: writeDay, every: every, due: firstSample(r, every)}
	if carried, ok := r.exports.carried[dailyKey(export)]; ok {
		if err := d.load(carried); err != nil {
			return fmt.Errorf("the export %s in the saved world cannot be carried on: %w", export.Name, err)
		}
	}
	for _, earlier := range d.taken {
		if err := writeDay(earlier.day, earlier.text); err != nil {
			return err
		}
	}
	r.exports.daily = append(r.exports.daily, d)
	r.Watch(d)
	defer r.Unwatch(d)
	if err := d.Observe(r); err != nil {
		return err
	}
	d.isPlaying = true
	return r.Export(export, out, play)
}

// Due returns the next day on which the export is taken.
func (d *dailyExport) Due(int64) int64 { return d.due }

// Observe takes the export if it is due.
func (d *dailyExport) Observe(r *Run) error {
	if r.Status.Day != d.due {
		return nil
	}
	var text []byte
	finish := r.World.(engine.Exporter).Export(d.export.Name, func(piece []byte) { text = append(text, piece...) })
	finish()
	d.due += d.every
	if r.exports.keep || !d.isPlaying {
		d.taken = append(d.taken, dayExport{r.Status.Day, text})
	}
	return d.write(r.Status.Day, text)
}

func (d *dailyExport) save() []byte {
	var out snapshot.Writer
	out.Int(d.every, int64(len(d.taken)))
	for _, taken := range d.taken {
		out.Int(taken.day)
		out.Text(string(taken.text))
	}
	return out
}

// load leaves out the day that is due. That is taken afresh, since a run that
// had ended there may now begin it with interventions.
func (d *dailyExport) load(state []byte) error {
	in := snapshot.NewReader(state)
	every := in.Count("spacing")
	for n := in.Len("days", math.MaxInt32); n > 0 && in.Err() == nil; n-- {
		day := in.Count("day")
		text := in.Text("export")
		if every == d.every && day < d.due {
			d.taken = append(d.taken, dayExport{day, []byte(text)})
		}
	}
	return in.Finish()
}

package report

import (
	"context"
	"encoding/binary"
	"errors"
	"hash/fnv"
	"math"
	"slices"
	"strconv"

	"frobworld/engine"
	"frobworld/internal/draw/family"
	"frobworld/internal/draw/paint"
	"frobworld/internal/lab/folder"
	"frobworld/internal/run"
)

// The work of replays is counted in a world's own units, so a report is the same on any computer.
const (
	typicalWork = 250_000_000 // for the typical run
	furtherWork = 60_000_000  // for all the runs that are pooled with it
	mostPooled  = 200

	cellsLookedAt = 1 << 26 // in one replay, at the most
	mostSamples   = 2000    // of the metrics and the families
	mostSurveys   = 100     // of a trait
)

var errDiffers = errors.New("it did not end as its row in runs.csv says")

// A replay is a stored run that has been played again, with what was seen on the way.
type replay struct {
	*run.Run
	stored folder.Run
	work   int64
	isCut  bool // whether its work ran out

	every    int64                // days between samples
	metrics  [][]float64          // by metric and sample
	families []family.Census      // by sample
	surveys  map[string][]tallies // by trait and survey
	halfway  *figure              // a picture, if the script asks for one
	surveyor paint.Surveyor       // knows the groups that there were at the start
}

// tallies count the creatures that have each value of a trait.
type tallies map[float64]float64

// A script says what to look at in a replay.
type script struct {
	replayed *engine.Model // that of the point
	traits   []string
	days     int64 // over which the looks are spread
	families bool
	halfway  bool     // whether to take a picture when half of the days have passed
	columns  []string // those that are checked against the stored row
	progress func(run, day, lastDay int64)
}

// daysBetween spreads at most so many looks over the days, and fewer if the world is large.
func (s *script) daysBetween(most int) int64 {
	looks := min(max(cellsLookedAt/s.replayed.Grid.Cells(), 2), most)
	return (max(s.days, 1)-1)/int64(looks) + 1
}

// surveyEvery is a multiple of the days between samples.
func (s *script) surveyEvery() int64 {
	every := s.daysBetween(mostSamples)
	return (s.daysBetween(mostSurveys) + every - 1) / every * every
}

// play replays a run up to a day or its end, unless the work runs out first.
func (s *script) play(ctx context.Context, stored folder.Run, until, work int64) (*replay, error) {
	played, err := run.New(run.Setup{Model: s.replayed, Seed: stored.Seed, Index: stored.Index, Families: s.families})
	if err != nil {
		return nil, err
	}
	p := &replay{Run: played, stored: stored, every: s.daysBetween(mostSamples), surveys: map[string][]tallies{}}
	p.metrics = make([][]float64, len(s.replayed.Metrics))
	p.surveyor.Survey(s.replayed, p.World, 0)
	for day := int64(0); day <= min(s.days, until); day += p.every {
		if err := s.advance(ctx, p, day, work); err != nil {
			return nil, err
		}
		if p.Status.Day < day {
			break
		}
		p.sample()
		if s.halfway && p.halfway == nil && 2*day >= s.days {
			picture := p.picture()
			p.halfway = &picture
		}
		if day%s.surveyEvery() == 0 {
			for _, trait := range s.traits {
				p.surveys[trait] = append(p.surveys[trait], p.survey(trait))
			}
		}
	}
	return p, s.advance(ctx, p, until, work)
}

func (s *script) advance(ctx context.Context, p *replay, day, work int64) error {
	// A world may do a whole sweep of its grid at a time, so a smaller slice would be miscounted.
	slice := min(max(p.Model.Grid.Cells(), 256), 1<<20)
	for !p.Status.Ended() && p.Status.Day < day {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if p.work >= work {
			p.isCut = true
			return nil
		}
		if err := p.Step(day, slice); err != nil {
			return err
		}
		if s.progress != nil {
			s.progress(p.Index, p.Status.Day, p.stored.Days)
		}
		if p.Status.Day < day {
			p.work += int64(slice)
		} else {
			p.work += int64(slice / 32) // the rest of a slice, and the look that follows
		}
	}
	return nil
}

func (p *replay) sample() {
	for i, value := range p.World.Metrics(nil) {
		p.metrics[i] = append(p.metrics[i], run.Number(value))
	}
	if p.Families != nil {
		p.families = append(p.families, p.Families.Shares(p.Status.Day).Now)
	}
}

func (p *replay) series(metric string) []float64 { return p.metrics[p.Model.Metric(metric)] }

func traitIndex(model *engine.Model, label string) int {
	return slices.IndexFunc(model.Traits, func(trait engine.Trait) bool { return trait.Label == label })
}

// survey counts each creature once, however many things it is made of.
func (p *replay) survey(trait string) tallies {
	counts := tallies{}
	composite, isComposite := engine.As[engine.Composite](p.World)
	counted := map[engine.ID]bool{}
	sight := engine.Sight{Trait: traitIndex(p.Model, trait)}
	var row []engine.Thing
	for y := range p.Model.Grid.Height {
		sight.Area = p.Model.Grid.Row(y)
		row = p.World.View(sight, row[:0])
		for _, thing := range row {
			if !p.Model.Groups[thing.Group].HasTraits {
				continue
			}
			if isComposite {
				owner := composite.Owner(thing)
				if counted[owner] {
					continue
				}
				counted[owner] = true
			}
			counts[fourDigits(thing.Trait)]++
		}
	}
	return counts
}

// fourDigits rounds a value, so that tallies stay small however many creatures there are.
func fourDigits(value float32) float64 {
	if value == float32(int16(value)) {
		return float64(value)
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(float64(value), 'g', 4, 32), 64) // it has just been written
	return rounded
}

// check compares a replay that has reached the stored day with the digest of the stored row.
func (s *script) check(p *replay, digest uint64) error {
	row, err := p.Row(nil)
	if err != nil {
		return err
	}
	if !p.Status.Ended() || digestOf(s.columns, run.Columns(s.replayed), row) != digest {
		return errDiffers
	}
	return nil
}

// digestOf hashes some columns of a row. A number counts by its value, however a spreadsheet has written it.
func digestOf(checked, columns []string, row []engine.Value) uint64 {
	var text []byte
	for _, column := range checked {
		value := row[slices.Index(columns, column)]
		if number := run.Number(value); !math.IsNaN(number) {
			text = binary.LittleEndian.AppendUint64(text, math.Float64bits(number))
		} else {
			text = append(value.Append(text), ',')
		}
	}
	hash := fnv.New64a()
	hash.Write(text)
	return hash.Sum64()
}

// Package search looks for the settings at which a world meets some goals, such
// as that 60% of its populations survive. Package noisy chooses what to try, and
// each of its rounds is an experiment that the lab carries out.
package search

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"

	"frobworld/engine"
	"frobworld/internal/analysis/search/noisy"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/lab"
	"frobworld/internal/lab/plan"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

// The budget of a search, in runs.
const (
	DefaultBudget = 2000
	MaxBudget     = 10_000_000
)

// A Request is a plain description of a search.
type Request struct {
	Preset             lab.PresetChoice
	Vary               []plan.Entry
	Targets            []string // as COLUMN=VALUE
	Maximize, Minimize []string // columns
	Budget             int64
	Seed               int64  // of the first run; 0 to draw one
	Out                string // a folder to keep the rounds in, if any
	Jobs               int
}

// A Search is a request that has been checked, and is ready to run once.
type Search struct {
	request  Request
	lab      lab.Lab
	model    *engine.Model
	settings []plan.Pool
	goals    []goal

	rounds    int            // that have been begun
	usedSeeds int64          // each round takes the next few of one sequence, so none is used twice
	all       *summary.Tally // of every run
	spent     int64
	refusal   error // why the first place that could not be run could not
}

// Prepare checks a request. Nothing is run or written yet.
func Prepare(l *lab.Lab, request Request) (*Search, error) {
	l.Guard() // so that the copy below shares it
	s := &Search{request: request, lab: *l}
	s.lab.Say = onceEach(l.Say)
	var err error
	s.model, err = s.lab.Model(request.Preset)
	if err != nil {
		return nil, err
	}
	s.all = summary.NewTally(s.model)
	s.settings, err = settingsOf(s.model, request.Vary)
	if err != nil {
		return nil, err
	}
	s.goals, err = s.readGoals()
	if err != nil {
		return nil, err
	}
	if least := noisy.LeastBudget(len(s.settings)); request.Budget < least {
		const message = "that is too few runs to say anything about %s; give at least %d, or better %d"
		where := fmt.Sprint("--budget ", request.Budget)
		return nil, problem.Errorf(where, message, words.Count(int64(len(s.settings)), "setting"), least, 10*least)
	}
	if request.Out == "" {
		return s, nil
	}
	s.protectFolder()
	return s, s.checkFolder()
}

// onceEach drops a line that has been said, since every round would announce the preset again.
func onceEach(say func(string)) func(string) {
	said := map[string]bool{}
	return func(line string) {
		if !said[line] {
			said[line] = true
			say(line)
		}
	}
}

func settingsOf(model *engine.Model, entries []plan.Entry) ([]plan.Pool, error) {
	if entries == nil {
		return nil, problem.Errorf("", "nothing is varied; give --vary NAME=lo:hi for each setting that the search may change")
	}
	pools, err := lab.Pools(model.Preset, entries)
	if err != nil {
		return nil, err
	}
	for _, pool := range pools {
		switch {
		case !pool.Axis.Numeric:
			return nil, problem.Errorf(pool.Axis.Where, "%s is not a number; a search needs numbers, so use frob sweep for it", pool.Axis.Name)
		case pool.Size > math.MaxInt64/4:
			return nil, problem.Errorf(pool.Axis.Where, "the range has too many values to search; narrow it")
		}
	}
	return pools, nil
}

// Run searches until it has an answer or ctx is cancelled. Progress is told how many runs are done.
func (s *Search) Run(ctx context.Context, progress func(done int64)) (*Answer, error) {
	if s.request.Seed == 0 {
		s.request.Seed = seeds.Draw()
		s.lab.SayDrawn(s.request.Seed)
	}
	asked := noisy.Problem{Budget: s.request.Budget, Seed: s.request.Seed, Allows: s.allows}
	for _, pool := range s.settings {
		asked.Sizes = append(asked.Sizes, int64(pool.Size))
	}
	for _, g := range s.goals {
		asked.Goals = append(asked.Goals, g.Goal)
	}
	asked.Measure = func(places []noisy.Place, runs int64, isCheck bool) ([]noisy.Sample, error) {
		return s.measure(ctx, s.nextRound(places, runs, isCheck), places, progress)
	}
	result, err := noisy.Solve(asked)
	switch {
	case errors.Is(err, noisy.ErrNowhere):
		return nil, fmt.Errorf("%w\n(the other values that were drawn from the ranges of --vary cannot be run either)", s.refusal)
	case err != nil && ctx.Err() != nil && s.request.Out == "":
		return nil, fmt.Errorf("%w after %d runs; with --out DIR, a search can be resumed", context.Cause(ctx), s.spent)
	case err != nil && ctx.Err() != nil:
		return nil, fmt.Errorf("%w after %d runs; the same command resumes", context.Cause(ctx), s.spent)
	case err != nil:
		return nil, err
	}
	answer := &Answer{Search: s, Result: result}
	answer.Preset, err = s.model.Preset.With(s.overrides(result.Answer.Place)...)
	if err != nil || s.request.Out == "" {
		return answer, err
	}
	return answer, answer.writeTried()
}

// values returns what each setting is at a place.
func (s *Search) values(place noisy.Place) []string {
	values := make([]string, len(place))
	for i, pool := range s.settings {
		values[i], _ = pool.Value(uint64(place[i]))
	}
	return values
}

// overrides returns a place as NAME=VALUE for each setting.
func (s *Search) overrides(place noisy.Place) []string {
	overrides := s.values(place)
	for i, pool := range s.settings {
		overrides[i] = pool.Axis.Name + "=" + overrides[i]
	}
	return overrides
}

// allows reports whether a place makes a preset that can be run. Values that are each legal may not go together.
func (s *Search) allows(place noisy.Place) bool {
	preset, err := s.model.Preset.WithFrom("--vary", s.overrides(place)...)
	if err == nil {
		_, err = s.lab.Library.Build(preset)
	}
	if s.refusal == nil {
		s.refusal = err
	}
	return err == nil
}

// nextRound describes an experiment on seeds that the search has not used.
func (s *Search) nextRound(places []noisy.Place, runs int64, isCheck bool) lab.Request {
	points := &plan.PointList{Where: "--vary"}
	for _, pool := range s.settings {
		points.Names = append(points.Names, pool.Axis.Name)
	}
	for _, place := range places {
		points.Points = append(points.Points, s.values(place))
	}
	sequence := seeds.Sequence{Kind: seeds.Derived, First: s.request.Seed}
	fresh := &seeds.Sequence{Kind: seeds.Listed, Count: runs}
	for i := range runs {
		fresh.List = append(fresh.List, sequence.At(s.usedSeeds+i))
	}
	s.usedSeeds += runs
	s.rounds++
	request := lab.Request{
		Preset: lab.PresetChoice{Loaded: s.model.Preset},
		Points: points,
		Seeds:  lab.SeedChoice{Fixed: fresh},
		Jobs:   s.request.Jobs,
	}
	switch {
	case s.request.Out != "" && isCheck:
		request.Out = filepath.Join(s.request.Out, checkFolder)
	case s.request.Out != "":
		request.Out = filepath.Join(s.request.Out, roundsFolder, fmt.Sprintf("%02d", s.rounds))
	}
	return request
}

// measure does a round. One that its folder holds already is only read, which is how a search resumes.
func (s *Search) measure(ctx context.Context, round lab.Request, places []noisy.Place, progress func(int64)) ([]noisy.Sample, error) {
	experiment, err := s.lab.Prepare(round)
	if err != nil {
		return nil, err
	}
	if round.Out != "" && s.rounds == 1 {
		if err := s.markFolder(); err != nil {
			return nil, err
		}
	}
	samples := make([]noisy.Sample, len(places))
	for i, place := range places {
		samples[i] = noisy.Sample{Place: place, Values: make([]stats.Moments, len(s.goals))}
	}
	take := func(point int, outcome run.Outcome) {
		s.spent++
		s.all.Add(outcome)
		samples[point].Runs++
		for i, g := range s.goals {
			if value, counts := g.response.Of(outcome); counts {
				samples[point].Values[i].Add(value)
			}
		}
	}
	err = experiment.Run(ctx, lab.Output{Rows: io.Discard, Outcome: take, Progress: func(int64) { progress(s.spent) }})
	return samples, err
}

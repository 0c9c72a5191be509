package diagnose

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"frobworld/engine"
	"frobworld/internal/analysis/compare"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/lab"
	"frobworld/internal/run"
	"frobworld/internal/text/words"
	"frobworld/presets"
)

const (
	// Runs is how many runs of each mistake a diagnosis should rest on.
	Runs = 400

	firstSeed = 900_000_001 // far from those that people choose
	// otherRulesLevel is the p below which a reference is taken to have other rules than the preset's. It is
	// strict because the reference and the seeds are fixed, so that a false alarm would come back every time.
	otherRulesLevel = 0.001
)

// A Class is what the diagnoses of many files share: one reference, and one simulation of each mistake.
type Class struct {
	Library *presets.Library
	Model   *engine.Model // the rules of the reference
	Runs    int64         // to simulate for each mistake

	Note     func(text string)     // is told of what is left out
	Progress func(done, all int64) // is called about ten times a second, with counts of runs

	candidates []candidate
	done, all  int64
}

// A candidate is a mistake that has been made on top of the reference's rules.
type candidate struct {
	compare.Suspect
	model *engine.Model
}

// Admit applies mistakes to the reference's rules. It names and skips those that change nothing or cannot be applied.
// A fault in how one of the user's is written is an error.
func (c *Class) Admit(mistakes []Mistake) error {
	for _, mistake := range mistakes {
		overrides, err := mistake.overrides(c.Model.Preset)
		if err != nil && mistake.file != builtinName {
			return err
		}
		var model *engine.Model
		if err == nil {
			model, err = c.Model.With(overrides...)
		}
		switch {
		case err != nil:
			c.Note(fmt.Sprintf("skipped %s, which cannot be applied to these rules: %v", mistake.Name, withoutPlace(err)))
		case SameRules(c.Model, model):
			c.noteIdle(mistake.Name)
		default:
			c.candidates = append(c.candidates, candidate{mistake.Suspect, model})
		}
	}
	return nil
}

func (c *Class) noteIdle(name string) {
	c.Note(fmt.Sprintf("skipped %s, which changes nothing under these rules", name))
}

// Diagnose fills in the diagnosis of each comparison that differs. It simulates nothing if there is none.
func (c *Class) Diagnose(ctx context.Context, all []compare.Comparison) error {
	var differing []*compare.Comparison
	for i := range all {
		if all[i].Verdict == compare.Differs {
			differing = append(differing, &all[i])
		}
	}
	if differing == nil {
		return nil
	}
	found, err := c.gather(ctx, all[0].Reference, commonLimit(differing))
	if err != nil || found == nil {
		return err
	}
	for _, comparison := range differing {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		comparison.Diagnosis = found.rank(comparison.Sample)
	}
	return nil
}

// commonLimit returns the day up to which to simulate: the reference's limit, unless every file stops sooner.
func commonLimit(comparisons []*compare.Comparison) (limit int64) {
	for _, comparison := range comparisons {
		limit = max(limit, comparison.Limit)
	}
	return limit
}

// gather simulates the reference's rules and every mistake. If no diagnosis can be made, it says why and returns nil.
func (c *Class) gather(ctx context.Context, reference *compare.Sample, limit int64) (*evidence, error) {
	const noneLeft = "no causes are named, since no mistake is left to try; add some with --mistakes"
	if c.candidates == nil {
		c.Note(noneLeft)
		return nil, nil
	}
	c.done = 0
	c.all = c.Runs * int64(len(c.candidates)+1)
	if limit != reference.Limit {
		c.all += c.Runs
	}
	correct, err := c.simulate(ctx, c.Model, reference.Limit)
	if err != nil || !c.explains(reference, correct) {
		return nil, err
	}
	if limit != reference.Limit {
		correct, err = c.simulate(ctx, c.Model, limit)
		if err != nil {
			return nil, err
		}
	}
	found := &evidence{correct: correct}
	for _, candidate := range c.candidates {
		runs, err := c.simulate(ctx, candidate.model, limit)
		if err != nil {
			return nil, err
		}
		failed := int64(len(correct.Runs) - len(runs.Runs))
		switch {
		case failed > c.Runs/10 || runs.Runs == nil:
			c.Note(fmt.Sprintf("skipped %s, since it makes a rule fail in %s of %d", candidate.Name, words.Count(failed, "run"), c.Runs))
		case slices.EqualFunc(runs.Runs, correct.Runs, sameRun):
			c.noteIdle(candidate.Name)
		default:
			found.causes = append(found.causes, cause{candidate.Suspect, runs})
		}
	}
	if found.causes == nil {
		c.Note(noneLeft)
		return nil, nil
	}
	return found, nil
}

// explains reports whether the rules could have made the reference, and says so if not. Those of a folder did.
func (c *Class) explains(reference, correct *compare.Sample) bool {
	p := misfitOf(reference, correct).p()
	if reference.Model != nil || p >= otherRulesLevel {
		return true
	}
	const note = "no causes are named, since %s does not fit the preset %s (%s); give the rules that made it, with --preset and --set"
	c.Note(fmt.Sprintf(note, reference.Name, c.Model.Preset.Name, stats.P(p)))
	return false
}

func sameRun(a, b compare.Run) bool {
	return a.Days == b.Days && slices.CompareFunc(a.Values, b.Values, cmp.Compare) == 0
}

// simulate plays a model on the fixed seeds, up to a day.
func (c *Class) simulate(ctx context.Context, model *engine.Model, limit int64) (*compare.Sample, error) {
	model, err := model.With(fmt.Sprint(engine.Length().Name, "=", limit))
	if err != nil {
		return nil, err
	}
	chosen := lab.SeedChoice{Runs: c.Runs, First: firstSeed}
	sample, err := play(ctx, c.Library, model, chosen, func(done int64) { c.Progress(c.done+done, c.all) })
	c.done += c.Runs
	if ctx.Err() != nil {
		return nil, fmt.Errorf("%w while simulating mistakes; without --diagnose the verdicts come at once", context.Cause(ctx))
	}
	return sample, err
}

// play runs some seeds on all cores. Runs that end with an error are left out.
func play(
	ctx context.Context, library *presets.Library, model *engine.Model, chosen lab.SeedChoice, progress func(done int64),
) (*compare.Sample, error) {
	quiet := &lab.Lab{Library: library, Say: func(string) {}}
	experiment, err := quiet.Prepare(lab.Request{Preset: lab.PresetChoice{Loaded: model.Preset}, Seeds: chosen})
	if err != nil {
		return nil, err
	}
	sample := &compare.Sample{Name: model.Preset.Name, Limit: model.Days}
	for _, metric := range model.Metrics {
		sample.Columns = append(sample.Columns, metric.Name)
	}
	add := func(_ int, outcome run.Outcome) {
		if outcome.End != engine.EndError {
			stopped := model.Limits[outcome.End] != ""
			r := compare.Run{Days: outcome.Days, Survived: outcome.Survived, Stopped: stopped, Values: outcome.Metrics}
			sample.Runs = append(sample.Runs, r)
		}
	}
	return sample, experiment.Run(ctx, lab.Output{Rows: io.Discard, Outcome: add, Progress: progress})
}

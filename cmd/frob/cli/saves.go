package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/experiment"
	"frobworld/internal/run/saved"
	"frobworld/internal/text/number"
	"frobworld/internal/text/outfile"
	"frobworld/internal/text/words"
)

func addLoad(cmd *cobra.Command) *option[string] {
	return addPath(cmd, "load", "carry on the world that is saved in this file; --set can raise its limits")
}

// loadWorld returns a saved run, under any --set.
func (a *app) loadWorld(cmd *cobra.Command, path string, f *modelFlags) (*chosenRun, error) {
	if err := refuseWith(cmd, "load", "the file has the run's preset and seed", "preset", "seed", "seeds", "from", "run", "shard"); err != nil {
		return nil, err
	}
	file, err := saved.Read(path)
	if err != nil {
		return nil, err
	}
	model, err := file.Model(a.library, f.overrides...)
	if err != nil {
		return nil, err
	}
	run := &chosenRun{model: model, seed: file.Seed, file: file}
	if run.loaded, err = file.Resume(a.library, model); err != nil {
		return nil, err
	}
	a.say("seed %d goes on from day %d", file.Seed, file.Day)
	if run.loaded.Altered {
		a.say("note: this run was steered or its rules changed partway, so its preset and seed alone do not repeat it")
	}
	if status := run.loaded.Advance(0, 0); status.Ended() {
		a.say("note: the run has ended (%s)%s", status.End, howToGoOn(run.model, status))
	}
	return run, nil
}

func howToGoOn(model *engine.Model, status engine.Status) string {
	var limits []string
	for _, param := range model.Preset.Schema.Params {
		if param.Stops {
			limits = append(limits, param.Name)
		}
	}
	if !status.Survived && status.End != engine.EndLimit {
		return ""
	}
	return "; to go on, raise " + words.List(limits, "or") + " with --set"
}

// saveFlags are --save and --save-every.
type saveFlags struct {
	path  *option[string]
	every *option[saved.Schedule]
}

func addSaveFlags(cmd *cobra.Command) *saveFlags {
	return &saveFlags{
		addPath(cmd, "save", "save the world in this file: at the end, at intervals, and on Ctrl-C"),
		addOption(cmd, "save-every", "D|TIME", "days between saves, or a time such as 30s, 10m or 2h (default 5m)", saved.Schedule{Time: 5 * time.Minute}, parseSchedule),
	}
}

func parseSchedule(text string) (saved.Schedule, error) {
	if days, err := number.Int(text); err == nil && days > 0 && days <= engine.Length().Max {
		return saved.Schedule{Days: days}, nil
	}
	if interval, err := time.ParseDuration(strings.ToLower(text)); err == nil && interval > 0 {
		return saved.Schedule{Time: interval}, nil
	}
	return saved.Schedule{}, errors.New("write a number of days from 1 to 1000000000, or a time such as 30s, 10m or 2h")
}

// saver returns nil if there is no --save.
func (a *app) saver(f *saveFlags, run *chosenRun) (*saved.Saver, error) {
	switch {
	case !f.path.given && f.every.given:
		return nil, usageError("--save-every says when to save; add --save FILE")
	case !f.path.given:
		return nil, nil
	}
	s := &saved.Saver{Path: f.path.value, Schedule: f.every.value, Origin: run.file, Say: func(note string) { a.say("warning: %s", note) }}
	return s, outfile.Probe(s.Path)
}

// play runs up to a day or the end, and saves if saver is not nil.
func (a *app) play(ctx context.Context, run *experiment.Run, saver *saved.Saver, day int64) error {
	if saver == nil {
		run.Curves = nil // they are only for the file
		_, err := experiment.Advance(ctx, run, day)
		return err
	}
	err := saver.Play(ctx, run, day)
	done := fmt.Sprintf("saved day %d in %s", run.Advance(0, 0).Day, saver.Path)
	if errors.Is(err, errInterrupted) {
		return fmt.Errorf("interrupted; %s, and --load carries it on", done)
	}
	if err == nil {
		a.say("%s", done)
	}
	return err
}

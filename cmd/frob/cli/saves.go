package cli

import (
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/lab"
	"frobworld/internal/run/saved"
	"frobworld/internal/text/number"
)

func addLoad(cmd *cobra.Command) *option[string] {
	return addPath(cmd, "load", "go on from this saved world, which frob or Evolve 5.0 wrote")
}

func refuseWithLoad(cmd *cobra.Command) error {
	return refuseWith(cmd, "load", "the file has the run's preset and seed", "preset", "seed", "seeds", "from", "run", "shard")
}

// saveFlags are --save and --save-every.
type saveFlags struct {
	path  *option[string]
	every *option[saved.Schedule]
}

func addSaveFlags(cmd *cobra.Command) *saveFlags {
	const everyHelp = "save after this many days, or after a time such as 30s or 2h (default 5m)"
	return &saveFlags{
		path:  addPath(cmd, "save", "save the world in this file now and then, and when the run ends or is stopped"),
		every: addOption(cmd, "save-every", "D|TIME", everyHelp, saved.Schedule{Time: 5 * time.Minute}, parseSchedule),
	}
}

func parseSchedule(text string) (saved.Schedule, error) {
	if days, err := number.Within(text, 1, engine.Length().Max); err == nil {
		return saved.Schedule{Days: days}, nil
	}
	if interval, err := time.ParseDuration(strings.ToLower(text)); err == nil && interval > 0 {
		return saved.Schedule{Time: interval}, nil
	}
	return saved.Schedule{}, errors.New("write a number of days from 1 to 1000000000, or a time such as 30s, 10m or 2h")
}

func (f *saveFlags) saving() (lab.Saving, error) {
	if f.every.given && !f.path.given {
		return lab.Saving{}, usageError("--save-every says when to save; add --save FILE")
	}
	return lab.Saving{Path: f.path.value, Schedule: f.every.value}, nil
}

// saver returns nil if there is no --save.
func (a *app) saver(f *saveFlags, chosen *lab.Chosen) (*saved.Saver, error) {
	saving, err := f.saving()
	if err != nil {
		return nil, err
	}
	return a.lab.Saver(saving, chosen.Loaded)
}

package cli

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"frobworld/internal/lab"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run/lineage"
	"frobworld/internal/run/saved"
	"frobworld/internal/text/number"
)

// seedFlags are the ways to say which seeds to run.
type seedFlags struct {
	runs, seed *option[int64]
	span       *option[seeds.Sequence]
}

func addSeedFlags(cmd *cobra.Command) *seedFlags {
	return &seedFlags{
		runs: addNumber(cmd, "runs", "do this many runs, each with a seed of its own", 0, 1, seeds.MaxRuns),
		seed: addSeed(cmd, "start with this seed, which also fixes the seeds of the other runs"),
		span: addOption(cmd, "seeds", "LO:HI", "run every seed from LO to HI", seeds.Sequence{}, seeds.ParseRange),
	}
}

// seedChoice takes the seeds from the flags, or else from a file or standard input.
func (a *app) seedChoice(f *seedFlags, file string) (lab.SeedChoice, error) {
	choice := lab.SeedChoice{Runs: f.runs.value, First: f.seed.value, Fixed: f.span.ifGiven()}
	choice.Ask = func(hasFirst bool) (seeds.Sequence, error) { return a.readSeeds(file, hasFirst) }
	_, statErr := os.Stat(file)
	isMissing := statErr != nil
	switch {
	case isMissing && (file == string(lineage.All) || file == string(lineage.Living)):
		return choice, usageError("there is no seed file called %s; for that lineage, write --lineage=%[1]s", file)
	case strings.EqualFold(filepath.Ext(file), ".toml"):
		return choice, usageError("%s stands where a seed file belongs; for a preset, write --preset %[1]s", file)
	case strings.EqualFold(filepath.Ext(file), saved.Extension):
		return choice, usageError("%s stands where a seed file belongs; for a saved world, write --load %[1]s", file)
	case file != "" && (f.runs.given || f.span.given):
		return choice, usageError("a seed file, --runs and --seeds each say what to run; give only one of them")
	case isMissing && number.AllDigits(file):
		return choice, usageError("there is no file called %s; for that many runs, write --runs %[1]s", file)
	}
	return choice, nil
}

// readSeeds reads a file, or standard input for "" or "-". If a first seed is
// given and there is nothing to read, that seed runs alone.
func (a *app) readSeeds(file string, hasFirst bool) (seeds.Sequence, error) {
	one := seeds.Sequence{Count: 1}
	switch {
	case file != "" && file != "-":
		a.lab.Guard().Protect("the seed file", file)
		return a.announced(seeds.ReadFile(file))
	case file == "" && isTerminal(a.stdin) && hasFirst:
		return one, nil
	case file == "" && isTerminal(a.stdin):
		const advice = "give --runs 25, --seeds 1:25, or a file (as an argument or with <) that holds"
		return one, usageError("nothing says what to run; %s %s", advice, seeds.Expected)
	}
	waiting := time.AfterFunc(3*time.Second, func() {
		a.say("note: waiting for a runcount or runthese on standard input; to do without, give --runs N")
	})
	chosen, err := a.announced(seeds.Read("standard input", a.stdin))
	waiting.Stop()
	if errors.Is(err, seeds.ErrEmpty) && file == "" {
		if hasFirst {
			return one, nil
		}
		err = usageError("%w; or give --runs 25", err)
	} else if file == "" && hasFirst {
		a.lab.Warn("standard input says how many runs to do; for the one seed of --seed alone, as in a loop that reads seeds, add --runs 1")
	}
	return chosen, err
}

// announced passes on the notes and warnings about a seed file, and returns its seeds.
func (a *app) announced(read seeds.File, err error) (seeds.Sequence, error) {
	a.sayEach("note", read.Notes)
	a.sayEach("warning", read.Warnings)
	return read.Seeds, err
}

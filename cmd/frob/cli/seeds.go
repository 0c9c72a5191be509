package cli

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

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
		runs: addNumber(cmd, "runs", "run this many different seeds", 0, 1, seeds.MaxRuns),
		seed: addSeed(cmd),
		span: addOption(cmd, "seeds", "LO:HI", "run every seed from LO to HI", seeds.Sequence{}, seeds.ParseRange),
	}
}

// chooseSeeds settles the seeds from the flags, a file, or standard input. If
// they are Derived and First is 0, a first seed is yet to be drawn.
func (a *app) chooseSeeds(f *seedFlags, file string) (seeds.Sequence, error) {
	chosen, err := a.requestedSeeds(f, file)
	switch {
	case err != nil:
	case chosen.Kind == seeds.Derived:
		chosen.First = f.seed.value
	case f.seed.given:
		err = usageError("--seed has no use when the seeds are listed or given as a range; leave it out")
	}
	return chosen, err
}

func (a *app) requestedSeeds(f *seedFlags, file string) (seeds.Sequence, error) {
	one := seeds.Sequence{Count: 1}
	switch _, err := os.Stat(file); {
	case err != nil && (file == string(lineage.All) || file == string(lineage.Living)):
		return one, usageError("there is no seed file called %s; for that lineage, write --lineage=%[1]s", file)
	case strings.EqualFold(filepath.Ext(file), ".toml"):
		return one, usageError("%s stands where a seed file belongs; for a preset, write --preset %[1]s", file)
	case strings.EqualFold(filepath.Ext(file), saved.Extension):
		return one, usageError("%s stands where a seed file belongs; for a saved world, write --load %[1]s", file)
	case f.runs.given && f.span.given, file != "" && (f.runs.given || f.span.given):
		return one, usageError("a seed file, --runs and --seeds each say what to run; give only one of them")
	case f.runs.given:
		return seeds.Sequence{Count: f.runs.value}, nil
	case f.span.given:
		return f.span.value, nil
	case file != "" && file != "-":
		return a.readSeedFile(file)
	case file == "" && isTerminal(a.stdin) && f.seed.given:
		return one, nil
	case file == "" && isTerminal(a.stdin):
		return one, usageError("nothing says what to run; give --runs 25, --seeds 1:25, or a file (as an argument or with <) that holds %s", seeds.Expected)
	}
	waiting := time.AfterFunc(3*time.Second, func() {
		a.say("note: waiting for a runcount or runthese on standard input; to do without, give --runs N")
	})
	chosen, err := a.noted(seeds.Read("standard input", a.stdin))
	waiting.Stop()
	if errors.Is(err, seeds.ErrEmpty) && file == "" {
		if f.seed.given {
			return one, nil
		}
		err = usageError("%w; or give --runs 25", err)
	}
	return chosen, err
}

func (a *app) readSeedFile(path string) (seeds.Sequence, error) {
	if _, err := os.Stat(path); err != nil {
		if _, notNumber := number.Int(path); notNumber == nil {
			return seeds.Sequence{}, usageError("there is no file called %s; for that many runs, write --runs %s", path, path)
		}
	}
	return a.noted(seeds.ReadFile(path))
}

func (a *app) noted(read seeds.File, err error) (seeds.Sequence, error) {
	a.sayEach("note", read.Notes)
	a.sayEach("warning", read.Warnings)
	return read.Seeds, err
}

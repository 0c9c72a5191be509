package lab

import (
	"cmp"
	"slices"
	"strings"

	"frobworld/internal/lab/plan"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run/lineage"
	"frobworld/internal/run/saved"
	"frobworld/internal/text/table"
	"frobworld/internal/text/tomlfile"
	"frobworld/params"
)

// A Request is a plain description of an experiment. A field that is left at
// its zero value was not asked for.
type Request struct {
	Preset  PresetChoice
	Vary    []plan.Entry
	Points  *plan.PointList // in place of Vary and its grid
	Design  DesignChoice
	Seeds   SeedChoice
	Every   int64
	Lineage *lineage.Mode
	Exports []string

	From string // a folder whose experiment is repeated, in place of all the above
	Load string // a saved world that is carried on, in place of the preset's name and the seeds
	Save Saving // for an experiment of one run

	Metrics []string // the columns that the closing summary is to show; they do not change the runs

	Out    string       // a folder for the results; without one, the rows are printed
	Format table.Format // of printed rows
	Shard  plan.Shard
	Task   *plan.Task // of a Slurm job array, in place of a shard
	Jobs   int
}

// A DesignChoice says how the points of a sweep are chosen. The zero value asks for the full grid.
type DesignChoice struct {
	Sample int64        // the points of a Latin hypercube
	Each   plan.Percent // by which each setting is moved, one at a time
}

// A SeedChoice says which seeds to run.
type SeedChoice struct {
	Runs  int64           // this many,
	First int64           // starting from this one, or else from one that is drawn at random;
	Fixed *seeds.Sequence // or else a range or a list
	// Ask is called for the seeds if neither Runs nor Fixed is given, once the rest is known to be sound.
	// It is told whether First is given.
	Ask func(hasFirst bool) (seeds.Sequence, error)
}

// Saving says where and how often to save a run.
type Saving struct {
	Path string // empty for no saving
	saved.Schedule
}

// Over fills in what a request leaves out from that of an experiment file, which
// was read without the keys that the request overrules.
func (r Request) Over(file Request) Request {
	r.Preset.Name = cmp.Or(r.Preset.Name, file.Preset.Name)
	r.Preset.NamedAt = file.Preset.NamedAt
	r.Preset.Set = file.Preset.Set
	r.Vary = slices.Concat(file.Vary, r.Vary)
	r.Design.Sample = cmp.Or(r.Design.Sample, file.Design.Sample)
	r.Design.Each = cmp.Or(r.Design.Each, file.Design.Each)
	r.Seeds.Runs = cmp.Or(r.Seeds.Runs, file.Seeds.Runs)
	r.Seeds.First = cmp.Or(r.Seeds.First, file.Seeds.First)
	r.Seeds.Fixed = cmp.Or(r.Seeds.Fixed, file.Seeds.Fixed)
	r.Every = cmp.Or(r.Every, file.Every)
	r.Lineage = cmp.Or(r.Lineage, file.Lineage)
	r.Exports = slices.Concat(file.Exports, r.Exports)
	r.Metrics = slices.Concat(file.Metrics, r.Metrics)
	r.Out = cmp.Or(r.Out, file.Out)
	return r
}

// letFlagsWin drops what an experiment file sets and a flag varies, or the other
// way round. It reports whether there was any. The preset knows each name's spellings.
func (r *Request) letFlagsWin(preset *params.Preset) bool {
	if r.Design.Each != 0 {
		return false // a setting is then moved from wherever it was set
	}
	properName := func(name string) string {
		param, _ := preset.Lookup(strings.TrimSpace(name)) // an unknown name is reported when it is used
		return cmp.Or(param.Name, name)
	}
	flagged := map[string]bool{}
	for _, override := range r.Preset.Overrides {
		name, _, _ := tomlfile.CutAssignment(override)
		flagged["set "+properName(name)] = true
	}
	for _, entry := range r.Vary {
		flagged["vary "+properName(entry.Name)] = entry.File == ""
	}
	before := len(r.Preset.Set) + len(r.Vary)
	r.Preset.Set = slices.DeleteFunc(slices.Clone(r.Preset.Set), func(e plan.Entry) bool { return flagged["vary "+properName(e.Name)] })
	r.Vary = slices.DeleteFunc(slices.Clone(r.Vary), func(e plan.Entry) bool { return e.File != "" && flagged["set "+properName(e.Name)] })
	return len(r.Preset.Set)+len(r.Vary) < before
}

func (c SeedChoice) isGiven() bool { return c.Runs > 0 || c.Fixed != nil }

// sequence returns the seeds. If they are derived and First is 0, a first seed is yet to be drawn.
func (c SeedChoice) sequence() (chosen seeds.Sequence, err error) {
	switch {
	case c.Runs > 0 && c.Fixed != nil:
		return chosen, usageError("a seed file, --runs and --seeds each say what to run; give only one of them")
	case c.Runs > 0:
		chosen = seeds.Sequence{Kind: seeds.Derived, Count: c.Runs}
	case c.Fixed != nil:
		chosen = *c.Fixed
	case c.Ask == nil:
		return chosen, usageError("nothing says what to run; give --runs 25 or --seeds 1:25")
	default:
		chosen, err = c.Ask(c.First != 0)
	}
	switch {
	case err != nil:
		return chosen, err
	case chosen.Kind == seeds.Derived:
		chosen.First = c.First
	case c.First != 0:
		return chosen, usageError("--seed has no use when the seeds are listed or given as a range; leave it out")
	}
	return chosen, nil
}

func (r *Request) lineage() lineage.Mode {
	if r.Lineage == nil {
		return lineage.Off
	}
	return *r.Lineage
}

func (r *Request) exports() []string { return slices.Compact(slices.Sorted(slices.Values(r.Exports))) }

package folder

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"frobworld/internal/lab/plan"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
	"frobworld/presets"
)

// Shards are all the shards of one plan, finished and in order.
type Shards []*Folder

// A candidate is a folder that was given to be merged.
type candidate struct {
	dir      string
	manifest *Manifest
}

// FindShards takes shards, or folders with shards in them. Its error names all that is amiss.
func FindShards(library *presets.Library, sources []string, warn func(string)) (Shards, error) {
	return findShards(library, sources, warn, (*Folder).checkFinished)
}

// FreshShards is [FindShards] for a caller that has just seen each shard in a folder finish. It spares
// reading them all twice. Merging still refuses one that is damaged or unfinished, but only on getting there.
func FreshShards(library *presets.Library, dir string, warn func(string)) (Shards, error) {
	return findShards(library, []string{dir}, warn, func(*Folder) error { return nil })
}

func findShards(library *presets.Library, sources []string, warn func(string), check func(*Folder) error) (Shards, error) {
	var found []candidate
	for _, source := range sources {
		dirs := shardsIn(source)
		if dirs == nil {
			dirs = []string{source}
		}
		for _, dir := range dirs {
			manifest, err := readManifest(library, dir, warn)
			if err != nil {
				return nil, err
			}
			found = append(found, candidate{filepath.Clean(dir), manifest})
		}
	}
	standard, err := Load(library, commonest(found).dir, warn)
	if err != nil {
		return nil, err
	}
	shards := make(Shards, standard.Shard.Count)
	var faults []error
	for _, c := range found {
		faults = append(faults, shards.admit(c, standard, check))
	}
	faults = append(faults, shards.checkNoneMissing())
	return shards, errors.Join(faults...)
}

// commonest returns a shard of the plan that most of them have, against which the others are foreign.
func commonest(found []candidate) candidate {
	votes := map[string]int{}
	ballot := func(c candidate) string { return fmt.Sprint(c.manifest.shard.Count, c.manifest.identity()) }
	for _, c := range found {
		if c.manifest.shard.Count > 0 {
			votes[ballot(c)]++
		}
	}
	return slices.MaxFunc(found, func(a, b candidate) int { return votes[ballot(a)] - votes[ballot(b)] })
}

func (s Shards) admit(c candidate, standard *Folder, check func(*Folder) error) error {
	shard := c.manifest.shard
	difference := c.manifest.difference(standard.Manifest)
	switch {
	case shard.Count == 0:
		return problem.Errorf(c.dir, "foreign: this is a whole experiment, not a shard; leave it out")
	case difference != "":
		return problem.Errorf(c.dir, "foreign: its plan has %s, as in %s; leave it out, or run it again", difference, standard.Dir)
	case shard.Count != standard.Shard.Count:
		const message = "foreign: it is one of %d shards, and %s is one of %d; leave it out"
		return problem.Errorf(c.dir, message, shard.Count, standard.Dir, standard.Shard.Count)
	case s[shard.Index] != nil:
		return problem.Errorf(c.dir, "doubled: shard %s is also in %s; leave one out", shard, s[shard.Index].Dir)
	}
	f, err := newFolder(c.dir, c.manifest, standard.Plan, standard.warn)
	s[shard.Index] = f
	if err != nil {
		return err
	}
	return check(f)
}

func (f *Folder) checkFinished() error {
	found, err := f.survey(func(Run) {})
	if err != nil || found.finished() == f.Size() {
		return err
	}
	lacking := ""
	if found.lacking != nil {
		lacking = fmt.Sprintf(", and part of %s is missing or cut short", words.List(found.lacking, "and"))
	}
	const message = "unfinished: it has %d of its %d runs%s; repeat its command to resume it"
	return problem.Errorf(f.Dir, message, found.finished(), f.Size(), lacking)
}

func (s Shards) checkNoneMissing() error {
	var missing []string
	for i, f := range s {
		if f == nil {
			missing = append(missing, ShardDir("", plan.Shard{Index: int64(i), Count: int64(len(s))}))
		}
	}
	if missing == nil {
		return nil
	}
	const most = 20
	if extra := len(missing) - most; extra > 0 {
		missing = append(missing[:most], fmt.Sprint("and ", extra, " more"))
	}
	return problem.Errorf("missing", "%s; run each with --shard I/%d, or name its folder too", strings.Join(missing, ", "), len(s))
}

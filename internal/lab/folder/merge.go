package folder

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"frobworld/internal/experiment"
	"frobworld/internal/text/problem"
	"frobworld/presets"
)

// Merge joins shards into the folder that the unsharded command would have
// written. Each source is a shard, or a folder with shards in it.
func Merge(ctx context.Context, library *presets.Library, sources []string, out string) (_ *experiment.Summary, err error) {
	shards, err := gather(library, sources)
	if err != nil {
		return nil, err
	}
	plan, manifest := shards[0].Plan, *shards[0].Manifest
	manifest.Shard = ""
	store, err := Open(out, plan, experiment.Shard{}, func() *Manifest { return &manifest })
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, store.Flush(), store.Close()) }()

	cursors := make([]*cursor, len(shards))
	for i, shard := range shards {
		if cursors[i], err = shard.cursor(); err != nil {
			return nil, err
		}
		defer cursors[i].close()
	}
	for index := int64(0); index < plan.Runs() && ctx.Err() == nil; index++ {
		from := cursors[index%int64(len(cursors))]
		run, err := from.next()
		if run == nil {
			return nil, errors.Join(fmt.Errorf("%s changed during the merge", from.Dir), err)
		}
		if index == store.Summary.Runs {
			if err := store.copyRun(from, run); err != nil {
				return nil, err
			}
		}
	}
	return store.Summary, context.Cause(ctx)
}

func (s *Store) copyRun(from *cursor, run *storedRun) error {
	for _, file := range from.files {
		err := s.WriteRunFile(file.kind, run.index, file.extension, func(out io.Writer) error {
			in, err := os.Open(from.runPath(file, run.index))
			if err != nil {
				return err
			}
			_, err = io.Copy(out, in)
			return errors.Join(err, in.Close())
		})
		if err != nil {
			return err
		}
	}
	if s.Summary.Add(run.point, run.outcome); run.series == nil {
		return s.Commit(run.row, nil)
	}
	return s.Commit(run.row, bufio.NewReader(run.series))
}

// gather returns every shard of one plan, finished and in order, or names all that is amiss.
func gather(library *presets.Library, sources []string) ([]*Folder, error) {
	var found []*Folder
	for _, source := range sources {
		dirs := shardsIn(source)
		if dirs == nil {
			dirs = []string{source}
		}
		for _, dir := range dirs {
			manifest, err := ReadManifest(library, dir)
			if err != nil {
				return nil, err
			}
			shard, _ := manifest.shard() // ReadManifest has checked it
			found = append(found, &Folder{Dir: filepath.Clean(dir), Manifest: manifest, Shard: shard})
		}
	}
	model, err := Load(library, commonest(found).Dir)
	if err != nil {
		return nil, err
	}
	shards := make([]*Folder, model.Shard.Count)
	var faults []error
	for _, f := range found {
		f.Plan = model.Plan
		if err := admit(shards, f, model); err != nil {
			faults = append(faults, err)
		}
	}
	var missing []string
	for i, f := range shards {
		if f == nil {
			missing = append(missing, ShardDir("", experiment.Shard{Index: int64(i), Count: int64(len(shards))}))
		}
	}
	if n := len(missing); n > 0 {
		const most = 20
		if n > most {
			missing = append(missing[:most], fmt.Sprint("and ", n-most, " more"))
		}
		faults = append(faults, problem.Errorf("missing", "%s; run each with --shard I/%d, or name its folder too", strings.Join(missing, ", "), len(shards)))
	}
	return shards, errors.Join(faults...)
}

// commonest returns a shard of the plan that most of them have, against which the others are foreign.
func commonest(found []*Folder) *Folder {
	votes := map[string]int{}
	key := func(f *Folder) string { return fmt.Sprint(f.Shard.Count, f.Manifest.Preset, f.Manifest.planText()) }
	for _, f := range found {
		if f.Shard.Count > 0 {
			votes[key(f)]++
		}
	}
	return slices.MaxFunc(found, func(a, b *Folder) int { return votes[key(a)] - votes[key(b)] })
}

func admit(shards []*Folder, f, model *Folder) error {
	switch difference := f.Manifest.difference(model.Manifest); {
	case f.Shard.Count == 0:
		return problem.Errorf(f.Dir, "foreign: this is a whole experiment, not a shard; leave it out")
	case difference != "":
		return problem.Errorf(f.Dir, "foreign: its plan has %s, as in %s; leave it out, or run it again", difference, model.Dir)
	case f.Shard.Count != model.Shard.Count:
		return problem.Errorf(f.Dir, "foreign: it is one of %d shards, and %s is one of %d; leave it out", f.Shard.Count, model.Dir, model.Shard.Count)
	case shards[f.Shard.Index] != nil:
		return problem.Errorf(f.Dir, "doubled: shard %s is also in %s; leave one out", f.Shard, shards[f.Shard.Index].Dir)
	}
	shards[f.Shard.Index] = f
	c, err := f.cursor()
	if err != nil {
		return err
	}
	defer c.close()
	for more := true; more; {
		var run *storedRun
		run, err = c.next()
		more = run != nil
	}
	if err == nil && c.done < f.Size() {
		err = problem.Errorf(f.Dir, "unfinished: it has %d of its %d runs; repeat its command to resume it", c.done, f.Size())
	}
	return err
}

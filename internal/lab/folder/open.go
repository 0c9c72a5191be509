package folder

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"frobworld/internal/lab/plan"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/text/outfile"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

// Options say how to open a folder for a plan.
type Options struct {
	Shard plan.Shard
	// These describe a new folder. One that has been begun keeps its own.
	Array   *plan.Array // the Slurm job array that shares out the shards, if one does
	Version string
	Source  Source
	Columns Columns

	Found func(Run) // called with each run that has its row there already
	Warn  func(string)
}

// Open locks a folder, and starts it or makes it ready to resume. If the plan's
// first seed is yet to be drawn, Open gives it the folder's, or draws one.
func Open(dir string, p *plan.Plan, options Options) (*Store, error) {
	lock, err := lockFolder(dir, options.Warn)
	if err != nil {
		return nil, err
	}
	s := &Store{lock: lock}
	if err := s.open(dir, p, &options); err != nil {
		_ = s.Close() // the first error says more
		return nil, err
	}
	return s, nil
}

func lockFolder(dir string, warn func(string)) (*outfile.Lock, error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, problem.Errorf(dir, "this is a file; --out names a folder")
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	lock, err := outfile.TakeLock(filepath.Join(dir, lockFile), warn)
	if errors.Is(err, outfile.ErrBusy) {
		return nil, problem.Errorf(dir, "another frob is using this folder; wait for it, or use another --out")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", dir, err)
	}
	return lock, nil
}

func (s *Store) open(dir string, p *plan.Plan, options *Options) error {
	manifest, err := settleManifest(dir, p, options)
	if err != nil {
		return err
	}
	s.Folder, err = newFolder(dir, manifest, p, options.Warn)
	if err != nil {
		return err
	}
	if p.Seeds.Kind == seeds.Listed && !exists(s.path(seedsFile)) {
		if err := outfile.Replace(s.path(seedsFile), outfile.Text(seedsText(p.Seeds.List))); err != nil {
			return err
		}
	}
	s.found, err = s.survey(options.Found)
	if err != nil {
		return err
	}
	if incomplete := int64(len(s.found.incomplete)); incomplete > 0 {
		const message = "%s: part of %s is missing or cut short, so it is made again for %s; the rows stay"
		s.warn(fmt.Sprintf(message, dir, words.List(s.found.lacking, "and"), words.Count(incomplete, "run")))
	}
	if err := s.removeTemporaryFiles(); err != nil {
		return err
	}
	if s.Tasks() == 0 && exists(s.path(runsFile)) {
		return nil // a finished folder stays as its owner saved it
	}
	return s.openFiles()
}

// settleManifest returns the folder's manifest if that is of this plan, and writes one if there is none.
func settleManifest(dir string, p *plan.Plan, options *Options) (*Manifest, error) {
	stored, err := readManifest(p.Library, dir, options.Warn)
	if err != nil && !errors.Is(err, errNoManifest) {
		return nil, err
	}
	switch {
	case p.Undrawn() && stored != nil && stored.Plan.Seeds == seedKinds[seeds.Derived]:
		p.Seeds.First = stored.Plan.FirstSeed
	case p.Undrawn():
		p.Seeds.First = seeds.Draw()
	}
	asked := newManifest(&p.Design, options)
	if stored == nil {
		if err := checkVacant(dir, p); err != nil {
			return nil, err
		}
		return asked, outfile.Replace(filepath.Join(dir, manifestFile), asked.write)
	}
	if difference := stored.difference(asked); difference != "" {
		const advice = "repeat its command to resume it, or use another --out"
		return nil, problem.Errorf(dir, "this folder holds a different plan, with %s; %s", difference, advice)
	}
	if stored.shard != asked.shard {
		return nil, problem.Errorf(dir, "this folder holds a different share of the plan; use another --out")
	}
	return stored, nil
}

// checkVacant refuses a folder that has files which the plan would overwrite.
func checkVacant(dir string, p *plan.Plan) error {
	names := slices.Clone(partNames[:])
	for _, file := range p.Files {
		names = append(names, file.Name)
	}
	if p.Seeds.Kind == seeds.Listed {
		there, err := seeds.ReadFile(filepath.Join(dir, seedsFile))
		if err != nil || !slices.Equal(there.Seeds.List, p.Seeds.List) {
			names = append(names, seedsFile)
		}
	}
	for _, name := range names {
		if exists(filepath.Join(dir, name)) {
			return problem.Errorf(dir, "this folder has a %s but no %s, so frob will not write there; use another --out", name, manifestFile)
		}
	}
	return nil
}

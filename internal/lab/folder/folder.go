// Package folder keeps an experiment on disk, so that it can be killed at any
// moment and resumed, split into shards and merged, and replayed.
//
// A run is committed by its row in runs.csv, which is written after the rest of
// its data. Whatever reads runs back does so through one reader, and
// whatever adds runs does so through a [Store].
package folder

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"frobworld/internal/lab/plan"
	"frobworld/internal/text/outfile"
	"frobworld/internal/text/problem"
	"frobworld/presets"
)

// The files of a folder.
const (
	manifestFile   = "manifest.toml"
	seedsFile      = "seeds.txt"
	lockFile       = ".lock"
	runsFile       = "runs.csv"
	runSumsFile    = "runs.sum"
	seriesFile     = "series.csv"
	seriesSumsFile = "series.sum"
)

// SearchFile marks the folder of a search, which holds many output folders but is not one.
const SearchFile = "search.toml"

// A Folder is a stored experiment, or one shard of one.
type Folder struct {
	Dir      string
	Manifest *Manifest
	Plan     *plan.Plan
	Shard    plan.Shard
	Columns  Columns

	warn func(string)
}

// Load reads a folder's plan, and checks it. Warnings about its files, now and
// when they are read, go to warn.
func Load(library *presets.Library, dir string, warn func(string)) (*Folder, error) {
	manifest, err := readManifest(library, dir, warn)
	if err != nil && len(shardsIn(dir)) > 0 {
		return nil, problem.Errorf(dir, "this folder holds shards; join them first, with: frob merge %s --out %[1]s", dir)
	}
	if err != nil && exists(filepath.Join(dir, SearchFile)) {
		return nil, problem.Errorf(dir, "this folder holds a search; the runs of its answer are in %s", filepath.Join(dir, "check"))
	}
	if err != nil {
		return nil, err
	}
	design, err := manifest.design(dir)
	if err != nil {
		return nil, err
	}
	checked, err := plan.New(library, design)
	if err != nil {
		return nil, err
	}
	return newFolder(dir, manifest, checked, warn)
}

// newFolder takes a manifest and the plan that it describes.
func newFolder(dir string, manifest *Manifest, p *plan.Plan, warn func(string)) (*Folder, error) {
	f := &Folder{Dir: dir, Manifest: manifest, Plan: p, Shard: manifest.shard, warn: warn}
	return f, f.findColumns()
}

// LoadPlan is [Load] for those who need no runs. For them any shard will do.
func LoadPlan(library *presets.Library, dir string, warn func(string)) (*Folder, error) {
	shards := shardsIn(dir)
	if len(shards) > 0 && !exists(filepath.Join(dir, manifestFile)) {
		dir = shards[0]
	}
	return Load(library, dir, warn)
}

// ShardDir returns where a shard of an experiment goes.
func ShardDir(dir string, shard plan.Shard) string {
	if shard.Count == 0 {
		return dir
	}
	return filepath.Join(dir, fmt.Sprintf("shard-%d-of-%d", shard.Index, shard.Count))
}

func shardsIn(dir string) (shards []string) {
	entries, _ := os.ReadDir(dir) // what cannot be listed has none
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if strings.HasPrefix(entry.Name(), "shard-") && exists(filepath.Join(path, manifestFile)) {
			shards = append(shards, path)
		}
	}
	return shards
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Size returns how many runs the folder has when it is finished.
func (f *Folder) Size() int64 { return f.Shard.Size(f.Plan.Runs()) }

// hasSums reports whether the folder keeps checksums. One of format 1 does not.
func (f *Folder) hasSums() bool { return f.Manifest.Format > 1 }

func (f *Folder) path(name string) string { return filepath.Join(f.Dir, name) }

func (f *Folder) runPath(file plan.RunFile, index int64) string {
	return filepath.Join(f.Dir, file.Name, fmt.Sprint(index, file.Extension))
}

// Protect keeps any other output from replacing a file that the folder of a plan has, or will have.
func Protect(guard *outfile.Guard, dir string, p *plan.Plan) {
	names := append([]string{manifestFile, seedsFile, lockFile}, partNames[:]...)
	for _, file := range p.Files {
		names = append(names, file.Name)
	}
	if !exists(dir) {
		guard.Protect("the folder "+dir, filepath.Clean(dir))
	}
	for _, name := range names {
		guard.Protect("a part of the folder "+dir, filepath.Join(dir, name))
	}
}

// Protect keeps any output from replacing the folder's files, or the preset that it was made from.
func (f *Folder) Protect(guard *outfile.Guard) {
	dirs := append(shardsIn(f.Dir), f.Dir)
	if f.Shard.Count > 0 {
		whole := filepath.Join(f.Dir, "..")
		dirs = append(dirs, shardsIn(whole)...)
		if exists(filepath.Join(whole, manifestFile)) { // the shards have been merged there
			dirs = append(dirs, whole)
		}
	}
	for _, dir := range dirs {
		Protect(guard, dir, f.Plan)
	}
	if source := f.Manifest.Source; !source.Builtin && exists(source.PresetName) {
		guard.Protect("the preset of the folder "+f.Dir, source.PresetName)
	}
}

// Sharing returns into how many shards a folder's experiment is split, or 0, and
// the job array that split it, if that is known. Of several splits it takes the finest.
func Sharing(library *presets.Library, dir string) (array *plan.Array, count int64) {
	if dir == "" {
		return nil, 0
	}
	for _, shard := range shardsIn(dir) {
		var index, total int64
		if _, err := fmt.Sscanf(filepath.Base(shard), "shard-%d-of-%d", &index, &total); err != nil || total < count {
			continue
		}
		if total > count {
			array = nil
			count = total
		}
		if array != nil {
			continue
		}
		if manifest, err := readManifest(library, shard, nil); err == nil {
			array = manifest.Array
		}
	}
	return array, count
}

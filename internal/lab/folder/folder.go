// Package folder keeps an experiment on disk, so that it can be killed at any
// moment and resumed, split into shards and merged, and replayed.
//
// A run is committed by its row in runs.csv, which is written after the rest of
// its data. Opening a folder cuts everything back to the last such row.
package folder

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"frobworld/internal/experiment"
	"frobworld/internal/text/problem"
	"frobworld/presets"
)

// The files of a folder.
const (
	manifestFile = "manifest.toml"
	seedsFile    = "seeds.txt"
	lockFile     = ".lock"
	RunsFile     = "runs.csv"
	SeriesFile   = "series.csv"
)

// A Folder is a stored experiment, or one shard of one.
type Folder struct {
	Dir      string
	Manifest *Manifest
	Plan     *experiment.Plan
	Shard    experiment.Shard
}

// Load reads a folder's plan, and checks it.
func Load(library *presets.Library, dir string) (*Folder, error) {
	manifest, err := ReadManifest(library, dir)
	if err != nil {
		if len(shardsIn(dir)) > 0 {
			err = problem.Errorf(dir, "this folder holds shards; join them first, with: frob merge %s --out %[1]s", dir)
		}
		return nil, err
	}
	f := &Folder{Dir: dir, Manifest: manifest}
	f.Shard, _ = manifest.shard() // ReadManifest has checked it
	if f.Plan, err = manifest.plan(library, dir); err != nil {
		return nil, err
	}
	return f, f.Plan.Check()
}

// LoadPlan is [Load] for those who need no runs. For them any shard will do.
func LoadPlan(library *presets.Library, dir string) (*Folder, error) {
	if !exists(filepath.Join(dir, manifestFile)) && len(shardsIn(dir)) > 0 {
		dir = shardsIn(dir)[0]
	}
	return Load(library, dir)
}

// ShardDir returns where a shard of an experiment goes.
func ShardDir(dir string, shard experiment.Shard) string {
	if shard.Count == 0 {
		return dir
	}
	return filepath.Join(dir, fmt.Sprintf("shard-%d-of-%d", shard.Index, shard.Count))
}

func shardsIn(dir string) (shards []string) {
	entries, _ := os.ReadDir(dir) // what cannot be listed has none
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if exists(filepath.Join(path, manifestFile)) && strings.HasPrefix(entry.Name(), "shard-") {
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

// A runFile is a kind of file that each run has.
type runFile struct{ kind, extension string }

func (f *Folder) runFiles() (files []runFile) {
	if f.Plan.Lineage != "" {
		files = append(files, runFile{"lineage", ".csv"})
	}
	for _, name := range f.Plan.Exports {
		export, _ := experiment.FindExport(f.Plan.First, name) // the plan is checked
		files = append(files, runFile{export.Name, export.Extension})
	}
	return files
}

func (f *Folder) runPath(file runFile, run int64) string {
	return filepath.Join(f.Dir, file.kind, fmt.Sprint(run, file.extension))
}

package cli_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// These tests carry on what a release stored, and hold the result to that
// release's own. They must pass unchanged when a world gains a metric.

// releasedSweep is the command of folder-1, unfinished-1 and shards-1, less its --out.
var releasedSweep = strings.Fields("sweep -p fast-vs-slow --seeds 1:2 --set MAX_SIMULATION_LENGTH=150 " +
	"--vary FROB_FIXED_OVERHEAD=1,2 --every 50 --lineage")

// with returns a command with further arguments.
func with(command []string, more ...string) []string { return slices.Concat(command, more) }

// inCopyOfTestdata moves to an empty folder, and copies some folders of testdata there.
func inCopyOfTestdata(t *testing.T, names ...string) {
	t.Helper()
	dir := t.TempDir()
	for _, name := range names {
		copyFolder(t, "../../../testdata/"+name, filepath.Join(dir, name))
	}
	t.Chdir(dir)
}

// isReleasedSweep requires the very tables of folder-1. A family tree is a table of its own, and may have gained columns.
func isReleasedSweep(t *testing.T, dir string) {
	t.Helper()
	sameFile(t, dir+"/runs.csv", "folder-1/runs.csv")
	sameFile(t, dir+"/series.csv", "folder-1/series.csv")
	for run := range 4 {
		tree := fmt.Sprintf("/lineage/%d.csv", run)
		sameValues(t, dir+tree, "folder-1"+tree)
	}
}

func TestAReleasedFolderIsResumed(t *testing.T) {
	inCopyOfTestdata(t, "unfinished-1", "folder-1")
	mustContain(t, succeeds(t, with(releasedSweep, "--out", "unfinished-1")...).stderr, "which has 2 of its 4 runs")
	isReleasedSweep(t, "unfinished-1")
	sameFile(t, "unfinished-1/manifest.toml", "folder-1/manifest.toml")
	if size("unfinished-1/runs.sum") > 0 {
		t.Error("a folder of format 1 has gained checksums")
	}
	mustContain(t, succeeds(t, with(releasedSweep, "--out", "unfinished-1")...).stderr, "which has 4 of its 4 runs")
}

func TestAReleasedFolderKeepsItsColumnsWhenATableIsLost(t *testing.T) {
	inCopyOfTestdata(t, "folder-1")
	for _, lost := range []string{"runs.csv", "series.csv", "lineage"} {
		dir := "without-" + lost
		copyFolder(t, "folder-1", dir)
		remove(t, dir+"/"+lost)
		succeeds(t, with(releasedSweep, "--out", dir)...)
		isReleasedSweep(t, dir)
	}
}

func TestAReleasedFolderIsRepeated(t *testing.T) {
	inCopyOfTestdata(t, "unfinished-1", "shards-1", "folder-1")
	for _, dir := range []string{"folder-1", "unfinished-1", "shards-1"} {
		succeeds(t, "sweep", "--from", dir, "--out", dir+"-again")
		isReleasedSweep(t, dir+"-again")
		// The new folder names those columns, and so stays with them.
		remove(t, dir+"-again/runs.csv")
		succeeds(t, with(releasedSweep, "--out", dir+"-again")...)
		isReleasedSweep(t, dir+"-again")
	}
}

func TestReleasedShardsAreMerged(t *testing.T) {
	inCopyOfTestdata(t, "shards-1", "folder-1")
	succeeds(t, "merge", "shards-1", "--out", "merged")
	isReleasedSweep(t, "merged")
	mustContain(t, succeeds(t, with(releasedSweep, "--out", "merged")...).stderr, "which has 4 of its 4 runs")

	// One shard is the release's, and the other is new.
	for _, shard := range []string{"0", "1"} {
		dir := "mixed-" + shard
		copyFolder(t, "shards-1", dir)
		remove(t, dir+"/shard-"+shard+"-of-2")
		succeeds(t, with(releasedSweep, "--out", dir, "--shard", shard+"/2")...)
		mustContain(t, readFile(t, dir+"/shard-"+shard+"-of-2/manifest.toml"), "\nformat = 2\n")
		succeeds(t, "merge", dir, "--out", dir)
		isReleasedSweep(t, dir)
	}
}

func TestAReleasedFolderIsReported(t *testing.T) {
	inCopyOfTestdata(t, "unfinished-1", "folder-1")
	text, warnings := reportOf(t, "folder-1")
	mustContain(t, text, "4 runs at 2 points", "from 20.20 days (no interval) at FROB_FIXED_OVERHEAD=1 to 22.17 days",
		"At 1: the mean starts at 25, rises to 40 by day 50 and ends at 32.", "rises to 41 by day 50 and ends at 21.5.")
	if warnings != "" {
		t.Error(warnings)
	}
	text, warnings = reportOf(t, "unfinished-1")
	mustContain(t, text, "only 2 of the plan's 4 runs", "is 20.20 days (no interval) at FROB_FIXED_OVERHEAD=1")
	mustContain(t, warnings, "provisional")
}

func TestAReleasedFolderIsCompared(t *testing.T) {
	inCopyOfTestdata(t, "batch-1")
	succeeds(t, with(smallBatch, "--out", "new")...)
	sameValues(t, "new/runs.csv", "batch-1/runs.csv")
	for _, pair := range [][]string{{"batch-1", "new"}, {"new", "batch-1"}, {"batch-1/runs.csv", "batch-1"}} {
		mustContain(t, output(t, "compare", pair[0], pair[1]), "22.6 against 22.6 days", "Of 6 seeds in both, 6 last the same")
	}
}

func TestReleasedSavesGoOnInTheirOwnColumns(t *testing.T) {
	inCopyOfTestdata(t, "saved")
	laterDays := map[string]string{
		"frobworld-1": "500", "wolfisland-1": "50", "eruntic-1": "400", "evolve-1": "600",
		"frobworld-2": "350", "wolfisland-2": "45", "eruntic-2": "130", "evolve-2": "350",
	}
	for world, laterDay := range laterDays {
		released := "saved/" + world
		// The second file is the first saved again, in the newest format.
		succeeds(t, "map", "--load", released+".frob", "--day", laterDay, "--save", world+".frob")
		for i, file := range []string{released + ".frob", world + ".frob"} {
			dir := fmt.Sprint(world, "-", i)
			succeeds(t, "batch", "--load", file, "--out", dir)
			sameValues(t, dir+"/runs.csv", released+".csv")
			sameFile(t, dir+"/series.csv", released+"-series.csv")
			sameFile(t, dir+"/lineage/0.csv", released+"-lineage.csv")
		}
		succeeds(t, "report", world+"-0")
		succeeds(t, "batch", "--from", world+"-0", "--out", world+"-again")
		sameFile(t, world+"-again/series.csv", released+"-series.csv")
	}
}

package cli_test

import (
	"strings"
	"testing"
)

// These tests open the stored examples of the formats that came with the second release. Like those
// of released_test.go, they must pass unchanged when a world gains a metric.

const shortCourse = " -p course --set MAX_SIMULATION_LENGTH=200 "

// storedSweeps are the commands of folders in testdata, less their --out.
var storedSweeps = map[string]string{
	"folder-2": "sweep -p drought --seeds 1:2 --set MAX_SIMULATION_LENGTH=150 --set intervention.drought.day=40 " +
		"--vary intervention.drought.lasts=0,60 --every 50 --lineage --export census",
	"sample-2": "sweep" + shortCourse + "--seeds 1:2 --sample 8 --vary INIT_ROCKS=0:200 --vary FROB_FIXED_OVERHEAD=0:4",
	"each-2":   "sweep" + shortCourse + "--seeds 1:2 --each 25% --vary INIT_ROCKS --vary FROB_MASS_TAX_MILLS",
}

func TestStoredSweepsAreResumedRepeatedAndReported(t *testing.T) {
	inCopyOfTestdata(t, "folder-2", "sample-2", "each-2")
	for stored, command := range storedSweeps {
		resumed := stored + "-resumed"
		copyFolder(t, stored, resumed)
		rewrite(t, resumed+"/runs.csv", func(rows string) string {
			return strings.Join(strings.SplitAfter(rows, "\n")[:3], "")
		})
		mustContain(t, succeeds(t, with(strings.Fields(command), "--out", resumed)...).stderr, "which has 2 of its")
		sameFile(t, resumed+"/runs.csv", stored+"/runs.csv")

		succeeds(t, "sweep", "--from", stored, "--out", stored+"-again")
		sameFile(t, stored+"-again/runs.csv", stored+"/runs.csv")

		succeeds(t, "report", stored, "-o", stored+".csv")
		mustContain(t, readFile(t, stored+".csv"), "mean_period")
	}
	for _, dir := range []string{"folder-2-resumed", "folder-2-again"} {
		sameFile(t, dir+"/series.csv", "folder-2/series.csv")
		sameValues(t, dir+"/lineage/3.csv", "folder-2/lineage/3.csv")
		sameValues(t, dir+"/census/3.csv", "folder-2/census/3.csv")
	}
}

func TestStoredShardsAreMerged(t *testing.T) {
	inCopyOfTestdata(t, "shards-2", "folder-2")
	succeeds(t, "merge", "shards-2", "--out", "merged")
	for _, file := range []string{"runs.csv", "runs.sum", "series.csv", "series.sum", "lineage/3.csv", "census/3.csv"} {
		sameFile(t, "merged/"+file, "folder-2/"+file)
	}
}

func TestAStoredSearchIsResumed(t *testing.T) {
	inCopyOfTestdata(t, "search-1")
	copyFolder(t, "search-1", "resumed")
	remove(t, "resumed/check")
	search := strings.Fields("search" + shortCourse + "--vary FROB_FIXED_OVERHEAD=0:40 --target survived=0.5 --budget 100")
	succeeds(t, with(search, "--out", "resumed")...)
	sameValues(t, "resumed/tried.csv", "search-1/tried.csv")
	sameValues(t, "resumed/check/runs.csv", "search-1/check/runs.csv")
}

func TestAStoredLibraryOfMistakesIsUsed(t *testing.T) {
	inCopyOfTestdata(t, "mistakes-1")
	batch := strings.Fields("batch" + shortCourse)
	succeeds(t, with(batch, "--seeds", "1:40", "--out", "reference")...)
	succeeds(t, with(batch, "--seeds", "41:70", "--set", "meal=other_mass/4", "--out", "student")...)
	gradebook := output(t, "compare", "reference", "student", "--diagnose", "--mistakes", "mistakes-1/mistakes.toml", "--format", "csv")
	mustContain(t, gradebook, "differs,small-meals,")
}

func TestAStoredImportedWorldGoesOn(t *testing.T) {
	inCopyOfTestdata(t, "saved")
	succeeds(t, "batch", "--load", "saved/imported/evolve-2.frob", "--out", "out")
	sameValues(t, "out/runs.csv", "saved/imported/evolve-2.csv")
	sameFile(t, "out/series.csv", "saved/imported/evolve-2-series.csv")
}

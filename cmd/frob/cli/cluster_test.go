//go:build linux

package cli_test

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"frobworld/internal/testkit"
)

// asTask sets what Slurm tells one task of a job array.
func asTask(t *testing.T, id int, array ...int) {
	for name, value := range map[string]int{"ID": id, "MIN": slices.Min(array), "MAX": slices.Max(array), "COUNT": len(array), "STEP": 1} {
		t.Setenv("SLURM_ARRAY_TASK_"+name, fmt.Sprint(value))
	}
}

func TestRedoingTasksOfAnArray(t *testing.T) {
	t.Chdir(t.TempDir())
	const batch = "batch --seeds 1:20 --set MAX_SIMULATION_LENGTH=50 "
	const task = batch + "--shard slurm --out o"
	submit := func(array ...int) {
		for _, id := range array {
			asTask(t, id, array...)
			exitsWith(t, 0, task, fmt.Sprintf("shard %d/5 alone", id/10-1))
		}
	}
	exitsWith(t, 0, batch+"--out whole")
	submit(10, 20, 30, 40, 50)
	for _, array := range [][]int{{40}, {10}, {10, 20, 40}, {10, 20, 50}, {20, 40}} {
		for _, id := range array {
			remove(t, fmt.Sprintf("o/shard-%d-of-5", id/10-1))
		}
		submit(array...)
		merged := t.TempDir()
		output(t, "merge", "o", "--out", merged)
		sameFolders(t, merged, "whole")
	}
	exitsWith(t, 0, batch+"--shard 3/5 --out o", "has 4 of its 4 runs")
	for _, array := range [][]int{{3}, {60}, {10, 20, 30, 40, 50, 60}} {
		asTask(t, array[0], array...)
		exitsWith(t, 2, task, "--array=10-50:10")
	}
	hasOnly(t, "o", "shard-0-of-5", "shard-1-of-5", "shard-2-of-5", "shard-3-of-5", "shard-4-of-5")

	exitsWith(t, 0, batch+"--shard 0/4 --out by-hand")
	asTask(t, 3, 3)
	exitsWith(t, 2, batch+"--shard slurm --out by-hand", "--shard I/4")
	exitsWith(t, 0, batch+"--shard slurm --out new", "this task does the whole experiment")
	asTask(t, 1, 0, 1, 3)
	exitsWith(t, 2, batch+"--shard slurm --out uneven", "not evenly spaced")
}

func TestALoopThatReadsSeedsIsWarned(t *testing.T) {
	const loop = "seq 5 6 | while read s; do frob batch --set MAX_SIMULATION_LENGTH=9 --seed $s %s; done"
	for flags, want := range map[string]struct{ lines, warnings int }{"": {7, 1}, "--runs 1": {4, 0}} {
		ended := endingOf(t, "sh", "-c", fmt.Sprintf(loop, flags))
		if strings.Count(ended.stdout, "\n") != want.lines || strings.Count(ended.stderr, "add --runs 1") != want.warnings {
			t.Errorf("with %q: %s%s", flags, ended.stdout, ended.stderr)
		}
	}
}

// refusedUnder requires a command to fail for want of memory, before it does anything.
func refusedUnder(t *testing.T, ulimit, command, says string) {
	t.Helper()
	ended := endingOf(t, "sh", "-c", "ulimit "+ulimit+"; exec frob "+command)
	if ended.status != 1 || !strings.Contains(ended.stderr, says) {
		t.Errorf("ulimit %s; frob %s: exit status %d: %.500s", ulimit, command, ended.status, ended.stderr)
	}
}

func TestAWorldThatCannotFitIsRefused(t *testing.T) {
	if build, _ := debug.ReadBuildInfo(); slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector cannot start under such limits")
	}
	t.Chdir(t.TempDir())
	t.Setenv("DISPLAY", "")
	t.Setenv("GOMAXPROCS", "2") // the stack of each thread counts against the limits
	const (
		refusal = "MB from day 0, and this process may have"
		wide    = " --set WORLD_WIDTH=5000 --set WORLD_HEIGHT=5000"
		crowded = wide + " --set INIT_FROBS=24000000"
		little  = "-d 300000"
	)
	exitsWith(t, 0, "batch --seeds 1:1 --set MAX_SIMULATION_LENGTH=1 --out small")
	for _, command := range []string{
		"batch --seeds 1:2", "batch --seeds 1:2 --jobs 2 --out o", "batch --seed 1 --save w", "sweep --seeds 1:2 --vary INIT_ROCKS=1,2",
		"run --seed 1", "map --seed 1", "trace --seed 1", "export --seed 1 -o f.csv", "record --seed 1 -o a.png",
		"preset check --set frob_tax=mass",
		"run --from small", "map --from small",
	} {
		refusedUnder(t, "-v 2500000", command+crowded, refusal)
		refusedUnder(t, little, command+wide, refusal)
	}
	for _, command := range []string{
		"sweep --seeds 1:2 --set WORLD_HEIGHT=5000 --vary WORLD_WIDTH=50,5000 --out o",
		"batch --seeds 1:1 -p wolf-island --set MAX_ANIMALS=10000000 --set INIT_HARES=9000000",
		"batch --seeds 1:1 -p eruntic --set MAX_X=1000 --set MAX_Y=1000",
	} {
		refusedUnder(t, little, command, refusal)
	}
	refusedUnder(t, "-d 200000", "batch --seeds 1:1 -p evolve-small --set WORLD_WIDTH=3000 --set WORLD_HEIGHT=3000", refusal)
	refusedUnder(t, "-d 800000", "batch --seeds 1:2 --jobs 2"+wide, "lower --jobs to 1")
	hasOnly(t, ".", "small")
	if testkit.Thorough() {
		exitsWith(t, 0, "batch --seed 1 --set MAX_SIMULATION_LENGTH=1 --out big --save big.frob"+wide)
		for _, command := range []string{"batch --load big.frob", "map --load big.frob", "batch --from big"} {
			refusedUnder(t, little, command, refusal)
		}
	}
}

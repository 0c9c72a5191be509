//go:build linux

package cli_test

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"frobworld/internal/testkit"
)

func TestKilledAndResumed(t *testing.T) {
	t.Chdir(t.TempDir())
	runs := testkit.Size(300, 900)
	for name, args := range map[string][]string{
		"batch": {"batch", "--runs", strconv.Itoa(runs), "--every", "100", "--lineage", "--out"},
		"sweep": {"sweep", "--runs", strconv.Itoa(runs / 3), "--vary", "INIT_ROCKS=0:100:50", "--every", "300", "--out"},
	} {
		rowsAtKills := killUntilFinished(t, name+"/runs.csv", append(args, name))
		if !slices.ContainsFunc(rowsAtKills, func(rows int) bool { return rows > 0 && rows < runs }) {
			t.Errorf("no kill fell partway through the %s; they left %v of its %d rows", name, rowsAtKills, runs)
		}
		seed, _, _ := strings.Cut(strings.Split(contents(t, name)["/runs.csv"], "\n")[1], ",")
		output(t, append(args, name+"-alone", "--seed", seed)...)
		sameFolders(t, name, name+"-alone")
	}
}

// killUntilFinished starts a command again and again, and returns how many rows each kill left.
func killUntilFinished(t *testing.T, table string, args []string) (rowsAtKills []int) {
	rows := func() int {
		text, _ := os.ReadFile(table) // it is missing at first
		return max(bytes.Count(text, []byte("\n"))-1, 0)
	}
	for {
		before := rows()
		cmd, _, stderr := start(t, args...)
		ended := watch(cmd)
		// Some kills fall during start-up, and the rest at a random moment after progress.
		if len(rowsAtKills)%3 != 2 {
			awaitUnlessEnded(ended, func() bool { return rows() > before })
		}
		if len(rowsAtKills) > 0 {
			time.Sleep(rand.N(30 * time.Millisecond))
		}
		_ = cmd.Process.Kill()
		<-ended
		if cmd.ProcessState.Success() {
			return rowsAtKills
		}
		if cmd.ProcessState.Exited() {
			t.Fatalf("%v: %s", cmd.ProcessState, stderr)
		}
		rowsAtKills = append(rowsAtKills, rows())
	}
}

func TestTornFilesAndAFullDisk(t *testing.T) {
	t.Chdir(t.TempDir())
	args := []string{"batch", "--seeds", "1:400", "--every", "500", "--out"}
	output(t, append(args, "whole")...)

	// A limit on the size of files stands in for a full disk.
	full := exec.Command("sh", slices.Concat([]string{"-c", `trap '' XFSZ; ulimit -f 200; exec frob "$@"`, "sh"}, args, []string{"torn"})...)
	if out, _ := full.CombinedOutput(); full.ProcessState.ExitCode() != 1 || !strings.Contains(string(out), "the same command resumes") {
		t.Fatalf("%v: %s", full.ProcessState, out)
	}
	output(t, append(args, "torn")...)
	sameFolders(t, "torn", "whole")

	for _, file := range []string{"runs.csv", "series.csv"} {
		if err := os.Truncate("torn/"+file, size("torn/"+file)-7); err != nil {
			t.Fatal(err)
		}
		if out, err := exec.Command("frob", append(args, "torn")...).CombinedOutput(); err != nil || !strings.Contains(string(out), "has 399 of") {
			t.Errorf("with %s torn: %v: %s", file, err, out)
		}
		sameFolders(t, "torn", "whole")
	}

	edited := strings.Replace(contents(t, "torn")["/runs.csv"], "\n2,", "\n3,", 1)
	if err := os.WriteFile("torn/runs.csv", []byte(edited), 0o666); err != nil {
		t.Fatal(err)
	}
	if out, _ := exec.Command("frob", append(args, "torn")...).CombinedOutput(); !strings.Contains(string(out), "runs.csv:3: this line is not") || contents(t, "torn")["/runs.csv"] != edited {
		t.Errorf("an edited file was not left alone: %s", out)
	}
}

func TestASecondProcessIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	args := []string{"batch", "--seeds", "1:1000000000", "--out", "busy"}
	first, _, stderr := start(t, args...)
	ended := watch(first)
	if !awaitUnlessEnded(ended, func() bool { return size("busy/runs.csv") > 0 }) {
		t.Fatalf("%v: %s", first.ProcessState, stderr)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // one that is let in would never end
	defer cancel()
	second := exec.CommandContext(ctx, "frob", args...)
	if out, _ := second.CombinedOutput(); second.ProcessState.ExitCode() != 2 || !strings.Contains(string(out), "another frob") {
		t.Errorf("%v: %s", second.ProcessState, out)
	}
	_ = first.Process.Kill()
	<-ended
}

func TestALongSeriesAndMergedShards(t *testing.T) {
	t.Chdir(t.TempDir())
	args := []string{"sweep", "--seeds", "36:39", "--vary", "INIT_ROCKS=50,51", "--every", "1", "--lineage", "--export", "founders"}
	output(t, append(args, "--out", "whole")...)
	for i := range 3 {
		output(t, append(args, "--out", "parts", "--shard", fmt.Sprint(i, "/3"))...)
	}
	output(t, "merge", "parts", "--out", "parts")
	sameFolders(t, "parts", "whole")
	if n := strings.Count(contents(t, "whole")["/series.csv"], "\n2,38,"); n != 10001 {
		t.Errorf("the survivor has %d samples", n)
	}
}

func BenchmarkSeriesOverhead(b *testing.B) {
	args, plain, sampled := []string{"batch", "-p", "course", "--seeds", "1:25", "--jobs", "1"}, 0.0, 0.0
	for b.Loop() {
		seconds, _ := timed(b, args...)
		plain += seconds
		seconds, _ = timed(b, append(args, "--every", "100", "--out", b.TempDir())...)
		sampled += seconds
	}
	b.ReportMetric(100*(sampled/plain-1), "%-slower")
}

func BenchmarkFirstRowOfAHugePlan(b *testing.B) {
	for b.Loop() {
		cmd, stdout, _ := start(b, "sweep", "--runs", "1000000", "--vary", "INIT_ROCKS=1:100")
		for rows, n := bufio.NewScanner(stdout), 0; n < 2 && rows.Scan(); {
			n++
		}
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		b.ReportMetric(float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MB")
	}
}

//go:build linux

package cli_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// start runs frob with a pipe from its standard output.
func start(t testing.TB, args ...string) (cmd *exec.Cmd, stdout io.ReadCloser, stderr *bytes.Buffer) {
	t.Helper()
	cmd, stderr = exec.CommandContext(t.Context(), "frob", args...), new(bytes.Buffer)
	cmd.Stderr = stderr
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	return cmd, stdout, stderr
}

// watch returns a channel that is closed when a command has ended.
func watch(cmd *exec.Cmd) <-chan struct{} {
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // its ProcessState says how
		close(ended)
	}()
	return ended
}

// awaitUnlessEnded waits for a condition, and reports false if the command ends first.
func awaitUnlessEnded(ended <-chan struct{}, isMet func() bool) bool {
	for !isMet() {
		select {
		case <-ended:
			return false
		case <-time.After(time.Millisecond):
		}
	}
	return true
}

func TestCtrlCLeavesWholeRows(t *testing.T) {
	for _, args := range [][]string{{"batch", "--runs", "1000000000"}, {"trace", "-p", "grass-only", "--set", "MAX_SIMULATION_LENGTH=1000000000"}} {
		cmd, stdout, stderr := start(t, args...)
		rows := bufio.NewReader(stdout)
		header, _ := rows.ReadString('\n')
		if err := cmd.Process.Signal(os.Interrupt); err != nil {
			t.Fatal(err)
		}
		rest, _ := io.ReadAll(rows)
		for row := range strings.Lines(string(rest)) {
			if strings.Count(row, ",") != strings.Count(header, ",") || !strings.HasSuffix(row, "\n") {
				t.Errorf("a torn row: %q", row)
			}
		}
		_ = cmd.Wait()
		if cmd.ProcessState.ExitCode() != 1 || !strings.Contains(stderr.String(), "interrupted") {
			t.Errorf("%v: %s", cmd.ProcessState, stderr)
		}
	}
}

func TestAClosedPipeEndsQuietly(t *testing.T) {
	cmd, stdout, stderr := start(t, "batch", "--seeds", "1:1000000000")
	if err := stdout.Close(); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); err != nil || stderr.String() != "preset v1.0 (built in)\n" {
		t.Errorf("%v: %s", err, stderr)
	}
}

// terminal returns the two ends of a new pseudo-terminal.
func terminal(t *testing.T) (screen, tty *os.File) {
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil {
		t.Skip(err)
	}
	t.Cleanup(func() { _ = screen.Close() })
	_ = unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0) // the open fails if this does
	number, _ := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	if tty, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0); err != nil {
		t.Fatal(err)
	}
	return screen, tty
}

func TestOnATerminal(t *testing.T) {
	for args, want := range map[string]string{"batch": "nothing says what to run", "batch --runs 1000000000": "/1000000000"} {
		screen, tty := terminal(t)
		cmd := exec.CommandContext(t.Context(), "frob", strings.Fields(args)...)
		cmd.Stdin, cmd.Stderr = tty, tty
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		_ = tty.Close()
		shown := ""
		for buffer := make([]byte, 256); !strings.Contains(shown, want); {
			n, err := screen.Read(buffer)
			if shown += string(buffer[:n]); err != nil {
				t.Fatalf("frob %s showed %q, want %q", args, shown, want)
			}
		}
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
}

// timed runs frob to its end, and returns its wall time and peak memory in MB.
func timed(b *testing.B, args ...string) (seconds, megabytes float64) {
	cmd, begun := exec.CommandContext(b.Context(), "frob", args...), time.Now()
	if err := cmd.Run(); err != nil {
		b.Fatal(err)
	}
	return time.Since(begun).Seconds(), float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
}

func BenchmarkTwoJobs(b *testing.B) {
	for preset, seeds := range map[string]string{"course": "1:200", "v1.0": "1:10000"} {
		b.Run(preset, func(b *testing.B) {
			var total [2]float64
			for b.Loop() {
				for i := range total {
					seconds, _ := timed(b, "batch", "-p", preset, "--seeds", seeds, "--jobs", fmt.Sprint(i+1))
					total[i] += seconds
				}
			}
			b.ReportMetric(total[0]/total[1], "speedup")
		})
	}
}

func BenchmarkMemoryOf100000Runs(b *testing.B) {
	for b.Loop() {
		_, megabytes := timed(b, "batch", "--runs", "100000")
		b.ReportMetric(megabytes, "peak-MB")
	}
}

func TestCtrlCSavesTheWorld(t *testing.T) {
	t.Chdir(t.TempDir())
	args := []string{"batch", "-p", "evolve-small", "--seed", "1", "--every", "10", "--lineage"}
	cmd, _, stderr := start(t, append(args, "--set", "MAX_SIMULATION_LENGTH=1000000000", "--save", "w.frob", "--save-every", "500")...)
	ended := watch(cmd)
	if !awaitUnlessEnded(ended, func() bool { return size("w.frob") > 0 }) {
		t.Fatalf("%v: %s", cmd.ProcessState, stderr)
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	<-ended
	var day int
	_, said, _ := strings.Cut(stderr.String(), "interrupted; saved day ")
	if _, err := fmt.Sscan(said, &day); err != nil || cmd.ProcessState.ExitCode() != 1 {
		t.Fatalf("%v: %s", cmd.ProcessState, stderr)
	}
	limit := fmt.Sprint("--set=MAX_SIMULATION_LENGTH=", day+99)
	output(t, append(args, limit, "--out", "whole")...)
	output(t, "batch", "--load", "w.frob", limit, "--out", "parts")
	if out, err := exec.Command("diff", "-r", "-x", "manifest.toml", "whole", "parts").CombinedOutput(); err != nil {
		t.Errorf("%v: %.500s", err, out)
	}
}

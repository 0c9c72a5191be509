//go:build linux

package cli_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// endless is a run that saves often, and does not end by itself.
const endless = "-p eruntic --set MAX_SIMULATION_LENGTH=1000000000 --save w.frob --save-every 50"

// A job is a command that runs beside the test.
type job struct {
	t      *testing.T
	cmd    *exec.Cmd
	ended  <-chan struct{}
	stderr bytes.Buffer // which may be read once it has ended
}

func startJob(t *testing.T, command string) *job {
	t.Helper()
	words := strings.Fields(command)
	j := &job{t: t, cmd: exec.CommandContext(t.Context(), words[0], words[1:]...)}
	j.cmd.Stderr = &j.stderr
	if err := j.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	j.ended = watch(j.cmd)
	t.Cleanup(func() { <-j.ended }) // the end of the test kills it
	return j
}

func (j *job) await(isMet func() bool) {
	j.t.Helper()
	if !awaitUnlessEnded(j.ended, isMet) {
		j.t.Fatalf("%v ended too soon, with %v: %s", j.cmd.Args, j.cmd.ProcessState, &j.stderr)
	}
}

// awaitSave waits until w.frob is not what it was.
func (j *job) awaitSave() {
	j.t.Helper()
	before, _ := os.ReadFile("w.frob") // it is missing at first
	j.await(func() bool {
		now, _ := os.ReadFile("w.frob")
		return !bytes.Equal(now, before)
	})
}

// stop sends signals a millisecond apart, and returns the day that the job saved.
func (j *job) stop(signals ...os.Signal) int {
	j.t.Helper()
	for _, s := range signals {
		_ = j.cmd.Process.Signal(s) // it may have ended already
		time.Sleep(time.Millisecond)
	}
	<-j.ended
	if j.cmd.ProcessState.ExitCode() != 1 {
		j.t.Fatalf("%v: %s", j.cmd.ProcessState, &j.stderr)
	}
	return dayAfter(j.t, "interrupted; saved day ", j.stderr.String())
}

func dayAfter(t *testing.T, words, text string) int {
	t.Helper()
	match := regexp.MustCompile(words + `(\d+)`).FindStringSubmatch(text)
	if match == nil {
		t.Fatalf("want %q and a day in:\n%s", words, text)
	}
	day, _ := strconv.Atoi(match[1])
	return day
}

func savedDay(t *testing.T) int {
	t.Helper()
	return dayAfter(t, "goes on from day ", succeeds(t, "trace", "--load", "w.frob", "--events", "0").stderr)
}

// heedHangups lets the test's children hear SIGHUP, even if the test runs under nohup.
func heedHangups(t *testing.T) {
	heard := make(chan os.Signal, 1)
	signal.Notify(heard, syscall.SIGHUP)
	t.Cleanup(func() { signal.Stop(heard) })
}

func TestEverySignalSavesFirst(t *testing.T) {
	heedHangups(t)
	for name, signals := range map[string][]os.Signal{
		"two SIGTERMs": {syscall.SIGTERM, syscall.SIGTERM},
		"SIGHUP":       {syscall.SIGHUP},
		"a logout":     {syscall.SIGTERM, syscall.SIGHUP},
	} {
		for _, command := range []string{"batch", "map"} {
			t.Run(name+" to "+command, func(t *testing.T) {
				t.Chdir(t.TempDir())
				j := startJob(t, "frob "+command+" --seed 1 "+endless+" --save-every 1000h")
				j.await(func() bool { return exists(".w.frob.lock") })
				if day := j.stop(signals...); day != savedDay(t) {
					t.Errorf("it says that it saved day %d, and the file has day %d", day, savedDay(t))
				}
				hasOnly(t, ".", "w.frob")
			})
		}
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestNohupKeepsARunGoing(t *testing.T) {
	t.Chdir(t.TempDir())
	j := startJob(t, "nohup frob batch --seed 1 "+endless)
	j.awaitSave()
	if err := j.cmd.Process.Signal(syscall.SIGHUP); err != nil {
		t.Fatal(err)
	}
	for range 5 {
		j.awaitSave()
	}
	j.stop(syscall.SIGTERM)
}

func TestALaterCtrlCEndsASaveThatIsStuck(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := syscall.Mkfifo("pipe", 0o666); err != nil {
		t.Fatal(err)
	}
	pipe, err := syscall.Open("pipe", syscall.O_RDONLY|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = syscall.Close(pipe) }()
	// The save is larger than a pipe holds, and only its first byte is read.
	j := startJob(t, "frob map --seed 1 --day 0 --set WORLD_WIDTH=500 --set WORLD_HEIGHT=500 --set INIT_FROBS=100000 --save pipe")
	j.await(func() bool {
		n, _ := syscall.Read(pipe, make([]byte, 1))
		return n == 1
	})
	awaitUnlessEnded(j.ended, func() bool { return j.cmd.Process.Signal(os.Interrupt) != nil })
	<-j.ended
	if j.cmd.ProcessState.Exited() {
		t.Errorf("%v: %s", j.cmd.ProcessState, &j.stderr)
	}
}

func TestASecondWriterOfASaveIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	first := startJob(t, "frob batch --seed 1 "+endless)
	first.awaitSave()
	if err := os.Symlink("w.frob", "link"); err != nil {
		t.Fatal(err)
	}
	for _, second := range []string{"batch --seed 2 --save w.frob", "map --seed 2 --save link", "export --seed 2 -o ./w.frob"} {
		exitsWith(t, 2, second, "another frob is writing this file")
	}
	first.stop(syscall.SIGTERM)
	exitsWith(t, 0, "trace --load w.frob --events 0", "seed 1 goes on")
	hasOnly(t, ".", "link", "w.frob")
}

func TestARequeuedJobMakesProgress(t *testing.T) {
	for _, command := range []string{
		"batch --seed 1",
		"batch --seed 1 --out X --export programs --export zone-0",
		"batch --runs 1",
		"batch --runs 1 --out X",
		"map --seed 1",
	} {
		t.Run(command, func(t *testing.T) {
			t.Chdir(t.TempDir())
			var reached int
			for attempt := range 3 {
				j := startJob(t, "frob "+command+" "+endless)
				j.awaitSave()
				day := j.stop(syscall.SIGTERM)
				if day <= reached {
					t.Fatalf("after day %d it saved day %d: %s", reached, day, &j.stderr)
				}
				if attempt > 0 {
					mustContain(t, j.stderr.String(), fmt.Sprintf("resuming w.frob, which has this run up to day %d\n", reached))
				}
				reached = day
			}
			remove(t, "X")
			hasOnly(t, ".", "w.frob")
		})
	}
}

func TestAJobThatFinishedNoRunSaysSo(t *testing.T) {
	t.Chdir(t.TempDir())
	j := startJob(t, "frob batch -p eruntic --set MAX_SIMULATION_LENGTH=1000000000 --seeds 1:2 --out X")
	j.await(func() bool { return exists("X/runs.csv") })
	_ = j.cmd.Process.Signal(syscall.SIGTERM) // if it has ended, what it said shows why
	<-j.ended
	mustContain(t, j.stderr.String(), "no run was finished this time", "--save")
}

func TestAWindowSavesWhenItIsLost(t *testing.T) {
	heedHangups(t)
	for name, lose := range map[string]func(w *window, server *os.Process) error{
		"the server ends":         func(_ *window, server *os.Process) error { return server.Signal(syscall.SIGTERM) },
		"the window is destroyed": func(w *window, _ *os.Process) error { return exec.Command("xdotool", "windowclose", w.id).Run() },
		"it is cut off":           func(w *window, _ *os.Process) error { return exec.Command("xdotool", "windowkill", w.id).Run() },
		"SIGHUP":                  func(w *window, _ *os.Process) error { return w.cmd.Process.Signal(syscall.SIGHUP) },
	} {
		t.Run(name, func(t *testing.T) {
			server := startDisplay(t)
			t.Chdir(t.TempDir())
			w := openWindow(t, "run", "--seed", "7", "--paused", "--save", "w.frob")
			w.shows("paused on day 0$")
			w.xdotool("key", "Right")
			w.shows("paused on day 1$")
			if err := lose(w, server); err != nil {
				t.Fatal(err)
			}
			<-w.exited
			said := readFile(t, w.file("stderr"))
			if !w.cmd.ProcessState.Exited() || strings.Contains(said, "goroutine") || !exists("w.frob") {
				t.Fatalf("%v: %s", w.cmd.ProcessState, said)
			}
			if day := savedDay(t); day != 1 {
				t.Errorf("it saved day %d: %s", day, said)
			}
			hasOnly(t, ".", "w.frob")
		})
	}
}

func TestAWindowGoesOnWithoutStandardOutput(t *testing.T) {
	startDisplay(t)
	t.Chdir(t.TempDir())
	if ended := endingOf(t, "sh", "-c", "exec frob --seed 1 --speed max --runs 3 1</dev/null"); ended.status != 0 {
		t.Errorf("exit status %d: %s", ended.status, ended.stderr)
	}
	// Where the rows are the point, and where they are lost to a full disk, it is a failure.
	for _, command := range []string{"frob batch --seeds 1:3 1</dev/null", "frob --seed 1 --speed max --runs 3 >/dev/full"} {
		if ended := endingOf(t, "sh", "-c", command); ended.status != 1 {
			t.Errorf("%s: exit status %d: %s", command, ended.status, ended.stderr)
		}
	}
}

//go:build linux

package cli_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// injecting runs frob with a fault in one system call, such as "flock:error=ENOSYS".
// It also returns strace's log of that call, and of the files that were opened.
func injecting(t *testing.T, fault, command string) (ended ending, log string) {
	t.Helper()
	need(t, "strace")
	path := filepath.Join(t.TempDir(), "log")
	call, _, _ := strings.Cut(fault, ":")
	strace := []string{"-f", "-o", path, "-e", "trace=openat," + call, "-e", "inject=" + fault, "frob"}
	ended = endingOf(t, "strace", slices.Concat(strace, strings.Fields(command))...)
	return ended, readFile(t, path)
}

// killInASave kills a command as it is about to finish a save. That is at most its tenth.
func killInASave(t *testing.T, command string) {
	t.Helper()
	if ended, _ := injecting(t, "fsync:signal=KILL:when=10", command); ended.status != -1 {
		t.Fatalf("frob %s was not killed: exit status %d: %s", command, ended.status, ended.stderr)
	}
}

func TestLocksOnOtherFileSystems(t *testing.T) {
	for command, leaves := range map[string]string{
		"batch --seeds 1:2 --out o":        "o",
		"batch --seed 1 --save w.frob":     "w.frob",
		"export --seed 1 --day 5 -o f.csv": "f.csv",
	} {
		for fault, warns := range map[string]bool{"EBADF:when=1": false, "ENOSYS": true, "ENOLCK": true, "EOPNOTSUPP": true} {
			t.Run(fault+" "+command, func(t *testing.T) {
				t.Chdir(t.TempDir())
				ended, log := injecting(t, "flock:error="+fault, command)
				if ended.status != 0 || strings.Contains(ended.stderr, "cannot be locked on this file system") != warns {
					t.Errorf("exit status %d: %s", ended.status, ended.stderr)
				}
				mustContain(t, log, "(INJECTED)", `.lock", O_RDWR`) // NFS locks only what is open for writing
				hasOnly(t, ".", leaves)
			})
		}
	}
}

func TestManyFilesWithoutLocksGetOneWarning(t *testing.T) {
	t.Chdir(t.TempDir())
	exitsWith(t, 0, "batch --seeds 1:3 --every 500 --out o")
	ended, _ := injecting(t, "flock:error=ENOSYS", "report o --figures figures")
	if ended.status != 0 || strings.Count(ended.stderr, "cannot be locked") != 1 {
		t.Errorf("exit status %d: %s", ended.status, ended.stderr)
	}
}

func TestAFailedSaveLeavesTheLastOne(t *testing.T) {
	t.Chdir(t.TempDir())
	output(t, "map", "--seed", "1", "--day", "5", "--save", "w.frob")
	before := readFile(t, "w.frob")
	ended, _ := injecting(t, "fsync:error=ENOSPC", "map --load w.frob --day 9 --save w.frob")
	if ended.status != 1 || readFile(t, "w.frob") != before {
		t.Errorf("exit status %d: %s", ended.status, ended.stderr)
	}
	hasOnly(t, ".", "w.frob")
}

func TestTheSameCommandAfterAKillGivesTheUnbrokenResult(t *testing.T) {
	const (
		lab      = "-p eruntic --seed 1 --set MAX_SIMULATION_LENGTH=600 --set COLLECT_DATA_EVERY=7 "
		exports  = " --export programs --export zone-0 --export zone-1"
		between  = "batch -p eruntic --seed 1 --set MAX_SIMULATION_LENGTH=30 --set COLLECT_DATA_EVERY=7 --every 9 --lineage"
		midday   = "batch -p evolve-small --seed 2 --set MAX_STEPS=1002"
		goingOn  = "batch --load ../a.frob --out X --set MAX_SIMULATION_LENGTH=600"
		stepping = " --set MAX_STEPS=1000000000"
	)
	for name, c := range map[string]struct{ origin, command, says string }{
		"exports":          {command: "batch " + lab + "--every 9 --lineage --out X" + exports},
		"map":              {command: "map " + lab + "--day 590"},
		"loaded":           {origin: between, command: goingOn + exports},
		"loaded and set":   {origin: between, command: goingOn + " --set MOVEMENT_COST=0.4" + exports, says: "the intervention"},
		"set within a day": {origin: midday, command: goingOn + stepping + " --set strains.0.max_apply=0", says: "do not repeat it"},
		"loaded map":       {origin: midday, command: "map --load ../a.frob --day 590 --set strains.0.max_apply=0" + stepping},
	} {
		t.Run(name, func(t *testing.T) {
			root := t.TempDir()
			if c.origin != "" {
				output(t, append(strings.Fields(c.origin), "--save", filepath.Join(root, "a.frob"))...)
			}
			command := c.command + " --save b.frob --save-every 10"
			enter(t, root, "unbroken")
			want := output(t, strings.Fields(c.command+" --save b.frob")...)
			wantFiles := contents(t, filepath.Join(root, "unbroken"))

			enter(t, root, "broken")
			killInASave(t, command)
			if left, _ := filepath.Glob("b.frob.*.tmp"); len(left) != 1 || !exists(".b.frob.lock") {
				t.Fatalf("the kill left %q", left)
			}
			for range 2 { // the second time it is finished
				ended := succeeds(t, strings.Fields(command)...)
				mustContain(t, ended.stderr, "resuming b.frob", c.says)
				if ended.stdout != want {
					t.Errorf("it printed:\n%s\nwant:\n%s", ended.stdout, want)
				}
				sameContents(t, contents(t, filepath.Join(root, "broken")), wantFiles)
			}
		})
	}
}

// enter makes a folder, and goes into it.
func enter(t *testing.T, root, name string) {
	t.Helper()
	dir := filepath.Join(root, name)
	if err := os.Mkdir(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
}

func TestAFinishedFolderMayBeReadOnly(t *testing.T) {
	t.Chdir(t.TempDir())
	command := "frob batch --seeds 1:2 --out o"
	if os.Geteuid() == 0 {
		command = "setpriv --bounding-set=-dac_override " + command // or permissions would not bind
	}
	script := command + " && chmod -R a-w o && " + command + "; status=$?; chmod -R u+w o; exit $status"
	if ended := endingOf(t, "sh", "-c", script); ended.status != 0 {
		t.Errorf("exit status %d: %s", ended.status, ended.stderr)
	}
}

//go:build linux

package cli_test

import (
	"crypto/rand"
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

var withSlurm = flag.Bool("slurm", false, "also test on a private one-node Slurm")

const slurmConf = `ClusterName=frob
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=%[1]d
SlurmdPort=%[2]d
SlurmUser=%[3]s
SlurmdUser=%[3]s
AuthInfo=socket=%[4]s/munge.socket
StateSaveLocation=%[4]s
SlurmdSpoolDir=%[4]s
SlurmctldPidFile=%[4]s/slurmctld.pid
SlurmdPidFile=%[4]s/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
ReturnToService=2
NodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=3
PartitionName=all Nodes=node Default=YES State=UP
`

func freePort(t *testing.T) int {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	return listener.Addr().(*net.TCPAddr).Port
}

// startSlurm starts a cluster of one node on loopback, with all its state in a temporary folder.
func startSlurm(t *testing.T) {
	t.Setenv("PATH", os.Getenv("PATH")+":/usr/sbin")
	need(t, "munged", "slurmctld", "slurmd", "sbatch")
	dir := t.TempDir()
	me, err := user.Current()
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"munge.key":  rand.Text() + rand.Text(),
		"slurm.conf": fmt.Sprintf(slurmConf, freePort(t), freePort(t), me.Username, dir),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("SLURM_CONF", filepath.Join(dir, "slurm.conf"))
	daemon := func(ready func() bool, name string, args ...string) {
		cmd, log := exec.Command(name, args...), new(strings.Builder)
		cmd.Stderr, cmd.WaitDelay = log, time.Second
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() {
			_ = cmd.Process.Signal(syscall.SIGTERM)
			if _ = cmd.Wait(); t.Failed() {
				t.Log(name, log)
			}
		})
		for giveUp := time.Now().Add(time.Minute); !ready(); time.Sleep(100 * time.Millisecond) {
			if time.Now().After(giveUp) {
				t.Fatal(name, " did not start")
			}
		}
	}
	nodeIs := func(state string) func() bool {
		return func() bool {
			out, err := exec.Command("sinfo", "--noheader", "--format", "%t").Output()
			return err == nil && strings.Contains(string(out), state)
		}
	}
	daemon(func() bool { return size(dir+"/munged.pid") > 0 }, "munged", "--foreground", "--force", "--socket", dir+"/munge.socket",
		"--key-file", dir+"/munge.key", "--pid-file", dir+"/munged.pid", "--seed-file", dir+"/munged.seed")
	daemon(nodeIs(""), "slurmctld", "-D", "-i")
	daemon(nodeIs("idle"), "slurmd", "-D", "-N", "node")
}

func TestSlurmAndParallelGiveTheUnshardedBytes(t *testing.T) {
	if !*withSlurm {
		t.Skip("give -slurm to run this")
	}
	script, err := filepath.Abs("../../../examples/sweep.sbatch")
	if err != nil {
		t.Fatal(err)
	}
	need(t, "parallel")
	startSlurm(t)
	t.Chdir(t.TempDir())
	if err := os.WriteFile("e.toml", []byte("runs = 50\nseed = 9\nevery = 200\nlineage = true\n[vary]\nINIT_ROCKS = [0, 50]\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	output(t, "sweep", "e.toml", "--out", "whole")
	for dir, command := range map[string][]string{
		"slurm":    {"timeout", "200", "sbatch", "--wait", "--array=5-11:3", script, "e.toml", "slurm"},
		"parallel": {"sh", "-c", "seq 0 2 | parallel frob sweep e.toml --out parallel --jobs 1 --shard {}/3"},
	} {
		if out, err := exec.CommandContext(t.Context(), command[0], command[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %v: %s", command, err, out)
		}
		output(t, "merge", dir, "--out", dir)
		if sameFolders(t, dir, "whole"); size(dir+"/shard-2-of-3/runs.csv") == 0 {
			t.Errorf("%s did not make three shards", dir)
		}
	}
	t.Run("a smaller array redoes its own shards", func(t *testing.T) { testRedoingTasks(t, script) })
}

func testRedoingTasks(t *testing.T, script string) {
	submit := func(array string) {
		t.Helper()
		sbatch := exec.CommandContext(t.Context(), "timeout", "200", "sbatch", "--wait", "--array="+array, script, "e.toml", "redone")
		if out, err := sbatch.CombinedOutput(); err != nil {
			t.Fatalf("sbatch --array=%s: %v: %s", array, err, out)
		}
	}
	submit("1-5")
	for array, shards := range map[string][]int{"4": {3}, "1,2,4": {0, 1, 3}} {
		for _, shard := range shards {
			remove(t, fmt.Sprintf("redone/shard-%d-of-5", shard))
		}
		submit(array)
		hasOnly(t, "redone", "shard-0-of-5", "shard-1-of-5", "shard-2-of-5", "shard-3-of-5", "shard-4-of-5")
		merged := t.TempDir()
		output(t, "merge", "redone", "--out", merged)
		sameFolders(t, merged, "whole")
	}
}

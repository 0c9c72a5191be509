//go:build linux && !race

package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"frobworld/internal/testkit"
	"frobworld/internal/text/texttest"
)

// refuses runs a line of shell with 1 GB for its data. The race detector could not
// start with so little. Go's own crash also exits with 2, so the message must match too.
func refuses(t *testing.T, line, want string) {
	t.Helper()
	// Each thread's stack counts as data, and how many threads Go starts depends on the machine, so stacks are kept small.
	// A cap on address space would also count the gigabyte and more that Go and the C library reserve and never fill.
	const prelude = `ulimit -d 1000000 && ulimit -s 1024 && ulimit -t 60 && one() { frob batch --seed 1 --runs 1 "$@"; } && `
	cmd := exec.CommandContext(t.Context(), "sh", "-c", prelude+line)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, _ := cmd.Output()
	if message := stderr.String(); cmd.ProcessState.ExitCode() != 2 || len(stdout) > 0 || !strings.Contains(message, want) || strings.Contains(message, "goroutine") {
		t.Errorf("%s: %v, %.300s; want status 2, no rows, and %q", line, cmd.ProcessState, message, want)
	}
}

func TestEachLimitIsNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	for i := range 18 {
		texttest.Write(t, fmt.Sprintf("chain%d.toml", i), fmt.Sprintf("extends = 'chain%d.toml'", i+1))
	}
	texttest.Write(t, "deep.toml", "a = "+strings.Repeat("[", 1e6))
	texttest.Write(t, "crowd.csv", strings.Repeat(strings.Repeat("1,", 18)+"1\n", 1e6+1))
	for name, size := range map[string]int64{"big.toml": 1 << 20, "big.kf": 1 << 20, "big.lisp": 1 << 20, "big.csv": 200 << 20, "manifest.toml": 1 << 30} {
		texttest.Write(t, name, "")
		if err := os.Truncate(name, size+1); err != nil {
			t.Fatal(err)
		}
	}
	const evolve, eruntic = "one -p evolve --set ", "one -p eruntic --set "
	for _, c := range [][2]string{
		{"one --set WORLD_WIDTH=2", "from 3 to 10000"},
		{"one --set WORLD_HEIGHT=10001", "from 3 to 10000"},
		{"one --set WORLD_WIDTH=10000 --set WORLD_HEIGHT=2501", "limit of 25 million cells"},
		{"one --set WORLD_WIDTH=5000 --set WORLD_HEIGHT=5000 --set INIT_FROBS=25000000", "do not fit in the 24980004 cells"},
		{"one --set MAX_SIMULATION_LENGTH=1000000001", "from 1 to 1000000000"},
		{"one --set ROCK_BUMP_PENALTY=-1000001", "from -1000000 to 1000000"},
		{"one --set frob_tax=1000001", "from -1000000 to 1000000"},
		{"one --set update_period=100001", "from 1 to 100000"},
		{"one --set grass_backoff=period+1", "from 1 to 100000"},
		{"one --set move_weight=" + strings.Repeat("1+", 2048) + "1", "limit of 4 KiB"},
		{"one --set species.a.founders=crowd.csv", "crowd.csv:1000001: the file is over the limit of 1 million founders"},
		{"one --set species.a.founders=big.csv", "limit of 200 MiB"},
		{"one -p big.toml", "limit of 1 MiB"},
		{"one -p chain0.toml", "limit of 16"},
		{"one -p deep.toml", "over 32 deep"},

		{"frob batch --runs 1000000001", "1000000000"},
		{"frob batch --seeds 1:1000000001", "limit of 1000000000 runs"},
		{"echo 1000000001 | frob batch", "limit of 1000000000"},
		{"frob sweep --runs 500000001 --vary INIT_FROBS=1,2", "limit of 1000000000 runs"},
		{"frob sweep --runs 1 --vary INIT_FROBS=0:10000", "limit of 10000 points"},
		{"frob sweep --runs 1 --vary INIT_FROBS=1:100 --vary INIT_ROCKS=0:100", "limit of 10000 points"},
		{"frob sweep --runs 1 --vary FROB_GENESIS_MASS=990002:1000001", "from 1 to 1000000"},
		{"frob batch --seeds 1:5 --out o --shard 0/1000001", "from 1 to 1000000"},
		{"frob sweep big.toml", "limit of 1 MiB"},
		{"frob report .", "limit of 1024 MiB"},
		{"frob kforth big.kf", "limit of 1 MiB"},
		{`tr "\0" A <big.kf | frob f7`, "limit of 1 MiB"},

		{"one -p wolf-island --set WORLD_WIDTH=2001", "from 1 to 2000"},
		{"one -p wolf-island --set INIT_HARES=10000001", "from 0 to 10000000"},
		{"one -p wolf-island --set INIT_HARES=10000000 --set MAX_ANIMALS=10000000", "limit of MAX_ANIMALS = 10000000"},
		{"one -p wolf-island --set MAX_SIMULATION_LENGTH=1000000001", "from 1 to 1000000000"},
		{"one -p wolf-island --set spread=1000001", "from -1000000 to 1000000"},

		{eruntic + "MAX_X=1001", "from 1 to 1000"},
		{eruntic + "MAX_SIMULATION_LENGTH=1000000001", "from 1 to 1000000000"},
		{eruntic + "region.world.animals=1000001", "from 0 to 1000000"},
		{eruntic + "region.world.animals=1000000", "does not fit in its"},
		{eruntic + "region.world.program=big.lisp", "limit of 1 MiB"},
		{eruntic + "'region.world.program=" + strings.Repeat("(prog2 ", 101) + "'", "limit of MAX_PROGRAM_DEPTH"},

		{evolve + "WORLD_WIDTH=3001", "from 5 to 3000"},
		{evolve + "MAX_SIMULATION_LENGTH=1000000000001", "from 1 to 1000000000000"},
		{evolve + "strains.0.population=100001", "from 0 to 100000"},
		{evolve + "strains.0.population=100000 --set strains.0.energy=100000 --set WORLD_WIDTH=300 --set WORLD_HEIGHT=300", "do not fit in 300 x 300"},
		{evolve + "strains.0.energy=2147483648", "from 0 to 2147483647"},
		{evolve + "strains.0.program=big.kf", "limit of 1 MiB"},
	} {
		refuses(t, c[0], c[1])
	}
}

func TestEndlessInputIsRefused(t *testing.T) {
	testkit.Slow(t)
	t.Chdir(t.TempDir())
	for _, name := range []string{"in.toml", "in.csv", "in.kf", "in.lisp", "manifest.toml"} {
		if err := os.Symlink("/dev/stdin", name); err != nil {
			t.Fatal(err)
		}
	}
	if out, err := exec.CommandContext(t.Context(), "frob", "batch", "--seeds", "1:2", "--out", "out").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	const size, pipe = "limit of 1 MiB", "limit of 16 MiB"
	for _, c := range []struct{ command, ofZeros, ofOnes string }{
		{"one -p in.toml", size, size},
		{"frob sweep in.toml", size, size},
		{"frob kforth", size, size},
		{"frob f7", pipe, pipe},
		{"frob report out --notes in.csv", size, size},
		{"one -p evolve --set strains.0.program=in.kf", size, size},
		{"one -p eruntic --set region.world.program=in.lisp", size, size},
		{"one --set species.a.founders=in.csv", pipe, pipe},
		{"frob report .", pipe, pipe},
		{"frob batch", "a zero byte", "follows the run count"},
		{"frob compare in.csv out", "a zero byte", "limit of 10000 lines"},
		{"frob batch --load in.csv", "not a saved world", "not a saved world"},
	} {
		refuses(t, c.command+" </dev/zero", c.ofZeros)
		refuses(t, "yes 1 | "+c.command, c.ofOnes)
	}
	for _, c := range [][2]string{
		{"(echo 0; yes 1) | frob batch", "standard input:10000002: the list is over the limit of 10 million seeds"},
		{"yes '' | frob batch", size},
		{"(echo 0; yes '# a') | frob batch", size},
		{`yes 1 | tr -d '\n' | frob batch`, size},
		{"yes 1,1 | frob compare in.csv out", "limit of 1 million rows"},
		{"(echo seed,days; yes '') | frob compare in.csv out", "limit of 2000000 in a row"},
		{"(echo frob saved world, format 1; yes) | frob batch --load in.csv", pipe},
	} {
		refuses(t, c[0], c[1])
	}
}

func TestTheDefaultJobsFitInMemory(t *testing.T) {
	const script = `ulimit -d 2000000; GOMAXPROCS=8 frob batch --seeds 1:8 --set MAX_SIMULATION_LENGTH=1 --set WORLD_WIDTH=2000 --set WORLD_HEIGHT=2000`
	if out, err := exec.CommandContext(t.Context(), "bash", "-c", script).CombinedOutput(); err != nil || !strings.Contains(string(out), "so runs go 2 at a time") {
		t.Errorf("%v: %s", err, out)
	}
}

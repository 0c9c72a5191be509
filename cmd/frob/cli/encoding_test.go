package cli_test

import (
	"os/exec"
	"strings"
	"testing"

	"frobworld/internal/text/texttest"
)

func TestWindows1252IsNamedForEveryKindOfFile(t *testing.T) {
	t.Chdir(t.TempDir())
	const word = "caf\xe9\n"
	const short = " --set MAX_SIMULATION_LENGTH=2"
	for _, c := range []struct{ file, text, command string }{
		{"seeds.txt", "# " + word + "0 5 6 0", "batch seeds.txt --out out" + short},
		{"mine.toml", "# " + word + "extends = 'course'", "batch --runs 1 -p mine.toml" + short},
		{"plan.toml", "# " + word + "runs = 1\n[vary]\nINIT_FROBS = [1, 2]", "sweep plan.toml" + short},
		{"founders.csv", word + strings.Repeat("9,", 19), "batch --runs 1 --set species.a.founders=founders.csv" + short},
		{"strain.kf", "; " + word + "{ 1 }", "batch --runs 1 -p evolve-small --set strains.0.program=strain.kf" + short},
		{"sum.kf", "; " + word + "{ 1 }", "kforth sum.kf"},
		{"genome.f7", "AB\xa0CD", "f7 genome.f7"},
		{"notes.md", word, "report out --notes notes.md"},
		{"theirs.csv", word + "seed,days\n1,2\n2,1\n", "compare out theirs.csv"},
	} {
		texttest.Write(t, c.file, c.text)
		out, err := exec.CommandContext(t.Context(), "frob", strings.Fields(c.command)...).CombinedOutput()
		if err != nil || strings.Count(string(out), c.file+" is not UTF-8, so it is read as Windows-1252") != 1 {
			t.Errorf("frob %s: %v, %s", c.command, err, out)
		}
	}
}

//go:build linux

package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"frobworld/internal/testkit"
	"frobworld/internal/text/texttest"
)

// makeInputs fills the present folder with one of each thing that a command can read.
func makeInputs(t *testing.T) {
	texttest.Write(t, "base.toml", "extends = 'course'\n[params]\nMAX_SIMULATION_LENGTH = 20\n")
	texttest.Write(t, "mine.toml", "extends = 'base.toml'\n[species.old]\nfounders = 'founders.csv'\n")
	texttest.Write(t, "walk.kf", "{ 1 1 OMOVE pop }\n")
	texttest.Write(t, "seeds", "0 1 0\n")
	texttest.Write(t, "notes", "Slow frobs won.\n")
	for _, command := range []string{
		"export -p course --seed 1 --day 5 -o founders.csv",
		"batch -p mine.toml seeds --every 10 --lineage --out G",
		"batch -p mine.toml --seeds 1:2 --shard 0/2 --out S",
		"batch -p mine.toml --seeds 1:2 --shard 1/2 --out S",
		"map -p course --seed 1 --day 5 --save w.frob",
	} {
		exitsWith(t, 0, command)
	}
	texttest.Write(t, "genome", output(t, "f7", "--random", "300", "--seed", "1", "--genome"))
}

func TestNoOutputReplacesAnInput(t *testing.T) {
	root := t.TempDir()
	t.Chdir(root)
	t.Setenv("DISPLAY", "") // so that no window waits for ever
	makeInputs(t)
	const (
		export = "export --day 9 -o %s.csv"
		record = "record --day 9 -o %s.png"
	)
	savers := []string{"map --day 9 --save %s.frob", "batch --save %s.frob", "run --save %s.frob"}
	all := append([]string{export, record}, savers...)
	folder := []string{"G/runs.csv", "G/runs.sum", "G/series.csv", "G/manifest.toml", "G/seeds.txt", "G/lineage/0.csv", "mine.toml"}
	before := contents(t, root)
	for _, c := range []struct {
		reads           string
		inputs, writers []string
	}{
		{"-p mine.toml --seed 1", []string{"mine.toml", "base.toml", "founders.csv"}, all},
		{"-p evolve-small --seed 1 --set strains.0.program=walk.kf", []string{"walk.kf"}, all},
		{"--from G", folder, []string{export, record, savers[0], savers[2]}},
		{"--from S --run 0", []string{"S/shard-0-of-2/runs.csv", "S/shard-1-of-2/manifest.toml"}, []string{export, savers[0]}},
		{"--load w.frob", []string{"w.frob"}, []string{export, record}},
		{"seeds", []string{"seeds"}, []string{savers[1]}},
		{"-p mine.toml seeds --every 10 --lineage --out G", folder, []string{savers[1]}},
		{"G --notes notes", []string{"notes", "G/runs.csv"}, []string{"report -o %s.pdf"}},
		{"genome", []string{"genome"}, []string{"f7 -o %s.png"}},
	} {
		for _, input := range testkit.Size(c.inputs[:1], c.inputs) {
			for _, writer := range c.writers {
				for _, command := range everyWayToName(t, input, writer) {
					exitsWith(t, 2, command+" "+c.reads, "would replace")
				}
			}
		}
	}
	mustContain(t, endingOf(t, "sh", "-c", "frob batch --save seeds < seeds").stderr, "would replace the file on standard input")
	sameContents(t, contents(t, root), before)
}

// everyWayToName returns commands that write to an input through links, and by its path if any extension will do.
func everyWayToName(t *testing.T, input, writer string) []string {
	target, err := filepath.Abs(input)
	if err != nil {
		t.Fatal(err)
	}
	extension := filepath.Ext(writer)
	links := t.TempDir()
	if err := os.Symlink(target, links+"/soft"+extension); err != nil {
		t.Fatal(err)
	}
	commands := []string{fmt.Sprintf(writer, links+"/soft")}
	if !strings.HasPrefix(input, "G/lineage") { // replacing a hard link to one of those leaves it as it is
		if err := os.Link(target, links+"/hard"+extension); err != nil {
			t.Fatal(err)
		}
		commands = append(commands, fmt.Sprintf(writer, links+"/hard"))
	}
	if extension != ".png" && extension != ".pdf" {
		commands = append(commands, fmt.Sprintf(strings.TrimSuffix(writer, extension), "G/../"+input))
	}
	return commands
}

// After a link to a folder, ".." is the folder above its target, and not the one that holds the link.
func TestAPathThroughALinkAndBackIsGuarded(t *testing.T) {
	root := t.TempDir()
	t.Chdir(root)
	exitsWith(t, 0, "batch -p course --set MAX_SIMULATION_LENGTH=20 --seeds 1:1 --lineage --out G")
	before := contents(t, "G")
	if err := os.Symlink("G/lineage", "link"); err != nil {
		t.Fatal(err)
	}
	exitsWith(t, 2, "export --from G -o link/../runs.csv", "would replace")
	exitsWith(t, 2, "export --from G -o link/../series.csv", "would replace") // which is not there yet
	exitsWith(t, 2, "export --from G -o link/../lineage/new.csv", "would replace")
	sameContents(t, contents(t, "G"), before)
	exitsWith(t, 0, "export --from G -o link/../mine.csv")
	hasOnly(t, ".", "G", "link")
}

func TestTheShardsOfAMergedFolderAreGuarded(t *testing.T) {
	t.Chdir(t.TempDir())
	const batch = "batch -p course --set MAX_SIMULATION_LENGTH=20 --seeds 1:2 --out S --shard "
	exitsWith(t, 0, batch+"0/2")
	exitsWith(t, 0, batch+"1/2")
	exitsWith(t, 0, "merge S --out S")
	before := contents(t, "S")
	exitsWith(t, 2, "export --from S --run 0 -o S/shard-1-of-2/runs.csv", "would replace")
	exitsWith(t, 2, "report S -o S/shard-0-of-2/runs.csv", "would replace")
	exitsWith(t, 2, "export --from S/shard-0-of-2 --run 0 -o S/runs.csv", "would replace")
	sameContents(t, contents(t, "S"), before)
}

func TestASaveStaysOutOfItsFoldersWay(t *testing.T) {
	t.Chdir(t.TempDir())
	exitsWith(t, 2, "batch --seed 1 --runs 1 --out o --save o", "would replace the folder o")
	exitsWith(t, 2, "batch --seed 1 --runs 1 --out o --save o/runs.csv", "its folder does not exist")
	hasOnly(t, ".")
	enter(t, ".", "o")
	exitsWith(t, 2, "batch --seed 1 --runs 1 --out . --save runs.csv", "would replace")
	exitsWith(t, 2, "batch --seed 1 --runs 1 --out . --save ../o/RUNS.CSV", "would replace")
	hasOnly(t, ".")
	exitsWith(t, 0, "batch --seed 1 --runs 1 --out . --save w.frob")
	exitsWith(t, 0, "batch --seed 1 --runs 1 --out . --save w.frob", "has 1 of its 1 runs")
	hasOnly(t, ".", ".lock", "manifest.toml", "runs.csv", "runs.sum", "w.frob")
}

func TestNoEndingLeavesAStrayFile(t *testing.T) {
	t.Setenv("DISPLAY", "")
	const failing = " --seed 1 --set move_weight=100/(3-day)"
	for _, c := range []struct {
		command string
		status  int
		leaves  []string
	}{
		{"batch --seed 1 --set MAX_SIMULATION_LENGTH=9 --save w", 0, []string{"w"}},
		{"map --seed 1 --day 9 --save w", 0, []string{"w"}},
		{"export --seed 1 --day 9 -o f.csv", 0, []string{"f.csv"}},
		{"record --seed 1 --day 9 -o a.gif", 0, []string{"a.gif"}},
		{"f7 --random 300 --seed 1 -o a.png", 0, []string{"a.png"}},
		{"run --seed 1 --save w", 1, nil},
		{"batch --seed 1 --save w --out /dev/null", 2, nil},
		{"batch --seed 1 --runs 2 --save w", 2, nil},
		{"export -o f.csv" + failing, 1, nil},
		{"batch --save w" + failing, 1, []string{"w"}},
		{"map --save w" + failing, 1, []string{"w"}},
	} {
		t.Run(c.command, func(t *testing.T) {
			t.Chdir(t.TempDir())
			exitsWith(t, c.status, c.command)
			hasOnly(t, ".", c.leaves...)
		})
	}
}

package cli_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"frobworld/internal/text/texttest"
)

// smallBatch is the command of testdata/batch-1, less its --out. All six of its runs survive.
var smallBatch = strings.Fields("batch -p course --seeds 1:6 --set MAX_SIMULATION_LENGTH=300 --every 100")

// resavings change how a file is spelt, and none of its values.
var resavings = map[string]func(string) string{
	"CRLF":            func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
	"CR":              func(text string) string { return strings.ReplaceAll(text, "\n", "\r") },
	"BOM":             func(text string) string { return "\ufeff" + text },
	"no last newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
	"TRUE":            func(text string) string { return strings.ReplaceAll(text, ",true,", ",TRUE,") },
	"no final zeros":  func(text string) string { return strings.ReplaceAll(text, ".0000,", ",") },
}

func resave(t *testing.T, dir string, change func(string) string) {
	t.Helper()
	for name := range contents(t, dir) {
		rewrite(t, dir+name, change)
	}
}

// firstLines returns a change that cuts a file short.
func firstLines(n int) func(string) string {
	return func(text string) string { return strings.Join(slices.Collect(strings.Lines(text))[:n], "") }
}

// An example is an experiment whose folders are in the working directory: whole, unfinished, and parts with two shards.
type example struct {
	command []string
	runs    int
}

// newExample lists its seeds and keeps a lineage, so as to have every kind of file.
func newExample(t *testing.T) example {
	t.Chdir(t.TempDir())
	texttest.Write(t, "seeds", "0 1 2 3 4 5 6 0")
	command := strings.Fields("batch seeds -p course --set MAX_SIMULATION_LENGTH=300 --every 100 --lineage")
	succeeds(t, with(command, "--out", "whole")...)
	succeeds(t, with(command, "--out", "parts", "--shard", "0/2")...)
	succeeds(t, with(command, "--out", "parts", "--shard", "1/2")...)
	copyFolder(t, "whole", "unfinished")
	rewrite(t, "unfinished/runs.csv", firstLines(4))
	return example{command: command, runs: 6}
}

func releasedExample(t *testing.T) example {
	inCopyOfTestdata(t, "folder-1", "unfinished-1", "shards-1")
	copyFolder(t, "folder-1", "whole")
	copyFolder(t, "unfinished-1", "unfinished")
	copyFolder(t, "shards-1", "parts")
	return example{command: releasedSweep, runs: 4}
}

// resume returns what the command says of the folder G.
func (e example) resume(t *testing.T) string {
	t.Helper()
	return succeeds(t, with(e.command, "--out", "G")...).stderr
}

// inBothFormats runs a test on folders of the release, and on new ones.
func inBothFormats(t *testing.T, test func(*testing.T, example)) {
	t.Run("format 1", func(t *testing.T) { test(t, releasedExample(t)) })
	t.Run("format 2", func(t *testing.T) { test(t, newExample(t)) })
}

// fresh replaces the folder G with a copy of another.
func fresh(t *testing.T, from string) {
	t.Helper()
	remove(t, "G")
	copyFolder(t, from, "G")
}

// hasTheWholeTables checks the folder G.
func hasTheWholeTables(t *testing.T) {
	t.Helper()
	plain := resavings["no final zeros"] // a number stays as its owner spelt it
	for _, table := range []string{"/runs.csv", "/series.csv"} {
		sameText(t, plain(readFile(t, "G"+table)), plain(readFile(t, "whole"+table)))
	}
}

func TestAResavedFolderIsResumedAndMerged(t *testing.T) {
	inBothFormats(t, func(t *testing.T, e example) {
		fresh(t, "whole")
		finished := e.resume(t)
		mustContain(t, finished, fmt.Sprintf("which has %d of its %[1]d runs", e.runs))
		fresh(t, "unfinished")
		resumed := e.resume(t)
		fresh(t, "parts")
		merged := succeeds(t, "merge", "G", "--out", "G").stderr
		for name, change := range resavings {
			t.Run(name, func(t *testing.T) {
				fresh(t, "whole")
				resave(t, "G", change)
				sameText(t, e.resume(t), finished)
				sameText(t, readFile(t, "G/runs.csv"), change(readFile(t, "whole/runs.csv")))

				fresh(t, "unfinished")
				resave(t, "G", change)
				sameText(t, e.resume(t), resumed)
				hasTheWholeTables(t)
				sameText(t, e.resume(t), finished)

				fresh(t, "parts")
				resave(t, "G/shard-1-of-2", change)
				sameText(t, succeeds(t, "merge", "G", "--out", "G").stderr, merged)
				hasTheWholeTables(t)
				sameText(t, e.resume(t), finished)
			})
		}
	})
}

func sameText(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestAResavedFolderIsReportedAndCompared(t *testing.T) {
	inCopyOfTestdata(t, "batch-1")
	succeeds(t, with(smallBatch, "--out", "batch-2")...)
	for _, dir := range []string{"batch-1", "batch-2"} {
		answers := func(t *testing.T) string {
			text, warnings := reportOf(t, "G")
			compared := succeeds(t, "compare", "batch-1", "G", "G/runs.csv")
			return text + warnings + compared.stdout + compared.stderr
		}
		fresh(t, dir)
		want := answers(t)
		mustContain(t, want, "6 of 6 populations survived", "\nG (6 runs)", "\nG/runs.csv (6 runs)")
		for name, change := range resavings {
			t.Run(dir+" "+name, func(t *testing.T) {
				fresh(t, dir)
				resave(t, "G", change)
				sameText(t, answers(t), want)
			})
		}
	}
}

// setCell returns a change of one cell. Lines count from 1.
func setCell(line int, column, value string) func(string) string {
	return func(text string) string {
		lines := strings.Split(text, "\n")
		cells := strings.Split(lines[line-1], ",")
		cells[slices.Index(strings.Split(lines[0], ","), column)] = value
		lines[line-1] = strings.Join(cells, ",")
		return strings.Join(lines, "\n")
	}
}

func TestAChangedValueIsRefusedWithItsLine(t *testing.T) {
	e := newExample(t)
	succeeds(t, with(e.command, "--set", "INIT_ROCKS=99", "--out", "other", "--shard", "0/2")...)
	const shard = "G/shard-0-of-2"
	otherRows := readFile(t, "other/shard-0-of-2/runs.csv")
	unended := func(text string) string { return strings.TrimSuffix(setCell(4, "births", "1")(text), "\n") }
	for _, c := range []struct {
		name, file string
		line       int
		change     func(string) string
	}{
		{"a count", "runs.csv", 3, setCell(3, "births", "1")},
		{"a mean", "runs.csv", 2, setCell(2, "mean_period", "20.5")},
		{"survival", "runs.csv", 4, setCell(4, "survived", "false")},
		{"a seed", "runs.csv", 3, setCell(3, "seed", "77")},
		{"a last line without its end", "runs.csv", 4, unended},
		{"the rows of another batch", "runs.csv", 2, func(string) string { return otherRows }},
		{"a sample", "series.csv", 7, setCell(7, "frobs", "1")},
	} {
		t.Run(c.name, func(t *testing.T) {
			fresh(t, "parts")
			path := shard + "/" + c.file
			rewrite(t, path, c.change)
			changed := readFile(t, path)
			commands := [][]string{with(e.command, "--out", "G", "--shard", "0/2"), {"merge", "G", "--out", "G"}, {"report", shard}}
			if c.file == "runs.csv" {
				commands = append(commands, []string{"compare", "whole", shard})
			}
			for _, command := range commands {
				ended := frob(t, command...)
				if ended.status != 2 {
					t.Errorf("frob %v: exit status %d, want 2", command, ended.status)
				}
				mustContain(t, ended.stderr, fmt.Sprintf("%s:%d: this line is not what frob wrote", c.file, c.line))
			}
			sameText(t, readFile(t, path), changed)
		})
	}
}

func TestLostChecksumsAreMadeAgainFromTheRuns(t *testing.T) {
	e := newExample(t)
	fresh(t, "whole")
	remove(t, "G/runs.sum")
	remove(t, "G/series.sum")
	mustContain(t, succeeds(t, "compare", "whole", "G").stderr, "lacks the checksums of 6 runs")
	e.resume(t)
	sameFolders(t, "G", "whole")

	remove(t, "G/runs.sum")
	rewrite(t, "G/runs.csv", setCell(5, "births", "1"))
	mustContain(t, frob(t, with(e.command, "--out", "G")...).stderr, "runs.csv:5: this line is not what its run gives")
}

// A crash can cut a table at any byte. The last cell matters most, since a row that is cut there has its full width.
func TestATornLastLineIsDoneAgain(t *testing.T) {
	inBothFormats(t, func(t *testing.T, e example) {
		for _, file := range []string{"G/runs.csv", "G/series.csv"} {
			for _, lost := range []int{2, 3, 6, 7, 8, 40} {
				fresh(t, "whole")
				rewrite(t, file, func(text string) string { return text[:len(text)-lost] })
				e.resume(t)
				hasTheWholeTables(t)
			}
		}
	})
}

func TestAShortSeriesIsNamed(t *testing.T) {
	inBothFormats(t, func(t *testing.T, e example) {
		fresh(t, "parts")
		rewrite(t, "G/shard-1-of-2/series.csv", firstLines(7))
		mustContain(t, frob(t, "merge", "G", "--out", "G").stderr, "unfinished: it has 1 of its", "part of series.csv is missing")

		fresh(t, "whole")
		rewrite(t, "G/series.csv", firstLines(7))
		warnings := succeeds(t, "report", "G").stderr
		mustContain(t, warnings, "series.csv is cut short", fmt.Sprintf("the series of %d runs are left out", e.runs-1))
		e.resume(t)
		hasTheWholeTables(t)
	})
}

func TestWhatIsLostIsNamedAndMadeAgain(t *testing.T) {
	inBothFormats(t, func(t *testing.T, e example) {
		for lost, named := range map[string]string{"lineage": "lineage/", "series.csv": "series.csv"} {
			fresh(t, "whole")
			remove(t, "G/"+lost)
			mustContain(t, e.resume(t), "part of "+named+" is missing", fmt.Sprintf("made again for %d runs", e.runs))
			hasTheWholeTables(t)
			sameValues(t, "G/lineage/3.csv", "whole/lineage/3.csv")
		}

		fresh(t, "whole")
		texttest.Write(t, "G/lineage/0.csv", "")
		texttest.Write(t, "G/lineage/notes.txt", "mine")
		mustContain(t, e.resume(t), "made again for 1 run;")
		sameValues(t, "G/lineage/0.csv", "whole/lineage/0.csv")
		sameText(t, readFile(t, "G/lineage/notes.txt"), "mine")

		fresh(t, "parts")
		texttest.Write(t, "G/shard-0-of-2/lineage/0.csv", "")
		mustContain(t, frob(t, "merge", "G", "--out", "G").stderr, "part of lineage/ is missing")
	})
}

func TestRowsStayWhileTheirRunsCannotBeDoneAgain(t *testing.T) {
	inBothFormats(t, func(t *testing.T, e example) {
		fresh(t, "whole")
		remove(t, "G/series.csv")
		remove(t, "G/lineage/0.csv")
		if err := os.Mkdir("G/lineage/0.csv", 0o777); err != nil { // so that the first run fails
			t.Fatal(err)
		}
		if ended := frob(t, with(e.command, "--out", "G")...); ended.status != 1 {
			t.Fatalf("exit status %d: %s", ended.status, ended.stderr)
		}
		sameFile(t, "G/runs.csv", "whole/runs.csv")
	})
}

func TestAMergedFolderExpectsFilesAsTheRunsWriteThem(t *testing.T) {
	e := newExample(t)
	resave(t, "parts/shard-0-of-2", resavings["CRLF"])
	succeeds(t, "merge", "parts", "--out", "G")
	remove(t, "G/lineage")
	e.resume(t)
	mustContain(t, e.resume(t), "which has 6 of its 6 runs")
}

func TestCompareNamesAnUnfinishedFolder(t *testing.T) {
	newExample(t)
	mustContain(t, succeeds(t, "compare", "whole", "unfinished").stderr, "unfinished: it is unfinished, with 3 of its 6 runs")
}

func TestAnEditedSeriesOfFormat1OpensWithAWarning(t *testing.T) {
	inCopyOfTestdata(t, "batch-1")
	fresh(t, "batch-1")
	rewrite(t, "G/series.csv", setCell(3, "mean_period", "#DIV/0!"))
	mustContain(t, succeeds(t, "report", "G").stderr, `series.csv:3: mean_period: "#DIV/0!" is not a number`)

	fresh(t, "batch-1")
	rewrite(t, "G/series.csv", func(text string) string { return regexp.MustCompile(`(?m),[^,\n]*$`).ReplaceAllString(text, "") })
	mustContain(t, succeeds(t, "report", "G").stderr, "series.csv has lost diversity")
}

package compare

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"frobworld/engine"
	"frobworld/internal/text/labelled"
	"frobworld/internal/text/sheet"
	"frobworld/internal/text/texttest"
)

var vectors, _ = filepath.Abs("../../../testdata/class")

// loadClass reads files against the reference of the vectors, whose limit is 25000.
func loadClass(t *testing.T, hints []Hints, paths ...string) []*Sample {
	t.Helper()
	loader := Loader{Library: library, Metrics: []engine.Metric{{Name: "mean_period"}}, Hints: hints, Warn: func(string) {}}
	samples, err := loader.LoadAll(append([]string{filepath.Join(vectors, "reference.csv")}, paths...))
	if err != nil {
		t.Fatal(err)
	}
	return samples
}

// fates writes each run as SEED:DAYS, with a + for a survivor and then any values, or else the error.
func fates(s *Sample) string {
	if s.Err != nil {
		return s.Err.Error()
	}
	var runs []string
	for _, r := range s.Runs {
		text := fmt.Sprintf("%s:%d", r.Seed, r.Days)
		if r.Survived {
			text += "+"
		}
		for i, value := range r.Values {
			if !math.IsNaN(value) {
				text += fmt.Sprintf(",%s=%v", s.Columns[i], value)
			}
		}
		runs = append(runs, text)
	}
	return strings.Join(runs, " ")
}

func TestTheVectorsOfAClass(t *testing.T) {
	cases := []struct {
		name    string
		skipped int
		note    string
		refusal string
	}{
		{name: "plain.csv"},
		{name: "stray-table.txt", skipped: 25},
		{name: "ragged-rows.txt", refusal: "ragged-rows.txt:4: the rows differ in width"},
		{name: "labelled-lines.txt"},
		{name: "crashed.txt", refusal: "there are no results here"},
		{name: "labelled-blocks.txt", skipped: 60},
		{name: "past-the-limit.txt", note: "just off the limit of 25000"},
		{name: "header-words.txt"},
	}
	var paths []string
	for _, c := range cases {
		paths = append(paths, filepath.Join(vectors, c.name))
	}
	samples := loadClass(t, []Hints{{}}, paths...)
	isSame := func(a, b Run) bool { return a.Seed == b.Seed && a.Days == b.Days && a.Survived == b.Survived }
	for i, comparison := range All(samples, FinalMetric(samples)) {
		c := cases[i]
		s := comparison.Sample
		switch {
		case c.refusal != "":
			if comparison.Verdict != Unreadable || !strings.Contains(fates(s), c.refusal) {
				t.Errorf("%s is %s: %s", c.name, comparison.Verdict, fates(s))
			}
		case comparison.Verdict != Consistent || len(s.Runs) != 30 || !slices.EqualFunc(s.Runs, samples[1].Runs, isSame):
			t.Errorf("%s is %s: %s", c.name, comparison.Verdict, fates(s))
		case s.Reading.Runs != 30 || s.Reading.First.Seed != "1" || s.Reading.Skipped != c.skipped:
			t.Errorf("%s: %s", c.name, s.Reading)
		case !strings.Contains(strings.Join(s.Warnings, "\n"), c.note):
			t.Errorf("%s has the notes %q", c.name, s.Warnings)
		}
	}
}

// check reads a text as the file f. What it wants is all the runs, or if it starts with f, the start of a refusal.
func check(t *testing.T, hints Hints, text, want string) {
	t.Helper()
	texttest.Write(t, "f", text)
	all := []Hints{hints}
	if hints.Files != "" {
		all = []Hints{{}, hints}
	}
	s := loadClass(t, all, "f")[1]
	place, cause, _ := strings.Cut(want, " ")
	isRefused := s.Err != nil && strings.HasPrefix(fates(s), place+" ") && strings.Contains(fates(s), cause)
	if fates(s) != want && !isRefused {
		t.Errorf("%q:\n got %s\nwant %s", text, fates(s), want)
	}
}

// three are the runs that [printed] writes.
const three = "17:25000+ 18:9774 19:25000+"

// printed writes three runs in a format, in which <S> is the seed, <D> the days and <T> the trial.
func printed(format string) string {
	var text string
	for i, days := range []string{"25000", "9774", "25000"} {
		text += strings.NewReplacer("<S>", fmt.Sprint(17+i), "<D>", days, "<T>", fmt.Sprint(i+1)).Replace(format) + "\n"
	}
	return text
}

func TestWhatStudentsPrint(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, format := range []string{
		"Trial <T>, seed <S>: <D> days", "Trial <T> seed <S> day <D>", "seed=<S> days=<D>", "days=<D>,seed=<S>", "days <D> seed <S>",
		"Seed <S>: ended on day <D>.", "Seed <S> <D> days", "<S> seed <D> days", "Lasted <D> days (seed <S>)", "Seed #<S> - <D> day(s)",
		"randomSeed: <S>\ndaysSurvived: <D>", "Seed: <S>, Days survived: <D>, Frobs: 52", "seed\t<S>\tdays\t<D>", "SEED [<S>] DAYS.....<D>",
		"Seed: <S> Frobs: 52 Days: <D> Grass: 900", "seed=<S> frobs=52 days=<D> grass=9", "Seed <S> lasted <D> days (52 frobs)",
		"Seed <S> lasted <D> days. 52 frobs left.", "Seed <S>: day <D> of 25000", "Running seed <S>...\nSeed <S>: <D> days",
		"\x1b[1;32mSeed \x1b[0m<S>\x1b[0m: \x1b[31m<D>\x1b[0m days", "[12:00:0<T>] Seed <S> ran <D> days in 1.5 s",
		"### Seed <S> ###\n<D> days\n9 223\n10 71", "{\n  \"seed\": <S>,\n  \"days\": <D>\n},", "Seed <S>: <D>.0 days\nPeak on day 300",
		"Seed <S>: <D> days\njava.io.IOException: closed\n\tat Log.day(Log.java:12)",
	} {
		check(t, Hints{}, printed(format), three)
	}
	lines := printed("Seed <S> lasted <D> days")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(lines, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range [][2]string{
		{utf16, three},
		{strings.NewReplacer("25000", "25,000", "9774", "9,774").Replace(lines), three},
		{"Seeds 17 to 19, limit 25000 days\nShowing the seed and days\n" + lines, three},
		{lines + "Average: 19924.7 days\nBest: seed 17\n9,223\n10,71\n", three},
		{"Seed -8: 25000 days\nSeed 0x1F: 3 days\n", "-8:25000+ 31:3"},
		{printed("Seed <S>: 25000 days\nOldest frob: 30<T> days"), "17:25000+ 18:25000+ 19:25000+"},

		{printed("Seed <S>\nDay 1000: 52 frobs\nEnded on day <D>"), "f:3: may only show its progress"},
		{printed("Seed <S>, day 1000\nSeed <S>, day <D>"), "f:2: has 25000 days here and 1000 in line 1"},
		{printed("Seed <S>: running for 25000 days\nEnded on day <D>"), "f:1: may be the limit"},
		{printed("Seed <S>, 25000 days\nEnded on day <D>"), "f:4: may be the limit"},
		{"Seed 1, 25000 days: ok\nSeed 2, 25000 days: gone at 9774\n", "f:2: may be the limit"},
		{printed("Seed <S>: <D> of 25000 days"), "f:1: second of two numbers"},
		{printed("Seed <S>: <D> days 52 frobs"), "f:1: a number on each side"},
		{printed("Seed <S>, result: <D> days: 52 frobs"), "f:1: a number on each side"},
		{printed("Seed <S>, frobs <T> days until the end: <D>"), "f:1: the day limit is in this line"},
		{printed("Seed <S>\nOldest frob: 307 days\nLasted <D> days"), "f:2: not its length"},
		{printed("Lasted <D> days\nSeed <S>"), "f:6: has no number beside the word days"},
		{"Seed 1 survived\nSeed 2 died on day 9774\n", "f:1: --pattern"},
		{"Seed 1 survived, 90 frobs on day 300\nSeed 2 died on day 9774\nSeed 3 died on day 5\n", "f:1: seems to have survived"},
		{"Seed 42\n" + printed("Run <T>: <D> days"), "f:3: no seed of its own"},
		{"Seed 42, 25000 days, 3 runs\n" + lines, "f:1: may be a title"},
		{lines + "Seed 20 las", "f:4: cut short"},
		{"Seed 3\nNullPointerException on day 512\n" + lines, "f:2: seems to have failed"},
		{"Seed 3\nException in thread main\n" + lines, "f:1: crashed"},
		{"Seed 1 lasted 25 000 days\n", "f:1: one number or two"},
		{"Seed 1 lasted 25.000 days\n", "f:1: thousands separator"},
		{"seed=1 days=-1\n", "f:1: negative"},
		{"Seed 1: 5 days, seed 2: 7 days\n", "f:1: more than one seed"},
		{printed("Seed <S>\nDay 7: 50 frobs\nDone"), "f: 3 runs end at about day 7"},
	} {
		check(t, Hints{}, c[0], c[1])
	}
}

func TestTablesThatStudentsPrint(t *testing.T) {
	t.Chdir(t.TempDir())
	rows := printed("<S> <D>")
	const histogram = "9,223\n10,71\n11,29\n"
	for _, c := range [][2]string{
		{"Seed Days Survived\n" + rows, three},
		{"Random Seed   Days Survived\n-----------   -----\n" + rows, three},
		{"+--+--+\n| Seed | Days |\n+--+--+\n" + printed("| <S> | <D> |"), three},
		{"```\nseed,days\n" + printed("<S>,<D>") + "```\n", three},
		{"Master seed 42, 25000 days\n" + rows, three},
		{printed("Running seed <S>") + rows, three},
		{"Seed Days Survived Period\n1 5 false\n2 25000 true 26.5\n", "1:5 2:25000+,mean_period=26.5"},
		{"Seed  Days Survived  Mean Period\n1  5\n2  25000  26.5\n", "1:5 2:25000+,mean_period=26.5"},
		{"seed days period grass\n1 5 900\n2 25000 26.5 800\n", "1:5 2:25000+,mean_period=26.5,grass=800"},
		{"1 25000 26.5\n2 5\n", "1:25000+ 2:5"},
		{"trial,seed,days,Frobs,note,meanPeriod\n1,7,25000,52,ok,26.5\n2,8,5,0,bad,-nan\n", "7:25000+,frobs=52,mean_period=26.5 8:5,frobs=0"},
		{`{"seed":1,"days":5}` + "\n" + `{"seed":2,"days":25000,"frobs":3}`, "1:5 2:25000+,frobs=3"},

		{printed("World <T> ran <D> ticks") + "Periods seen here\n" + histogram, "f:1: the results may start here"},
		{"Seed 1 lasted 25000 days\n" + histogram, "f:1: the results may start here"},
		{printed("Seed <S> lasted <D> days") + "seed,days\n17,25000\n", "f:5: more runs than the table"},
		{rows + "20 25000\n\n" + histogram, "f:6: another table"},
		{printed("<T> <S> <D>"), "f:1: column 3 reaches the day limit"},
		{"1,25,000\n2,9,774\n", "f:1: one number"},
		{"Day,Frobs\n1000,52\n", "f:2: --column"},
		{"Seed,Survived\n1,1\n2,0\n", "f:2: --column"},
		{"seed,day,frobs\n1,1000,52\n1,2000,60\n1,3000,9\n", "f:4: time series"},
		{"Trial Number Seed Days Frobs\n" + printed("<T> <S> <D> 52"), "f:2: more words than any row"},
	} {
		check(t, Hints{}, c[0], c[1])
	}
}

func TestDayLimits(t *testing.T) {
	t.Chdir(t.TempDir())
	const shorter = "1 10000\n2 10000\n3 77\n4 10000\n"
	for _, c := range [][2]string{
		{"1 24997\n2 24900\n3 24899\n", "1:25000+ 2:25000+ 3:24899"},
		{"1 25000\n2 24997\n", "1:25000+ 2:24997"},
		{"1 25000\n2 24997\n3 25100\n", "1:25000+ 2:25000+ 3:25000+"},
		{"seed,days,survived\n1,25003,true\n2,24998,true\n3,24990,false\n", "1:25000+ 2:25000+ 3:24990"},
		{"1 25101\n", "f: --for f --limit N"},
		{shorter, "f: --for f --limit 10000"},
		{"1 10002\n2 10001\n3 10004\n", "f: --for f --limit 10000"},
		{"1 31\n2 31\n3 31\n", "1:31 2:31 3:31"},
	} {
		check(t, Hints{}, c[0], c[1])
	}
	check(t, Hints{Files: "f", Limit: 10000}, shorter, "1:10000+ 2:10000+ 3:77 4:10000+")
	check(t, Hints{Files: "*", Limit: 25000}, shorter, "1:10000 2:10000 3:77 4:10000")
}

func TestPatterns(t *testing.T) {
	t.Chdir(t.TempDir())
	const mixed = "Seed 17 survived\nSeed 18 died on day 9,774.\nSeed 19 survived\n"
	for _, c := range [][3]string{
		{`Seed (?P<seed>\d+) (survived|died on day (?P<days>[\d,.]+))`, mixed, three},
		{`^(?P<seed>\d+) (?:(?P<days>\d+)$|(?P<frobs>\d+) (?P<period>\d+))`, "1 163 26\n4 974  \n", "1:25000+,frobs=163,mean_period=26 4:974"},
		{`Seed (?P<seed>\d+)\n(?:Day.*\n)*End (?P<days>\d+)`, printed("Seed <S>\nDay 1: 5\nDay 2: 6\nEnd <D>"), three},
		{`(?P<seed>\d+) ok|(?P<seed>\d+) at (?P<days>\d+)`, "17 ok\n18 at 9774\n19 ok\n", three},
		{`(?P<seed>\d+),(?P<days>\d)`, "seed,days\n" + printed("<S>,<D>"), three},
		{`World (?P<seed>\d+) (?P<days>\d+)`, printed("seed=<S> days=<D>"), three},

		{`Seed (?P<seed>\d+) (survived|died on day (?P<days>\d+))`, mixed, `f:2: only a part of "9,774"`},
		{`Seed (?P<seed>\d+).*(?P<days>\d+) days`, printed("Seed <S>: <D> days"), `f:1: only a part of "25000"`},
		{`Seed (?P<seed>\d+) died on day (?P<days>[\d,]+)`, mixed, "f:1: no run for seed 17"},
		{`(?s)Seed (?P<seed>\d+).*?day (?P<days>[\d,]+)`, mixed, "f:2: no run for seed 18"},
		{`Run (?P<seed>\d+) died (?P<days>\d+)`, "Run 1 died 5\nRun 2 lived\n", "f:2: does not match it"},
		{`Seed (?P<seed>\d+)( died (?P<days>\d+))?`, printed("Seed <S> lasted <D> days"), "f:2: finds no days"},
	} {
		pattern, err := labelled.Compile(c[0])
		if err != nil {
			t.Fatal(err)
		}
		check(t, Hints{Patterns: []*labelled.Pattern{pattern}}, c[1], c[2])
	}
}

func TestRenamedColumns(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range [][4]string{
		{"", "World No=seed;Ticks=days", "World No  Ticks\n" + printed("<S>  <D>"), three},
		{"", "world=seed;ticks=days", printed("World <S> ran <D> ticks"), three},
		{"", "2=seed;3=days", "run,sd,length\n" + printed("<T>,<S>,<D>"), three},
		{"", "3=mean_period", "1 25000 26.5\n2 5\n", "1:25000+,mean_period=26.5 2:5"},
		{"", "alive=frobs", "seed,days,alive\n1,25000,52\n", "1:25000+,frobs=52"},
		{"", "ticks=days", `{"seed":1,"ticks":5}`, "1:5"},
		{"", "lived=days", "seed,days,lived\n1,25000,5\n", "1:25000+,lived=5"},
		{"f", "lived=days", "seed,days,lived\n1,25000,5\n", "1:5"},
		{"", "2=seed", printed("<T> <S> <D>"), "f:1: column 2 would be both"},
	} {
		hints := Hints{Files: c[0]}
		for rename := range strings.SplitSeq(c[1], ";") {
			theirs, ours, _ := strings.Cut(rename, "=")
			hints.Renames = append(hints.Renames, sheet.Rename{Theirs: theirs, Ours: ours})
		}
		check(t, hints, c[2], c[3])
	}
}

func TestADoubtfulColumnIsLeftOutWithANote(t *testing.T) {
	t.Chdir(t.TempDir())
	texttest.Write(t, "a", "seed,days,survived,events,grass,sd_period\n1,900,true,784443,5,3.25\n")
	texttest.Write(t, "b", "seed;days;events;grass;sd_period\n1;900;784.443;many;3,625\n")
	samples, err := Loader{Library: library, Hints: []Hints{{}}}.LoadAll([]string{"a", "b"})
	if err != nil {
		t.Fatal(err)
	}
	notes := strings.Join(samples[1].Warnings, "\n")
	if fates(samples[1]) != "1:900+,sd_period=3.625" || !strings.Contains(notes, "b:2: events") || !strings.Contains(notes, "b:2: grass") {
		t.Errorf("got %s, with %s", fates(samples[1]), notes)
	}
}

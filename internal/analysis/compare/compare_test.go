package compare

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
	"frobworld/presets"
)

var library = presets.NewLibrary()

func load(t *testing.T, text string) (*Sample, error) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("f", []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	s, err := loadSample(library, "f", request{metrics: []engine.Metric{{Name: "mean_period"}}})
	if err == nil {
		err = settleLimits([]*Sample{s}, 10000)
	}
	return s, err
}

// outline writes the runs without their other columns.
func outline(s *Sample) string {
	var runs []string
	for _, r := range s.Runs {
		runs = append(runs, fmt.Sprintf("{%s %d %t %t %v}", r.Seed, r.Days, r.Survived, r.Stopped, r.Final))
	}
	return fmt.Sprint(runs)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const bare, full = "[{7 1710 false false NaN} {-8 10000 true false NaN}]", "[{7 1710 false false NaN} {-8 10000 true false 26.5}]"
	for text, want := range map[string]string{
		"–8 10000\n": "[{-8 10000 true false NaN}]",
		"seed,days,mean_period\n−8,10000,−1.5": "[{-8 10000 true false -1.5}]",
		`{"days":5}`:                                 "f:1: this line of JSON has no seed",
		"7 1710\n-8   10000":                         bare,
		"7,1710\r\n\r\n-8, 10000\r\n":                bare,
		"My results\n# two runs\n7\t1710\n-8\t10000": bare,
		"Seed Days\n7 1710.0\n-8 10000.0\n":          bare,
		"Days Survived,Random Seed\n1710,7\n10000,-8\nDays Survived,Random Seed\n1710,7":                               bare,
		"seed,days,survived,mean_period\n7,1710,false,\n-8,10000,true,26.5000\n":                                       full,
		"\ufeffLab 2, all runs;;;\r\n;;;\r\nMEAN_PERIOD;Survived;Days;Seed\r\n;FALSE;1710;7\r\n26,5;WAHR;10000;-8\r\n": full,
		"\"seed\",\"days\",\"Mean period\"\n\"7\",\"1710\",\"NA\"\n\"-8\",\"10000\",\"26,5\",\n":                       full,
		`{"seed":7,"days":1710,"mean_period":null}` + "\n" + `{"seed":-8,"days":10000,"mean_period":26.5}`:             full,

		"":                                "f: there are no results here",
		"seed,days\n":                     "no rows",
		"seed,days\n7,1,710\n":            "f:2: this row has 3 cells",
		"seed;days\n7;1.710\n":            "f:2: days: 1.710 seems to have a thousands separator",
		"seed,days\n7,\n":                 "f:2: days: it is empty",
		"seed,days\n7,5\nTotal,5\n":       `f:3: the seed is "Total"`,
		"seed,days,survived\n7,5,maybe\n": "f:2: survived is",
		"run,sd,length\n0,7,1710\n":       "call the two that frob needs seed and days",
		"seed,days,set.A\n7,5,1\n7,6,2\n": "this is a sweep",
	} {
		s, err := load(t, text)
		if err == nil && outline(s) != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, %v; want %s", text, s, err, want)
		}
	}
}

func TestStoppedRunsAreNotDeaths(t *testing.T) {
	const header = "seed,days,survived,end\n1,50,false,extinct\n2,60,false,extinct\n3,10000,true,limit\n"
	for _, c := range []struct{ row, want string }{
		{"4,70,false,overcrowded", `survival +33.3 against 33.3%.*\n +lifetime +3370.0 against 3370.0 .*\n.*\n +cut off +25.0 against 0.0%`},
		{"4,70,true,steps", `survival +50.0 against 33.3%.*\n +lifetime +not tested: some survivors were stopped`},
		{"4,70,false,starved", `survival +25.0 against 33.3%.*\n +lifetime +2545.0 against`},
	} {
		reference, err := load(t, header)
		if err != nil {
			t.Fatal(err)
		}
		sample, err := load(t, header+c.row)
		if err != nil {
			t.Fatal(err)
		}
		text := Text(All([]*Sample{reference, sample}, engine.Metric{}))
		if !regexp.MustCompile(c.want).MatchString(text) {
			t.Errorf("with %s:\n%s", c.row, text)
		}
	}
}

func TestATinyDifferenceIsNotWrittenAsNone(t *testing.T) {
	line := shares("survival", stats.Count{K: 999_900, N: 1_000_000}, stats.Count{K: 999_700, N: 1_000_000}).line()
	if !strings.Contains(line, "99.970 against 99.990%\tdifference -0.020 (-0.024 to -0.016)") {
		t.Error(line)
	}
}

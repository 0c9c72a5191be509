package compare

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"frobworld/engine"
)

func load(t *testing.T, text string) (*Sample, error) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("f", []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	s, err := Load(nil, "f", []engine.Metric{{Name: "mean_period"}}, nil)
	if err == nil {
		err = SettleLimits([]*Sample{s}, 10000)
	}
	return s, err
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const bare, full = "[{7 1710 false NaN} {-8 10000 true NaN}]", "[{7 1710 false NaN} {-8 10000 true 26.5}]"
	for text, want := range map[string]string{
		"–8 10000\n": "[{-8 10000 true NaN}]",
		"seed,days,mean_period\n−8,10000,−1.5": "[{-8 10000 true -1.5}]",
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
		if err == nil && fmt.Sprint(s.Runs) != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, %v; want %s", text, s, err, want)
		}
	}
}

// A class of thirty honest simulators should hardly ever see an accusation, and a wrong one should.
func TestVerdictsHoldTheirErrorRate(t *testing.T) {
	chance := rand.New(rand.NewPCG(3, 4))
	sample := func(runs int, lifetime float64) *Sample {
		s := &Sample{Limit: 10000}
		for range runs {
			days := min(int64(chance.ExpFloat64()*lifetime), s.Limit)
			s.Runs = append(s.Runs, Run{Days: days, Survived: days == s.Limit, Final: 36 - math.Abs(chance.NormFloat64())*5})
		}
		return s
	}
	alarms := 0
	for range 100 {
		class := []*Sample{sample(400, 12000), sample(25, 1500), sample(5, 12000)}
		for range 30 {
			class = append(class, sample(25, 12000))
		}
		all, alarm := All(class, engine.Metric{}), 0
		if all[0].Verdict != Differs || all[1].Verdict == Consistent {
			t.Fatalf("the wrong one is %s, and the short one %s", all[0].Verdict, all[1].Verdict)
		}
		for _, c := range all[2:] {
			if c.Verdict != Consistent {
				alarm = 1
			}
		}
		alarms += alarm
	}
	if alarms > 8 {
		t.Errorf("%d classes in 100 had a false alarm", alarms)
	}
}

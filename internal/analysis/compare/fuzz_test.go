package compare

import (
	"fmt"
	"math"
	"path/filepath"
	"testing"

	"frobworld/engine"
	"frobworld/internal/text/texttest"
)

func FuzzResults(f *testing.F) {
	for _, text := range []string{
		"7 1710\n-8 10000", "Lab 2;;\r\nMean period;Days;Seed;Survived\r\n26,5;10000;−8;WAHR\r\n", "seed,days,set.A\n\"7\",5.0,1\nseed,days\n",
		`{"seed":7,"days":1710,"mean_period":null}` + "\n8,9", "{\"days\":1}\n", "seed,days\n{}\nx",
	} {
		f.Add(text)
	}
	path := filepath.Join(f.TempDir(), "r.csv")
	f.Fuzz(func(t *testing.T, text string) {
		texttest.Write(t, path, text)
		s, err := loadSample(library, path, request{metrics: []engine.Metric{{Name: "mean_period"}}})
		if err != nil {
			texttest.Placed(t, err, path, text)
			return
		}
		plain := "seed;days;survived;mean_period;end\n"
		for _, run := range s.Runs {
			if run.Seed == "" || run.Days < 0 || math.IsInf(run.Final, 0) {
				t.Fatalf("accepted %+v", run)
			}
			end := ""
			if run.Stopped {
				end = "steps"
			}
			plain += fmt.Sprintf("%s;%d;%t;%v;%s\n", run.Seed, run.Days, run.Survived, run.Final, end)
		}
		texttest.Write(t, path, plain)
		if again, err := loadSample(library, path, request{metrics: []engine.Metric{{Name: "mean_period"}}}); err != nil || outline(again) != outline(s) {
			t.Fatalf("%v comes back as %v, %v", s.Runs, again, err)
		}
	})
}

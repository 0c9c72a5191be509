package summary

import (
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/run"
	"frobworld/internal/testkit"
)

func TestEachEndIsCountedApart(t *testing.T) {
	const blamesTheRules = "That is a result of these rules"
	died := run.Outcome{End: engine.EndExtinct}
	crowded := run.Outcome{End: "overcrowded"}
	survived := func(end string) run.Outcome {
		return run.Outcome{End: end, Survived: true, Metrics: make([]float64, 100)}
	}
	for _, c := range []struct {
		preset  string
		runs    []run.Outcome
		remarks string
		want    []string
	}{
		{"wolf-classic", []run.Outcome{died, died}, "", []string{"0 of 2 populations", "because no population survived", blamesTheRules}},
		{"wolf-classic", []run.Outcome{crowded, crowded, crowded}, "3 stopped at MAX_ANIMALS",
			[]string{"Survival cannot be computed", "3 runs stopped at MAX_ANIMALS; raise it.", "no population is known to have survived"}},
		{"wolf-classic", []run.Outcome{crowded, crowded, died, survived(engine.EndLimit), {End: engine.EndError}},
			"1 more ended with an error; 2 more stopped at MAX_ANIMALS",
			[]string{"1 of 2 populations", "from 1 to 3 of 4", "leaves out 1 run that ended with an error", "1 run died out."}},
		{"eruntic", []run.Outcome{{End: engine.EndLimit}, died}, "1 lasted without surviving",
			[]string{"0 of 2 populations", "1 run reached the day limit without surviving", "needed no refill", "1 run died out."}},
		{"evolve-small", []run.Outcome{survived("steps")}, "1 stopped at MAX_STEPS",
			[]string{"1 of 1 population survived to the end", "1 run stopped at MAX_STEPS while still alive"}},
		{"course", []run.Outcome{{End: "frozen"}}, `1 ended as "frozen"`, []string{"0 of 1", "does not count as surviving"}},
		{"course", []run.Outcome{survived("won")}, `1 ended as "won"`, []string{"1 of 1", "which this world counts as surviving"}},
	} {
		tally := NewTally(testkit.Load(t, c.preset))
		before := tally.Clone()
		for _, outcome := range c.runs {
			tally.Add(outcome)
		}
		text := tally.Summary(true)
		for _, want := range c.want {
			if !strings.Contains(text, want) {
				t.Errorf("%q is not in:\n%s", want, text)
			}
		}
		if c.remarks != "" && strings.Contains(text, blamesTheRules) {
			t.Errorf("not every run died out, yet:\n%s", text)
		}
		if tally.Remarks() != c.remarks || before.Remarks() != "" {
			t.Errorf("the remarks are %q, and in an earlier clone %q; want %q", tally.Remarks(), before.Remarks(), c.remarks)
		}
	}
}

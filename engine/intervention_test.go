package engine_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/testkit"
	"frobworld/internal/text/problem"
)

// schedules give the recorder's notes: A and B for each day, and each edit with the A in force.
var schedules = map[string]struct{ text, want string }{
	"for good": {
		"[intervention.i]\nday = 6\nset = { A = 1 }",
		"genesis:0 00 00 00 00 00 00 10 10",
	},
	"genesis does not see day 0": {
		"[intervention.i]\nlasts = 1\nset = { A = 1 }",
		"genesis:0 10 00 00 00 00 00 00 00",
	},
	"until includes its day": {
		"[intervention.i]\nday = 1\nevery = 2\nuntil = 5\nlasts = 1\nset.B = 2",
		"genesis:0 00 02 00 02 00 02 00 00",
	},
	"the latest start wins, and what it covered comes back": {
		"[intervention.late]\nday = 2\nlasts = 2\nset.A = 2\n[intervention.early]\nday = 1\nlasts = 5\nset = { A = 1, B = 1 }",
		"genesis:0 00 11 21 21 11 11 00 00",
	},
	"a recurrence is a later start": {
		"[intervention.again]\nevery = 4\nset.A = 1\n[intervention.once]\nday = 2\nset.A = 2",
		"genesis:0 10 10 20 20 10 10 10 10",
	},
	"ties go by the preset's order": {
		"[intervention.z]\nday = 1\nset.A = 1\n[intervention.a]\nday = 1\nlasts = 2\nset.A = 2",
		"genesis:0 00 20 20 10 10 10 10 10",
	},
	"a set may bring back the preset's own value": {
		"[intervention.a]\nset.A = 1\n[intervention.b]\nday = 3\nlasts = 1\nset.A = 0",
		"genesis:0 10 10 10 00 10 10 10 10",
	},
	"lasts = 0 and enabled = false do nothing": {
		"[intervention.a]\nlasts = 0\nset.A = 1\n[intervention.b]\nenabled = false\nset.B = 1",
		"genesis:0 00 00 00 00 00 00 00 00",
	},
	"edits follow the values, in order, and not on the day of the limit": {
		"[intervention.y]\nday = 2\nevery = 3\nadd = 'oak'\n[intervention.x]\nday = 2\nremove = 'ALL'\n[intervention.s]\nday = 2\nset.A = 3",
		"genesis:0 00 00 y:3 x:3 30 30 30 y:3 30 30 30",
	},
	"edits by a map are cropped, never shifted": {
		"[intervention.m]\nday = 7\nwidth = 3\nmap = \"SSSS\\nST-T\\n\\n  S\"",
		"genesis:0 00 00 00 00 00 00 00 m[{1 1 1} {2 1 -1} {2 3 0}]:0 00",
	},
}

func TestInterventionsHappenOnTheirDays(t *testing.T) {
	for name, c := range schedules {
		for _, withEditor := range []bool{true, false} {
			if !withEditor && strings.HasPrefix(name, "edits") {
				continue
			}
			model := mustBuildRecorder(t, withEditor, c.text)
			world := model.New()
			for range 2 { // a world serves for run after run
				world.Reset(1)
				world.Advance(math.MaxInt64, math.MaxInt)
				if got := notesOf(world); got != c.want {
					t.Errorf("%s (editor %v):\n got %s\nwant %s", name, withEditor, got, c.want)
				}
			}
		}
	}
}

func TestASaveOnAnyDayGoesOnAsTheUnbrokenRun(t *testing.T) {
	for name, c := range schedules {
		withEditor := strings.HasPrefix(name, "edits")
		model := mustBuildRecorder(t, withEditor, c.text)
		for day := range model.Days {
			stopped := model.New()
			stopped.Reset(1)
			for stopped.Advance(day, 1).Day < day {
				continue
			}
			// A run whose limit was that day has not had the day's interventions yet.
			ended := mustBuildRecorder(t, withEditor, c.text, fmt.Sprint("MAX_SIMULATION_LENGTH=", max(day, 1))).New()
			ended.Reset(1)
			ended.Advance(math.MaxInt64, math.MaxInt)

			for _, saved := range []engine.World{stopped, ended} {
				loaded := model.New()
				if err := loaded.Load(saved.Save(nil)); err != nil {
					t.Fatalf("%s, day %d: %v", name, day, err)
				}
				loaded.Advance(math.MaxInt64, math.MaxInt)
				if got := notesOf(loaded); got != c.want {
					t.Errorf("%s, saved on day %d:\n got %s\nwant %s", name, day, got, c.want)
				}
			}
		}
	}
}

func TestAStateThatDoesNotFitEndsTheRun(t *testing.T) {
	model := mustBuildRecorder(t, false, "[intervention.i]\nday = 3\nset.A = 9")
	world := model.New()
	world.Reset(1)
	status := world.Advance(math.MaxInt64, math.MaxInt)
	if status.Day != 3 || status.End != engine.EndError || !strings.Contains(status.Fault, "nothing fits an A of 9") {
		t.Fatalf("got %+v", status)
	}
	loaded := model.New()
	if err := loaded.Load(world.Save(nil)); err != nil || loaded.Advance(8, 8) != status {
		t.Errorf("loaded, it is at %+v, %v", loaded.Advance(0, 0), err)
	}
}

func TestMistakesInInterventions(t *testing.T) {
	const head = "[intervention.i]\n"
	for text, want := range map[string]string{
		"day = 3":                            "p.toml:2: [intervention.i] does nothing; give it one of set, add, remove or map",
		"add = 'oak'\nremove = 'oak'":        "p.toml:4: [intervention.i] has add and remove",
		"add = 'oka'":                        "p.toml:3: [intervention.i] has add = \"oka\", which is no group or species; did you mean oak?",
		"add = 'all'":                        "it can add stone, tree, oak",
		"remove = 'stone'":                   "could mean a species or something else",
		"add = 'oak'\nx = 9":                 "p.toml:4: [intervention.i] has an area with no cell that can change",
		"add = 'oak'\nwidth = 0":             "has an area with no cell",
		"add = 'oak'\nlasts = 5":             "p.toml:4: [intervention.i] has lasts, which goes with set and not with add",
		"set.A = 1\nx = 2":                   "has x, which goes with add, remove or map",
		"add = 'oak'\ncopy_living = true":    "p.toml:3: [intervention.i] cannot copy",
		"add = 'oak'\nuntil = 5":             "has until but happens only once",
		"set.A = 1\nday=4\nevery=1\nuntil=3": "has until = 3, before its day 4",
		"map = \"SS\\nSQ\"":                  "p.toml:3: in line 2 of intervention.i.map: 'Q' in column 2 is no glyph",
		"map = 'maze.txt'":                   "neither a file (counting from the preset's folder) nor a drawing",
		"set.MAX_SIMULATION_LENGTH = 5":      "p.toml:3: MAX_SIMULATION_LENGTH is a limit of the run",
		"set.START = 5":                      "p.toml:3: START is read only when a run begins",
		"set.WIDTH = 5":                      "would change the world's size or its columns through WIDTH",
		"set.A = 10":                         "p.toml:3: intervention.i.set.A is 10; it must be from 0 to 9",
		"set.share = '1 +'\nlasts = 0":       "p.toml:3: share: the formula ends too soon",
		"set = 5":                            "it must be a table",
		"A = 5":                              "A belongs in set = { A = ... }",
		"set.A = 3\n[intervention.j]\nday = 5\nset.B = 4": "divides by zero; keep the divisor from 0, as in max(1, x)\n" +
			"(with i and j in force, as on day 5)",
	} {
		_, err := buildRecorder(true, head+text)
		if !problem.IsPlaced(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
	if _, err := buildRecorder(false, head+"add = 'tree'"); err == nil || !strings.Contains(err.Error(), "can take only set") {
		t.Errorf("without an editor, add gives %v", err)
	}
	if _, err := buildRecorder(true, head+"lasts = 5\nset.A = 3\n[intervention.j]\nday = 5\nset.B = 4"); err != nil {
		t.Errorf("a combination that cannot occur is refused: %v", err)
	}
	late := mustBuildRecorder(t, true, head+"day = 8\nadd = 'oak'")
	if len(late.Warnings) != 1 || !strings.Contains(late.Warnings[0], "p.toml:3: [intervention.i] never happens") {
		t.Errorf("the warnings are %q", late.Warnings)
	}
}

func TestTheLimitsOnInterventions(t *testing.T) {
	testkit.Slow(t)
	const long = "MAX_SIMULATION_LENGTH=2000000"
	many := func(n int, format string) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, "[intervention.i%d]\nday = %[1]d\n"+format+"\n", i)
		}
		return text.String()
	}
	for _, c := range []struct{ within, beyond, want string }{
		{many(10_000, "add = 'oak'"), many(10_001, "add = 'oak'"), "limit of 10000 entries"},
		{many(1, "set.A = 1\nlasts = 1\nevery = 2"), many(2, "set.A = 1\nlasts = 1\nevery = 2"), "limit of a million occurrences"},
		{many(255, "set.share = '%[1]d*0'"), many(256, "set.share = '%[1]d*0'"), "limit of 256 different combinations"},
	} {
		mustBuildRecorder(t, true, c.within, long)
		if _, err := buildRecorder(true, c.beyond, long); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestTheFingerprintCoversInterventions(t *testing.T) {
	const text = "[intervention.s]\nday = 2\nlasts = 2\nset.A = 1\n[intervention.e]\nadd = 'oak'\ncount = 1"
	seen := map[string]string{}
	for _, override := range []string{
		"B=0", "intervention.s.day=3", "intervention.s.lasts=3", "intervention.s.set.A=2", "intervention.s.set.B=1",
		"intervention.e.count=2", "intervention.e.x=3", "intervention.e.every=2", "intervention.e.enabled=false", "intervention.s.lasts=0",
	} {
		fingerprint := mustBuildRecorder(t, true, text, override).Fingerprint
		if other, isTaken := seen[fingerprint]; isTaken {
			t.Errorf("%s and %s have one fingerprint", override, other)
		}
		seen[fingerprint] = override
	}
	if seen[mustBuildRecorder(t, true, text, "intervention.s.set.A=0").Fingerprint] != "intervention.s.lasts=0" {
		t.Error("a set that changes nothing is not seen to")
	}
}

func TestAsFindsOnlyWhatTheWorldInsideHas(t *testing.T) {
	if _, ok := engine.As[engine.Tracer](mustBuildRecorder(t, true, "[intervention.i]\nset.A = 1").New()); ok {
		t.Error("the recorder has no trace")
	}
}

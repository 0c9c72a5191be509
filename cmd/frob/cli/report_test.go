package cli_test

import (
	"encoding/xml"
	"path/filepath"
	"strings"
	"testing"
)

// An overhead of 40 starves every frob, and one more rock changes next to nothing.
func TestTheFindingsOfASweep(t *testing.T) {
	t.Chdir(t.TempDir())
	succeeds(t, strings.Fields("sweep -p course --seeds 13:24 --set MAX_SIMULATION_LENGTH=300 "+
		"--vary FROB_FIXED_OVERHEAD=2,40 --vary INIT_ROCKS=100,101 --out sweep")...)
	text, _ := reportOf(t, "sweep")
	mustContain(t, text,
		"48 runs at 4 points, on the same 12 seeds",
		"Survival ranges from 0.0% (0.0% to 24.2%) at FROB_FIXED_OVERHEAD=40 INIT_ROCKS=100 "+
			"to 100.0% (75.8% to 100.0%) at FROB_FIXED_OVERHEAD=2 INIT_ROCKS=100. "+
			"One test of all 4 points shows a difference beyond chance (p = 0.0009).",
		"The final mean period ranges from 22.51 days (21.36 to 23.67) at FROB_FIXED_OVERHEAD=2 INIT_ROCKS=101 "+
			"to 22.82 days (21.75 to 23.89) at FROB_FIXED_OVERHEAD=2 INIT_ROCKS=100. "+
			"A test of the two points does not set them apart (p = 0.68), so this may be chance.",
		"Half had died out by day 101 at (40, 100); day 100 at (40, 101).",
		"With INIT_ROCKS=100 it goes from 100.0% at 2 to 0.0% at 40.",
		"The 24 survivors range from 18.67 to 25.27 days, with a median of 22.85.",
	)
	if strings.Contains(text, "2.0000000") {
		t.Error("the axis of the overhead has shrunk to the one value that has survivors")
	}
}

func TestAControlCharacterInAVariedNameLeavesFiguresWellFormed(t *testing.T) {
	t.Chdir(t.TempDir())
	succeeds(t, "sweep", "-p", "course", "--seeds", "1:2", "--set", "MAX_SIMULATION_LENGTH=20", "--every", "10",
		"--vary", "frob_tax=2,3\f+1", "--out", "sweep")
	succeeds(t, "report", "sweep", "--figures", "figures")
	paths, err := filepath.Glob("figures/*.svg")
	if err != nil || len(paths) == 0 {
		t.Fatalf("there are no figures: %v", err)
	}
	for _, path := range paths {
		if err := xml.Unmarshal([]byte(readFile(t, path)), new(struct{})); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
	mustContain(t, readFile(t, paths[0]), "3?+1")
}

package screen

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheInspectorSavesAProgramWithItsHeader(t *testing.T) {
	t.Chdir(t.TempDir())
	r := newRig(t, 1280, 1000, "evolve-small", "strains.0.eat_mode=640")
	r.goToDay(1)
	r.followSomething()
	r.tick(30) // for its life story, which moves the button down
	r.click("Save as .kf")
	files, _ := filepath.Glob("*.kf")
	if len(files) != 1 {
		t.Fatalf("it saved %q", files)
	}
	text, err := os.ReadFile(files[0])
	if err != nil || !strings.Contains(string(text), "\n; Instruction Modes: LM=1 EAM=640 ") || !strings.Contains(string(text), "\nmain: {") {
		t.Errorf("it saved %s, %v", text, err)
	}
}

package eruntic_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/testkit"
)

// savedAnimals returns the comment that an export has before each program.
func savedAnimals(world engine.World, name string) (comments []string) {
	var text strings.Builder
	finish := world.(engine.Exporter).Export(name, func(piece []byte) { text.Write(piece) })
	finish()
	for line := range strings.Lines(text.String()) {
		if strings.HasPrefix(line, "; animal ") {
			comments = append(comments, line)
		}
	}
	return comments
}

func TestEachSelectionOfProgramsAgreesWithTheCensus(t *testing.T) {
	model := testkit.Load(t, "eruntic", "FRACTION_OF_PROGRAMS_TO_SAVE=0.5", "zone.1.x=2", "zone.1.y=1", "zone.1.width=6", "zone.1.height=8")
	world := testkit.Run(model, 1, 1500)
	zone := image.Rect(2, 1, 8, 9)
	want := map[string][]string{}
	seen := map[string]int{}
	for animal := range world.(engine.CensusTaker).Census() {
		generation := animal.Traits[0].String()
		comment := fmt.Sprintf("; animal %d, generation %s\n", animal.ID, generation)
		names := []string{"programs"}
		if image.Pt(animal.X, animal.Y).In(zone) {
			names = append(names, "programs-zone-1")
		}
		for _, name := range names {
			want["all-"+name] = append(want["all-"+name], comment)
			if generation == "0" {
				continue
			}
			if seen[name]%2 == 0 {
				want[name] = append(want[name], comment)
			}
			seen[name]++
		}
	}
	if seen["programs-zone-1"] < 2 || seen["programs"] == seen["programs-zone-1"] || seen["programs"] == len(want["all-programs"]) {
		t.Fatalf("this run cannot tell the selections apart: %v", seen)
	}
	for name, comments := range want {
		if got := savedAnimals(world, name); !slices.Equal(got, comments) {
			t.Errorf("%s has %q, and should have %q", name, got, comments)
		}
	}
}

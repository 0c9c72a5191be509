package screen

import (
	"testing"

	"frobworld/internal/draw/paint"
)

func TestARunThatIsCutOffIsNotTalliedAsADeath(t *testing.T) {
	r := newRig(t, 1024, 640, "wolf-classic", "MAX_ANIMALS=1200")
	r.dragTo(r.Places["timeline"].Centre(), paint.Point{X: 2000})
	if got := r.questions(); got != "Q1, Q2: 1 stopped at MAX_ANIMALS" {
		t.Error(got)
	}
}

package saved

import (
	"testing"

	"frobworld/internal/testkit"
)

// That is how a file of format 1 is found to be between days, or not.
func TestADayThatHasBegunTakesFewerStepsToFinish(t *testing.T) {
	const day = 20
	for _, preset := range []string{"course", "wolf-island", "eruntic", "evolve"} {
		model := testkit.Load(t, preset)
		whole := stepsToFinish(testkit.Run(model, 1, day), day)
		begun := testkit.Run(model, 1, day)
		begun.Advance(day+1, 1)
		if rest := stepsToFinish(begun, day); rest != whole-1 || rest == 0 {
			t.Errorf("%s: a whole day takes %d steps, and the rest of it %d", preset, whole, rest)
		}
	}
}

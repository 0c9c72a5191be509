package compare

import (
	"fmt"

	"frobworld/internal/text/words"
)

// A Reading says what was read from a file or folder, so that a person can check it.
type Reading struct {
	Runs    int
	First   Run
	Skipped int // the lines of a file that are not empty, and are neither a header nor part of a run
}

// String returns a sentence, or "" if nothing was read.
func (r Reading) String() string {
	if r.Runs == 0 {
		return ""
	}
	return fmt.Sprintf("Read %s and skipped %s; the first is seed %s, with %s.",
		words.Count(int64(r.Runs), "run"), words.Count(int64(r.Skipped), "line"), r.First.Seed, words.Count(r.First.Days, "day"))
}

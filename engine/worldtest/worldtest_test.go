package worldtest_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/engine/worldtest"
)

// A recorder keeps a failure instead of failing the test.
type recorder struct {
	testing.TB
	failure string
}

func (r *recorder) Fatalf(format string, args ...any) { r.failure = fmt.Sprintf(format, args...) }

// checkFaults takes the faults that a world can be told to have, each with a part of the failure that it should cause.
func checkFaults(t *testing.T, modelWith func(fault string) *engine.Model, failures map[string]string) {
	t.Helper()
	for fault, want := range failures {
		result := &recorder{TB: t}
		worldtest.Contract(result, modelWith(fault), 1, nil)
		if !strings.Contains(result.failure, want) {
			t.Errorf("a world that %s fails with %q, want %q", fault, result.failure, want)
		}
	}
}

func TestASoundWorldPasses(t *testing.T) {
	worldtest.Contract(t, relayModel(""), 1, nil)
}

func TestEachFaultIsNamed(t *testing.T) {
	checkFaults(t, relayModel, map[string]string{
		"never ends":          "must end by day 200",
		"goes on":             "must stay ended",
		"keeps its score":     "Reset must clear all state",
		"overshoots":          "must stop at the day",
		"minds its budget":    "must not change a run, but it ended in another state, with the metrics",
		"minds being watched": "watching must not change a world",
		"lacks a metric":      "must have one value",
		"has no id":           "an id of its own",
		"shares an id":        "an id of its own",
		"has no group":        "one of the model's 1 groups",
		"ignores the area":    "that part of the whole view",
		"is misplaced":        "the same place under Inspect",
		"knows every id":      "must be reported as gone",
		"reuses ids":          "1 was gone on day 1 and is back on day 3",
		"loads nothing":       "must load what it saved",
		"forgets its score":   "must restore all that it saved",
		"loads a cut state":   "cut short must be refused",
		"panics":              "must not cause a panic",
		"is born twice":       "born only once",
		"has a stray trait":   "a trait for each",
		"dies too soon":       "a parent must be alive or held",
		"dies twice":          "only the living may die",
		"holds a stranger":    "may be held",
		"releases unheld":     "must undo a Hold",
		"hides deaths":        "every death must be reported",
		"minds its lineage":   "keeping a lineage must not change",
		"cannot export":       "must be an engine.Exporter",
		"minds its export":    "an export must not change",
	})
}

func TestABrokenInvariantIsReported(t *testing.T) {
	result := &recorder{TB: t}
	worldtest.Contract(result, relayModel(""), 1, func(engine.World) error { return errors.New("the baton is lost") })
	if !strings.Contains(result.failure, "invariants do not hold: the baton is lost") {
		t.Errorf("it fails with %q", result.failure)
	}
}

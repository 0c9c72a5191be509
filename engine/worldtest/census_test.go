package worldtest_test

import (
	"iter"
	"testing"

	"frobworld/engine"
	"frobworld/engine/worldtest"
)

// A countedRelay is a relay that takes a census, with the one fault that it is told to have.
type countedRelay struct {
	relay
	wasLoaded bool
}

func countedRelayModel(fault string) *engine.Model {
	model := relayModel(fault)
	model.Metrics = append(model.Metrics, engine.Metric{Name: "runners"})
	if fault != "forgets a birth" {
		model.Populations = []engine.Population{{Name: "runners", Count: "runners"}}
	}
	model.New = func() engine.World { return &countedRelay{relay: relay{fault: fault}} }
	return model
}

func (w *countedRelay) Metrics(dst []engine.Value) []engine.Value {
	return append(w.relay.Metrics(dst), engine.Int(1))
}

func (w *countedRelay) Load(state []byte) error {
	w.wasLoaded = true
	return w.relay.Load(state)
}

func (w *countedRelay) CensusColumns() []string { return []string{"score"} }

func (w *countedRelay) Census() iter.Seq[engine.Creature] {
	runner := engine.Creature{
		ID: w.runner(), X: int(w.day % relayWidth), Species: "runners", Traits: []engine.Value{engine.Int(w.score)},
		Parents: [2]engine.ID{w.runner() - 1}, KnowsParents: true,
	}
	times := 1
	switch w.fault {
	case "lists one twice":
		times = 2
	case "lists nobody", "forgets a birth":
		times = 0
	case "lacks a trait":
		runner.Traits = nil
	case "has no species":
		runner.Species = ""
	case "lists another place":
		runner.X++
	case "lists the unborn":
		runner.ID++
	case "names a wrong parent":
		runner.Parents[0]--
	case "minds its census":
		w.score++
	case "ages by loading":
		if w.wasLoaded {
			runner.Age++
		}
	}
	return func(yield func(engine.Creature) bool) {
		for range times {
			if !yield(runner) {
				return
			}
		}
	}
}

func TestASoundCensusPasses(t *testing.T) {
	worldtest.Contract(t, countedRelayModel(""), 1, nil)
}

func TestEachFaultOfACensusIsNamed(t *testing.T) {
	checkFaults(t, countedRelayModel, map[string]string{
		"lists one twice":      "each creature once",
		"lists nobody":         "it has 0 and the metrics have 1",
		"forgets a birth":      "it has 0 of 1",
		"lacks a trait":        "each of the 1 CensusColumns",
		"has no species":       "and a species",
		"lists another place":  "where the view shows it",
		"lists the unborn":     "must be alive",
		"names a wrong parent": "has [199 0] and was born of [200 0]",
		"minds its census":     "a census must not change a world",
		"ages by loading":      "the same census after Save and Load",
	})
}

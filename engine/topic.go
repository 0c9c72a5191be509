package engine

import (
	"fmt"
	"slices"
)

// A Topic is a question that a report asks of a world, besides Q1 and Q2.
// One of the fields after Note says what answers it.
type Topic struct {
	Question string // It heads the answer, as "What is in the gene pool?" does.
	Note     string // These sentences say how to read the answer. There may be none.

	Trait       string   // The report follows the spread of the trait with this label, which must be a number.
	Table       string   // It shows the [Tabulator]'s table of this title, as it is when a run ends.
	Export      string   // It shows the export of this name, a short text, as it is when a run ends.
	Cycle       []string // It looks for a cycle in these two metrics: the food, and then what eats it.
	Coexistence []string // It asks whether the kinds that these metrics count live side by side.
}

// check finds a topic that nothing could answer.
func (t *Topic) check(m *Model) error {
	isItsTrait := func(trait Trait) bool { return trait.Label == t.Trait && trait.Levels == nil }
	isItsExport := func(export Export) bool { return export.Name == t.Export }
	switch {
	case t.Trait != "" && !slices.ContainsFunc(m.Traits, isItsTrait):
		return fmt.Errorf("the topic %q refers to a trait %q; add that to Traits, without Levels", t.Question, t.Trait)
	case t.Export != "" && !slices.ContainsFunc(m.Exports, isItsExport):
		return fmt.Errorf("the topic %q refers to an export %q; add that to Exports", t.Question, t.Export)
	case t.Cycle != nil && len(t.Cycle) != 2:
		return fmt.Errorf("the Cycle of the topic %q must name two metrics", t.Question)
	case t.Trait == "" && t.Table == "" && t.Export == "" && t.Cycle == nil && len(t.Coexistence) == 0:
		return fmt.Errorf("the topic %q does not say what answers it; give it a Trait, Table, Export, Cycle or Coexistence", t.Question)
	}
	return nil
}

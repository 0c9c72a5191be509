package frobworld

import (
	"fmt"
	"io"
	"math"
	"strings"

	"frobworld/params"
	"frobworld/rules"
)

// A turnRule is a rule that may read the situation in which it is evaluated.
// Most do not, and for those the laws also hold a table or a number.
type turnRule struct {
	formula *rules.Func
	needs   inputSet
	dynamic bool
	draws   bool // whether it calls random
	isFixed bool // whether it is a number, which is then in fixed
	fixed   int64
	name    string
}

// turnRules are all of them, with the short cuts that their usual forms allow.
type turnRules struct {
	grassTax, grassBackoff, frobTax, moveWeight turnRule
	meal, rockPenalty, hitPenalty, hitGain      turnRule
	mayBreed, inherit, mutationOdds, mutate     turnRule

	wholeMeals  bool // meal is the mass of the grass
	plainGenes  bool // a child is a copy of its parent, but for bits that flip at fixed odds
	bothParents bool // inherit reads the mate's dna
}

func (t *turnRules) byName() []namedRule {
	return []namedRule{
		{"grass_tax", &t.grassTax}, {"grass_backoff", &t.grassBackoff}, {"frob_tax", &t.frobTax}, {"move_weight", &t.moveWeight},
		{"meal", &t.meal}, {"rock_penalty", &t.rockPenalty}, {"hit_penalty", &t.hitPenalty}, {"hit_gain", &t.hitGain},
		{"may_breed", &t.mayBreed}, {"inherit", &t.inherit}, {"mutation_odds", &t.mutationOdds}, {"mutate", &t.mutate},
	}
}

type namedRule struct {
	name string
	rule *turnRule
}

// text asks for the rule's source by the name that no constant can hide.
func (r *turnRule) text(p *params.Preset) string { return p.Text("rules." + r.name) }

func (t *turnRules) readTurnRules(p *params.Preset) error {
	for _, named := range t.byName() {
		r := named.rule
		r.name = named.name
		rule := p.Rule(r.name)
		r.formula = rule.Bind(places)
		r.dynamic = rule.Dynamic()
		for _, input := range rule.Inputs() {
			if place, ok := places[input]; ok {
				r.needs |= 1 << place.Index
			} else {
				r.draws = true
			}
		}
	}
	neverTables := []*turnRule{
		&t.meal, &t.rockPenalty, &t.hitPenalty, &t.hitGain, &t.mayBreed, &t.inherit, &t.mutationOdds, &t.mutate,
	}
	for _, r := range neverTables {
		if err := r.fix(p); err != nil {
			return err
		}
	}
	t.wholeMeals = t.meal.is(p, "other_mass")
	t.plainGenes = t.inherit.is(p, "byte") && t.mutationOdds.isFixed && t.mutate.is(p, "bitxor(byte,2**random(8))")
	t.bothParents = t.inherit.needs&(1<<atMateByte) != 0
	return nil
}

// fix makes a number of a rule that reads no input.
func (r *turnRule) fix(p *params.Preset) error {
	if r.dynamic {
		return nil
	}
	result, err := p.Rule(r.name).Eval()
	if err != nil {
		return p.Blame(err, r.name)
	}
	r.isFixed = true
	r.fixed = result
	return nil
}

// is reports whether the rule is the given formula, which has no spaces and reads only inputs.
func (r *turnRule) is(p *params.Preset, formula string) bool {
	written := strings.Join(strings.Fields(r.text(p)), "")
	return strings.EqualFold(written, formula) && len(p.Rule(r.name).Reads()) == 0
}

// fingerprint writes what the tables of the laws leave open: each number, and
// the text of each rule that a run may have to evaluate, with the values that it names.
func (t *turnRules) fingerprint(out io.Writer, p *params.Preset) {
	anyGrassPeriod := t.grassBackoff.dynamic || p.Partway || p.Intervenes("set")
	for _, named := range t.byName() {
		r := named.rule
		_, _ = fmt.Fprintln(out, r.name, r.isFixed, r.fixed) // a hash takes any write
		ofAGrass := r == &t.grassTax || r == &t.grassBackoff
		if r.dynamic || ofAGrass && anyGrassPeriod {
			_, _ = fmt.Fprintf(out, "%q\n", r.textWithValues(p))
		}
	}
}

// textWithValues returns the text of a rule, and then the value of each parameter and constant that it reads.
func (r *turnRule) textWithValues(p *params.Preset) []string {
	texts := []string{r.text(p)}
	for _, name := range p.Rule(r.name).Reads() {
		texts = append(texts, name)
		if p.Has(name) { // a symbol such as DNA_LENGTH is not in the preset, and never changes
			texts = append(texts, p.Text(name))
		}
	}
	return texts
}

// A periodTable holds a rule's result for each period, as far as it is known.
type periodTable []int32

// unknown is outside the range of every rule that is a table.
const unknown = math.MaxInt32

func (t periodTable) lookUp(period int32) (result int64, known bool) {
	if i := uint(period); i < uint(len(t)) {
		return int64(t[i]), t[i] != unknown
	}
	return 0, false
}

func (t *periodTable) store(period int32, result int64) {
	for len(*t) <= int(period) {
		*t = append(*t, unknown)
	}
	(*t)[period] = int32(result)
}

package frobworld

import (
	"slices"

	"frobworld/engine"
	"frobworld/params"
)

// A tabulator evaluates the rules that are not dynamic over every input that
// can occur, which finds each bad result before day 0. It stops at the first.
type tabulator struct {
	preset *params.Preset
	tables []engine.RuleTable
	err    error
}

func (l *laws) tabulate(p *params.Preset) ([]engine.RuleTable, error) {
	l.seedbeds = seedbeds(l.grassCrowdLimit)
	t := tabulator{preset: p}
	l.birthMass = t.byByte("birth_mass")
	l.heaviestBirth = int64(slices.Max(l.birthMass.results[:]))
	l.birthPercent = t.byByte("birth_percent")
	l.updatePeriod = t.byByte("update_period")
	frobPeriods := l.updatePeriod.distinct()
	grassPeriods := t.backoffChain(int64(l.grassPeriod))
	l.longestPeriod = int(max(slices.Max(frobPeriods), slices.Max(grassPeriods)))
	if l.moveWeight.dynamic {
		l.sights = newSightTable(&l.moveWeight, len(l.species))
	} else {
		l.moveWeights = t.byByte("move_weight")
	}
	l.frobTaxes = t.byPeriod(&l.frobTax, frobPeriods, "update_period")
	l.checkedGrassTaxes = t.byPeriod(&l.grassTax, grassPeriods, "GRASS_UPDATE_PERIOD", "grass_backoff")
	l.checkedBackoffs = t.byPeriod(&l.grassBackoff, grassPeriods, "GRASS_UPDATE_PERIOD")
	return t.tables, t.err
}

// evaluate blames a failure on the rule, or on the settings that gave its inputs.
func (t *tabulator) evaluate(name string, inputs []int64, sources ...string) []int64 {
	if t.err != nil {
		return nil
	}
	rule := t.preset.Rule(name)
	results, err := rule.Table(inputs)
	if err != nil {
		t.err = t.preset.Blame(err, append([]string{name}, sources...)...)
	}
	t.tables = append(t.tables, engine.RuleTable{Rule: name, Input: rule.InputName(0), Inputs: inputs, Results: results})
	return results
}

func (t *tabulator) byByte(name string) (table byteTable) {
	bytes := make([]int64, len(table.results))
	for i := range bytes {
		bytes[i] = int64(i)
	}
	table.index, _ = t.preset.Rule(name).Element(0)
	for i, result := range t.evaluate(name, bytes) {
		table.results[i] = int32(result)
	}
	return table
}

func (t *tabulator) byPeriod(r *turnRule, periods []int64, sources ...string) (table periodTable) {
	if r.dynamic {
		return nil
	}
	for i, result := range t.evaluate(r.name, periods, sources...) {
		table.store(int32(periods[i]), result)
	}
	return table
}

// backoffChain returns every period that a grass can come to have. It ends at
// one for which the rule fails, and leaves that for byPeriod to report. Of a
// dynamic rule, which has no value yet, it thus knows only the first.
func (t *tabulator) backoffChain(period int64) []int64 {
	var chain []int64
	rule := t.preset.Rule("grass_backoff")
	seen := map[int64]bool{}
	for !seen[period] {
		chain = append(chain, period)
		seen[period] = true
		next, err := rule.Eval(period)
		if err != nil {
			break
		}
		period = next
	}
	slices.Sort(chain)
	return chain
}

// distinct returns the table's results in rising order, each once.
func (t *byteTable) distinct() []int64 {
	results := make([]int64, len(t.results))
	for i, result := range t.results {
		results[i] = int64(result)
	}
	slices.Sort(results)
	return slices.Compact(results)
}

package frobworld

import (
	"fmt"
	"slices"
	"strings"
)

// warnings are about what can never happen in a run. Where a dynamic rule or an
// intervention leaves that open, there are none.
func (l *laws) warnings() []string {
	switch {
	case l.preset.Partway: // these values hold for only a part of the run
	case l.initGrasses == 0 && !l.isBrought(grass):
		return []string{"grass can never grow: INIT_GRASSES is 0, and grass comes only from grass"}
	case !l.grassCanGrow() && !l.isSet(l.growthSettings()...):
		return []string{l.whyGrassCannotGrow()}
	case l.grassCrowdLimit == 0 && !l.isSet("GRASS_CROWD_LIMIT"):
		return []string{"grass can never spread: GRASS_CROWD_LIMIT is 0, so every grass is too crowded to split"}
	}
	return nil
}

// isBrought reports whether an intervention adds or draws things of a kind.
func (l *laws) isBrought(k kind) bool {
	p := l.preset
	group := groups()[k-rock]
	return slices.ContainsFunc(p.Interventions(), func(name string) bool {
		add, drawing := "intervention."+name+".add", "intervention."+name+".map"
		if p.Has(add) {
			isSpecies := slices.ContainsFunc(l.species, func(s species) bool { return strings.EqualFold(s.name, p.Text(add)) })
			return strings.EqualFold(p.Text(add), group.Name) || k == frob && isSpecies
		}
		return p.Has(drawing) && strings.ContainsRune(p.Text(drawing), group.Glyph)
	})
}

// isSet reports whether an intervention sets any of the named values.
func (l *laws) isSet(names ...string) bool {
	for _, intervention := range l.preset.Interventions() {
		for _, changed := range l.preset.NamesSetBy(intervention) {
			if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, changed) }) {
				return true
			}
		}
	}
	return false
}

// growthSettings names all that grassCanGrow depends on.
func (l *laws) growthSettings() []string {
	names := []string{
		"grass_tax", "grass_backoff", "GRASS_UPDATE_PERIOD", "GRASS_GENESIS_MASS", "GRASS_BIRTH_MASS", "GRASS_SPLITS_AT_BIRTH_MASS",
	}
	return slices.Concat(names, l.preset.Rule("grass_tax").Reads(), l.preset.Rule("grass_backoff").Reads())
}

func (l *laws) grassCanGrow() bool {
	tax, known := l.checkedGrassTaxes.lookUp(l.grassPeriod)
	if !known || tax < 0 {
		return true
	}
	// A founder that is heavy enough may fail to split, and back off to a period at which it gains.
	mayGainLater := slices.Min(l.checkedGrassTaxes) < 0 || l.grassBackoff.dynamic
	return l.grassGenesisMass-tax >= l.grassSplitMass && mayGainLater
}

func (l *laws) whyGrassCannotGrow() string {
	tax := l.checkedGrassTaxes[l.grassPeriod]
	why := fmt.Sprintf("grass can never grow: grass_tax is %d when period = %d, and only a negative tax adds mass", tax, l.grassPeriod)
	mills := l.preset.Int("GRASS_MASS_TAX_MILLS")
	if gain := -mills * int64(l.grassPeriod); tax == 0 && gain > 0 && gain < 1000 {
		return why + fmt.Sprintf("; %d*%d/1000 truncates to 0, where floordiv(%d*%d, 1000) would give -1", mills, l.grassPeriod,
			mills, l.grassPeriod)
	}
	return why + "; check GRASS_MASS_TAX_MILLS, GRASS_FIXED_OVERHEAD and the rule"
}

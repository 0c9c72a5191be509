package frobworld

import (
	"fmt"
	"slices"

	"frobworld/engine"
	"frobworld/params"
)

// compile turns a preset into laws, and describes the world that they make.
func compile(p *params.Preset) (*engine.Model, error) {
	l := &laws{numbers: readNumbers(p)}
	if err := l.readSpecies(p); err != nil {
		return nil, err
	}
	if err := l.checkSize(p); err != nil {
		return nil, err
	}
	tables, err := l.tabulate(p)
	if err != nil {
		return nil, err
	}
	metrics := slices.Concat(commonMetrics, l.speciesMetrics())
	const bytesPerCell, bytesPerDay = 160, 80 // at worst, a frob in every cell
	model := &engine.Model{
		Grid:        l.grid,
		New:         func() engine.World { return newWorld(l, metrics) },
		Metrics:     metrics.Describe(),
		Headline:    []string{"mean_period", "mean_rate"},
		Charts:      charts(),
		Exports:     []engine.Export{{Name: "founders", Extension: ".csv", Help: "the living frobs, as founders for a species"}},
		Groups:      groups(),
		Traits:      l.traits(),
		Pace:        30,
		Question:    "final metabolic rate",
		Warnings:    l.warnings(p),
		Tables:      tables,
		Fingerprint: l.fingerprint(),
		Memory:      int64(l.grid.Cells())*bytesPerCell + int64(l.longestPeriod())*2*bytesPerDay,
	}
	l.describeSpecies(model)
	if p.Name != "course" && !slices.Contains(p.Extends, "course") {
		model.Advice = "--preset course, under which most populations survive"
	}
	if l.founders == 0 {
		model.Futile = "INIT_FROBS is 0, so there are no frobs to survive"
	}
	return model, nil
}

func (l *laws) warnings(p *params.Preset) []string {
	switch {
	case l.initGrasses == 0:
		return []string{"grass can never grow: INIT_GRASSES is 0, and grass comes only from grass"}
	case !l.grassCanGrow():
		return []string{l.whyGrassCannotGrow(p)}
	case l.grassCrowdLimit == 0:
		return []string{"grass can never spread: GRASS_CROWD_LIMIT is 0, so every grass is too crowded to split"}
	}
	return nil
}

func (l *laws) grassCanGrow() bool {
	tax := int64(l.grassTax[l.grassPeriod])
	if tax < 0 {
		return true
	}
	// A founder that is heavy enough may fail to split, and back off to a period at which it gains.
	return l.grassGenesisMass-tax >= l.grassSplitMass && slices.Min(l.grassTax) < 0
}

func (l *laws) whyGrassCannotGrow(p *params.Preset) string {
	tax := l.grassTax[l.grassPeriod]
	why := fmt.Sprintf("grass can never grow: grass_tax is %d when period = %d, and only a negative tax adds mass", tax, l.grassPeriod)
	mills := p.Int("GRASS_MASS_TAX_MILLS")
	if gain := -mills * int64(l.grassPeriod); tax == 0 && gain > 0 && gain < 1000 {
		return why + fmt.Sprintf("; %d*%d/1000 truncates to 0, where floordiv(%d*%d, 1000) would give -1", mills, l.grassPeriod,
			mills, l.grassPeriod)
	}
	return why + "; check GRASS_MASS_TAX_MILLS, GRASS_FIXED_OVERHEAD and the rule"
}

package frobworld

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/engine/internal/metric"
	"frobworld/params"
)

const maxSpecies = 32

// A species is a named group of founders (S.1.1). Their descendants keep the
// name, whatever their dna becomes.
type species struct {
	name    string
	count   int
	genomes []genome // taken in turn; if there are none, founders are random
	fixed   genome   // bytes that every founder has, where isFixed says so
	isFixed [dnaLength]bool
}

// byteNames returns the name under which a species fixes each byte of dna.
func byteNames() []string {
	names := []string{"DNA_BIRTH_MASS", "DNA_BIRTH_PERCENT", "DNA_UPDATE_PERIOD"}
	for _, direction := range directionNames {
		for _, k := range kindNames {
			names = append(names, strings.ToUpper("DNA_"+direction+"_"+k))
		}
	}
	return names
}

func speciesTable() params.Table {
	table := params.Table{Name: "species", Help: "A named group of founders, besides those of INIT_FROBS", MaxKeys: maxSpecies,
		Fields: []params.Param{
			{Name: "count", Max: maxCells, Help: "Founders of this species"},
			{Name: "genome", Kind: params.List, Help: "All 19 bytes of every founder's dna"},
			{
				Name: "founders", Kind: params.Program, Extension: ".csv", MaxBytes: maxFounderBytes,
				Help: "A genome for each founder, as frob export writes them",
			},
		}}
	for i, name := range byteNames() {
		table.Fields = append(table.Fields, params.Param{Name: name, Max: 255, Help: fmt.Sprintf("dna[%d] of every founder", i)})
	}
	for i := range table.Fields {
		table.Fields[i].Scope = params.Genesis
	}
	return table
}

func (l *laws) readSpecies(p *params.Preset) error {
	l.founders = l.initFrobs
	for _, name := range p.Keys("species") {
		s := species{name: name}
		prefix := "species." + name + "."
		genomes, err := readGenomes(p, prefix)
		if err != nil {
			return err
		}
		s.genomes = genomes
		switch {
		case p.Has(prefix + "count"):
			s.count = int(p.Int(prefix + "count"))
		case p.Has(prefix + "founders"):
			s.count = len(s.genomes)
		default:
			return p.Blame(fmt.Errorf("[species.%s] does not say how many founders it has; add a line such as count = 25", name),
				"species."+name)
		}
		for i, byteName := range byteNames() {
			s.isFixed[i] = p.Has(prefix + byteName)
			if s.isFixed[i] {
				s.fixed[i] = byte(p.Int(prefix + byteName))
			}
		}
		l.species = append(l.species, s)
		l.founders += s.count
	}
	return nil
}

func readGenomes(p *params.Preset, prefix string) ([]genome, error) {
	one, many := prefix+"genome", prefix+"founders"
	switch {
	case p.Has(one) && p.Has(many):
		return nil, p.Blame(errors.New("a species has either a genome or a file of founders; remove one"), one, many)
	case p.Has(many):
		genomes, line, err := parseFounders(p.Text(many))
		if err != nil {
			return nil, p.BlameLine(err, many, line)
		}
		return genomes, nil
	case p.Has(one):
		dna, err := parseGenome(strings.Fields(p.Text(one)))
		if err != nil {
			return nil, p.Blame(fmt.Errorf("%s: %w", one, err), one)
		}
		return []genome{dna}, nil
	}
	return nil, nil
}

// shape turns random dna into that of the species' ith founder.
func (s *species) shape(dna *genome, i int) {
	if s.genomes != nil {
		*dna = s.genomes[i%len(s.genomes)]
	}
	s.fixBytes(dna)
}

func (s *species) fixBytes(dna *genome) {
	for at, fixed := range s.isFixed {
		if fixed {
			dna[at] = s.fixed[at]
		}
	}
}

// unnamed is what the descendants of INIT_FROBS are called among species.
const unnamed = "other"

func (l *laws) speciesName(species uint8) string {
	if species == 0 {
		return unnamed
	}
	return l.species[species-1].name
}

// level returns a species' place in the legend, where the unnamed come last.
func (l *laws) level(species uint8) int {
	return (int(species) + len(l.species)) % (len(l.species) + 1)
}

func (s *species) countMetric() string { return "species." + s.name + ".count" }

func (s *species) periodMetric() string { return "species." + s.name + ".mean_period" }

// speciesMetrics returns two metrics for each species.
func (l *laws) speciesMetrics() (table metric.Table[world]) {
	for i, s := range l.species {
		number := i + 1
		table = append(table, metric.Table[world]{
			{
				Name: s.countMetric(), Label: s.name, LongLabel: "frobs of " + s.name,
				Help:  "Living descendants of the founders of " + s.name,
				Value: func(w *world) engine.Value { return engine.Int(w.census.species[number].frobs) },
			},
			{
				Name: s.periodMetric(), Label: s.name, LongLabel: "mean period of " + s.name,
				Unit: "days", Help: "Mean update period of the living frobs of " + s.name,
				Value: func(w *world) engine.Value {
					sums := w.census.species[number]
					return engine.Mean(sums.period, sums.frobs)
				},
			},
		}...)
	}
	return table
}

func (l *laws) describeSpecies(model *engine.Model) {
	if l.species == nil {
		return
	}
	trait := engine.Trait{Label: "species", Help: "Which of the preset's species a frob descends from."}
	periods := &model.Charts[1]
	periods.Metrics = nil
	for _, s := range l.species {
		model.Species = append(model.Species, s.countMetric())
		periods.Metrics = append(periods.Metrics, s.periodMetric())
		trait.Levels = append(trait.Levels, s.name)
	}
	if l.initFrobs > 0 {
		trait.Levels = append(trait.Levels, unnamed)
	}
	model.Traits = slices.Insert(model.Traits, 0, trait)
	model.Charts = slices.Insert(model.Charts, 0, engine.Chart{Title: "Species", Axis: "count", Metrics: model.Species})
}

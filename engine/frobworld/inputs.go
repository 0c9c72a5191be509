package frobworld

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"frobworld/rules"
)

// The places of the inputs in a rules.Situation. They come in four groups.
const (
	// Every turn rule may read these.
	atDay = iota
	atX
	atY
	atMass
	atPeriod
	atGrassNear
	atFrobsNear
	atRocksNear
	atFrobs
	atGrass

	// Every rule of a frob may read these.
	atAge
	atGeneration
	atSpecies
	atBirthMass

	// A rule about a neighbouring cell may read these.
	atDirection
	atSees
	atPref
	atOtherMass
	atOtherSpecies

	// A rule about a byte of the child may read these.
	atLocus
	atByte
	atMateByte

	// The bytes of the actor's dna follow. They belong with the second group.
	atDNA
)

// An inputSet has a bit for each place.
type inputSet uint64

// turnInputs describes the input at each place.
func turnInputs() []rules.Input {
	inputs := []rules.Input{
		atDay:       {Name: "day"},
		atX:         {Name: "x"},
		atY:         {Name: "y"},
		atMass:      {Name: "mass"},
		atPeriod:    {Name: "period"},
		atGrassNear: {Name: "grass_near"},
		atFrobsNear: {Name: "frobs_near"},
		atRocksNear: {Name: "rocks_near"},
		atFrobs:     {Name: "frobs"},
		atGrass:     {Name: "grass"},

		atAge:        {Name: "age"},
		atGeneration: {Name: "generation"},
		atSpecies:    {Name: "species", Choices: "none", ChoiceTable: "species"},
		atBirthMass:  {Name: "birth_mass"},

		atDirection:    {Name: "direction", Choices: strings.Join(directionNames, " ")},
		atSees:         {Name: "sees", Choices: strings.Join(kindNames, " ")},
		atPref:         {Name: "pref"},
		atOtherMass:    {Name: "other_mass"},
		atOtherSpecies: {Name: "other_species", Choices: "none", ChoiceTable: "species"},

		atLocus:    {Name: "locus"},
		atByte:     {Name: "byte"},
		atMateByte: {Name: "mate_byte"},

		atDNA: {Name: "dna", Len: dnaLength},
	}
	for place := range inputs {
		inputs[place].Dynamic = true
		inputs[place].AddedLater = place != atPeriod && place != atPref && place != atDNA // no constant can have those names
	}
	return inputs
}

// places gives the place of each input, by the name under which a rule reads it.
var places = func() map[string]rules.Place {
	places := map[string]rules.Place{}
	for index, input := range turnInputs()[:atDNA] {
		place := rules.Place{Index: index, Max: math.MaxInt32}
		switch index {
		case atMass, atOtherMass:
			place.Max = 0 // only a mass can be any number
		case atX, atY:
			place.Max = maxSide
		case atPeriod:
			place.Max = maxPeriod
		case atGrassNear, atFrobsNear, atRocksNear, atPref, atLocus, atByte, atMateByte:
			place.Max = math.MaxUint8
		}
		places[input.Name] = place
	}
	for i := range dnaLength {
		places[fmt.Sprintf("dna[%d]", i)] = rules.Place{Index: atDNA + i, Max: math.MaxUint8}
	}
	return places
}()

// tabulatedBy returns the inputs with the named one first. A rule that reads no other can be a table.
func tabulatedBy(name string, inputs []rules.Input) []rules.Input {
	i := slices.IndexFunc(inputs, func(input rules.Input) bool { return input.Name == name })
	return slices.Concat([]rules.Input{{Name: name}}, inputs[:i], inputs[i+1:])
}

func ruleSpecs() []rules.Spec {
	all := turnInputs()
	ofAByte := []rules.Input{{Name: "dna", Len: dnaLength}}
	ofAGrass := all[:atAge]
	ofAFrob := slices.Concat(all[:atDirection], all[atDNA:])
	aboutACell := slices.Concat(ofAFrob, all[atDirection:atLocus])
	aboutTheChild := slices.Concat(ofAFrob, all[atLocus:atDNA])
	return []rules.Spec{
		{Name: "birth_mass", Inputs: ofAByte, Min: 1, Max: maxValue, Help: "The mass at which a frob gives birth, from one byte of dna"},
		{
			Name: "birth_percent", Inputs: ofAByte, Min: 0, Max: 100,
			Help: "The share of its mass that a frob gives its child, from one byte of dna",
		},
		{
			Name: "update_period", Inputs: ofAByte, Min: 1, Max: maxPeriod,
			Help: "The days between a frob's turns, from one byte of dna",
		},
		{
			Name: "move_weight", Inputs: tabulatedBy("pref", aboutACell), Min: 1, Max: maxValue,
			Help: "The weight of a direction, from pref, the frob's byte for what lies there",
		},
		{
			Name: "frob_tax", Inputs: tabulatedBy("period", ofAFrob), Min: -maxValue, Max: maxValue,
			Help: "The mass that a frob pays at each turn, from its period",
		},
		{
			Name: "grass_tax", Inputs: tabulatedBy("period", ofAGrass), Min: -maxValue, Max: maxValue,
			Help: "The mass that a grass pays at each turn, from its period; negative is growth",
		},
		{
			Name: "grass_backoff", Inputs: tabulatedBy("period", ofAGrass), Min: 1, Max: maxPeriod,
			Help: "The new period of a grass that failed to split, from its old period",
		},
		{Name: "meal", Inputs: aboutACell, Max: maxTransfer, AddedLater: true, Help: "The mass that a frob gains from a grass"},
		{
			Name: "rock_penalty", Inputs: aboutACell, Min: -maxTransfer, Max: maxTransfer, AddedLater: true,
			Help: "The mass that a frob loses by walking into a rock",
		},
		{
			Name: "hit_penalty", Inputs: aboutACell, Min: -maxTransfer, Max: maxTransfer, AddedLater: true,
			Help: "The mass that a frob takes off another by walking into it",
		},
		{Name: "hit_gain", Inputs: aboutACell, Max: maxTransfer, AddedLater: true, Help: "The mass that it gains by doing so"},
		{Name: "may_breed", Inputs: ofAFrob, Condition: true, AddedLater: true, Help: "Whether a frob that is heavy enough gives birth"},
		{
			Name: "inherit", Inputs: aboutTheChild, Max: 255, AddedLater: true,
			Help: "A byte of the child's dna, from the parent's byte and its mate's",
		},
		{
			Name: "mutation_odds", Inputs: aboutTheChild, Max: maxValue, AddedLater: true,
			Help: "That byte mutates one time in this many; 0 for never",
		},
		{Name: "mutate", Inputs: aboutTheChild, Max: 255, AddedLater: true, Help: "What a byte becomes when it mutates"},
	}
}

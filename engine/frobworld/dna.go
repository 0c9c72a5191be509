package frobworld

import "frobworld/engine"

// A genome is a frob's dna (S.10.1): three bytes for its birth properties, then
// for each direction a preference for each kind of neighbour.
type genome [dnaLength]byte

const (
	dnaPrefs  = 3
	dnaLength = dnaPrefs + directions*kinds
)

// A kind is what a cell holds. Its value is also its offset among a direction's preferences.
type kind uint8

const (
	empty kind = iota
	rock
	grass
	frob
	kinds = 4
)

// Directions are numbered in the order of the dna, and of every random choice among them.
const (
	north = iota
	south
	east
	west
	directions
)

var (
	kindNames      = []string{"empty", "rock", "grass", "frob"}
	directionNames = []string{"north", "south", "east", "west"}
)

func dnaSymbols() map[string]int64 {
	return map[string]int64{
		"DNA_BIRTH_MASS":    0,
		"DNA_BIRTH_PERCENT": 1,
		"DNA_UPDATE_PERIOD": 2,
		"DNA_NORTH_PREFS":   dnaPrefs + north*kinds,
		"DNA_SOUTH_PREFS":   dnaPrefs + south*kinds,
		"DNA_EAST_PREFS":    dnaPrefs + east*kinds,
		"DNA_WEST_PREFS":    dnaPrefs + west*kinds,
		"DNA_EMPTY_OFFSET":  int64(empty),
		"DNA_ROCK_OFFSET":   int64(rock),
		"DNA_GRASS_OFFSET":  int64(grass),
		"DNA_FROB_OFFSET":   int64(frob),
		"DNA_LENGTH":        dnaLength,
	}
}

// pref returns how much the frob likes to go in a direction when k lies there.
func (g *genome) pref(direction int, k kind) byte {
	return g[dnaPrefs+direction*kinds+int(k%kinds)]
}

func (g *genome) randomise(rand *engine.Rand) {
	for i := range g {
		g[i] = byte(rand.Below(256))
	}
}

// mutate flips one bit in about one byte in odds (S.10.4.4).
func (g *genome) mutate(rand *engine.Rand, odds int) {
	if odds == 0 {
		return
	}
	for i := range g {
		if rand.Below(odds) == 0 {
			g[i] ^= 1 << rand.Below(8)
		}
	}
}

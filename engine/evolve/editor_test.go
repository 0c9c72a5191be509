package evolve_test

import (
	"strings"
	"testing"

	"frobworld/presets"
)

func TestBadInterventions(t *testing.T) {
	const noFounders = "strains.0.population=0"
	for _, test := range []struct{ toml, override, want string }{
		{intervene(`add = "odour"`), "", "mine.toml:13: [intervention.i0] adds odour, which only organisms can make"},
		{intervene(`add = "dead cell"`), "", "add barrier, organic, spore or a strain"},
		{intervene(`add = "siters"`), "", "did you mean sitters?"},
		{intervene(`add = "barrier" | energy = 4`), "", "mine.toml:14: [intervention.i0] has energy, which a barrier cannot hold"},
		{intervene(`add = "organic" | program = "{ nop }"`), "", "mine.toml:14: [intervention.i0] has a program, which only"},
		{intervene(`add = "organic" | copy_living = true`), "", "mine.toml:14: [intervention.i0] has copy_living, but"},
		{intervene(`add = "0" | copy_living = true | program = "{ nop }"`), "", "keep one"},
		{intervene(`add = "0" | program = "{ nop\n EET }"`), "", "mine.toml:14: in line 2 of intervention.i0.program: EET"},
		{intervene(`add = "0" | program = "; nothing"`), "", "a program with no code"},
		{intervene(`add = "0" | energy = 0`), "", "it must be from 1"},
		{intervene(`add = "0" | energy = 100000000`), "", "adds up to 40 with 100000000 energy each"},
		{intervene(`remove = "0" | energy = 5`), "", "goes with add"},
		{rivals + intervene(`add = "cell"`), "", `add = "sitters" or "guests"`},
		{rivals + intervene(`add = "guests" | energy = 5`), "", "needs a program, and [strains.3] has none"},
		{rivals + intervene(`add = "guests" | copy_living = true`), "", "needs energy, and [strains.3] has no founders"},
		{rivals + intervene(`map = "#s"`), "", "has s at x = 1, y = 0: that makes a spore, which could be of any of the strains"},
		{intervene(`map = "#x"`), "", "has x at x = 1, y = 0: that is a dead cell"},
		{intervene(`map = "#\nG"`), "", "a map has # for barrier"},
		{intervene(`map = "CCC"`), "strains.0.energy=1000000000", "over the limit"},
		{intervene(`map = "C"`), noFounders, "needs a founder's share of energy"},
		{intervene(`add = "barrier"`), noFounders, "no strain has founders"},
		{intervene(`add = "cell"`), "strains.0.enabled=false", "no strain has founders"},
		{intervene(`set = { WORLD_WIDTH = 9 }`), "", "size or shape"},
		{intervene(`set = { strains.0.enabled = false }`), "", "size or shape"},
		{intervene(`set = { MAX_STEPS = 9 }`), "", "a limit of the run"},
		{intervene(`set = { OVAL_BARRIER = true }`), "", "only when a run begins"},
		{intervene(`set = { strains.0.program = "{ }" }`), "", "only when a run begins"},
		{intervene(`set = { strains.0.population = 2 }`), "", "only when a run begins"},
		{intervene(`set = { strains.0.energy = 2 }`), "", "only when a run begins"},
		{intervene(`set = { strains.0.eat_mode = "bite-haf" }`), "", "mine.toml:13: strains.0.eat_mode has bite-haf"},
	} {
		_, err := presets.Load(presetFile(t, pen+test.toml), strings.Fields(test.override)...)
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s gives %v, want %s", test.toml, err, test.want)
		}
	}
}

func TestTheFingerprintFollowsTheStrainThatANameMeans(t *testing.T) {
	toml := pen + rivals + intervene(`remove = "guests"`)
	if build(t, toml).Fingerprint == build(t, toml, "strains.0.name=guests", "strains.3.name=sitters").Fingerprint {
		t.Error("presets that remove different strains have one fingerprint")
	}
}

package evolve

import (
	"maps"
	"slices"
	"strings"

	"frobworld/internal/lang/kforth"
	"frobworld/params"
)

// A profile has the values of a strain that differ from the fields' defaults.
type profile struct {
	name, program string
	values        map[string]string
}

// profiles has the modes, limits and protection of the original's ten. The programs are frob's own.
func profiles() []profile {
	type values = map[string]string
	const nibbles = "bite-half victim-survives"
	// These are single organisms that are there to be watched, and have no limits unless they say so.
	exhibit := func(own values) values {
		all := values{"population": "1", "spore_energy": "0", "grow_energy": "0", "grow_size": "0"}
		maps.Copy(all, own)
		return all
	}
	return []profile{
		{"Default", "forager", nil},
		{"Basic", "biter", values{"eat_mode": nibbles, "spore_energy": "100", "grow_size": "50"}},
		{"BasicInt", "skittish", values{
			"eat_mode": nibbles + " interrupt=1", "spore_energy": "100", "grow_energy": "100",
			"shout_mode": "interrupt=7", "say_mode": "interrupt=5", "send_mode": "interrupt=4",
			"send_energy_mode": "given-interrupt=3 taken-interrupt=3", "write_mode": "cells interrupt=6",
		}},
		{"Shoot", "shooter", values{
			"eat_mode": nibbles, "spore_energy": "100", "grow_energy": "100", "protected_blocks": "13",
			"spawn_mode": "keep-protection other-strains no-mutation copy-stack=2",
		}},
		// A bullet runs the program of whoever fires it, so the founder has nothing to do.
		{"bullet", "", exhibit(values{"eat_mode": "inedible", "energy": "1", "program": "{ }"})},
		{"Hanoi", "hanoi", exhibit(nil)},
		{"Tank", "tank", exhibit(values{
			"eat_mode": "inedible", "spawn_mode": "copy-registers keep-protection other-strains no-mutation",
		})},
		{"Nibbler", "nibbler", exhibit(values{"eat_mode": "inedible", "protected_instructions": ""})},
		{"TerrainBot", "mason", exhibit(values{"eat_mode": "inedible", "protected_instructions": "SPAWN"})},
		{"Biomorphs", "biomorph", exhibit(values{
			"energy": "1000", "grow_size": "100", "key_press_mode": "mouse-interrupt=2",
			"protected_blocks": "86", "protected_instructions": biomorphsProtection(),
			"block_chance": "0", "delete_chance": "150", "max_blocks": "1",
		})},
	}
}

// biomorphsProtection leaves free only arithmetic, and what shapes a body.
func biomorphsProtection() string {
	names := kforth.OrganismSet().Names()
	free := slices.Concat(
		names[5:50], // from pop to max
		[]string{"sign", "pack2", "unpack2", "CMOVE", "ROTATE", "GROW", "CSHIFT", "DIST", "CHOOSE", "RND", "GPS", "NEIGHBORS"},
	)
	protected := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(free, name) })
	return strings.Join(protected, " ")
}

func profileField() params.Param {
	field := params.Param{
		Name: "profile", Kind: params.Name, Scope: params.Genesis, Profiles: map[string]map[string]string{},
		Help: "A set of modes and a program, for what the strain does not set",
	}
	for _, p := range profiles() {
		values := map[string]string{"name": p.name, "program": "programs/" + p.program + extension, "population": "10", "energy": "100000"}
		maps.Copy(values, p.values)
		field.Choices = append(field.Choices, p.name)
		field.Profiles[p.name] = values
	}
	return field
}

package presets_test

import (
	"testing"
	"unicode/utf8"

	"frobworld/internal/text/texttest"
	"frobworld/params"
	"frobworld/presets"
)

func FuzzPreset(f *testing.F) {
	for _, text := range []string{
		"extends = 'course'\n[constants]\nSTEP = 8\n[rules]\nupdate_period = 'dna[2]/STEP+5'\n[species.a]\ncount = 2\nDNA_BIRTH_MASS = 9",
		"world = 'wolfisland'\n[params]\nHARE_BIRTH_RATE = 0.5\nWOLF_MOVEMENT = 'random'",
		"world = 'eruntic'\n[region.a]\nanimals = 2\nprogram = '(move)'\n[soup.'if=']\nweight = 3\n[zone.z]\nx = 1",
		"extends = 'evolve-small'\n[strains.1]\nname = 'b'\npopulation = 1\nenergy = 9\nprogram = '{ 1 }'\neat_mode = ['self', 2]",
		`extends = "C:\new\table.toml"`,
	} {
		f.Add(text)
	}
	library := presets.NewLibrary()
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			t.Skip("the reader gives only UTF-8")
		}
		if preset, err := library.Catalog().Parse("m.toml", text); err != nil {
			texttest.Placed(t, err, "", "")
		} else {
			checkCopy(t, library, preset)
		}
	})
}

func FuzzSet(f *testing.F) {
	library := presets.NewLibrary()
	var bases []*params.Preset
	for i, seed := range [][2]string{
		{"fast-vs-slow", "species.fast.count=−1"}, {"course", "move_weight='pref+1'"}, {"wolf-classic", "hare_birth_rate=.25"},
		{"eruntic", "soup.if=.weight=2"}, {"eruntic", "region.world.program=(move) ; a"}, {"evolve-small", "strains.0.name=“a”"},
	} {
		base, err := library.Catalog().Load(seed[0])
		if err != nil {
			f.Fatal(err)
		}
		bases = append(bases, base)
		f.Add(uint8(i), seed[1])
	}
	f.Fuzz(func(t *testing.T, which uint8, override string) {
		if preset, err := bases[int(which)%len(bases)].With(override); err != nil {
			texttest.Placed(t, err, "--set", "")
		} else {
			checkCopy(t, library, preset)
		}
	})
}

// checkCopy requires that what a manifest or a saved world would hold of a preset gives the same model.
func checkCopy(t *testing.T, library *presets.Library, preset *params.Preset) {
	model, err := library.Build(preset)
	if err != nil {
		texttest.Placed(t, err, "", "")
		return
	}
	copied, err := library.Catalog().Parse("copy.toml", preset.TOML())
	if err != nil {
		t.Fatalf("the copy cannot be read: %v", err)
	}
	if copied.TOML() != preset.TOML() {
		t.Fatalf("the copy of\n%s\nis\n%s", preset.TOML(), copied.TOML())
	}
	if again, err := library.Build(copied); err != nil || again.Fingerprint != model.Fingerprint {
		t.Fatalf("the copy gives another model: %v", err)
	}
}

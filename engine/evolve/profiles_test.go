package evolve_test

import (
	"image"
	"math"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/testkit"
)

func withProfile(t *testing.T, profile string, overrides ...string) *engine.Model {
	t.Helper()
	return testkit.Load(t, "evolve", append(overrides, "strains.0.profile="+profile)...)
}

// strainZero turns a list such as "a=1 b=2" into overrides of strain 0.
func strainZero(values string) (overrides []string) {
	for _, value := range strings.Fields(values) {
		overrides = append(overrides, "strains.0."+value)
	}
	return overrides
}

// The numbers are those of the original's preferences file.
func TestProfilesHaveTheOriginalsModes(t *testing.T) {
	const unlimited = " spore_energy=0 grow_energy=0 grow_size=0 "
	const same = "program={} population=1 energy=1"
	for profile, values := range map[string]string{
		"Default": "",
		"Basic":   "eat_mode=640 spore_energy=100 grow_size=50",
		"BasicInt": "eat_mode=1664 spore_energy=100 grow_energy=100 " +
			"shout_mode=112 say_mode=160 send_energy_mode=432 write_mode=784 send_mode=4",
		"Shoot":      "eat_mode=640 spore_energy=100 grow_energy=100 spawn_mode=46 protected_blocks=13",
		"bullet":     unlimited + "eat_mode=8",
		"Hanoi":      unlimited,
		"Tank":       unlimited + "eat_mode=8 spawn_mode=15",
		"Nibbler":    unlimited + "eat_mode=8 protected_instructions=",
		"TerrainBot": unlimited + "eat_mode=8 protected_instructions=SPAWN",
		"Biomorphs":  unlimited + "grow_size=100 key_press_mode=16 protected_blocks=86 block_chance=0 delete_chance=150 max_blocks=1",
	} {
		got := withProfile(t, profile, strainZero(same)...)
		spelledOut := strainZero(values + " " + same)
		if profile == "Biomorphs" {
			protected := got.Preset.Text("strains.0.protected_instructions")
			if n := len(strings.Fields(protected)); n != 111 {
				t.Errorf("Biomorphs protects %d instructions, want 111", n)
			}
			spelledOut = append(spelledOut, "strains.0.protected_instructions="+protected)
		}
		if got.Fingerprint != testkit.Load(t, "evolve", spelledOut...).Fingerprint {
			t.Errorf("%s is not %s", profile, values)
		}
	}
}

func TestChosenValuesWinOverAProfile(t *testing.T) {
	const start = "extends = \"evolve\"\n[strains.0]\n"
	whole := testkit.Load(t, "evolve").Preset.CommentedTOML()
	for _, c := range []struct{ name, toml, overrides, growSize string }{
		{"the base preset gives way", start, "profile=basic", "50"},
		{"an override before", start, "grow_size=20 profile=Basic", "20"},
		{"an override after", start, "profile=Basic grow_size=20", "20"},
		{"a line before", start + "grow_size = 20\nprofile = \"Basic\"", "", "20"},
		{"a line after", start + "profile = \"Basic\"\ngrow_size = 20", "", "20"},
		{"an inherited choice", start + "grow_size = 7", "profile=Basic", "7"},
		{"a whole copy gives way", whole, "profile=Basic", "50"},
		{"another profile leaves nothing behind", start + "profile = \"Basic\"", "profile=Shoot", "20"},
		{"a choice outlasts its profile", start + "profile = \"Shoot\"\ngrow_size = 20", "profile=Basic", "20"},
	} {
		t.Run(c.name, func(t *testing.T) {
			model := build(t, c.toml, strainZero(c.overrides)...)
			preset := model.Preset
			if got := preset.Text("strains.0.grow_size"); got != c.growSize {
				t.Errorf("grow_size is %s, want %s", got, c.growSize)
			}
			if len(preset.Warnings)+len(model.Warnings) > 0 {
				t.Errorf("there are warnings: %v %v", preset.Warnings, model.Warnings)
			}
			// Each kind of copy has the same values, and takes another profile in the same way.
			const next = "strains.0.profile=Hanoi"
			changed := build(t, c.toml, append(strainZero(c.overrides), next)...)
			for _, text := range []string{preset.TOML(), preset.CommentedTOML(), preset.TOMLExtending(testkit.Load(t, "evolve").Preset)} {
				copied := copyOf(t, text)
				if copied.Fingerprint != model.Fingerprint || copied.Preset.TOML() != preset.TOML() {
					t.Errorf("this copy differs:\n%s", text)
				}
				if copyOf(t, text, next).Fingerprint != changed.Fingerprint {
					t.Errorf("this copy differs under another profile:\n%s", text)
				}
			}
		})
	}
}

// count returns how many squares show a glyph.
func count(model *engine.Model, world engine.World, glyph string) int {
	return strings.Count(testkit.Picture(model, world), glyph)
}

func TestProfilesThatBreed(t *testing.T) {
	for _, profile := range []string{"Default", "Basic", "BasicInt", "Shoot"} {
		model := withProfile(t, profile, "strains.0.energy=20000")
		row := testkit.Row(model, testkit.Run(model, 1, 1000), 1)
		if len(row["organisms"]) < 2 || len(row["born"]) < 2 || model.Warnings != nil {
			t.Errorf("%s has %s organisms after %s births, and the warnings %v", profile, row["organisms"], row["born"], model.Warnings)
		}
	}
}

func TestHanoiMovesItsTower(t *testing.T) {
	model := withProfile(t, "Hanoi", "OVAL_BARRIER=false", "WORLD_WIDTH=44", "WORLD_HEIGHT=14")
	world := testkit.Run(model, 1, 0)
	moved := strings.Repeat("-", 30) + ".....--------- "
	for day := int64(100); day <= model.Days; day += 100 {
		world.Advance(day, math.MaxInt)
		picture := testkit.Picture(model, world) + " "
		if strings.HasSuffix(picture, moved) && strings.Count(picture, strings.Repeat("-", 30)+".") == 5 {
			return
		}
	}
	t.Errorf("the tower never stood on the second peg: %s", testkit.Picture(model, world))
}

func TestProfilesThatChangeTheTerrain(t *testing.T) {
	for profile, sign := range map[string]int{"Nibbler": -1, "TerrainBot": 1} {
		model := withProfile(t, profile)
		change := count(model, testkit.Run(model, 1, 10000), "#") - count(model, testkit.Run(model, 1, 0), "#")
		if change*sign < 20 {
			t.Errorf("%s changed the count of barriers by %d", profile, change)
		}
	}
}

// hold presses something for some days, and lets go of it for as many.
func hold(world engine.World, input engine.Input, days int64) {
	for _, input := range []engine.Input{input, {}} {
		world.(engine.Steerable).Steer(input)
		world.Advance(world.Advance(0, 0).Day+days, math.MaxInt)
	}
}

func TestTankObeysTheKeys(t *testing.T) {
	model := withProfile(t, "Tank", "OVAL_BARRIER=false", "WORLD_WIDTH=12", "WORLD_HEIGHT=12", "strains.5.profile=bullet")
	world := testkit.Run(model, 1, 0)
	const up, left = 30, 28
	hold(world, engine.Input{Key: up}, 400)
	hold(world, engine.Input{Key: left}, 400)
	if picture := testkit.Picture(model, world); !strings.HasPrefix(picture, "C-C--------- -C-") {
		t.Errorf("the tank is not in the corner: %s", picture)
	}
	expect(t, model, world, "born=0")
	hold(world, engine.Input{Key: 'f'}, 50)
	expect(t, model, world, "born=1")
}

func TestBiomorphBreedsWhenClicked(t *testing.T) {
	model := withProfile(t, "Biomorphs")
	world := testkit.Run(model, 1, 200)
	hold(world, engine.Input{Pointing: true, Pointer: image.Pt(20, 20)}, 200)
	expect(t, model, world, "organisms=1")
	parent := count(model, world, "C")
	hold(world, engine.Input{Pointing: true, Pointer: image.Pt(90, 53)}, 400)
	expect(t, model, world, "organisms=2")
	if child := count(model, world, "C") - parent; child < 10 {
		t.Errorf("the child has %d cells", child)
	}
}

package evolve_test

import (
	"bytes"
	"compress/gzip"
	"path/filepath"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/engine/evolve"
	"frobworld/internal/run/saved"
	"frobworld/internal/testkit"
	"frobworld/internal/text/texttest"
	"frobworld/presets"
)

const (
	roomsTerrain = "testdata/terrain/rooms.txt"
	roomsLaid    = "testdata/terrain/rooms-laid.txt.gz" // the original's new world over that terrain
)

// terrainStart is three lines, which begin a terrain of 3 x 2 squares.
const terrainStart = "# PHOTON ASCII\nstruct UNIVERSE { WIDTH HEIGHT } struct BARRIER[N] { X Y } struct SPORE { X Y }\nUNIVERSE 3 2\n"

func firstPicture(model *engine.Model) string {
	return testkit.Picture(model, testkit.Run(model, 1, 0))
}

func terrainFile(t *testing.T, contents string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "land.txt")
	texttest.Write(t, path, contents)
	return path
}

func gzipped(text string) string {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write([]byte(text)) // it writes to memory
	_ = writer.Close()
	return packed.String()
}

func TestTerrainIsLaidAsByTheOriginal(t *testing.T) {
	file, err := saved.Read(presets.NewLibrary(), roomsLaid)
	if err != nil {
		t.Fatal(err)
	}
	original, err := file.Resume()
	if err != nil {
		t.Fatal(err)
	}
	want := testkit.Picture(original.Model, original.World)
	original.World.Advance(300, 1<<30)
	wantLater := testkit.Picture(original.Model, original.World)

	// The world that was laid over the terrain is a terrain too, and has the oval in it.
	for terrain, oval := range map[string]string{roomsTerrain: "true", roomsLaid: "false"} {
		model := testkit.Load(t, "evolve-small", "WORLD_WIDTH=60", "WORLD_HEIGHT=40", "OVAL_BARRIER="+oval,
			"strains.0.population=6", "strains.0.energy=3000", "TERRAIN="+terrain)
		if got := firstPicture(model); got != want {
			t.Errorf("%s gives\n%s\nwant\n%s", terrain, got, want)
		}
		later := testkit.Run(model, 1, 300)
		if testkit.Picture(model, later) != wantLater {
			t.Errorf("the run over %s is not the original's", terrain)
		}
		if err := evolve.CheckInvariants(later); err != nil {
			t.Error(err)
		}
	}
}

// In floating point, 1 / 49 * 49 is just under 1.
func TestTerrainIsStretchedByDividingFirst(t *testing.T) {
	model := build(t, pen, "WORLD_WIDTH=49", "TERRAIN=#"+strings.Repeat("-", 48)+"\n")
	if got := firstPicture(model); !strings.HasPrefix(got, "##-") {
		t.Errorf("the world is %s, want two columns of barrier", got)
	}
}

func TestTerrainSparesTheFoundersOfEachStrain(t *testing.T) {
	model := build(t, pen+rivals, "WORLD_WIDTH=14", "WORLD_HEIGHT=5", "strains.0.population=2", "TERRAIN=#",
		"strains.3.population=1", "strains.3.energy=1", "strains.3.program={ }", "strains.4.name=absent")
	const want = "############## #######C----C# ############## ############## #######C######"
	if got := firstPicture(model); got != want {
		t.Errorf("the world is\n%s, want\n%s", got, want)
	}
}

func TestTerrainFiles(t *testing.T) {
	const plain = terrainStart + "BARRIER { 0 0 }\nBARRIER 1 2 1\n"
	for name, contents := range map[string]string{
		"plain":        plain,
		"gzipped":      gzipped(plain),
		"from Windows": "\uFEFF" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"UTF-16":       "\xff\xfe" + strings.Join(strings.Split(plain, ""), "\x00") + "\x00",
		"late 2022":    plain + "struct STRAIN_OPTIONS[N] { DIAGONAL BONES_MODE }\nSTRAIN_OPTIONS { 1 0 }\n",
		"with a spore": plain + "SPORE 1 1\nBARRIER { 1 0 }\n",
		"a drawing":    "#--\r\n--#\r\n\r\n",
	} {
		model := build(t, pen, "TERRAIN="+terrainFile(t, contents))
		const want = "###----- ###----- ###-C--- ------## ------##"
		if got := firstPicture(model); got != want {
			t.Errorf("%s: the world is %s, want %s", name, got, want)
		}
	}
}

func TestTerrainErrors(t *testing.T) {
	packed := gzipped(terrainStart + strings.Repeat("BARRIER { 0 0 }\n", 1000))
	for contents, want := range map[string]string{
		terrainStart + "BARRIER {\n0 0\n3 0 }":               `land.txt:6: X of BARRIER is "3"; it must be a whole number from 0 to 2`,
		terrainStart + "BARRIER { 0 0":                       "land.txt:4: ",
		terrainStart + "WALL { 0 0 }":                        "land.txt:4: the record WALL has not been declared",
		terrainStart + "UNIVERSE 3 2":                        "land.txt:4: this is a second UNIVERSE",
		strings.Replace(terrainStart, "3 2", "3001 2", 1):    `land.txt:3: WIDTH of UNIVERSE is "3001"`,
		"# PHOTON ASCII\nstruct BARRIER[N] { X }\nBARRIER 0": "land.txt:3: BARRIER comes before UNIVERSE",
		"# PHOTON ASCII\n":                                   "land.txt: the file has no UNIVERSE record",
		packed[:len(packed)-9]:                               "cut short",
		"\x1f\x9d\x90":                                       "gzip -d",
		"":                                                   "land.txt:1: the file is empty",
		"#--\n#-\n":                                          "land.txt:2: this row has 2 squares, and the first has 3",
		"#--\n#.-\n":                                         "land.txt:2: '.' is no glyph of a terrain",
		strings.Repeat("#\n", 3001):                          "land.txt:3001: the terrain is over the limit of 3000",
	} {
		_, err := presets.Load("evolve-small", "TERRAIN="+terrainFile(t, contents))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want %s", err, want)
		}
	}
}

func TestAConstantMayBeCalledTerrain(t *testing.T) {
	model := build(t, pen+"[constants]\nTERRAIN = 3\n", "params.TERRAIN=#")
	if got := firstPicture(model); !strings.Contains(got, "####C###") {
		t.Errorf("the world is %s, want it walled up", got)
	}
}

// Any file is refused, or gives a drawing that stands for it in a copy of the preset.
func FuzzTerrain(f *testing.F) {
	f.Add(terrainStart + "BARRIER { 0 0 2 1 }")
	f.Add(gzipped(terrainStart))
	f.Add("#-\n-#")
	library := presets.NewLibrary()
	f.Fuzz(func(t *testing.T, contents string) {
		model, err := library.Load("evolve-small", "TERRAIN="+terrainFile(t, contents))
		if err != nil {
			return
		}
		if firstPicture(copyOf(t, model.Preset.TOML())) != firstPicture(model) {
			t.Error("the copy has another terrain")
		}
	})
}

// copyOf builds a preset's text as a saved world or a folder does.
func copyOf(t *testing.T, toml string, overrides ...string) *engine.Model {
	t.Helper()
	library := presets.NewLibrary()
	preset, err := library.Catalog().Parse("copy", toml)
	if err != nil {
		t.Fatal(err)
	}
	preset, err = preset.With(overrides...)
	if err != nil {
		t.Fatal(err)
	}
	model, err := library.Build(preset)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

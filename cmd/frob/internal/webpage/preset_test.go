package webpage

import (
	"bytes"
	"compress/gzip"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"frobworld/params"
	"frobworld/presets"
)

// pack also checks that the packed preset has the same values and any introduction of the author's, where there are no other files.
func pack(t *testing.T, reference string, overrides ...string) (packed Preset, said string) {
	t.Helper()
	catalog := presets.NewLibrary().Catalog()
	want := must(must(catalog.Load(reference))(t).With(overrides...))(t)
	packed = must(PackPreset(want, func(line string) { said += line }))(t)
	files := maps.Clone(packed.Files)
	if params.IsPath(packed.Name) {
		files[packed.Name] = packed.Text
	}
	enterFolderWith(t, files)
	got := must(catalog.Load(packed.Name))(t)
	introduction := want.Introduction
	if want.Builtin && overrides != nil {
		introduction = ""
	}
	if got.TOML() != want.TOML() || got.Introduction != introduction || slices.ContainsFunc(got.Files, filepath.IsAbs) {
		t.Errorf("%s is not the same in the page:\n%s", reference, packed.Text)
	}
	return packed, said
}

func TestBuiltInPresets(t *testing.T) {
	for _, name := range presets.NewLibrary().Catalog().Names() {
		if packed, _ := pack(t, name); packed.Name != name || packed.Text != "" {
			t.Errorf("%s is packed as %+v", name, packed)
		}
		packed, _ := pack(t, name, "MAX_SIMULATION_LENGTH=123")
		wantIn(t, packed.Text, `extends = "`+name+`"`, "MAX_SIMULATION_LENGTH = 123")
	}
}

const (
	lessonText = "# Week 3\nextends = 'common/base.toml'\nintroduction = 'Watch.'\n\n[params]\nMAX_SIMULATION_LENGTH = 500 # short\n"
	baseText   = "extends = 'evolve-small'\n[strains.0]\nprogram = 'still.kf'\n"
)

func enterLesson(t *testing.T, text string) {
	enterFolderWith(t, map[string]string{
		"week/mine.toml":        text,
		"week/common/base.toml": baseText,
		"week/common/still.kf":  "main: { 1 pop }\n",
		"common/base.toml":      baseText,
		"common/still.kf":       "main: { 2 pop }\n",
	})
}

func TestTheAuthorsFilesAreKept(t *testing.T) {
	enterLesson(t, lessonText)
	packed, said := pack(t, "week/mine.toml")
	names := slices.Sorted(maps.Keys(packed.Files))
	if packed.Name != "mine.toml" || packed.Text != lessonText || said != "" {
		t.Errorf("it is packed as %+v, with the note %q", packed, said)
	}
	if !slices.Equal(names, []string{"common/base.toml", "common/still.kf"}) {
		t.Errorf("its files are %q", names)
	}
}

func TestOverridesGoIntoTheAuthorsText(t *testing.T) {
	enterLesson(t, lessonText)
	packed, _ := pack(t, "week/mine.toml", "MAX_SIMULATION_LENGTH=700", "strains.0.program=common/still.kf", "OVAL_BARRIER=false")
	wantIn(t, packed.Text, "# Week 3", "MAX_SIMULATION_LENGTH = 700 # short", "2 pop")
}

func TestFilesOutsideTheFolderAreWrittenIn(t *testing.T) {
	enterLesson(t, "")
	absolute := must(filepath.Abs("week/common/base.toml"))(t)
	for _, extended := range []string{"../common/base.toml", "../week/common/base.toml", absolute} {
		enterLesson(t, strings.Replace(lessonText, "common/base.toml", extended, 1))
		packed, said := pack(t, must(filepath.Abs("week/mine.toml"))(t))
		wantIn(t, packed.Text, "# Week 3\nextends = \"evolve-small\"", " pop }")
		wantIn(t, said, "not the comments")
	}
}

func TestALargeMapGetsAFileOfItsOwn(t *testing.T) {
	enterFolderWith(t, map[string]string{
		"map.txt": strings.Repeat(strings.Repeat(".", 1100)+"\n", 1100),
		"week/mine": "extends = 'course'\n[params]\nWORLD_WIDTH = 1099\nWORLD_HEIGHT = 1099\n" +
			"[intervention.land]\nday = 0\nmap = '../map.txt'\n",
	})
	packed, _ := pack(t, "week/mine")
	if packed.Name != "mine.toml" || len(packed.Files) != 1 || len(packed.Text) > 1000 {
		t.Errorf("%s has %d bytes and %d files", packed.Name, len(packed.Text), len(packed.Files))
	}
}

func TestATerrainIsPackedAsItsDrawing(t *testing.T) {
	const terrain = "# PHOTON ASCII\nstruct UNIVERSE { WIDTH HEIGHT } struct BARRIER[N] { X Y }\nUNIVERSE 2 2 BARRIER { 0 0 }\n"
	var gzipped bytes.Buffer
	packer := gzip.NewWriter(&gzipped)
	must(packer.Write([]byte(terrain)))(t)
	if err := packer.Close(); err != nil {
		t.Fatal(err)
	}
	for name, contents := range map[string]string{"land.txt": terrain, "land.txt.gz": gzipped.String()} {
		enterFolderWith(t, map[string]string{
			"mine.toml": "extends = 'evolve-small'\n[params]\nTERRAIN = '" + name + "'\n[strains.1]\nprofile = 'Shoot'\n",
			name:        contents,
		})
		packed, said := pack(t, "mine.toml")
		if packed.Files[name] != "#-\n--\n" || said != "" {
			t.Errorf("%s is packed as %+v, with the note %q", name, packed, said)
		}
	}
}

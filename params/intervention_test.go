package params_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"frobworld/internal/text/texttest"
	"frobworld/params"
	"frobworld/presets"
)

func loadFile(t *testing.T, text string, overrides ...string) *params.Preset {
	t.Helper()
	texttest.Write(t, "mine.toml", text)
	model, err := presets.Load("mine.toml", overrides...)
	if err != nil {
		t.Fatal(err)
	}
	again, err := presets.NewLibrary().Catalog().Parse("stored", model.Preset.CommentedTOML())
	if err != nil || again.TOML() != model.Preset.TOML() {
		t.Fatalf("it does not survive being stored: %v\n%s", err, model.Preset.TOML())
	}
	rebuilt, err := presets.NewLibrary().Build(again)
	if err != nil || rebuilt.Fingerprint != model.Fingerprint {
		t.Fatalf("stored, it is another model: %v", err)
	}
	return model.Preset
}

func TestInterventionsMergeByKeyAndKeepTheirPlace(t *testing.T) {
	t.Chdir(t.TempDir())
	texttest.Write(t, "base.toml", `extends = "course"
		[intervention.first]
		day = 5
		set = { FROB_FIXED_OVERHEAD = 1, GRASS_FIXED_OVERHEAD = 1 }
		[intervention.second]
		remove = "all"
		[intervention.third]
		add = "rock"`)
	p := loadFile(t, `extends = "base.toml"
		[intervention.fourth]
		set = { frob_tax = "STEP", step = 4 }
		[intervention.SECOND]
		enabled = false
		[intervention.first]
		set.grass_fixed_overhead = 2
		[constants]
		STEP = 3`, "intervention.first.lasts=7", "intervention.first.set.ROCK_BUMP_PENALTY=9")
	if got := p.Interventions(); !slices.Equal(got, []string{"first", "third", "fourth"}) {
		t.Errorf("the interventions are %v", got)
	}
	var got []string
	for _, name := range p.NamesSetBy("first") {
		got = append(got, name+"="+p.Text("intervention.first.set."+name))
	}
	if strings.Join(got, " ") != "FROB_FIXED_OVERHEAD=1 GRASS_FIXED_OVERHEAD=2 ROCK_BUMP_PENALTY=9" || p.Int("intervention.first.day") != 5 {
		t.Errorf("the first sets %v", got)
	}
	if p.Warnings != nil {
		t.Errorf("a constant that only an intervention's rule reads gives %q", p.Warnings)
	}
}

func TestOverridesAddAnInterventionOnlyByItsDay(t *testing.T) {
	t.Chdir(t.TempDir())
	p := loadFile(t, "extends = 'course'\nintervention.plague = { day = 5, remove = 'frob' }",
		"intervention.flood.remove=grass", "intervention.flood.day=9", "intervention.tax.day=7", "intervention.tax.set.frob_tax=3")
	if got := p.Interventions(); !slices.Equal(got, []string{"plague", "flood", "tax"}) {
		t.Errorf("the interventions are %v", got)
	}
	for overrides, want := range map[string]string{
		"intervention.flood.remove=grass":                            "also give --set intervention.flood.day=DAY",
		"intervention.flood.day=9":                                   "[intervention.flood] does nothing",
		"intervention.plauge.day=9 intervention.plauge.remove=grass": "did you mean plague?",
		"intervention.no!.day=9":                                     "cannot name an entry",
	} {
		if _, err := presets.Load("mine.toml", strings.Fields(overrides)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v; want %q", overrides, err, want)
		}
	}
}

func TestAnEmptyMapGetsAWarning(t *testing.T) {
	t.Chdir(t.TempDir())
	texttest.Write(t, "wall.txt", "")
	model, err := presets.Load("course", "intervention.wall.map=wall.txt")
	if err != nil {
		t.Fatal(err)
	}
	if len(model.Warnings) != 1 || !strings.Contains(model.Warnings[0], "[intervention.wall] draws nothing") {
		t.Errorf("the warnings are %q", model.Warnings)
	}
}

func TestACommentedCopyKeepsTheIntroduction(t *testing.T) {
	catalog := presets.NewLibrary().Catalog()
	course, err := catalog.Load("course")
	if err != nil {
		t.Fatal(err)
	}
	copied, err := catalog.Parse("copy", course.CommentedTOML())
	if err != nil {
		t.Fatal(err)
	}
	if copied.Introduction == "" || copied.Introduction != course.Introduction {
		t.Errorf("the copy's introduction is %q", copied.Introduction)
	}
}

func TestAMapReadsTheSameHoweverItIsSaved(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("maps", 0o777); err != nil {
		t.Fatal(err)
	}
	const head = "extends = 'course'\n[intervention.maze]\nx = 3\ny = 3\nmap = "
	fingerprintOf := func(value string) string {
		model, err := presets.NewLibrary().Build(loadFile(t, head+value))
		if err != nil {
			t.Fatal(err)
		}
		return model.Fingerprint
	}
	want := fingerprintOf("'''\n RR  \n\nG-F  \n'''")
	for _, saved := range []string{" RR  \n\nG-F  \n", "\ufeff RR  \r\n\r\nG-F  \r\n", " RR\n\nG-F", " RR\r\rG-F\r"} {
		texttest.Write(t, "maps/maze", saved)
		if fingerprintOf(`'maps\maze'`) != want {
			t.Errorf("%q is another map", saved)
		}
	}
	texttest.Write(t, "row.txt", " RG")
	if fingerprintOf("'row.txt'") != fingerprintOf("' RG'") || fingerprintOf("' RG'") == fingerprintOf("'RG'") {
		t.Error("a map of one line is misread")
	}
}

func TestOldNamesWin(t *testing.T) {
	t.Chdir(t.TempDir())
	const text = `extends = "course"
		[constants]
		AGE = 1
		BYTE = 2
		MEAL = 3
		WORLD_WRAPS = 4
		GRASS_INITIAL_UPDATE_PERIOD = 5
		RANDOM = 6
		[rules]
		frob_tax = "AGE + BYTE + meal + WORLD_WRAPS + GRASS_INITIAL_UPDATE_PERIOD + RANDOM"`
	p := loadFile(t, text, "MEAL=30", "world_wraps=40")
	if tax, err := p.Rule("frob_tax").Eval(10); tax != 84 || err != nil {
		t.Errorf("the tax is %d, %v", tax, err)
	}
	if !slices.Equal(p.Overrides, []string{"MEAL=30", "WORLD_WRAPS=40"}) || p.Bool("WORLD_WRAPS") || p.Int("GRASS_UPDATE_PERIOD") != 10 {
		t.Errorf("%v reached a new name", p.Overrides)
	}

	hiding, err := presets.NewLibrary().Build(p)
	if err != nil {
		t.Fatal(err)
	}
	plain, err := presets.Load("course", "frob_tax=84")
	if err != nil || plain.Fingerprint != hiding.Fingerprint {
		t.Errorf("a constant reached into the default rules (%v)", err)
	}
	if reached := loadFile(t, text, "params.WORLD_WRAPS=true"); !reached.Bool("WORLD_WRAPS") || reached.Int("WORLD_WRAPS") != 4 {
		t.Error("params.WORLD_WRAPS does not reach the parameter")
	}
}

func TestAnAliasAndAnUnreadConstant(t *testing.T) {
	t.Chdir(t.TempDir())
	p := loadFile(t, "extends = 'course'\n[params]\nGRASS_INITIAL_UPDATE_PERIOD = 7\n[constants]\nINIT_FROB = 5")
	if p.Int("GRASS_UPDATE_PERIOD") != 7 {
		t.Error("the alias did not set the parameter")
	}
	want := "mine.toml:5: the constant INIT_FROB does nothing, since no rule reads it; if it is meant to be the parameter INIT_FROBS"
	if len(p.Warnings) != 1 || !strings.HasPrefix(p.Warnings[0], want) {
		t.Errorf("the warnings are %q", p.Warnings)
	}
	if read, err := p.With("frob_tax=INIT_FROB"); err != nil || len(read.Warnings) > 0 {
		t.Errorf("once it is read, there are still %q, %v", read.Warnings, err)
	}
}

package browser

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

func mine(text string) Source { return Source{Name: "mine.toml", Text: text} }

func TestEachProblemOfAPresetHasItsLine(t *testing.T) {
	s, _ := newTestSession(t)
	for text, want := range map[string]string{
		"[params]\nWORLD_WIDHT = 5\nINIT_FROBS = -1": "3 false; 4 false",
		"[params]\nINIT_FROBS = 1,000":               "3 false",
		"[params]\nINIT_FROBS = 99999":               "3 false",
		"[constants]\nUNREAD = 1":                    "3 true",
		"[rules]\nmeal = 'nonsense'":                 "3 false",
	} {
		verdict, _ := s.checkPreset(mine("extends = 'course'\n" + text))
		var places []string
		for _, problem := range verdict.Problems {
			places = append(places, fmt.Sprint(problem.Line, problem.IsWarning))
		}
		if strings.Join(places, "; ") != want || verdict.IsValid != strings.HasSuffix(want, "true") {
			t.Errorf("%q has the problems %+v", text, verdict.Problems)
		}
	}
	verdict, _ := s.checkPreset(Source{"mine.toml", "extends = 'base.toml'", map[string]string{"base.toml": "\n?"}})
	if got := verdict.Problems[0]; got.Line != 0 || !strings.HasPrefix(got.Message, "base.toml:2: ") {
		t.Errorf("a mistake in another file is %+v", got)
	}
}

// Every built-in preset can be changed by its controls and written out, and keeps its values.
func TestTheControlsOfEveryBuiltInPreset(t *testing.T) {
	s, _ := newTestSession(t)
	choices, err := s.listPresets(struct{}{})
	if err != nil || len(choices) != len(s.library.Catalog().Names()) {
		t.Fatal(len(choices), err)
	}
	for _, choice := range choices {
		source := choice.Source
		original, _ := s.load(source)
		settings, _ := s.settingsOf(original, source)
		leading := slices.DeleteFunc(settings, func(setting presetSetting) bool { return !setting.Leads })
		if len(leading) == 0 || len(leading) > mostLeading {
			t.Fatalf("%s leads with %d settings", source.Name, len(leading))
		}
		last := leading[len(leading)-1]
		if source.Text, err = s.changeSetting(settingChange{source, last.Name, last.Value}); err != nil {
			t.Fatalf("%s: %v", source.Name, err)
		}
		source.Text += "# edited\n"
		whole, err := s.spellOutPreset(source)
		if err != nil {
			t.Fatal(err)
		}
		if edited, err := s.load(whole); err != nil || edited.TOML() != original.TOML() || whole.Name != "my-"+source.Name+".toml" {
			t.Errorf("%s has other values as %s, or %v", source.Name, whole.Name, err)
		}
	}
}

func TestAControlChangesTheText(t *testing.T) {
	s, _ := newTestSession(t)
	const start = "extends = 'drought'\n[params]\ngrass_initial_update_period = 9 # slow\n"
	for _, c := range []struct{ name, value, want string }{
		{"GRASS_UPDATE_PERIOD", " 12", strings.Replace(start, "9", "12", 1)},
		{"WORLD_WRAPS", "true", start + "WORLD_WRAPS = true\n"},
		{"meal", `sees == "grass" ? 1 : 0`, start + "\n[rules]\nmeal = \"sees == \\\"grass\\\" ? 1 : 0\"\n"},
		{"intervention.drought.set.GRASS_MASS_TAX_MILLS", "−5", start + "\n[intervention.drought.set]\nGRASS_MASS_TAX_MILLS = -5\n"},
		{"INIT_FROBS", "-1", "it must be from 0 to 25000000"},
		{"INIT_FROBS", "1\nx = 2", "whole number"},
		{"meal", "nonsense", "nonsense"},
	} {
		got, err := s.changeSetting(settingChange{mine(start), c.name, c.value})
		if err == nil && got != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s = %s gives %q, %v", c.name, c.value, got, err)
		}
	}
}

// openFiles takes names and contents in turn.
func openFiles(s *Session, current Source, files ...string) (opened openedPreset, err error) {
	var list []map[string]any
	var contents string
	for file := range slices.Chunk(files, 2) {
		list = append(list, map[string]any{"name": file[0], "size": len(file[1])})
		contents += file[1]
	}
	request, _ := json.Marshal(map[string]any{"files": list, "current": current})
	reply, err := s.Handle("preset.open", Message{JSON: request, Bytes: []byte(contents)})
	if err != nil {
		return opened, err
	}
	err = json.Unmarshal(reply.JSON, &opened)
	return opened, err
}

func TestOpenedFilesReadAsOnTheCommandLine(t *testing.T) {
	s, _ := newTestSession(t)
	opened, err := openFiles(s, mine(""), "lab.toml.txt", "\xff\xfe#\x00\xe9\x00\r\x00\n\x00")
	if err != nil || opened.Source.Name != "lab.toml" || opened.Source.Text != "#é\n" {
		t.Errorf("UTF-16 gives %+v, %v", opened, err)
	}
	opened, err = openFiles(s, mine(""), "lab.toml", "# caf\xe9")
	if err != nil || opened.Source.Text != "# café" || len(opened.Warnings) != 1 {
		t.Errorf("Windows-1252 gives %+v, %v", opened, err)
	}
	if _, err = openFiles(s, mine(""), "a.toml", "", "b.toml", ""); err == nil || !strings.Contains(err.Error(), "a.toml and b.toml") {
		t.Errorf("two presets give %v", err)
	}
}

func TestOpenedFilesGoWhereThePresetNamesThem(t *testing.T) {
	s, _ := newTestSession(t)
	const program = "main: { 1 0 OMOVE }"
	const base = "extends = 'evolve-small'\nstrains.0.program = 'code\\walk.kf'"
	opened, err := openFiles(s, mine(""), "walk.kf", program, "top.toml", "extends = '../base.toml' # up", "base.toml", base)
	verdict, _ := s.checkPreset(opened.Source)
	paths := slices.Sorted(maps.Keys(opened.Source.Files))
	isPlaced := opened.Source.Text == `extends = "base.toml" # up` && fmt.Sprint(paths) == "[base.toml code/walk.kf]"
	if err != nil || !verdict.IsValid || !isPlaced {
		t.Errorf("it opened %+v, with %v, %v", opened, verdict.Problems, err)
	}

	// A file that was forgotten can follow, and so can a new version of one that a base names.
	opened, err = openFiles(s, mine(base), "walk.kf", program)
	if err != nil || opened.Source.Text != base || opened.Source.Files["code/walk.kf"] != program {
		t.Errorf("a program alone gives %+v, %v", opened, err)
	}
	opened, err = openFiles(s, verdict.Source, "walk.kf", "new")
	if err != nil || opened.Source.Files["code/walk.kf"] != "new" || len(opened.Warnings) != 0 {
		t.Errorf("a new program gives %+v, %v", opened, err)
	}
}

func TestAGzippedTerrainOpens(t *testing.T) {
	s, _ := newTestSession(t)
	const terrain = "# PHOTON ASCII\nstruct UNIVERSE { WIDTH HEIGHT } struct BARRIER[N] { X Y }\nUNIVERSE 2 2 BARRIER { 0 0 }\n"
	const preset = "extends = 'evolve-small'\nparams.TERRAIN = 'land.txt.gz'"
	var gzipped bytes.Buffer
	packer := gzip.NewWriter(&gzipped)
	_, _ = packer.Write([]byte(terrain))
	_ = packer.Close()

	opened, err := openFiles(s, mine(""), "land.toml", preset, "land.txt.gz", gzipped.String())
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := s.load(opened.Source)
	if err != nil || loaded.Text("params.TERRAIN") != "#-\n--\n" {
		t.Errorf("it opened %+v, with %v", opened, err)
	}
	_, err = openFiles(s, mine(preset), "land.txt.gz", gzipped.String()[:40])
	if err == nil || !strings.Contains(err.Error(), "land.txt.gz") || !strings.Contains(err.Error(), "cut short") {
		t.Errorf("half of the file gives %v", err)
	}
}

func TestTheExampleOfAnInterventionCanBeAddedTwice(t *testing.T) {
	s, _ := newTestSession(t)
	for preset, victim := range map[string]string{"course": "frob", "wolf-island": "hare", "eruntic": "animal", "evolve-small": "cell"} {
		source := s.namedSource(preset)
		for range 2 {
			verdict, _ := s.checkPreset(source)
			source.Text += "\n" + verdict.Example
		}
		verdict, _ := s.checkPreset(source)
		if len(verdict.Problems) > 0 || strings.Count(source.Text, `remove = "`+victim+`"`) != 2 {
			t.Errorf("%s has the problems %+v in\n%s", preset, verdict.Problems, source.Text)
		}
	}
}

func TestWhatTheFileSetsLeads(t *testing.T) {
	s, _ := newTestSession(t)
	for name, want := range map[string]string{
		"drought":   "intervention.drought.day intervention.drought.lasts intervention.drought.set.GRASS_MASS_TAX_MILLS",
		"predators": "GRASS_MASS_TAX_MILLS CATCH species.prey.count species.hunter.count",
		"v1.0":      "INIT_FROBS INIT_GRASSES GRASS_MASS_TAX_MILLS GRASS_GENESIS_MASS FROB_MASS_TAX_MILLS FROB_FIXED_OVERHEAD",
	} {
		verdict, _ := s.checkPreset(s.namedSource(name))
		var leading []string
		for _, setting := range verdict.Settings {
			if setting.Leads {
				leading = append(leading, setting.Name)
			}
			if setting.Name == "CATCH" && setting.Help != "The mass that a hunter gains from one prey" {
				t.Errorf("the help of a constant is %q", setting.Help)
			}
		}
		if strings.Join(leading, " ") != want {
			t.Errorf("%s leads with %s", name, leading)
		}
	}
}

package params_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"frobworld/params"
	"frobworld/rules"
)

const base = `world = "pond"
[params]
WIDTH = 10
WET = true
RAIN = 0.25
SEASON = "spring"
SONG = "song.txt"
[rules]
growth = "age*WIDTH/4"
`

func pond() *params.Catalog {
	return &params.Catalog{
		Schemas: []*params.Schema{{
			World: "pond", Base: "pond",
			Params: []params.Param{
				{Name: "WIDTH", Min: 1, Max: 100, Help: "Cells across"},
				{Name: "WET", Kind: params.Bool},
				{Name: "RAIN", Kind: params.Decimal, Max: params.One},
				{Name: "SEASON", Kind: params.Name, Choices: []string{"spring", "autumn"}},
				{Name: "SONG", Kind: params.Program, Extension: ".txt"},
			},
			Rules:   []rules.Spec{{Name: "growth", Inputs: []rules.Input{{Name: "age"}}, Max: 50}},
			Tables:  []params.Table{{Name: "fish", MaxKeys: 2, Fields: []params.Param{{Name: "count", Max: 9, Default: "1"}, {Name: "size", Max: 9}}}},
			Symbols: map[string]int64{"DEEP": 3},
		}},
		Builtins: []fs.FS{fstest.MapFS{"pond.toml": {Data: []byte(base)}, "song.txt": {Data: []byte("la\nla ''' \"la\"\\\n")}}},
	}
}

// write makes files in a new working folder, from pairs of name and text.
func write(t *testing.T, files ...string) {
	t.Chdir(t.TempDir())
	for pair := range slices.Chunk(files, 2) {
		if err := errors.Join(os.MkdirAll(filepath.Dir(pair[0]), 0o777), os.WriteFile(pair[0], []byte(pair[1]), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestLayersMergeAndRoundTrip(t *testing.T) {
	write(t,
		"a b/mine.toml", "extends = '..\\é\\parent.toml'\n[Params]\nwidth = 20\n[constants]\nstep = 5\n[fish.Carp]\nsize = 3\n[fish.bream]\n",
		"é/parent.toml", "world = 'pond'\nparams = {WIDTH = 15, SEASON = 'AUTUMN', SONG = 'mine.txt'}\nconstants.STEP = 4\nrules.growth = 'age*STEP+DEEP'\nfish.carp.count = 7\n",
		"é/mine.txt", "do\r\nre")
	loaded, err := pond().Load("a b/mine.toml")
	if err != nil {
		t.Fatal(err)
	}
	p, err := loaded.With("rain=.5", "Step=7", "constants.step='6'", "FISH.BREAM.SIZE=2")
	if err != nil {
		t.Fatal(err)
	}
	const want = "format = 1\nworld = \"pond\"\n\n[params]\nWIDTH = 20\nWET = true\nRAIN = 0.5\nSEASON = \"autumn\"\nSONG = '''\ndo\nre'''\n\n" +
		"[constants]\nSTEP = 6\n\n[rules]\ngrowth = \"age*STEP+DEEP\"\n\n[fish.carp]\ncount = 7\nsize = 3\n\n[fish.bream]\ncount = 1\nsize = 2\n"
	if p.TOML() != want {
		t.Errorf("got:\n%s", p.TOML())
	}
	if growth, _ := p.Rule("growth").Eval(2); growth != 15 || p.Int("RAIN") != params.One/2 || len(p.Files) != 3 {
		t.Errorf("growth is %d, RAIN %d, and the files %v", growth, p.Int("RAIN"), p.Files)
	}
	if loaded.Int("STEP") != 5 || loaded.Has("fish.bream.size") {
		t.Error("With changed the preset that it was called on")
	}
	builtin, _ := pond().Load("pond")
	for _, p := range []*params.Preset{p, builtin} {
		for _, text := range []string{p.TOML(), p.CommentedTOML()} {
			if again, err := pond().Parse("copy", text); err != nil || again.TOML() != p.TOML() {
				t.Errorf("%v, reading back:\n%s", err, text)
			}
		}
	}
}

func TestMistakesInAFile(t *testing.T) {
	const top = "extends = \"pond\"\n"
	for text, want := range map[string]string{
		"":                                          "m.toml:1: the preset does not say what it builds on",
		"extend = 'pond'":                           "m.toml:1: unknown key extend; did you mean extends?",
		"[params]\n" + top:                          "m.toml:2: extends belongs at the top",
		"\nextends = 'pnd'":                         `m.toml:2: no built-in preset is called "pnd"; did you mean pond?`,
		"extends = 'gone.toml'":                     "m.toml:1: there is no file gone.toml",
		"extends = './m.toml'":                      "m.toml:1: extends goes round in a cycle (m.toml -> m.toml)",
		"extends = 3":                               "m.toml:1: extends is the number 3",
		`extends = "C:\Users\me\a.toml"`:            "write a Windows path with /",
		`extends = "..\base.toml"`:                  "write a Windows path with /",
		"extends = “pond”":                          "m.toml:1: cannot read `extends = “pond”`: '“' is a curly quote",
		"world = 'lake'":                            `m.toml:1: unknown world "lake"`,
		top + "world = 'lake'":                      "m.toml:2: world is",
		top + "format = 2":                          "m.toml:2: format is the number 2, and this frob reads format 1",
		top + "WIDTH = 3":                           "m.toml:2: WIDTH belongs under [params]",
		top + "[param]":                             "m.toml:2: unknown key param; did you mean params?",
		top + "[[params]]":                          "m.toml:2: params is a list",
		top + "[params]\n\nWIDHT = 3":               "m.toml:4: unknown parameter WIDHT; did you mean WIDTH?",
		top + "[params]\nWIDTH = 3\nWIDTH = 4":      "m.toml:4: params.WIDTH is given twice",
		top + "[params]\nwidth = 3\nWidth = 4":      "m.toml:4: Width repeats width (m.toml:3)",
		top + "[params]\nWIDTH = 0":                 "m.toml:3: WIDTH is 0; it must be from 1 to 100",
		top + "[params]\nWIDTH = 2.0":               "m.toml:3: WIDTH is a number with a decimal point",
		top + "[params]\nWIDTH = '3'":               `m.toml:3: WIDTH is the quoted text "3"`,
		top + "[params]\nWIDTH = 3, // wide":        "m.toml:3: cannot read `WIDTH = 3, // wide`: leave out the comma",
		top + "[params]\nWIDTH = 1,000":             "thousands separators",
		top + "[params]\nWIDTH = −3":                "typographic minus",
		top + "[params]\nWIDTH =\nWET = true":       "m.toml:3: cannot read `WIDTH =`: the value is missing",
		top + "[params]\nWIDTH: 3":                  "write NAME = VALUE",
		top + "[params]\nWET = 1":                   "true or false",
		top + "[params]\nWET = True":                "in lower case",
		top + "[params]\nRAIN = nan":                "not a number",
		top + "[params]\nRAIN = 1.5":                "RAIN is 1.5; it must be from 0 to 1",
		top + "[params]\nSEASON = 'june'":           "it must be spring or autumn",
		top + "[params]\nSONG = 'no.txt'":           "m.toml:3: SONG cannot be loaded: no.txt: no such file",
		top + "[params]\ngrowth = '1'":              "m.toml:3: growth belongs under [rules]",
		top + "[params]\nWIDTH = 0\nWET = 2":        "100\nm.toml:4: WET",
		top + "[constants]\nWIDTH = 3":              "WIDTH belongs under [params]",
		top + "[constants]\nAge = 3":                "already has a meaning",
		top + "[constants]\nK = 0.5":                "whole number",
		top + "[constants]\n'a b' = 1":              "letters, digits and _",
		top + "[rules]\ngrowth = age*2":             "goes in double quotes",
		top + "[rules]\ngrowth = '''\nage\n// 2'''": "m.toml:3: growth: // is not division",
		top + "[rules]\ngrow = '1'":                 "unknown rule grow; did you mean growth?",
		top + "[fish]\ncount = 1":                   "m.toml:3: count must stand in a named entry",
		top + "[fish.'=cmd']":                       "cannot name an entry",
		top + "[fish.a]\n[fish.b]\n[fish.c]":        "m.toml:4: [fish] is over the limit of 2",
		top + "[fish.a]\ncuont = 1":                 "m.toml:3: unknown key cuont in [fish.a]; did you mean count?",
		top + "a = " + strings.Repeat("[", 1e5):     "m.toml:2: tables or lists are nested",
		top + strings.Repeat("a.", 1e5) + "a = 1":   "m.toml:2: tables or lists are nested",
	} {
		write(t, "m.toml", text)
		if _, err := pond().Load("m.toml"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestMistakesInOverrides(t *testing.T) {
	p, err := pond().Parse("m", "extends = 'pond'\n[fish.carp]")
	if err != nil {
		t.Fatal(err)
	}
	for override, want := range map[string]string{
		"WIDTH":            "--set WIDTH: the value is missing",
		"WIDHT=3":          "--set WIDHT=3: unknown name WIDHT; did you mean WIDTH?",
		"WIDTH=1e2":        "scientific notation",
		"WET=yes":          "true or false",
		"rules.WIDTH=3":    "unknown name",
		"growth=age^2":     "--set growth=age^2: growth: ^ is ambiguous",
		"fish.crap.size=1": "did you mean carp?",
		"fish.size=1":      "fish.KEY.FIELD",
	} {
		if _, err := p.With(override); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", override, err, want)
		}
	}
}

func TestTheChainOfExtendsHasALimit(t *testing.T) {
	files := []string{"1.toml", "extends = 'pond'"}
	for i := 2; i <= 17; i++ {
		files = append(files, fmt.Sprint(i, ".toml"), fmt.Sprintf("extends = '%d.toml'", i-1))
	}
	write(t, files...)
	if _, err := pond().Load("16.toml"); err != nil {
		t.Error(err)
	}
	if _, err := pond().Load("17.toml"); err == nil || !strings.Contains(err.Error(), "limit of 16") {
		t.Errorf("got %v", err)
	}
}

func TestBlameFallsOnTheLatestEdit(t *testing.T) {
	p, err := pond().Parse("m.toml", "extends = 'pond'\n[params]\nWIDTH = 99")
	if err != nil {
		t.Fatal(err)
	}
	_, err = p.Rule("growth").Eval(4)
	if got := p.Blame(err, "growth").Error(); got != "m.toml:3: with WIDTH = 99, growth is 99 when age = 4; it must be from 0 to 50" {
		t.Error(got)
	}
}

func TestAnEditedCopyOfABuiltinIsPointedOut(t *testing.T) {
	write(t, "pond.toml", strings.ReplaceAll(base, "\n", "\r\n"), "presets/pond.toml", base+"# edited")
	p, err := pond().Load("pond")
	if err != nil || len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0], "--preset "+filepath.Join("presets", "pond.toml")) {
		t.Errorf("got %v, %v", p, err)
	}
}

func Example() {
	preset, _ := pond().Parse("mine.toml", "extends = \"pond\"\n[params]\nWIDTH = 20")
	fmt.Println(preset.Rule("growth").Eval(3))
	_, err := preset.With("WIDTH=200")
	fmt.Println(err)
	// Output:
	// 15 <nil>
	// --set WIDTH=200: WIDTH is 200; it must be from 1 to 100
}

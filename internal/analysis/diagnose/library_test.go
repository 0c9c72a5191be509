package diagnose

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"frobworld/engine"
	"frobworld/internal/testkit"
	"frobworld/internal/text/texttest"
	"frobworld/presets"
)

const entry = "[mistake.mine]\nsection = 'S.1'\nadvice = 'Look.'\n"

// admit applies the built-in mistakes, and those in some text, to a model.
func admit(model *engine.Model, text string) (class *Class, notes *[]string, err error) {
	var own *Library
	if text != "" {
		own, err = Parse("mine.toml", text)
		if err != nil {
			return nil, nil, err
		}
	}
	mistakes, err := For(model.Preset.Schema.World, own)
	if err != nil {
		return nil, nil, err
	}
	notes = new([]string)
	class = &Class{Library: presets.NewLibrary(), Model: model, Runs: Runs, Progress: func(int64, int64) {}}
	class.Note = func(text string) { *notes = append(*notes, text) }
	return class, notes, class.Admit(mistakes)
}

func mustAdmit(t *testing.T, model *engine.Model, text string) (*Class, *[]string) {
	t.Helper()
	class, notes, err := admit(model, text)
	if err != nil {
		t.Fatal(err)
	}
	return class, notes
}

func modelOf(t *testing.T, class *Class, name string) *engine.Model {
	t.Helper()
	at := slices.IndexFunc(class.candidates, func(c candidate) bool { return c.Name == name })
	if at < 0 {
		t.Fatalf("%s was skipped", name)
	}
	return class.candidates[at].model
}

func TestMistakesAreRelativeToThePreset(t *testing.T) {
	variant := testkit.Load(t, "v1.0", "GRASS_CROWD_LIMIT=3", "EATING_IS_UNCAPPED=true", "update_period=DNA[2] / 4 + 9")
	class, notes := mustAdmit(t, variant, entry+"set.frob_tax = '2 * frob_tax'\nset.INIT_ROCKS = 'INIT_ROCKS + INIT_FROBS'")
	if *notes != nil {
		t.Errorf("notes: %q", *notes)
	}
	for name, overrides := range map[string][]string{
		"crowd-limit-too-high": {"GRASS_CROWD_LIMIT=4"},
		"reading-of-meals":     {"EATING_IS_UNCAPPED=false"},
		"truncated-grass-tax":  {"grass_tax=GRASS_MASS_TAX_MILLS*period/1000"},
		"mine":                 {"frob_tax=6", "INIT_ROCKS=90"},
	} {
		want, err := variant.With(overrides...)
		if err != nil || !SameRules(modelOf(t, class, name), want) {
			t.Errorf("%s is not %v (%v)", name, overrides, err)
		}
	}
	signed := modelOf(t, class, "signed-bytes").Preset
	for rule, want := range map[string][]int64{
		"update_period": {9, 40, 1, 7},
		"birth_mass":    {20, 83, 1, 16},
		"birth_percent": {0, 49, 0, 0},
		"move_weight":   {1, 128, 1, 1},
	} {
		got, err := signed.Rule(rule).Table([]int64{0, 127, 128, 248})
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("with signed bytes %s gives %v, want %v (%v)", rule, got, want, err)
		}
	}
}

func TestMistakesThatDoNotApplyAreNamed(t *testing.T) {
	class, notes := mustAdmit(t, testkit.Load(t, "clones"), entry+"set.GRASS_BIRTH_PERCENT = 'GRASS_BIRTH_PERCENT * 3'")
	want := []string{"no-mutation, which changes nothing", "truncated-grass-tax, which changes nothing", "mine, which cannot be applied"}
	if !slices.EqualFunc(*notes, want, strings.Contains) || len(class.candidates) != 10 {
		t.Errorf("%d mistakes are left, with the notes %q", len(class.candidates), *notes)
	}
}

func TestAMistakeOfOnesOwnReplacesOurs(t *testing.T) {
	text := strings.Replace(entry, "mine", "No-Rock-Penalty", 1) + "set.ROCK_BUMP_PENALTY = 1"
	class, _ := mustAdmit(t, testkit.Load(t, "v1.0"), text)
	if got := modelOf(t, class, "No-Rock-Penalty").Preset.Int("ROCK_BUMP_PENALTY"); got != 1 || len(class.candidates) != 12 {
		t.Errorf("the penalty is %d, among %d mistakes", got, len(class.candidates))
	}
}

func TestRewrite(t *testing.T) {
	var replacements []replacement
	for pattern, formula := range map[string]string{"f(a, b)": "b/a", "dna[i]": "-dna[i]", "rock": "rock+1"} {
		r, _ := newReplacement(pattern, formula)
		replacements = append(replacements, r)
	}
	for formula, want := range map[string]string{
		"2*F (b+1, min(a, 3))":         "2*((min(a, 3))/(b+1))",
		"f(f(1, 2), dna[0])":           "(((-dna[(0)]))/(((2)/(1))))",
		"sees == 'rock' ? rock : f(1)": "sees == 'rock' ? (rock+1) : f(1)",
		"rocks_near + f(1, 2":          "rocks_near + f(1, 2",
	} {
		if got, err := rewrite(formula, replacements); got != want || err != nil {
			t.Errorf("%s becomes %s, want %s (%v)", formula, got, want, err)
		}
	}
	doubling, _ := newReplacement("f(a)", "a+a")
	if _, err := rewrite(strings.Repeat("f(", 60)+"1"+strings.Repeat(")", 60), []replacement{doubling}); err == nil {
		t.Error("a formula may grow without end")
	}
}

// faulty maps a library to the place of its error, and some words in it.
var faulty = map[string][2]string{
	"format = 2\nnovelty = 1":                     {"mine.toml:1:", "upgrade frob"},
	"format = 1":                                  {"mine.toml:", "no [mistake.NAME]"},
	"[mistakes.a]\nb = 1":                         {"mine.toml:1:", "did you mean mistake?"},
	"[[mistake]]\nname = 'a'":                     {"mine.toml:1:", "such as [mistake.no-mutation]"},
	"[mistake.'=a']":                              {"mine.toml:1:", "start with a letter"},
	"[mistake.a]\nset.meal = 0":                   {"mine.toml:1:", "has no advice"},
	"world = 'evolve'\n" + entry + "set.meal = 0": {"mine.toml:1:", "the reference is of frobworld"},
	entry:                                         {"mine.toml:1:", "neither set nor replace"},
	entry + "legitimat = true":                    {"mine.toml:4:", "did you mean legitimate?"},
	entry + "legitimate = 'yes'":                  {"mine.toml:4:", "true or false"},
	entry + "set = 'meal=0'":                      {"mine.toml:4:", "set.NAME = 0"},
	entry + "set.INIT_FROB = 1":                   {"mine.toml:4:", "did you mean INIT_FROBS?"},
	entry + "set.INIT_FROBS = 'INIT_ROCK+1'":      {"mine.toml:4:", "did you mean INIT_ROCKS?"},
	entry + "set.meal = 'meal +'":                 {"mine.toml:4:", "ends too soon"},
	entry + "set.MAX_SIMULATION_LENGTH = 5":       {"mine.toml:4:", "its own day limit"},
	entry + "replace.'a+b' = 'a'":                 {"mine.toml:4:", "is not a name"},
	entry + "replace.zzz = 1\nreplace.pref='pre'": {"mine.toml:5:", "did you mean pref?"},
}

func TestFaultsInALibraryArePlaced(t *testing.T) {
	model := testkit.Load(t, "v1.0")
	for text, want := range faulty {
		own, err := Parse("mine.toml", text)
		if err == nil {
			_, err = For("frobworld", own)
		}
		if err == nil {
			_, err = own.Mistakes[0].overrides(model.Preset)
		}
		if err == nil || !strings.HasPrefix(err.Error(), want[0]) || !strings.Contains(err.Error(), want[1]) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func FuzzMistakes(f *testing.F) {
	f.Add(Builtin)
	for text := range faulty {
		f.Add(text)
	}
	preset := testkit.Load(f, "v1.0").Preset
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			t.Skip("the reader gives only UTF-8")
		}
		library, err := Parse("f", text)
		if err != nil {
			texttest.Placed(t, err, "f", text)
			return
		}
		for _, mistake := range library.Mistakes {
			if _, err := mistake.overrides(preset); err != nil {
				texttest.Placed(t, err, "f", text)
			}
		}
	})
}

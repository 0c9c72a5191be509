package evolve_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/run"
	"frobworld/internal/run/saved"
	"frobworld/internal/testkit"
	"frobworld/internal/text/texttest"
	"frobworld/presets"
)

// originals holds worlds that Evolve 5.0 wrote, from programs of ours, and in after/ the same worlds 500,000 steps later.
const originals = "../../testdata/evolve-worlds/"

func readBytes(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func originalText(t testing.TB, name string) string {
	t.Helper()
	unpacked, err := gzip.NewReader(bytes.NewReader(readBytes(t, originals+name+".gz")))
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(unpacked)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func tryLoading(data string, overrides ...string) (*run.Run, error) {
	file, err := saved.Decode(presets.NewLibrary(), "w.txt", []byte(data))
	if err != nil {
		return nil, err
	}
	loaded, err := file.Resume(overrides...)
	if err != nil {
		return nil, err
	}
	return loaded.Run, nil
}

// playOn loads a file, and plays it up to its limits.
func playOn(t *testing.T, data string, overrides ...string) *run.Run {
	t.Helper()
	r, err := tryLoading(data, overrides...)
	if err == nil {
		err = r.Play(t.Context(), run.Never)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func asOriginal(world engine.World) string {
	var text strings.Builder
	world.(engine.Exporter).Export("original", func(piece []byte) { text.Write(piece) })()
	return text.String()
}

var (
	layout    = regexp.MustCompile(`#.*|; protected|[{}"]`)
	generator = regexp.MustCompile(`(?m)^(ER \d+ \d+) 63$`)
	odourMap  = regexp.MustCompile(`(?s)\nODOR_MAP \{.*?\nORGANIC \{`)
	noOdour   = regexp.MustCompile(`(?m)^.*\s0\s*$`)
)

// values returns all that a world's file says, whatever its layout. It does not use the reader that is being tested.
func values(text string) []string {
	_, text, _ = strings.Cut(text, "\nUNIVERSE ")
	if text == "" {
		panic("the file has no world")
	}
	text = generator.ReplaceAllString(text, "$1")
	text = odourMap.ReplaceAllStringFunc(text, func(runs string) string { return noOdour.ReplaceAllString(runs, "") })
	lists := map[string]int{"BARRIER": 0, "ODOR_MAP": 0, "ORGANIC": 0}
	return slices.DeleteFunc(strings.Fields(layout.ReplaceAllString(text, " ")), func(word string) bool {
		before, isList := lists[word]
		if isList {
			lists[word]++
		}
		return before > 0
	})
}

func checkSameWorld(t *testing.T, gotText, wantText string) {
	t.Helper()
	got := append(values(gotText), "the end")
	want := append(values(wantText), "the end")
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("after %v comes %s, want %s", got[max(i-12, 0):i], got[i], want[i])
		}
	}
}

func TestTheOriginalsWorldsCarryOnAsThere(t *testing.T) {
	rows := strings.Fields(string(readBytes(t, originals+"expected.csv")))
	columns := strings.Split(rows[0], ",")
	for _, line := range rows[1:] {
		want := strings.Split(line, ",")
		t.Run(want[0]+" after "+want[1], func(t *testing.T) {
			t.Parallel()
			r := playOn(t, string(readBytes(t, originals+want[0]+".gz")), "MAX_STEPS="+want[2])
			row := testkit.Row(r.Model, r.World, r.Seed)
			for i := 2; i < len(columns); i++ {
				if row[columns[i]] != want[i] {
					t.Errorf("%s is %s, want %s", columns[i], row[columns[i]], want[i])
				}
			}
			folder := "after/"
			if want[1] == "0" {
				folder = ""
			}
			checkSameWorld(t, asOriginal(r.World), originalText(t, folder+want[0]))
		})
	}
}

func TestOurSavesKeepAllOfAnImportedWorld(t *testing.T) {
	for name, steps := range map[string]int{"transplants.txt": 20007, "foragers-oval.txt": 401467} {
		data, err := saved.Encode(playOn(t, originalText(t, name), fmt.Sprint("MAX_STEPS=", steps+10)))
		if err != nil {
			t.Fatal(err)
		}
		r := playOn(t, string(data), fmt.Sprint("MAX_STEPS=", steps+500_000))
		checkSameWorld(t, asOriginal(r.World), originalText(t, "after/"+name))
	}
}

// changed replaces the first of each old text by the new one after it.
func changed(t *testing.T, text string, pairs ...string) string {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("the file lacks %q", pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	return text
}

func TestWhatNoCountShowsIsWrittenBack(t *testing.T) {
	text := changed(t, originalText(t, "transplants.txt"),
		"UNIVERSE 1 ", "UNIVERSE 4294967295 ",
		"1059           # age", "960576222000",
		"0             # key", "97",
		"-1             # mouse_x", "33",
		"-1             # mouse_y", "27",
		`"giants"`, `"it's grün"`,
		"SPORE 16 10 50 46 0 0", "SPORE 16 10 50 9876543210 0 1",
		"ORGANISM 64  2 10 0 ", "ORGANISM 64  2 10 3 ",
		"CELL 64   12 10\n\t0 0", "CELL 64   12 10\n\t-32768 32767")
	checkSameWorld(t, asOriginal(playOn(t, text, "MAX_STEPS=1").World), text)

	r := playOn(t, text, "MAX_SIMULATION_LENGTH=960576222100", "strains.0.max_apply=0")
	if r.Status.Day != 960576222100 || !r.Status.Survived {
		t.Errorf("the run ends as %+v", r.Status)
	}
}

func TestAnExportedRunCarriesOnTheSame(t *testing.T) {
	for _, preset := range []string{"evolve", "evolve-small", "evolve-meadow"} {
		early := testkit.Load(t, preset, "MAX_STEPS=30001")
		late := testkit.Load(t, preset, "MAX_STEPS=60000")
		r := playOn(t, asOriginal(testkit.Run(early, 7, early.Days)), "MAX_STEPS=60000")
		checkSameWorld(t, asOriginal(r.World), asOriginal(testkit.Run(late, 7, late.Days)))
	}
}

func TestALoadedSporeHasNoProtection(t *testing.T) {
	const layer = "strains.0.program={ 1 0 50 MAKE-SPORE 1 call } { 1 ?loop }"
	model := testkit.Load(t, "evolve-small", layer, "strains.0.protected_blocks=1", "MAX_SIMULATION_LENGTH=20")
	r, err := run.New(run.Setup{Model: model, Seed: 1})
	if err == nil {
		err = r.Play(t.Context(), run.Never)
	}
	if err != nil {
		t.Fatal(err)
	}
	export := engine.Export{Name: "original"}
	if losses := r.Losses(export); len(losses) != 1 || !strings.Contains(losses[0], "spores") {
		t.Errorf("the export loses %q", losses)
	}
	if losses := playOn(t, asOriginal(r.World), "MAX_STEPS=1").Losses(export); losses != nil {
		t.Errorf("once loaded, it loses %q", losses)
	}
}

func TestAModeThatTheOriginalReadsOtherwiseIsWarnedOf(t *testing.T) {
	for setting, warnings := range map[string]int{"eat_mode=32": 1, "eat_mode=64": 1, "eat_mode=48": 0, "send_mode=8": 1, "send_mode=7": 0} {
		model := testkit.Load(t, "evolve-small", "strains.0."+setting)
		r := playOn(t, asOriginal(testkit.Run(model, 1, 0)), "MAX_STEPS=1")
		onLoading := r.Model.Preset.Warnings
		onExport := r.Losses(engine.Export{Name: "original"})
		if len(onLoading) != warnings || !slices.Equal(onLoading, onExport) {
			t.Errorf("%s gives %q on loading, and %q on export", setting, onLoading, onExport)
		}
	}
}

func TestAnEmptyWorldIsExtinct(t *testing.T) {
	model := testkit.Load(t, "evolve-small", "strains.0.program={ }")
	text := asOriginal(testkit.Run(model, 1, model.Days))
	r := playOn(t, text)
	if r.Status.End != engine.EndExtinct {
		t.Errorf("the run ends as %+v", r.Status)
	}
	checkSameWorld(t, asOriginal(r.World), text)
}

func TestADamagedWorldNamesItsLineAndCause(t *testing.T) {
	text := originalText(t, "transplants.txt")
	const cell = "CELL 64   12 10\n\t0 0\n\t0 7 6"
	for want, pair := range map[string][]string{
		`AGE of UNIVERSE is "1O59"`:           {"1059           # age", "1O59"},
		`WIDTH of UNIVERSE is "3001"`:         {"34 28          #", "3001 28 #"},
		"FIDX of ER must be 40":               {"ER 40 39", "ER 41 39"},
		"S0 has 7 entries":                    {"{ 0 0 0 0 0 0 0 0 }", "{ 0 0 0 0 0 0 0 }"},
		`MAX_APPLY of KFMO is "11"`:           {"10\t\t# max apply", "11"},
		`"fly" is not an instruction`:         {`"MAKE-BARRIER"`, `"fly"`},
		"where Evolve 5.0 puts":               {`"call"`, `"if"`},
		"this is a second ER":                 {"SIMULATION_OPTIONS 0", "ER 0 0 0"},
		"KFMO must come after":                {"SIMULATION_OPTIONS 0", "KFMO 0"},
		`LEN of ODOR_MAP is "35"`:             {"0 0       34  0", "0 0 35 0"},
		`X of BARRIER is "34"`:                {"BARRIER {", "BARRIER { 34 0"},
		"something else already":              {"BARRIER {", "BARRIER { 1 1 1 1"},
		"over the limit of 2147483647 energy": {"ORGANIC {", "ORGANIC { 0 0 2147483647 0 1 1"},
		"strain 1, which is not enabled":      {"SPORE 16 10 50 46 0", "SPORE 16 10 50 46 1"},
		"this ORGANISM, WRONG is not":         {"COLDEST  WRITE", "COLDEST  WRONG"},
		"fewer than its SIM_COUNT of 99":      {"ORGANISM 64  2 10", "ORGANISM 64  2 99"},
		"a second organism with the id 64":    {"ORGANISM 63 ", "ORGANISM 64 "},
		"organism 99, which does not come":    {cell, "CELL 99 12 10 0 0 0 7 6"},
		`CB of MACHINE is "99"`:               {cell, "CELL 64 12 10 0 0 0 99 6"},
		"no cell that it has not listed":      {"CELL_LIST {", "CELL_LIST { 11 13 11 13"},
		"CELL_LIST has only 79 of the 80":     {"CELL_LIST {\n\t11 13", "CELL_LIST {"},
	} {
		before, _, _ := strings.Cut(text, pair[0])
		line := 1 + strings.Count(before, "\n")
		_, err := tryLoading(changed(t, text, pair...))
		if err == nil || !strings.HasPrefix(err.Error(), fmt.Sprintf("w.txt:%d: ", line)) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s in line %d", err, want, line)
		}
	}
}

func TestOtherFilesAreNamed(t *testing.T) {
	text := originalText(t, "transplants.txt")
	packed := string(readBytes(t, originals+"transplants.txt.gz"))
	oneOrganism, _, _ := strings.Cut(text, "ORGANISM 63")
	const heading = "# PHOTON ASCII\n"
	universe := text[strings.Index(text, "struct UNIVERSE"):strings.Index(text, "\nER ")]
	for want, data := range map[string]string{
		"`gzip -d`":                         "\x1f\x9d\x90#@@",
		"gzipped file is cut short":         packed[:len(packed)/2],
		"gzipped file is damaged":           packed[:4000] + "xxxx" + packed[4004:],
		"ends without its record CELL_LIST": oneOrganism,
		"from Evolve 4":                     heading + "struct UNIVERSE { SEED STEP NEXT_ID NBORN NDIE WIDTH HEIGHT } UNIVERSE 1 0 1 0 0 9 9",
		"before its release":                changed(t, text, "\tLOOK_MODE", "\tBONES_MODE"),
		"the preferences":                   heading + "struct EVOLVE_PREFERENCES { WIDTH } EVOLVE_PREFERENCES 9",
		"a terrain":                         heading + universe,
		"CURRENT_CELL is 0, 0":              changed(t, text, "30 22          #", "0 0 #"),
		"organism 64 do not all touch":      changed(t, text, "CELL 64   12 10", "CELL 64 0 0"),
	} {
		if _, err := tryLoading(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// FuzzImport requires a file to be refused with its place, or else to run and be written in a form that loads.
func FuzzImport(f *testing.F) {
	model := testkit.Load(f, "evolve-small", "WORLD_WIDTH=12", "WORLD_HEIGHT=12", "strains.0.population=2", "strains.0.energy=400")
	text := asOriginal(testkit.Run(model, 1, 80))
	// The tables are most of a file. They stay as they are, so that the changes fall on the rest.
	from := strings.Index(text, "\nSTRAIN_OPCODES {")
	to := strings.Index(text, "\nBARRIER {")
	f.Add(text[:from], text[to:])
	f.Fuzz(func(t *testing.T, before, after string) {
		file := before + text[from:to] + after
		r, err := tryLoading(file)
		if err != nil {
			texttest.Placed(t, err, "w.txt", file)
			if strings.Contains(err.Error(), "state is damaged") {
				t.Fatalf("the fault was found only after the reading: %v", err)
			}
			return
		}
		r.World.Advance(r.Status.Day+50, 2000)
		if _, err := tryLoading(asOriginal(r.World)); err != nil {
			t.Fatal(err)
		}
	})
}

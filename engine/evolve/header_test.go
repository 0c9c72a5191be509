package evolve

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

// sampleHeader is laid out as the original would, with a blank at the end of each list's lines.
const sampleHeader = "; Strain 3: pond skaters\n" +
	"; Protected Code Blocks: 2\n" +
	"; Protected Instructions: CMOVE OMOVE ROTATE EAT MAKE-SPORE \n" +
	";    MAKE-BARRIER SPAWN \n" +
	"; Instruction Modes: LM=1 EAM=640 MSE=70 GE=80 GS=9 ROM=3 \n" +
	";    SPM=45 SNDM=2 \n" +
	"; MaxApply=7 MaxCB=30 MergeMode=2 StrandLen=5 \n"

func TestAHeaderIsReadHoweverItWasSaved(t *testing.T) {
	numbers := map[string]int{
		"protected_blocks": 2, "look_mode": 1, "eat_mode": 640, "spore_energy": 70, "grow_energy": 80, "grow_size": 9, "rotate_mode": 3,
		"spawn_mode": 45, "send_mode": 2, "max_apply": 7, "max_blocks": 30, "merge_mode": 2, "strand_length": 5,
	}
	instructions := strings.Fields("CMOVE OMOVE ROTATE EAT MAKE-SPORE MAKE-BARRIER SPAWN")
	for name, text := range map[string]string{
		"as it is":        sampleHeader + "main: { }",
		"after notes":     "; Strain 1: was the first try\n; and failed.\n;\n" + sampleHeader + "; Then more notes.",
		"before another":  sampleHeader + strings.ReplaceAll(sampleHeader, "640", "1"),
		"from Windows":    strings.ReplaceAll(sampleHeader, "\n", "\r\n"),
		"double spaced":   strings.ReplaceAll(sampleHeader, "\n", "\n\n"),
		"in lower case":   strings.ToLower(sampleHeader),
		"without indents": strings.ReplaceAll(sampleHeader, ";    ", ";"),
		"with tabs":       strings.ReplaceAll(sampleHeader, " ", "\t"),
		"spaced out":      strings.ReplaceAll(sampleHeader, "=", " = "),
		"out of order":    strings.ReplaceAll(sampleHeader, "CMOVE OMOVE", "OMOVE SPAWN CMOVE"),
		"with idle modes": strings.ReplaceAll(sampleHeader, "LM=1", "LM=1 CMM=1 GM=4"),
	} {
		h, line, err := readHeader(text)
		if h == nil {
			t.Errorf("%s: no header; line %d, %v", name, line, err)
		} else if h.strain != 3 || h.name != "pond skaters" || !maps.Equal(h.numbers, numbers) || !slices.Equal(h.instructions, instructions) {
			t.Errorf("%s: read as\n%s", name, h)
		}
	}
}

func TestAHeaderIsWrittenInTheOriginalsForm(t *testing.T) {
	h, _, err := readHeader(sampleHeader)
	if err != nil {
		t.Fatal(err)
	}
	if want := strings.ReplaceAll(sampleHeader, " \n", "\n"); h.String() != want {
		t.Errorf("got\n%swant\n%s", h, want)
	}
}

var ordinaryComments = []string{
	"",
	"; Strain 0: my grazers\nmain: { }",
	"; Protected Code Blocks: 7\n; are the laws of its life.",
	"; Strain 0: plants\n; Strain 1: grazers",
	"; Strain 1: grazers\n; They are best with\n; MaxApply=3",
	"; Instruction Modes: any will do\n; Protected Instructions: none",
	"; It needs Protected Code Blocks: 2\n; and Instruction Modes: LM=1",
	"main: { }\n" + sampleHeader,
}

func TestAnOrdinaryCommentIsNoHeader(t *testing.T) {
	for _, text := range ordinaryComments {
		if h, _, err := readHeader(text); h != nil || err != nil {
			t.Errorf("%q gives %v, %v", text, h, err)
		}
	}
}

var damagedHeaders = []struct {
	old, new string
	line     int
	cause    string
}{
	{"; Strain 3: pond skaters\n", "", 1, "`; Strain N:` is missing"},
	{"Strain 3", "Strain 8", 1, "from 0 to 7"},
	{"Code Blocks", "Code Blocs", 3, "`; Protected Code Blocks:` is missing"},
	{"Blocks: 2", "Blocks: two", 2, `Protected Code Blocks is "two"`},
	{"Protected Instructions", "Instructions", 3, "`; Protected Instructions:` is missing"},
	{"OMOVE", "OMVE", 3, "OMVE is not an instruction"},
	{"SPAWN", "SPA WN", 4, "SPA is not an instruction"},
	{"Instruction Modes:", "Instruction Modes", 5, "`; Instruction Modes:` is missing"},
	{"EAM=640", "EM=640", 5, "EM is not one of the keys"},
	{"EAM=640", "EAM=64O", 5, `EAM is "64O"`},
	{"EAM=640", "EAM=-1", 5, "from 0 to 65535"},
	{"EAM=640", "EAM=65536", 5, "from 0 to 65535"},
	{"EAM=640", "EAM 640", 5, `EAM is ""`},
	{"SPM=45", "LM=0", 6, "LM twice"},
	{"SPM=45", "SPM=45 MaxCB=3", 6, "MaxCB is not one of the keys"},
	{"MaxApply=7", "MaxApply=11", 7, "from 0 to 10"},
	{"MergeMode=2", "MergeMode=3", 7, "from 0 to 2"},
	{" StrandLen=5", "", 7, "stops short of StrandLen"},
	{"; MaxApply", "main: { } ; MaxApply", 6, "`; MaxApply=` is missing"},
}

func TestADamagedHeaderGetsItsLineAndCause(t *testing.T) {
	for _, damage := range damagedHeaders {
		h, line, err := readHeader(strings.Replace(sampleHeader, damage.old, damage.new, 1))
		if h != nil || err == nil || line != damage.line || !strings.Contains(err.Error(), damage.cause) {
			t.Errorf("%q for %q gives line %d, %v; want line %d, %s", damage.new, damage.old, line, err, damage.line, damage.cause)
		}
	}
}

func TestAHeaderThatIsCutShortIsNeverRead(t *testing.T) {
	for end := range len(strings.TrimSpace(sampleHeader)) {
		if h, _, _ := readHeader(sampleHeader[:end]); h != nil {
			t.Errorf("%q is read as\n%s", sampleHeader[:end], h)
		}
	}
}

func FuzzHeader(f *testing.F) {
	f.Add(sampleHeader)
	for _, text := range ordinaryComments {
		f.Add(text)
	}
	for _, damage := range damagedHeaders {
		f.Add(strings.Replace(sampleHeader, damage.old, damage.new, 1))
	}
	f.Fuzz(func(t *testing.T, text string) {
		h, line, err := readHeader(text)
		if err != nil && (h != nil || line < 1 || line > strings.Count(text, "\n")+1) {
			t.Fatalf("line %d has %v, and the header is %v", line, err, h)
		}
		if h == nil {
			return
		}
		again, _, err := readHeader(h.String())
		if again == nil || again.differencesFrom(h) != nil || again.String() != h.String() {
			t.Fatalf("%s\nis read back as\n%v, %v", h, again, err)
		}
	})
}

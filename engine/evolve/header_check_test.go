package evolve_test

import (
	"fmt"
	"strings"
	"testing"

	"frobworld/internal/testkit"
)

// savedUnder returns a founder's program as it is exported from a strain with some settings.
func savedUnder(t *testing.T, overrides ...string) string {
	t.Helper()
	details, _ := testkit.Run(testkit.Load(t, "evolve-small", overrides...), 1, 0).Inspect(1)
	return details.Export
}

func TestEverySettingOfAHeaderIsCompared(t *testing.T) {
	for setting, written := range map[string]string{
		"look_mode=4": "LM=4", "eat_mode=640": "EAM=640", "make_spore_mode=2": "MSM=2", "spore_energy=33": "MSE=33",
		"grow_energy=34": "GE=34", "grow_size=35": "GS=35", "rotate_mode=2": "ROM=2", "make_barrier_mode=1": "MBM=1",
		"exude_mode=8": "EXM=8", "shout_mode=4": "SHM=4", "spawn_mode=45": "SPM=45", "listen_mode=1": "LIM=1",
		"broadcast_mode=3": "BM=3", "say_mode=32": "SAM=32", "send_energy_mode=1024": "SEM=1024", "read_mode=5": "RDM=5",
		"write_mode=6": "WRM=6", "key_press_mode=16": "KPM=16", "send_mode=7": "SNDM=7", "max_apply=3": "MaxApply=3",
		"max_blocks=9": "MaxCB=9", "merge_mode=2": "MergeMode=2", "strand_length=8": "StrandLen=8",
		"protected_blocks=1": "Blocks: 1", "protected_instructions=[EAT]": "Instructions: EAT", "protected_instructions=[]": "Instructions:",
	} {
		override := "strains.0." + setting
		program := savedUnder(t, override)
		if !strings.Contains(strings.ReplaceAll(program, "\n", " "), " "+written+" ") {
			t.Errorf("%s is saved as\n%s", setting, program)
		}
		warnings := testkit.Load(t, "evolve-small", "strains.0.program="+program).Warnings
		if len(warnings) != 1 || !strings.HasSuffix(strings.ReplaceAll(warnings[0], `"`, ""), "add --set "+override) {
			t.Errorf("%s gives the warnings %q", setting, warnings)
		}
		if warnings := testkit.Load(t, "evolve-small", "strains.0.program="+program, override).Warnings; warnings != nil {
			t.Errorf("%s is still warned of once it is set: %q", setting, warnings)
		}
	}
}

func TestAnAddedProgramIsComparedWithTheValuesOfItsDay(t *testing.T) {
	const preset = `extends = "evolve-small"
[intervention.feast]
day = 10
lasts = 10
set = { strains.0.eat_mode = 640 }
[intervention.guests]
day = %d
add = "0"
count = 1
program = '''
%s'''
`
	program := savedUnder(t, "strains.0.eat_mode=640")
	for day, disagrees := range map[int]bool{9: true, 10: false, 19: false, 20: true} {
		warnings := strings.Join(testkit.Load(t, presetFile(t, fmt.Sprintf(preset, day, program))).Warnings, "\n")
		want := fmt.Sprintf("disagrees with [strains.0] on day %d, where eat_mode is 0, not 640.", day)
		if strings.Contains(warnings, want) != disagrees || !disagrees && warnings != "" {
			t.Errorf("on day %d the warnings are %q", day, warnings)
		}
	}
}

func TestAStrainsNameStaysInsideTheHeader(t *testing.T) {
	program := savedUnder(t, "strains.0.name=two\n{ lines")
	if warnings := testkit.Load(t, "evolve-small", "strains.0.program="+program).Warnings; warnings != nil {
		t.Errorf("%s\ngives the warnings %q", program, warnings)
	}
}

func TestAHeaderHasTheModesThatAProfileFillsIn(t *testing.T) {
	const profile = "strains.0.profile=Shoot"
	program := "strains.0.program=" + savedUnder(t, profile)
	for _, warning := range testkit.Load(t, "evolve-small", profile, program).Warnings {
		if strings.Contains(warning, "header") {
			t.Errorf("under its own profile: %s", warning)
		}
	}
	warnings := testkit.Load(t, "evolve-small", program).Warnings
	if len(warnings) != 1 || !strings.Contains(warnings[0], "eat_mode is 0, not ") {
		t.Errorf("without the profile, the warnings are %q", warnings)
	}
}

package presets_test

import (
	"strings"
	"testing"

	"frobworld/presets"
)

func TestACopyKeepsTheCommentsOfAVariant(t *testing.T) {
	const variant = `# Why this preset exists.
extends = "v1.0"

[constants]
# Above the value.
YEAR = 2000 # Beside it.

[intervention.wall]
map = "R#R" # After a string.

[intervention.thaw]
set = { YEAR = 10 } # After a table.
`
	catalog := presets.NewLibrary().Catalog()
	preset, err := catalog.Parse("variant.toml", variant)
	if err != nil {
		t.Fatal(err)
	}
	copied := preset.CommentedTOML()
	for _, want := range []string{
		"# Why this preset exists.\n\nformat = 1\n",
		"# Above the value.\n# Beside it.\nYEAR = 2000\n",
		"\n# After a string.\nmap = ",
		"# After a table.\nYEAR = 10\n",
	} {
		if !strings.Contains(copied, want) {
			t.Errorf("the copy lacks %q:\n%s", want, copied)
		}
	}
	again, err := catalog.Parse("copy.toml", copied)
	if err != nil {
		t.Fatal(err)
	}
	if again.TOML() != preset.TOML() {
		t.Errorf("the copy has other values:\n%s", again.TOML())
	}
}

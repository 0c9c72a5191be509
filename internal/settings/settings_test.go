package settings

import "testing"

func TestASettingIsReadBack(t *testing.T) {
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, t.TempDir())
	}
	if got := Read("theme"); got != "" {
		t.Errorf("a setting that was never written is %q", got)
	}
	for _, text := range []string{"light", "dark"} {
		if err := Write("theme", text); err != nil || Read("theme") != text {
			t.Errorf("%q was read back as %q, %v", text, Read("theme"), err)
		}
	}
}

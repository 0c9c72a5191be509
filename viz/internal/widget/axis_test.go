package widget

import (
	"strings"
	"testing"
)

func TestTicksAreDistinctAndCountsWhole(t *testing.T) {
	for want, axis := range map[string]Axis{
		"17.20 17.22 17.24":       NewAxis("", 17.2, 17.239, 2),
		"39 40":                   NewWholeAxis("", 39, 40, 4),
		"0 1":                     NewWholeAxis("", 0, 0, 6),
		"0 0.5 1.0":               NewAxis("", 0, 0.9, 2),
		"-20 -10 0 10":            NewWholeAxis("", -20, 5, 3),
		"0 5k 10k 15k":            NewWholeAxis("", 0, 15000, 3),
		"60.0k 60.5k 61.0k":       NewWholeAxis("", 60000, 61000, 2),
		"60000 60001 60002":       NewWholeAxis("", 60000, 60002, 4),
		"0 0.5M 1.0M 1.5M":        NewWholeAxis("", 0, 1.4e6, 3),
		"0.00010 0.00015 0.00020": NewAxis("", 0.00011, 0.00019, 2),
		"5000.0k 5000.1k 5000.2k": NewWholeAxis("", 5_000_000, 5_000_200, 2),
	} {
		var labels []string
		for _, tick := range axis.Ticks() {
			labels = append(labels, axis.Text(tick))
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("the ticks are %s, want %s", got, want)
		}
	}
}

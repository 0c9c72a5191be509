package seeds_test

import (
	"fmt"
	"strings"
	"testing"

	"frobworld/internal/lab/seeds"
)

func TestTypedSeeds(t *testing.T) {
	for text, want := range map[string]string{
		" 2 : 4 ":      "[2 3 4]",
		"3, 7,12":      "[3 7 12]",
		"5 −1;2":       "[5 -1 2]",
		"0 8 9 0":      "[8 9]",
		"25":           "[25]",
		"":             "there are no seeds",
		"0 0":          "there are no seeds",
		"4 0 5":        "0 is not a seed",
		"0":            "0 is not a seed",
		"1-25":         "a range has a colon between its first seed and its last; write 1:25",
		"9:3":          "the range runs backwards",
		"1:5, 9":       "give one range or a list, not both",
		"1:5 7:9":      "give one range or a list, not both",
		"1,000":        "1,000 seems to have a thousands separator",
		"3, seven, 12": `"seven" is not a whole number`,
	} {
		file, err := seeds.Parse(text)
		var list []int64
		for i := range file.Seeds.Count {
			list = append(list, file.Seeds.At(i))
		}
		got := fmt.Sprint(list)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q gives %s, not %s", text, got, want)
		}
	}
}

package seeds

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func TestSeedListsAsPeopleSaveThem(t *testing.T) {
	want := []int64{7, -12, 345, math.MaxInt64}
	for _, text := range []string{
		"0\n7\n-12\n345\n9223372036854775807\n0\n",
		"\ufeff0\r\n7\r\n\r\n-12\r\n345\r\n9223372036854775807\r\n0",
		"0\r7\r-12\r345\r9223372036854775807\r0\r",
		"# week 3\n0 # start\n+7#first\n−12\n0345\n9223372036854775807\n0\n",
		"Seeds for lab 2\nseed\n0 7\t-12  345\u00a0 9223372036854775807 0",
		"0,7,-12,345,9223372036854775807,0",
		"0; 7; -12; 345; 9223372036854775807; 0;",
		"\"0\",\"7\"\n'-12', '345',\n“9223372036854775807”,,\n0,,\n",
		"0\n7\n-12\n345\n9223372036854775807\n0\n1.5 anything \x00\xff",
	} {
		got, err := Read("f", strings.NewReader(text))
		if err != nil || !slices.Equal(got.Seeds.List, want) || got.Warnings != nil || (got.Notes != nil) != strings.HasPrefix(text, "Seeds") {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestALongLineOfSeeds(t *testing.T) {
	text, want := "0", []int64{}
	for seed := int64(100); seed < 1000; seed++ {
		text, want = text+fmt.Sprint(",", seed), append(want, seed)
		if got, err := Read("f", strings.NewReader(text+"\n0")); err != nil || !slices.Equal(got.Seeds.List, want) {
			t.Fatalf("up to %d: got %v, %v", seed, got.Seeds.List, err)
		}
	}
}

func TestRunCounts(t *testing.T) {
	for _, text := range []string{"25", "25\n\n", "runs\r\n+25 # all\r\n", `"25"`, "25,,\n"} {
		if got, err := Read("f", strings.NewReader(text)); err != nil || got.Seeds.Kind != Derived || got.Seeds.Count != 25 {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestNothingAfterTheClosingZeroIsRead(t *testing.T) {
	in := io.MultiReader(strings.NewReader("0\n5\n0\n"), iotest.ErrReader(errors.New("read too far")))
	if got, err := Read("f", in); err != nil || got.Seeds.Count != 1 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{"0 5 6": "no closing 0", "0 5 6 5 0": "1 repeated seed, such as 5", "0 0": "no seeds"} {
		if got, err := Read("f", strings.NewReader(text)); err != nil || len(got.Warnings) != 1 || !strings.Contains(got.Warnings[0], want) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                          "f: the input is empty",
		"# nothing\n\n":             "f: the input is empty",
		"runs: 25":                  `f:1: "runs:" is not a number`,
		"\n-3":                      "f:2: the run count -3 is negative",
		"1000000001":                "over the limit",
		"5\n6\n7\n0":                "f:2: 6 follows the run count 5",
		"25 runs":                   `f:1: "runs" is not a whole number`,
		"1,000":                     "f:1: 1,000 seems to have a thousands separator",
		"1 000":                     "thousands separator",
		"0\n123,456\n0":             "f:2: 123,456 seems",
		"0\n\"1,234,567\",\n0":      "f:2: 1,234,567 seems",
		"0,5,1,000,0":               "f:1: 1,000 seems",
		"0\n1'234\n0":               "thousands separator",
		"0\n1\u202f234\n0":          "thousands separator",
		"0\n1.234\n0":               "thousands separator",
		"0\r\n1.23457E+11\r\n0":     "f:2: 1.23457E+11 is in scientific notation",
		"0\n1,23457E+11\n0":         "scientific notation",
		"0\n5\n#N/A\n0":             `f:3: "#N/A" is not`,
		"0\n2.5\n0":                 "has decimals",
		"0\n9223372036854775808\n0": "f:2: 9223372036854775808 does not fit",
		"0\n5\nsix\n0":              `f:3: "six" is not a whole number`,
		"0\n–5\n0":                  "typographic minus",
		"run,seed\n0,5\n1,6\n":      "f:2: this is a table",
		"\tseed\n0\t0\n1\t5\n2\t0":  "f:2: this is a table",
	} {
		if _, err := Read("f", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestDerivedSeedsAreDistinctAndSmall(t *testing.T) {
	for _, first := range []int64{1, -7, math.MaxInt64} {
		s, list := Sequence{First: first}, []int64{first}
		for i := int64(1); i < 300_000; i++ {
			list = append(list, s.At(i))
		}
		if n, _ := repeats(list); n > 0 || s.At(0) != first || slices.Min(list[1:]) < 1 || slices.Max(list[1:]) >= 1<<31 {
			t.Errorf("from %d: %d repeats, from %d to %d", first, n, slices.Min(list[1:]), slices.Max(list[1:]))
		}
	}
}

// Stored experiments name only their first seed, so these values must never change.
func TestDerivedSeedsAreFixed(t *testing.T) {
	s := Sequence{First: 7}
	if got := []int64{s.At(1), s.At(2), s.At(MaxRuns - 1)}; !slices.Equal(got, []int64{539842447, 383528750, 925430142}) {
		t.Errorf("got %v", got)
	}
}

func TestParseRange(t *testing.T) {
	if s, err := ParseRange("-9:-7"); err != nil || s.Count != 3 || s.At(2) != -7 {
		t.Errorf("got %+v, %v", s, err)
	}
	for text, want := range map[string]string{"5": "colon", "0:9": "0 is not a seed", "-1:1": "includes 0", "9:1": "write 1:9", "1:9223372036854775807": "limit"} {
		if _, err := ParseRange(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

package frobworld

import (
	"slices"
	"strings"
	"testing"

	"frobworld/internal/text/texttest"
)

const founderRow = "1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,255"

func TestFoundersAsPeopleSaveThem(t *testing.T) {
	want := []genome{{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 255}}
	for _, text := range []string{
		"Lab 2 founders, saved 2026-01-05\n" + strings.Join(byteNames(), ",") + "\n" + founderRow,
		strings.ReplaceAll(founderRow, ",", ".0,"),
		founderRow + ",,\n",
		"\"my\nnote\"," + strings.Join(byteNames(), ",") + "\n\"frob #1,\nthe best\"," + founderRow,
		strings.Join(byteNames(), ",") + ",note\n" + founderRow + ",fast; fat",
		"\"A title\n" + founderRow + "\n# the end\"\n",
	} {
		if got, _, err := parseFounders(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"1,2,3\n" + founderRow: "19 numbers, not 3", "x" + founderRow: `dna[0] is "x1"`, "“" + founderRow: "curly quote",
		"-" + founderRow: "from 0 to 255", strings.Repeat("a\n", maxTitles+1): "limit of 1000 lines",
	} {
		if _, _, err := parseFounders(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzFounders(f *testing.F) {
	header := strings.Join(byteNames(), ",") + "\n"
	for _, text := range []string{founderRow, "Title\nid," + header + "7," + founderRow + " # a\n", strings.ReplaceAll(header+founderRow, ",", ";"), header} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		genomes, line, err := parseFounders(text)
		if err != nil {
			texttest.HasLine(t, text, line)
			return
		}
		exported := []byte(header)
		for _, dna := range genomes {
			exported = append(dna.append(exported, ','), '\n')
		}
		if again, _, err := parseFounders(string(exported)); err != nil || !slices.Equal(again, genomes) {
			t.Fatalf("%v comes back as %v, %v", genomes, again, err)
		}
	})
}

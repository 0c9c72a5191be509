package sheet

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"frobworld/internal/text/texttest"
)

func open(t *testing.T, text string) *Reader {
	t.Helper()
	path := filepath.Join(t.TempDir(), "f")
	texttest.Write(t, path, text)
	rows, err := Open(path, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(rows.Close)
	return rows
}

// outline gives each row as LINE:SEED, and an error as "error". A ~ marks what is unended.
func outline(rows *Reader) string {
	var parts []string
	for {
		row, err := rows.Next()
		mark := ""
		if rows.Unended() {
			mark = "~"
		}
		if err != nil {
			parts = append(parts, "error"+mark)
		}
		if row == nil {
			return strings.Join(parts, " ")
		}
		parts = append(parts, fmt.Sprintf("%d:%s%s", row.Line(), row.Seed(), mark))
	}
}

func TestQuotesAndTornLines(t *testing.T) {
	const start = "seed,days,note\n7,1,a\n"
	for text, want := range map[string]string{
		start + "8,1,\"a\r\n\r\n# b,\"\"\r\n1,2\"\n9,1,c\n": "2:7 3:8 7:9",
		"\"my\nnote\";seed;days\n\"a\nb\";7;1\n":            "3:7",
		"\"A title\n" + start + "# the end\"\n":             "3:7",
		start + "# a,\"b\n8,1,c\n# d\"\n":                   "2:7 4:8",
		start + "8,1,\"stray\n9,1,\"c\"\n":                  "2:7 3:8 4:9",
		start + "8,1,6\" wide\n9,1,7\"\n":                   "2:7 3:8 4:9",
		start + "8,1,\"\n9,1,\"\n":                          "2:7 3:8 4:9",
		start + "8,1":                                       "2:7 3:8~",
		start + "8,1,\"op":                                  "2:7 3:8~",
		start + "\"":                                        "2:7",
		start + "8,1\x00\x00":                               "2:7 error~",
		start + strings.Repeat("\x00", 3<<20):               "2:7 error~",
		"\x00\x00\x00\x00":                                  "error~",
		start + "8,1\x00\n9,1,c":                            "2:7 error",
		start + strings.Repeat("\x00", 3<<20) + "\n":        "2:7 error",
		start + strings.Repeat("1,", 1<<20) + "\n":          "2:7 error",
	} {
		if got := outline(open(t, text)); got != want {
			t.Errorf("%.80q: got %s, want %s", text, got, want)
		}
	}
}

func TestAStrayQuoteAboveALargeFile(t *testing.T) {
	const count = 300_000
	got := outline(open(t, "\"Title\nseed,days\n"+strings.Repeat("7,100\n", count)))
	if rows := strings.Count(got, ":7"); rows != count {
		t.Errorf("got %d rows", rows)
	}
}

func TestAnEmptyFileHasNoResults(t *testing.T) {
	if _, err := open(t, "").Next(); !errors.Is(err, ErrNoResults) {
		t.Errorf("got %v", err)
	}
}

func TestColumnsThatReduceToOneName(t *testing.T) {
	row, err := open(t, "Seed,days,a_b,a-b,c-d_e,c_d-e\n1,2,3,4,5,6\n").Next()
	if err != nil {
		t.Fatal(err)
	}
	for column, want := range map[string]string{"seed": "1", "a_b": "3", "a-b": "4", "c-d_e": "5", "c_d-e": "6", "c_d_e": ""} {
		if got := row.Text(column); got != want {
			t.Errorf("%s: got %q, want %q", column, got, want)
		}
	}
	for _, header := range []string{"seed,days,a,A", "seed,days,seed_", "seed,Days lived,days-lived"} {
		if _, err := open(t, header+"\n1,2\n").Next(); err == nil || !strings.Contains(err.Error(), "two columns") {
			t.Errorf("%s: got %v", header, err)
		}
	}
}

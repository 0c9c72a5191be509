package seeds

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"frobworld/internal/text/texttest"
)

func FuzzSeeds(f *testing.F) {
	for _, text := range []string{"25", "Seeds\r\n0\r\n\"5\";−6, +7 # x\r\n0", "0,1,000,0", "0 1.2E+11", "-9:-3", "0\r\n1\r\n2\r\n-3\r\n4 5 6\n7 000\n0", ""} {
		f.Add(text)
	}
	f.Add("0,1,2, 3,\n4;5\t6,\r\n" + strings.Repeat("123,-4,", 20) + "5 123,456 0")
	f.Fuzz(func(t *testing.T, text string) {
		if r, err := ParseRange(text); err == nil && (r.Count < 1 || r.Count > MaxRuns || r.First == 0 || (r.First > 0) != (r.At(r.Count-1) > 0) || r.At(r.Count-1) == 0) {
			t.Fatalf("%q gives the range %+v", text, r)
		}
		file, err := Read("f", strings.NewReader(text))
		// The start is left whole, since it shows the kind of file. Whether a byte after
		// the closing 0 is warned of depends on how much has arrived.
		start := min(len(text), 8)
		if utf8.ValidString(text) && !strings.Contains(text, "\x00") {
			slow, slowErr := Read("f", io.MultiReader(strings.NewReader(text[:start]), iotest.OneByteReader(strings.NewReader(text[start:]))))
			if fmt.Sprint(slow, slowErr) != fmt.Sprint(file, err) {
				t.Fatalf("at once %v, %v; a byte at a time %v, %v", file, err, slow, slowErr)
			}
		}
		switch s := file.Seeds; {
		case err != nil:
			texttest.Placed(t, err, "f", text)
		case s.Kind == Derived:
			if s.Count < 1 || s.Count > MaxRuns {
				t.Fatalf("%q gives %d runs", text, s.Count)
			}
		default:
			again, err := Read("f", strings.NewReader("0 "+strings.Trim(fmt.Sprint(s.List), "[]")+" 0"))
			if err != nil || s.Count != int64(len(s.List)) || !slices.Equal(again.Seeds.List, s.List) {
				t.Fatalf("%+v comes back as %v, %v", s, again.Seeds.List, err)
			}
		}
	})
}

package feedback

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/analysis/compare"
	"frobworld/internal/analysis/report"
	"frobworld/internal/testkit"
	"frobworld/internal/text/read"
)

// sample returns 30 survivors, whose six columns are each further from 100 than the last by the given shift.
func sample(name string, shift float64) *compare.Sample {
	s := &compare.Sample{Name: name, Limit: 1000, Columns: []string{"ants", "bees", "cats", "dogs", "eels", "fish"}}
	for i := range 30 {
		run := compare.Run{Seed: fmt.Sprint(name, i), Days: 1000, Survived: true}
		for column := range s.Columns {
			run.Values = append(run.Values, 100+float64(i*7%30)+shift*float64(column))
		}
		s.Runs = append(s.Runs, run)
	}
	return s
}

// textOf returns the words of a page, and fails unless it is just one.
func textOf(t *testing.T, class *Class, c *compare.Comparison) string {
	t.Helper()
	if _, err := exec.LookPath("pdftotext"); err != nil && !testkit.Thorough() {
		t.Skip(err)
	}
	var pdf bytes.Buffer
	if err := class.Page(c).WritePDF(&pdf); err != nil {
		t.Fatal(err)
	}
	reader := exec.CommandContext(t.Context(), "pdftotext", "-", "-")
	reader.Stdin = &pdf
	text, err := reader.Output()
	if err != nil || bytes.Count(text, []byte("\f")) != 1 {
		t.Fatalf("want one page, got %q, %v", text, err)
	}
	return strings.Join(strings.Fields(string(text)), " ")
}

func TestAPageWordsEachKindOfDiagnosis(t *testing.T) {
	samples := []*compare.Sample{sample("key", 0), sample("alice", -5)}
	samples[0].Columns = append(samples[0].Columns, "gnus")
	for i := range samples[0].Runs {
		samples[0].Runs[i].Values = append(samples[0].Runs[i].Values, float64(i%4))
	}
	c := &compare.All(samples, engine.Metric{Name: "value", Label: "value"})[0]
	mistake := compare.Suspect{Name: "no-tax", Section: "S.1", Advice: "Check the tax."}
	reading := compare.Suspect{Name: "late-tax", Section: "S.2", Advice: "Tax may come last.", Legitimate: true}
	wordy := compare.Suspect{Name: "wordy", Advice: strings.Repeat("MANY WORDS ", 500)}
	for want, diagnosis := range map[string]*compare.Diagnosis{
		"end lower, at 89.5 on average against 114 in the reference. • Eels": nil,
		"“no-tax” (section S.1 of the specification). Check the tax.":        {Suspects: []compare.Suspect{mistake, reading}},
		"probably in a way that is allowed":                                  {Suspects: []compare.Suspect{reading, mistake}},
		"2 causes about equally":                                             {Suspects: []compare.Suspect{reading, mistake}, Tied: 2},
		"No known cause fits":                                                {Suspects: []compare.Suspect{mistake}, NoneFits: true},
		"Check these 4 first":                                                {Suspects: []compare.Suspect{wordy, wordy, wordy, wordy, wordy}, Tied: 5},
	} {
		c.Diagnosis = diagnosis
		text := textOf(t, NewClass(samples, nil), c)
		if !strings.Contains(text, want) || !strings.Contains(text, "Fish, in the surviving") || !strings.HasSuffix(text, "• gnus") {
			t.Errorf("want %q, the chart of fish and the last paragraph in:\n%s", want, text)
		}
	}
}

func TestThePageForAZipSaysToUnpackIt(t *testing.T) {
	_, err := read.All("alice.zip", strings.NewReader("PK\x03\x04\x14\x00"), read.MaxFile, nil)
	samples := []*compare.Sample{sample("key", 0), {Name: "alice.zip", Err: err}}
	text := textOf(t, NewClass(samples, nil), &compare.All(samples, engine.Metric{})[0])
	if !strings.Contains(text, "Unpack it") || strings.Contains(text, "printf") {
		t.Error(text)
	}
}

func TestAMessageLosesItsFlagsAndFileNames(t *testing.T) {
	alice := &compare.Sample{Name: "alice.txt"}
	p := page{Comparison: &compare.Comparison{Sample: alice}, class: NewClass([]*compare.Sample{{Name: "key"}, alice, {Name: "bob (1).txt"}}, nil)}
	for message, want := range map[string]string{
		"alice.txt:12: the rows differ in width; mend them":                 "At line 12, the rows differ in width; mend them.",
		"alice.txt: a run is beyond the limit in bob (1).txt; give --limit": "A run is beyond the limit in the assignment.",
	} {
		if got := p.retold(message); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWildValuesStayOnTheChart(t *testing.T) {
	values := report.Sides[[]float64]{Reference: []float64{3, 40}, Yours: []float64{1e308, -1e308, 5e-324, 70}}
	if outliers := clampOutliers(values); outliers != 2 || !slices.Equal(values.Yours, []float64{1000, -1000, 0, 70}) {
		t.Errorf("got %v, with %d outliers", values.Yours, outliers)
	}
}

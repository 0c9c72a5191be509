package engine_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/params"
	"frobworld/presets"
)

func TestSumIsExactBeyond64Bits(t *testing.T) {
	var sum engine.Sum
	for _, want := range []string{"9223372036854775807", "18446744073709551614", "27670116110564327421"} {
		sum.Add(math.MaxInt64)
		if sum.Value().String() != want {
			t.Errorf("got %s, want %s", sum.Value(), want)
		}
	}
	if x, ok := sum.Value().Float(); !ok || x != 3*float64(math.MaxInt64) {
		t.Errorf("as a float it is %v", x)
	}
}

func TestMeansAreWrittenAsPrintfWould(t *testing.T) {
	for n := int64(1); n <= 320; n++ {
		for _, from := range []int64{-50, 1e7, 1e15} {
			for sum := from; sum < from+400; sum++ {
				got := engine.Mean(sum, n).String()
				want := fmt.Sprintf("%.4f", float64(sum)/float64(n))
				if got != want {
					t.Fatalf("%d/%d is written %s, want %s", sum, n, got, want)
				}
			}
		}
	}
}

func ExampleMean() {
	fmt.Printf("%q %q\n", engine.Mean(2, 3), engine.Mean(0, 0))
	// Output: "0.6667" ""
}

func TestAFaultyModelIsRefused(t *testing.T) {
	for want, spoil := range map[string]func(*engine.Model){
		"New is nil": func(m *engine.Model) { m.New = nil }, "Grid is 0 x 0": func(m *engine.Model) { m.Grid = engine.Grid{} },
		"no Groups": func(m *engine.Model) { m.Groups = nil }, `called "days"`: func(m *engine.Model) { m.Metrics[1].Name = "days" },
		`a metric "size"`: func(m *engine.Model) { m.Headline = []string{"size"} },
	} {
		model, err := presets.Load("course")
		if err != nil {
			t.Fatal(err)
		}
		spoil(model)
		spoilt := engine.Definition{Compile: func(*params.Preset) (*engine.Model, error) { return model, nil }}
		if _, err := spoilt.Build(model.Preset); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRoundedIsTheNumberThatARowShows(t *testing.T) {
	for n := int64(1); n <= 320; n++ {
		for sum := int64(-50); sum < 350; sum++ {
			mean := engine.Mean(sum, n)
			got, _ := mean.Rounded()
			want, _ := engine.Literal(mean.String()).Float()
			if got != want {
				t.Fatalf("%d/%d is written %s, but rounds to %v", sum, n, mean, got)
			}
		}
	}
}

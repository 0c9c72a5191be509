package engine_test

import (
	"fmt"
	"math"
	"testing"

	"frobworld/engine"
)

func TestSumIsExactBeyond64Bits(t *testing.T) {
	var sum engine.Sum
	for _, want := range []string{"9223372036854775807", "18446744073709551614", "27670116110564327421"} {
		if sum.Add(math.MaxInt64); sum.Value().String() != want {
			t.Errorf("got %s, want %s", sum.Value(), want)
		}
	}
	if x, ok := sum.Value().Float(); !ok || x != 3*float64(math.MaxInt64) {
		t.Errorf("as a float it is %v", x)
	}
}

func ExampleMean() {
	fmt.Printf("%q %q\n", engine.Mean(2, 3), engine.Mean(0, 0))
	// Output: "0.6667" ""
}

package f7_test

import (
	"fmt"
	"log"

	"frobworld/internal/lang/f7"
)

// The genome puts two parts almost 5 apart, so their joint is shortened.
func ExampleConvert() {
	genome, err := f7.Parse("stick", "Z AAAAA BCLQU BCLQU BCLQU  YYYYB BCTAW BCLQU BCLQU Z  Z AAAAA YYYYB Z")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(f7.Marker, f7.Convert(genome, f7.Defaults()).F0())
	// Output:
	// //0
	// p:0, 0, 0
	// p:1.998, 0, 0
	// j:0, 1
}

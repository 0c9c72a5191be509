package summary

import (
	"strconv"

	"frobworld/engine"
)

// EstimateColumns names a mean or a share and the two ends of its 95% interval, as every table of points does.
func EstimateColumns(name string) []string { return []string{name, name + "_low", name + "_high"} }

// Decimal returns a cell of such a table. It has six decimals at most, and no exponent.
func Decimal(x float64) engine.Value {
	rounded, _ := engine.Real(x, 6).Rounded() // it is a number
	return engine.Literal(strconv.FormatFloat(rounded+0, 'f', -1, 64))
}

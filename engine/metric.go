package engine

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
)

// A Metric is one number that a world reports about itself. It becomes a column
// of every row, and may be drawn in a [Chart].
type Metric struct {
	Name  string // the column
	Label string // for a legend or a sentence, in lower case
	Unit  string // such as "days"; empty for a count
	Help  string // one line
	// LongLabel is for a list of all metrics, if Label makes sense only under the title of a chart.
	LongLabel string
	// Min and Max, if Min is the lower, are bounds that no run of the model can pass. A search refuses a target beyond them.
	Min, Max float64
}

// A Chart is a set of metrics that belong on one axis, drawn against the day.
type Chart struct {
	Title   string
	Axis    string
	Metrics []string
}

// A Value is one cell of a row. The zero Value is empty.
type Value struct {
	kind     valueKind
	decimals uint8
	whole    int64
	real     float64
	text     string
}

type valueKind uint8

const (
	empty valueKind = iota
	whole
	literal // a number as text, and approximately as real
	fraction
	prose
	truth
)

// Int returns a whole number.
func Int(n int64) Value { return Value{kind: whole, whole: n} }

// Real returns a number that is written with the given count of decimals. To be
// the same on every processor, x must come from integers by single operations,
// such as one division: some processors fuse a multiplication with an addition.
func Real(x float64, decimals int) Value {
	return Value{kind: fraction, real: x, decimals: uint8(decimals)}
}

// Mean returns sum/n with four decimals, or the empty value if n is 0.
func Mean(sum, n int64) Value {
	if n == 0 {
		return Value{}
	}
	return Real(float64(sum)/float64(n), 4)
}

// Text returns a value that is not a number.
func Text(text string) Value { return Value{kind: prose, text: text} }

// Literal returns a number that is written exactly as the given decimal.
func Literal(decimal string) Value {
	approximate, _ := strconv.ParseFloat(decimal, 64)
	return Value{kind: literal, real: approximate, text: decimal}
}

// Bool returns true or false.
func Bool(b bool) Value { return Value{kind: truth, text: strconv.FormatBool(b)} }

// IsEmpty reports whether there is no value, as for the mean of nothing.
func (v Value) IsEmpty() bool { return v.kind == empty }

// IsText reports whether the value came from [Text].
func (v Value) IsText() bool { return v.kind == prose }

// Float returns the value as a number, if it is one.
func (v Value) Float() (float64, bool) {
	if v.kind == whole {
		return float64(v.whole), true
	}
	return v.real, v.kind == fraction || v.kind == literal
}

// Rounded is [Value.Float] for the number as it is written in a row. Statistics that
// use it are the same whether they come from a world or from a file of its rows.
func (v Value) Rounded() (float64, bool) {
	if v.kind != fraction {
		return v.Float()
	}
	if units, ok := roundQuickly(v.real, int(v.decimals)); ok {
		return float64(units) / math.Pow10(int(v.decimals)), true
	}
	rounded, err := strconv.ParseFloat(v.String(), 64) // only strconv rounds the rare cases exactly
	return rounded, err == nil
}

// Append appends the value as it is written in a row.
func (v Value) Append(dst []byte) []byte {
	switch v.kind {
	case whole:
		return strconv.AppendInt(dst, v.whole, 10)
	case fraction:
		return appendReal(dst, v.real, int(v.decimals))
	default:
		return append(dst, v.text...)
	}
}

// roundQuickly returns x in units of its last decimal. It does so only for the
// usual value: one of modest size that is not on the edge between two roundings.
func roundQuickly(x float64, decimals int) (units int64, ok bool) {
	scaled := x * math.Pow10(decimals)
	rounded := math.Floor(scaled + 0.5)
	modest := decimals > 0 && decimals <= 9 && x > 0 && scaled < 1e12
	return int64(rounded), modest && math.Abs(scaled-rounded) < 0.49
}

// appendReal writes what strconv would, and usually several times as fast.
func appendReal(dst []byte, x float64, decimals int) []byte {
	units, ok := roundQuickly(x, decimals)
	if !ok {
		return strconv.AppendFloat(dst, x, 'f', decimals, 64)
	}
	unit := int64(math.Pow10(decimals))
	dst = strconv.AppendInt(dst, units/unit, 10)
	point := len(dst)
	dst = strconv.AppendInt(dst, unit+units%unit, 10) // the leading 1 keeps the zeros, and becomes the point
	dst[point] = '.'
	return dst
}

func (v Value) String() string { return string(v.Append(nil)) }

// A Sum adds numbers that are not negative, exactly, in 128 bits.
type Sum struct{ high, low uint64 }

// Add adds n.
func (s *Sum) Add(n uint64) {
	var carry uint64
	s.low, carry = bits.Add64(s.low, n, 0)
	s.high += carry
}

// Value returns the total.
func (s *Sum) Value() Value {
	if s.high == 0 && int64(s.low) >= 0 {
		return Int(int64(s.low))
	}
	total := new(big.Int).SetUint64(s.high)
	total.Lsh(total, 64)
	total.Or(total, new(big.Int).SetUint64(s.low))
	return Literal(total.String())
}

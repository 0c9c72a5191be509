package f7

import (
	"fmt"
	"math"
)

// jointLimit is the longest stick of Framsticks. We stay below it, because
// Framsticks measures in floating point and may refuse the limit itself.
const jointLimit = 2 * Unit

// A Vector is a position, or the difference of two.
type Vector struct{ X, Y, Z Milli }

func (v Vector) String() string { return fmt.Sprintf("%v, %v, %v", v.X, v.Y, v.Z) }

func (v Vector) plus(w Vector) Vector { return Vector{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

func (v Vector) minus(w Vector) Vector { return Vector{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// length rounds down. IEEE 754 fixes the result of Sqrt on every platform, and
// it truncates to the true root for any length below 2^26 thousandths. Stored
// parts are never 2^21 apart, and a longer length is only compared with the limit.
func (v Vector) length() Milli { return Milli(math.Sqrt(float64(v.X*v.X + v.Y*v.Y + v.Z*v.Z))) }

// shortened returns v, scaled down if a joint could not span it.
func (v Vector) shortened() Vector {
	length := v.length()
	if length < jointLimit {
		return v
	}
	scale := func(m Milli) Milli { return m * (jointLimit - 1) / (length + 1) }
	return Vector{scale(v.X), scale(v.Y), scale(v.Z)}
}

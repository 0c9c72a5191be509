package f7

import (
	"fmt"
	"strings"

	"frobworld/internal/text/number"
)

// Options are the settings that a conversion depends on.
type Options struct {
	Classes   []*Class // the active ones, in the order that tokens index; with none, every neuron is an N
	Threshold Threshold
}

// Defaults returns the settings of the description of f7.
func Defaults() Options { return Options{Classes: Classes(), Threshold: DefaultThreshold} }

// A Threshold is how far a token's value may be from that of a record's first
// token, and still begin the record's properties.
type Threshold int

// Notable thresholds.
const (
	NeverExtend      Threshold = -1
	DefaultThreshold Threshold = 5_940_688  // NAAAA, half of all tokens
	MaxThreshold     Threshold = 11_881_375 // ZZZZZ
)

// ParseThreshold reads a whole number, or "off".
func ParseThreshold(text string) (Threshold, error) {
	if strings.EqualFold(text, "off") {
		return NeverExtend, nil
	}
	n, err := number.Int(text)
	if err != nil {
		return 0, fmt.Errorf("%w; or write off", err)
	}
	if n < 0 || n > int64(MaxThreshold) {
		return 0, fmt.Errorf("it must be from 0 to %d, or off", MaxThreshold)
	}
	return Threshold(n), nil
}

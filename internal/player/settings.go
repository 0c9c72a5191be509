package player

import (
	"strings"

	"frobworld/params"
)

// IsUnused reports whether a setting is one of the many fields that an intervention could have, and does not.
func IsUnused(preset *params.Preset, setting params.Setting) bool {
	return strings.HasPrefix(setting.Table, "intervention.") && !preset.Has(setting.Name) && setting.Key != "enabled"
}

// stepAt returns one in the second digit of a number of the given size.
func stepAt(param *params.Param, size int64) int64 {
	step := int64(1)
	if param.Kind == params.Decimal {
		step = params.One / 100
	}
	for size/step >= 100 {
		step *= 10
	}
	return step
}

// StepValue moves a value by one in its second digit, and keeps it in range.
func StepValue(param *params.Param, value int64, up bool) int64 {
	size := max(value, -value)
	towardZero := up && value < 0 || !up && value >= 0
	if towardZero {
		size-- // so that a step toward 0 undoes the step away from it
	}
	step := stepAt(param, size)
	if up {
		return min(value, param.Max-step) + step
	}
	return max(value, param.Min+step) - step
}

// A Span is the part of a parameter's range that is worth a slider.
type Span struct {
	Low, High, Step int64
}

// SpanAround returns a span that reaches from 0 to about four times a typical value, or the
// whole range of the parameter if that is short. It returns false if no slider would be of use.
func SpanAround(param *params.Param, typical int64) (Span, bool) {
	const (
		largest      = 1e15 // a slider counts in floating point
		mostSteps    = 256
		fewestSteps  = 10
		timesTypical = 4
	)
	if typical < -largest || typical > largest {
		return Span{}, false
	}
	size := max(typical, -typical)
	step := stepAt(param, size-1)
	for size > 0 && step > size { // a small decimal needs finer steps than hundredths
		step /= 10
	}
	low := max(param.Min, -largest)
	high := min(param.Max, largest)
	if finest := min(step, stepAt(param, 0)); (high-low)/finest <= mostSteps {
		return Span{low, high, finest}, low < high
	}
	reach := roundUp(max(timesTypical*size, fewestSteps*step))
	if size == 0 && param.Kind == params.Decimal {
		reach = params.One
	}
	if typical < 0 {
		low = max(low, -reach)
		high = min(high, 0)
	} else {
		low = max(low, 0)
		high = min(high, reach)
	}
	// The steps count from the low end, so that must be a round number too.
	if low > 0 {
		low += step - 1
	}
	low = low / step * step
	return Span{low, high, step}, low < high
}

// roundUp returns the first of 1, 2, 5, 10, 20 and so on that is at least n.
func roundUp(n int64) int64 {
	for power := int64(1); ; power *= 10 {
		for _, digit := range []int64{1, 2, 5} {
			if digit*power >= n {
				return digit * power
			}
		}
	}
}

package experiment

import "frobworld/params"

// NewAxis makes an axis of values that are split already.
func NewAxis(preset *params.Preset, where, name string, items []string) (Axis, error) {
	return Entry{Name: name, Values: items, Listed: true, Where: where}.Axis(preset)
}

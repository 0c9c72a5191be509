package table

import (
	"errors"
	"fmt"
	"slices"

	"frobworld/engine"
)

// A Selection picks some of a row's values. It lets a file that was begun
// with fewer columns than a world now has carry on in its own.
type Selection []int

// ErrUnknownColumn is wrapped in the error of [Select].
var ErrUnknownColumn = errors.New("which this frob does not know; upgrade frob")

// Select finds the wanted columns among all that a row has.
func Select(all, wanted []string) (Selection, error) {
	selection := make(Selection, len(wanted))
	for i, column := range wanted {
		selection[i] = slices.Index(all, column)
		if selection[i] < 0 {
			return nil, fmt.Errorf("it has the column %s, %w", column, ErrUnknownColumn)
		}
	}
	return selection, nil
}

// Append appends the selected values of a row to dst.
func (s Selection) Append(dst, row []engine.Value) []engine.Value {
	for _, at := range s {
		dst = append(dst, row[at])
	}
	return dst
}

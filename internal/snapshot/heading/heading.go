// Package heading writes and reads what comes before the state of a world whose
// preset has interventions: the first day whose interventions are still to come.
package heading

import (
	"bytes"
	"encoding/binary"
	"errors"
)

const start = "interventions\n"

// Append appends a heading to dst.
func Append(dst []byte, toCome int64) []byte {
	return binary.AppendVarint(append(dst, start...), toCome)
}

// Has reports whether a state starts with a heading.
func Has(state []byte) bool { return bytes.HasPrefix(state, []byte(start)) }

// Cut parts a state that has a heading into its day and the state of the world inside.
func Cut(state []byte) (toCome int64, inside []byte, err error) {
	rest := state[len(start):]
	toCome, size := binary.Varint(rest)
	if size <= 0 {
		return 0, nil, errors.New("the world's state is damaged: it ends before the day")
	}
	return toCome, rest[size:], nil
}

package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"frobworld/engine"
)

// stateVersion is the first byte of a state. Raise it whenever Save changes,
// and let Load go on reading the older states.
const stateVersion = 2

var errDamaged = errors.New("the world's state is damaged")

// Save writes the version, the day, the last id, the id in each cell, and the generator.
func (w *world) Save(dst []byte) []byte {
	dst = append(dst, stateVersion)
	dst = binary.BigEndian.AppendUint64(dst, uint64(w.day))
	dst = binary.BigEndian.AppendUint64(dst, uint64(w.lastID))
	for _, id := range w.cells {
		dst = binary.BigEndian.AppendUint64(dst, uint64(id))
	}
	dst, _ = w.rand.AppendBinary(dst) // this never fails
	return dst
}

func (w *world) Load(state []byte) error {
	w.wipe()
	var err error
	switch {
	case len(state) == 0:
		err = errDamaged
	case state[0] > stateVersion:
		err = fmt.Errorf("the world's state has version %d, and this program reads up to %d; upgrade it", state[0], stateVersion)
	case state[0] == stateVersion:
		err = w.loadVersion2(state[1:])
	default:
		err = w.loadVersion1(state)
	}
	if err != nil {
		return err
	}
	if w.day < 0 || w.day > w.days || slices.Max(w.cells) > w.lastID {
		return errDamaged
	}
	return nil
}

func (w *world) loadVersion2(state []byte) error {
	if len(state) < 16+8*len(w.cells) {
		return errDamaged
	}
	w.day = int64(binary.BigEndian.Uint64(state))
	w.lastID = engine.ID(binary.BigEndian.Uint64(state[8:]))
	state = state[16:]
	for cell := range w.cells {
		w.cells[cell] = engine.ID(binary.BigEndian.Uint64(state))
		state = state[8:]
		if w.cells[cell] != 0 {
			w.embers++
		}
	}
	return w.rand.UnmarshalBinary(state)
}

// loadVersion1 reads a state with no version and no ids. It begins with the day,
// whose first byte is always 0, and has a byte for each cell.
func (w *world) loadVersion1(state []byte) error {
	if len(state) < 8+len(w.cells) {
		return errDamaged
	}
	w.day = int64(binary.BigEndian.Uint64(state))
	state = state[8:]
	for cell := range w.cells {
		if state[cell] == 1 {
			w.light(cell)
		}
	}
	return w.rand.UnmarshalBinary(state[len(w.cells):])
}

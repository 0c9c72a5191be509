//go:build !linux

package lab

import "math"

func processLimit() uint64 { return math.MaxUint64 }

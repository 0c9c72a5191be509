//go:build !linux

package cli

import "math"

func processLimit() uint64 { return math.MaxUint64 }

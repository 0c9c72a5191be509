//go:build !linux && !js

package run

import "math"

func processLimit() uint64 { return math.MaxUint64 }

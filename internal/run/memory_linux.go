package run

import (
	"fmt"
	"os"
	"syscall"
)

// processLimit returns what ulimit leaves. Go reserves much address space that it never fills, which counts against -v.
func processLimit() uint64 {
	limit := func(resource int) uint64 {
		found := syscall.Rlimit{Cur: 1 << 62}
		_ = syscall.Getrlimit(resource, &found) // a limit that cannot be read is none
		return found.Cur
	}
	var all, data, other uint64 // pages that are taken already
	status, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(status), &all, &other, &other, &other, &other, &data)
	left := func(resource int, pages uint64) uint64 {
		most := limit(resource)
		return most - min(pages*uint64(os.Getpagesize()), most)
	}
	return min(left(syscall.RLIMIT_AS, all), left(syscall.RLIMIT_DATA, data))
}

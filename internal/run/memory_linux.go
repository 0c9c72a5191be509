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
	var pages uint64
	status, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(status), &pages)
	space := limit(syscall.RLIMIT_AS)
	return min(space-min(pages*uint64(os.Getpagesize()), space), limit(syscall.RLIMIT_DATA))
}

package run

import (
	"fmt"
	"os"
	"syscall"
)

// processLimit returns what ulimit leaves. Go reserves much address space that it never fills, which counts against -v.
func processLimit() uint64 {
	var all, data, other uint64 // pages that are taken already
	status, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(status), &all, &other, &other, &other, &other, &data)
	return min(bytesLeft(syscall.RLIMIT_AS, all), bytesLeft(syscall.RLIMIT_DATA, data))
}

func bytesLeft(resource int, pagesTaken uint64) uint64 {
	limit := syscall.Rlimit{Cur: 1 << 62}
	_ = syscall.Getrlimit(resource, &limit) // a limit that cannot be read is none
	return limit.Cur - min(pagesTaken*uint64(os.Getpagesize()), limit.Cur)
}

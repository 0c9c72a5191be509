package run

import "syscall/js"

// processLimit returns what one worker of a web page can count on. WebAssembly addresses 4 GB and never gives
// memory back, and the collector needs room beside the world, so that is half of this, or of the device's memory.
func processLimit() uint64 {
	const gigabyte = 1e9
	gigabytes := 4.0
	navigator := js.Global().Get("navigator")
	if navigator.Truthy() && navigator.Get("deviceMemory").Truthy() { // only some browsers tell
		gigabytes = min(gigabytes, navigator.Get("deviceMemory").Float())
	}
	return uint64(gigabytes * gigabyte / 2)
}

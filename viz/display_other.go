//go:build !linux

package viz

// onLostDisplay does nothing where the end of a session comes as a signal or a closed window.
func onLostDisplay(func()) {}

package viz

import "github.com/ebitengine/purego"

// onLostDisplay has a function called when the X server goes away, or rejects a
// request, as when the window has been destroyed. Xlib would end the process there
// and then, without a word to Go. The function must not return.
func onLostDisplay(lost func()) {
	xlib, err := purego.Dlopen("libX11.so.6", purego.RTLD_LAZY)
	if err != nil {
		return // and then no window can be opened
	}
	handler := purego.NewCallback(func() int {
		lost()
		return 0
	})
	for _, name := range []string{"XSetIOErrorHandler", "XSetErrorHandler"} {
		var setHandler func(uintptr) uintptr
		purego.RegisterLibFunc(&setHandler, xlib, name)
		setHandler(handler)
	}
}

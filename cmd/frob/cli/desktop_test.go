//go:build linux

package cli_test

import (
	"net/url"
	"strconv"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// A desktop talks to a window as a window manager or a file manager does.
type desktop struct {
	*window
	x      *xgb.Conn
	target xproto.Window
}

func (w *window) desktop() *desktop {
	id, _ := strconv.Atoi(w.id)
	d := &desktop{window: w, target: xproto.Window(id)}
	var err error
	d.x, err = xgb.NewConn()
	d.check(err)
	w.t.Cleanup(d.x.Close)
	return d
}

func (d *desktop) check(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *desktop) atom(name string) xproto.Atom {
	reply, err := xproto.InternAtom(d.x, false, uint16(len(name)), name).Reply()
	d.check(err)
	return reply.Atom
}

func (d *desktop) send(kind string, data [5]uint32) {
	message := xproto.ClientMessageEvent{
		Format: 32, Window: d.target, Type: d.atom(kind), Data: xproto.ClientMessageDataUnionData32New(data[:]),
	}
	d.check(xproto.SendEventChecked(d.x, false, d.target, 0, string(message.Bytes())).Check())
}

// close asks the window to close, and returns what frob printed.
func (w *window) close() string {
	w.t.Helper()
	d := w.desktop()
	d.send("WM_PROTOCOLS", [5]uint32{uint32(d.atom("WM_DELETE_WINDOW"))})
	return w.awaitExit()
}

// awaitExit waits for frob to end well, and returns what it printed.
func (w *window) awaitExit() string {
	w.t.Helper()
	select {
	case <-w.exited:
	case <-time.After(patience):
		w.t.Fatal("the window does not close")
	}
	if !w.cmd.ProcessState.Success() {
		w.t.Fatalf("%v: %s", w.cmd.ProcessState, readFile(w.t, w.file("stderr")))
	}
	return readFile(w.t, w.file("stdout"))
}

// drop drops a file on the window, by the XDND protocol.
func (w *window) drop(path string) {
	w.t.Helper()
	const version = 5
	d := w.desktop()
	source, err := xproto.NewWindowId(d.x)
	d.check(err)
	root := xproto.Setup(d.x).DefaultScreen(d.x).Root
	d.check(xproto.CreateWindowChecked(d.x, 0, source, root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil).Check())
	d.check(xproto.SetSelectionOwnerChecked(d.x, source, d.atom("XdndSelection"), xproto.TimeCurrentTime).Check())
	d.send("XdndEnter", [5]uint32{uint32(source), version << 24, uint32(d.atom("text/uri-list"))})
	d.send("XdndDrop", [5]uint32{uint32(source)})

	var request xproto.SelectionRequestEvent
	w.await("the window to ask for the file", func() (asked bool) {
		event, _ := d.x.PollForEvent()
		request, asked = event.(xproto.SelectionRequestEvent)
		return asked
	})
	list := []byte((&url.URL{Scheme: "file", Path: path}).String() + "\r\n")
	xproto.ChangeProperty(d.x, xproto.PropModeReplace, request.Requestor, request.Property, request.Target, 8, uint32(len(list)), list)
	given := xproto.SelectionNotifyEvent{
		Requestor: request.Requestor, Selection: request.Selection, Target: request.Target, Property: request.Property,
	}
	d.check(xproto.SendEventChecked(d.x, false, request.Requestor, 0, string(given.Bytes())).Check())
}

//go:build js && wasm

// Command wasm is frob as the page's workers run it. It only passes messages
// between JavaScript and a [browser.Session].
package main

import (
	"syscall/js"

	"frobworld/cmd/frob/internal/browser"
)

func main() {
	host := js.Global().Get("frobHost") // see page/src/engine/worker.ts
	session := browser.NewSession(host.Get("version").String(), func(event string, value []byte) {
		host.Call("tell", event, string(value))
	})
	host.Call("ready", js.FuncOf(func(_ js.Value, args []js.Value) any {
		request := browser.Message{JSON: []byte(args[1].String()), Bytes: bytesFrom(args[2])}
		// A callback must not wait, as package os does for every file, so the work has a goroutine of its own.
		go answer(host, session, args[0].String(), request)
		return nil
	}))
	select {}
}

func answer(host js.Value, session *browser.Session, method string, request browser.Message) {
	reply, err := session.Handle(method, request)
	if err != nil {
		host.Call("refuse", err.Error())
		return
	}
	bytes := js.Global().Get("Uint8Array").New(len(reply.Bytes))
	js.CopyBytesToJS(bytes, reply.Bytes)
	host.Call("reply", string(reply.JSON), bytes)
}

func bytesFrom(array js.Value) []byte {
	bytes := make([]byte, array.Length())
	js.CopyBytesToGo(bytes, array)
	return bytes
}

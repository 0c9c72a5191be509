package webpage

import (
	"bytes"
	"context"
	"net"
	"net/http"
	"time"
)

// Serve offers the page to this computer alone, on a free port, until the context is cancelled.
// It gives announce the address once that can be opened.
func Serve(ctx context.Context, page []byte, announce func(address string) error) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	if err := announce("http://" + listener.Addr().String() + "/"); err != nil {
		return err
	}
	routes := http.NewServeMux()
	// Naming the hosts keeps a web site from reading the page through a name of its own that leads here.
	for _, host := range []string{"127.0.0.1", "localhost"} {
		routes.HandleFunc("GET "+host+"/{$}", func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			w.Header().Set("Cache-Control", "no-cache")
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(page))
		})
	}
	server := &http.Server{Handler: routes, ReadHeaderTimeout: time.Minute}
	stop := context.AfterFunc(ctx, func() { _ = server.Close() })
	defer stop()
	err = server.Serve(listener)
	if ctx.Err() != nil {
		return nil // it was asked to stop
	}
	return err
}

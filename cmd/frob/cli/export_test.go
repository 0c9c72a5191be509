package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"os"

	"frobworld/internal/player"
)

// LayoutVariable names the environment variable that tells [MainForTests] where to keep the window's layout.
const LayoutVariable = "FROB_TEST_LAYOUT"

// MainForTests is frob, with a window that can say where its controls are.
func MainForTests() {
	if path := os.Getenv(LayoutVariable); path != "" {
		show := showWindow
		showWindow = func(ctx context.Context, options player.Options, size image.Point) error {
			options.Drawn = keepLayoutIn(path)
			return show(ctx, options, size)
		}
	}
	Main()
}

// keepLayoutIn writes each new layout as JSON. A reader that finds half of one tries again.
func keepLayoutIn(path string) func(player.Layout) {
	var last []byte
	return func(layout player.Layout) {
		data, err := json.Marshal(layout)
		if err == nil && !bytes.Equal(data, last) {
			err = os.WriteFile(path, data, 0o600)
		}
		if err != nil {
			panic(err)
		}
		last = data
	}
}

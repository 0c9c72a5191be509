//go:build nowindow

package cli

import (
	"context"
	"errors"
	"image"

	"frobworld/internal/player"
)

// The window loads system libraries, which on Linux takes glibc. Without it the program is static.

var errNoDisplay = errors.New("cannot open a window: this frob was built without one")

var showWindow = func(context.Context, player.Options, image.Point) error { return errNoDisplay }

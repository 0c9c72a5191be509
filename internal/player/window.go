package player

import (
	"context"
	"image"
)

// ShowWindow opens the window, and returns when it is closed. Package viz sets it, so that the
// frob command can pass [Options] to the window while viz exports nothing that names them.
var ShowWindow func(ctx context.Context, options Options, size image.Point) error

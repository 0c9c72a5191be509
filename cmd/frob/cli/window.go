//go:build !nowindow

package cli

import (
	"frobworld/internal/player"
	"frobworld/viz"
)

var (
	showWindow   = player.ShowWindow
	errNoDisplay = viz.ErrNoDisplay
)

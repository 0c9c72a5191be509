//go:build !nowindow

package cli

import "frobworld/viz"

var (
	showWindow   = viz.Show
	errNoDisplay = viz.ErrNoDisplay
)

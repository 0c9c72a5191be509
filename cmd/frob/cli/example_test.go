package cli_test

import (
	"frobworld/cmd/frob/cli"
	"frobworld/engine"
)

// A program's main function can be just this. The folder examples/embers has a
// whole one, with its world.
func ExampleMain() {
	var mine engine.Definition // a schema, its presets, and a Compile function
	cli.Main(&mine)
}

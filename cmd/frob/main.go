// Frob is an artificial-life toolkit. Run `frob help` for its commands.
package main

import "frobworld/cmd/frob/cli"

func main() { cli.Main() }

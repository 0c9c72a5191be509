// Package frobworld exports nothing. It puts into the frob command the sources
// from which `frob web` builds its page, and it is at the root because a package
// can embed only what is below it.
package frobworld

import (
	"embed"

	"frobworld/internal/sources"
)

// A test of cmd/frob/internal/webpage fails if the page needs a file that is not here. The files of that package
// are those that say how the engine is built, so that a change to them builds it again.
//
//go:embed go.mod go.sum
//go:embed cmd/frob/wasm/*.go cmd/frob/internal/browser/*.go
//go:embed cmd/frob/internal/webpage/builder.go cmd/frob/internal/webpage/trim.go cmd/frob/internal/webpage/engine.go
//go:embed cmd/frob/internal/jumps/*.go
//go:embed cmd/frob/page/index.html cmd/frob/page/src cmd/frob/page/styles cmd/frob/page/libraries
//go:embed engine/*.go engine/*/*.go engine/*/*/*.go params/*.go pqueue/*.go rules/*.go
//go:embed presets/*.go presets/*.toml presets/programs
//go:embed internal/*/*.go internal/*/*/*.go internal/*/*/*/*.go internal/*/*/*.toml
var files embed.FS

func init() { sources.Files = files }

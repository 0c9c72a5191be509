// Embers is frob with one more world, as small as a world can be. Each day an
// ember may light a neighbouring cell, and may go out.
//
//	go run ./examples/embers batch --preset embers --runs 25
package main

import (
	"embed"
	"errors"
	"image/color"

	"frobworld/cmd/frob/cli"
	"frobworld/engine"
	"frobworld/params"
)

//go:embed embers.toml
var presetFiles embed.FS

func main() {
	cli.Main(definition())
}

func definition() *engine.Definition {
	return &engine.Definition{
		Schema: params.Schema{World: "embers", Base: "embers", Params: []params.Param{
			engine.Length(),
			{Name: "SIDE", Min: 1, Max: 1000, Help: "Cells along each side"},
			{Name: "SPREAD", Kind: params.Decimal, Max: params.One, Help: "Daily chance that an ember lights a neighbour"},
			{Name: "FADE", Kind: params.Decimal, Max: params.One, Help: "Daily chance that it goes out"},
		}},
		Presets: presetFiles,
		Compile: compile,
	}
}

func compile(p *params.Preset) (*engine.Model, error) {
	if p.Int("SPREAD") == 0 {
		return nil, p.Blame(errors.New("with a SPREAD of 0 nothing can catch; raise it"), "SPREAD")
	}
	grid := engine.Grid{Width: int(p.Int("SIDE")), Height: int(p.Int("SIDE"))}
	return &engine.Model{
		Grid: grid,
		New: func() engine.World {
			return &world{
				grid:   grid,
				days:   p.Int(engine.Length().Name),
				spread: p.Int("SPREAD"),
				fade:   p.Int("FADE"),
				cells:  make([]engine.ID, grid.Cells()),
			}
		},
		Metrics:  []engine.Metric{{Name: "embers", Label: "embers", Help: "Cells that are alight"}},
		Headline: []string{"embers"},
		Question: "final size",
		Charts:   []engine.Chart{{Title: "Embers", Axis: "count", Metrics: []string{"embers"}}},
		Groups: []engine.Group{
			{Name: "ember", Glyph: '*', Shape: engine.Disc, Color: color.RGBA{0xf2, 0xa9, 0x3b, 0xff}, Count: "embers"},
		},
	}, nil
}

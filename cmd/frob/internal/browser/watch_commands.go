package browser

import (
	"fmt"
	"slices"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
	"frobworld/internal/player/show"
)

// A watchCommand is something that the viewer does. Its kind says which other fields it has.
type watchCommand struct {
	Kind   string    `json:"kind"`
	Name   string    `json:"name"` // of a speed, a colouring or a layer
	On     bool      `json:"on"`
	Day    int64     `json:"day"`
	ID     engine.ID `json:"id,string"`
	X      float64   `json:"x"` // a place on the map or a distance, in CSS pixels
	Y      float64   `json:"y"`
	Reach  float64   `json:"reach"` // by how much a tap may miss
	Factor float64   `json:"factor"`
}

// onlyMoveCamera reports whether commands leave all but the picture as it is. A drag sends many of them.
func onlyMoveCamera(commands []watchCommand) bool {
	doesMore := func(c watchCommand) bool { return c.Kind != "zoom" && c.Kind != "pan" }
	return len(commands) > 0 && !slices.ContainsFunc(commands, doesMore)
}

func (w *watching) do(c watchCommand) error {
	if w.frame == nil || w.frame.Model != w.model {
		w.takeFrame()
	}
	if w.play(c) || w.moveCamera(c) || w.choose(c) {
		return nil
	}
	return fmt.Errorf("internal error: the page sent the command %q, which frob does not have", c.Kind)
}

// play carries out a command for the player, and reports whether it was one.
func (w *watching) play(c watchCommand) bool {
	p := w.player
	switch c.Kind {
	case "toggle":
		if w.frame.Status.Ended() && !w.frame.Searching {
			p.GoTo(0)
			p.Paused = false
		} else {
			p.TogglePause()
		}
	case "step":
		p.Step()
	case "stepBack":
		p.StepBack()
	case "goTo":
		p.GoTo(c.Day)
	case "visit":
		p.Visit(c.Day)
	case "scrub":
		p.Scrubbing = c.On
	case "again":
		p.Again()
	case "next":
		p.NextSeed()
	case "search":
		p.ToggleSearch()
	case "speed":
		for _, speed := range speedsFor(w.model) {
			if show.Speed(speed) == c.Name {
				p.Speed = speed
			}
		}
	default:
		return false
	}
	return true
}

// speedsFor returns the player's speeds, and the world's own pace among them.
func speedsFor(model *engine.Model) []float64 {
	speeds := append(player.Speeds(), float64(max(model.Pace, 1)))
	slices.Sort(speeds)
	return slices.Compact(speeds)
}

// moveCamera is like play.
func (w *watching) moveCamera(c watchCommand) bool {
	switch c.Kind {
	case "zoom":
		w.camera = w.camera.Zoomed(c.Factor, paint.Point{X: c.X, Y: c.Y})
	case "pan":
		w.camera.Target.X += c.X / w.camera.Cell()
		w.camera.Target.Y += c.Y / w.camera.Cell()
		w.camera = w.camera.Clamped()
		w.follows = false
	case "fit":
		w.camera = paint.Fit(w.camera.Box, w.camera.Grid)
	default:
		return false
	}
	return true
}

// choose is like play, for what the viewer looks at.
func (w *watching) choose(c watchCommand) bool {
	switch c.Kind {
	case "pick":
		w.follow(w.scene().PickWithin(paint.Point{X: c.X, Y: c.Y}, c.Reach))
	case "select":
		w.follow(c.ID)
	case "nextCreature":
		w.follow(w.neighbour(false))
	case "previousCreature":
		w.follow(w.neighbour(true))
	case "colour":
		isNamed := func(trait engine.Trait) bool { return trait.Label == c.Name }
		trait := slices.IndexFunc(w.model.Traits, isNamed)
		w.trait = max(trait, 0)
		w.byFamily = trait < 0 && isNamed(paint.FamilyTrait())
	case "layer":
		w.switched[c.Name] = c.On
	default:
		return false
	}
	return true
}

func (w *watching) follow(thing engine.ID) {
	w.selected = thing
	w.follows = true
}

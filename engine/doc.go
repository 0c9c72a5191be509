// Package engine holds what all worlds share.
//
//   - To run a world: get a [Model] from package presets, call its New, then
//     [World.Reset] and [World.Advance], and read [World.Metrics].
//   - To draw one: [World.View] gives [Thing] values, which the model's [Group]
//     and [Trait] lists explain. [World.Inspect] gives the [Details] of one.
//   - To write one: fill in a [Definition], implement [World], and draw every
//     random number from a [Rand]. Package worldtest checks the result.
//     See docs/extending.md.
//
// A world does no I/O and no drawing. It keeps clocks, map order and floating
// point out of its state, so a preset and a seed fix the result everywhere.
package engine

package run

import (
	"bytes"

	"frobworld/engine"
	"frobworld/internal/draw/family"
	"frobworld/internal/snapshot"
)

// KeepFamilies has the run follow its founder families from the next Restart or
// Restore on. It reports false if the world tells of no births.
func (r *Run) KeepFamilies() bool {
	_, breeds := engine.As[engine.Breeder](r.World)
	if breeds {
		r.Families = family.NewTracker()
	}
	return breeds
}

// familiesHeading starts a snapshot that has families. A saved world never has them.
const familiesHeading = "families\n"

// Snapshot appends all that [Run.Restore] needs to dst.
func (r *Run) Snapshot(dst []byte) ([]byte, error) {
	if r.Families == nil {
		return r.appendState(dst)
	}
	out := snapshot.Writer(append(dst, familiesHeading...))
	r.Families.Save(&out)
	return r.appendState(out)
}

// Restore goes to a snapshot of this run. No observer is called. If the run
// keeps families and the snapshot has none, the living become the founders.
func (r *Run) Restore(state []byte) error { return r.restoreSnapshot(state, Never) }

func (r *Run) restoreSnapshot(state []byte, dawn int64) error {
	state, hasFamilies := bytes.CutPrefix(state, []byte(familiesHeading))
	if hasFamilies {
		in := snapshot.NewReader(state)
		r.Families = family.Load(in)
		if in.Err() != nil {
			return in.Err()
		}
		state = in.Rest()
	}
	if err := r.restore(state, Format, dawn); err != nil {
		return err
	}
	if r.Families != nil && !hasFamilies {
		r.FoundFamilies()
	}
	return nil
}

// FoundFamilies makes each living creature the founder of a family. The world must be an [engine.Breeder].
func (r *Run) FoundFamilies() {
	r.Families = family.FromLiving(r.Model, r.World)
	r.register()
}

// register has the world report its births and deaths to whatever the run keeps of them.
func (r *Run) register() {
	breeder, ok := engine.As[engine.Breeder](r.World)
	if !ok {
		return
	}
	var all registries
	if r.Tree != nil {
		all = append(all, r.Tree)
	}
	if r.Families != nil {
		all = append(all, r.Families)
	}
	if r.exports.census != nil {
		all = append(all, r.exports.census.parents)
	}
	if r.exports.fate != nil {
		all = append(all, r.exports.fate)
	}
	switch len(all) {
	case 0:
		breeder.Register(nil)
	case 1:
		breeder.Register(all[0])
	default:
		breeder.Register(all)
	}
}

// registries passes each report on to several.
type registries []engine.Registry

func (all registries) Born(id engine.ID, parents [2]engine.ID, day int64, traits []engine.Value) {
	for _, registry := range all {
		registry.Born(id, parents, day, traits)
	}
}

func (all registries) Died(id engine.ID, day int64) {
	for _, registry := range all {
		registry.Died(id, day)
	}
}

func (all registries) Hold(id engine.ID) {
	for _, registry := range all {
		registry.Hold(id)
	}
}

func (all registries) Release(id engine.ID) {
	for _, registry := range all {
		registry.Release(id)
	}
}

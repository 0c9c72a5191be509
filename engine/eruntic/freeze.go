package eruntic

import "frobworld/engine"

func (w *world) Freeze(id engine.ID) (engine.Specimen, bool) {
	details, _ := w.Inspect(id)
	if details.Code == nil {
		return engine.Specimen{}, false
	}
	program := engine.Field{Name: "program", Value: details.Code.Text}
	return engine.Specimen{Group: groups()[animalGroup].Name, Fields: []engine.Field{program}}, true
}

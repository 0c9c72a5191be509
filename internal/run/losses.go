package run

import "frobworld/engine"

// A lossyExporter is a world with an export in another program's format, which cannot hold all that a run may have.
type lossyExporter interface {
	Losses(export string, hasInterventionsToCome bool) []string
}

// Losses says what an export of the run as it stands leaves out.
func (r *Run) Losses(export engine.Export) []string {
	exporter, ok := engine.As[lossyExporter](r.World)
	if !ok {
		return nil
	}
	return exporter.Losses(export.Name, r.hasInterventionsToCome())
}

func (r *Run) hasInterventionsToCome() bool {
	for _, intervention := range r.Model.Interventions {
		for day := range intervention.Days() {
			if day > r.Status.Day {
				return true
			}
		}
	}
	return len(r.Model.PresetsInForce(r.Status.Day)) > 1
}

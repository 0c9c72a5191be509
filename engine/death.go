package engine

// A causeRegistry is a [Registry] that also wants to know what each creature died of.
type causeRegistry interface {
	// DiedOf takes the place of Died.
	DiedOf(id ID, day int64, cause string)
}

// ReportDeath tells a registry of a death and of its cause, which is the Metric
// of a [Cause]. frob's family trees then show the cause, and any other registry
// is told by its Died. A world that calls Died itself has trees without causes.
func ReportDeath(registry Registry, id ID, day int64, cause string) {
	if withCauses, ok := registry.(causeRegistry); ok {
		withCauses.DiedOf(id, day, cause)
		return
	}
	registry.Died(id, day)
}

package run

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"frobworld/engine"
	"frobworld/internal/text/table"
)

// DetailedTrace returns a world's trace, with columns for the deed of each event after its own.
func DetailedTrace(tracer engine.Tracer, detailer engine.DetailedTracer) engine.Tracer {
	return detailedTrace{tracer, detailer}
}

type detailedTrace struct {
	plain    engine.Tracer
	detailer engine.DetailedTracer
}

func (t detailedTrace) TraceColumns() []string {
	return slices.Concat(t.plain.TraceColumns(), []string{"id", "did", "target", "children", "cause"})
}

func (t detailedTrace) Trace(dst []engine.Value) ([]engine.Value, bool) {
	row, deed, ok := t.detailer.TraceInDetail(dst)
	if !ok {
		return row, false
	}
	var target engine.Value
	if deed.Target != 0 {
		target = idValue(deed.Target)
	}
	var children []string
	for _, child := range deed.Children {
		children = append(children, strconv.FormatUint(uint64(child), 10))
	}
	did := engine.Text(cmp.Or(strings.Join(deed.Did, " "), "nothing"))
	born := table.TextOrEmpty(strings.Join(children, " "))
	return append(row, idValue(deed.Actor), did, target, born, table.TextOrEmpty(deed.Cause)), true
}

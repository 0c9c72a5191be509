package evolve

import (
	"fmt"

	"frobworld/engine"
	"frobworld/internal/lang/kforth"
)

var programExport = engine.Export{Name: "program", Extension: extension, Help: "the commonest living program", Daily: true}

func (w *world) Export(name string, emit func([]byte)) (finish func()) {
	if name == originalExport.Name {
		return func() { w.exportOriginal(emit) }
	}
	return func() { w.exportCommonest(emit) }
}

// exportCommonest writes the program that most organisms have, and of equals the one that was counted first.
func (w *world) exportCommonest(emit func([]byte)) {
	type genome struct {
		strain *strain
		text   string
	}
	counts := map[genome]int{}
	var best *organism
	most := 0
	for o := range w.living() {
		g := genome{o.strain, o.program.String()}
		counts[g]++
		if counts[g] > most {
			best = o
			most = counts[g]
		}
	}
	if best == nil {
		emit(fmt.Appendf(nil, "; No organism is alive on day %d.\n", w.day))
		return
	}
	whose := fmt.Sprintf("%d of the %d organisms", most, w.alive())
	emit([]byte(w.programFile(whose, best.strain, &best.program)))
}

// programFile returns a program as it is saved: a line that says whose it is, its header, and its code.
func (w *world) programFile(whose string, s *strain, program *kforth.Program) string {
	h := s.header()
	h.numbers[protectedBlocks] = program.Protected // which SPAWN may have kept from another strain
	return fmt.Sprintf("; The program of %s on day %d, from [%s].\n%s%s", whose, w.day, s.entry, h, program)
}

package player

import "frobworld/internal/run"

// OtherCurves belong to another run or future. The charts draw them faintly behind the run's own, under their label.
type OtherCurves struct {
	Label  string // a few words, such as "earlier rules"
	Curves *run.Curves
	From   int64 // the day on which they part from the run's own; nothing is drawn before it
	Pinned bool  // a baseline, which is drawn dashed so that it can be told from the rest
}

// otherCurves lists what the charts draw behind the run.
func (p *Player) otherCurves() []OtherCurves {
	var others []OtherCurves
	if p.earlierCurves != nil {
		others = append(others, OtherCurves{Label: "earlier rules", Curves: p.earlierCurves})
	}
	return append(others, p.futures...)
}

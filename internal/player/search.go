package player

// A search plays one seed after another, flat out, until a run survives. The zero search is not under way.
type search struct {
	active   bool
	failures int64 // runs that have not survived since it began
}

func (s *search) stop() { *s = search{} }

// ToggleSearch starts or ends a flat-out search for a run that survives.
func (p *Player) ToggleSearch() {
	if p.model.Futile != "" {
		p.tell(Warning, "No run can survive: "+p.model.Futile+".")
		return
	}
	p.search = search{active: !p.search.active}
	if p.search.active && p.timeline.endReported {
		p.nextSeed()
	}
}

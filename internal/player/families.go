package player

import (
	"fmt"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
)

// followFamilies sets whether runs keep their founder families, which costs
// nothing until it is asked for. A run that began without them is played again
// from its start to the day that it is on.
func (p *Player) followFamilies(wanted bool) {
	p.keepsFamilies = wanted
	firstDay := p.timeline.firstDay()
	known := p.run.Families != nil && p.run.Families.Since() == firstDay
	if !wanted || known || !p.run.KeepFamilies() {
		return
	}
	day := p.timeline.destination()
	if p.run.Status.Ended() {
		day = p.model.Days
	}
	if firstDay > 0 {
		p.tell(Info, fmt.Sprintf("This world was loaded, so each creature that lived on day %s founds a family.", paint.Commas(firstDay)))
	}
	p.autosave.save()
	p.timeline.snapshots.dropAfter(firstDay - 1) // they have no families
	p.stopOn(p.timeline.jump(p.timeline.snapshots.base))
	p.stopOn(p.timeline.seek(day))
	p.version++
}

// addLayersAndFamilies completes a frame's map.
func (p *Player) addLayersAndFamilies(f *Frame, sight engine.Sight) {
	world := p.run.World
	f.Sheets = paint.Sheets(p.model, world, sight, f.Layers)
	_, f.HasFamilies = engine.As[engine.Breeder](world)
	if f.ByFamily && p.run.Families != nil {
		p.run.Families.Paint(p.model, world, f.Things)
		f.Survey = f.Survey.ByFamily(p.run.Families.Shares(f.Status.Day))
	}
}

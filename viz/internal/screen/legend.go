package screen

import (
	"frobworld/internal/draw/paint"
	"frobworld/viz/internal/widget"
)

func (s *Screen) nextTrait() { s.trait = (s.trait + 1) % max(len(s.frame.Model.Traits), 1) }

func (s *Screen) legend(b paint.Box) {
	f := s.frame
	b = b.Inset(0, 4)
	b.Y += 2
	for _, button := range [][2]string{{"Fit", "Fit"}, {"Zoom in", " + "}, {"Zoom out", " − "}} {
		s.actionButton(b.CutRight(30), button[0], button[1], false)
		b.CutRight(4)
	}
	if f.Survey.Counts != nil {
		b.CutRight(8)
		s.TraitKey(b.CutRight(min(s.TraitKeyWidth(&f.Survey), b.W*0.4)), &f.Survey)
		b.CutRight(8)
		label := "Colour: " + f.Survey.Label
		if s.Button(b.CutRight(s.Width(label, paint.Body)+16), label, "Colour by another trait (C)", false) {
			s.pickTrait()
		}
	}
	s.GroupKey(&b, f.Model, &f.Survey)
}

func (s *Screen) pickTrait() {
	m := &menu{title: "Colour by", width: 260, current: s.trait, choose: func(i int) { s.trait = i }}
	for _, trait := range s.frame.Model.Traits {
		m.names = append(m.names, trait.Label)
	}
	s.dialog = m
}

// colouring is how the map is coloured, and what is laid over it.
type colouring struct{}

func mapActions() []action {
	return []action{
		{
			name: "Colour", shown: "C", keys: []widget.Key{'c', 'C'}, help: "Colour by the next trait",
			do: (*Screen).nextTrait,
		},
	}
}

package screen

import "frobworld/internal/player"

func (s *Screen) pickPreset() {
	m := &menu{title: "Built-in presets", width: 680, names: s.catalog.Names(), current: -1}
	for i, name := range m.names {
		m.notes = append(m.notes, "")
		if preset, err := s.catalog.Load(name); err == nil { // choosing it will report any error
			m.notes[i] = preset.Description
		}
		if name == s.frame.Model.Preset.Name {
			m.current = i
		}
	}
	m.choose = func(i int) { s.remote.Do(func(p *player.Player) { p.UsePreset(m.names[i]) }) }
	s.dialog = m
}

package screen

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
	"frobworld/params"
	"frobworld/viz/internal/widget"
)

// parameters is a row for each setting of the preset. A change restarts the same seed.
func (s *Screen) parameters(b paint.Box) {
	preset := s.frame.Model.Preset
	buttons := b.CutBottom(26)
	b.CutBottom(8)
	if s.Button(buttons.CutLeft(buttons.W/2-3), "Save as preset…", "Write these values to a new file, and watch it", false) {
		s.askFileName()
	}
	buttons.CutLeft(6)
	if len(preset.Overrides) > 0 && s.Button(buttons, "Undo changes", "Go back to the values of "+preset.Name, false) {
		s.remote.Do((*player.Player).Revert)
	}
	s.Scroll(b, &s.scrolls[parametersTab], func(list *paint.Box) {
		section := ""
		for _, setting := range preset.Settings() {
			if isUnusedField(preset, setting) {
				continue
			}
			if setting.Section != section {
				section = setting.Section
				s.Text(list.CutTop(24), section, paint.Bold, paint.Left, s.Ink)
			}
			height := 24.0
			if setting.Kind >= params.Text {
				height = 42
			}
			if row := list.CutTop(height); widget.Visible(row, b) {
				s.setting(row.Inset(0, 1), preset, setting)
			}
		}
	})
}

// isUnusedField is true of the many fields that an intervention could have, but does not.
func isUnusedField(preset *params.Preset, setting params.Setting) bool {
	return strings.HasPrefix(setting.Table, "intervention.") && !preset.Has(setting.Name) && setting.Key != "enabled"
}

func (s *Screen) setting(row paint.Box, preset *params.Preset, setting params.Setting) {
	text := ""
	ink := s.Muted
	if preset.Has(setting.Name) {
		text = preset.Text(setting.Name)
	}
	if slices.ContainsFunc(preset.Overrides, func(o string) bool { return strings.HasPrefix(o, setting.Name+"=") }) {
		ink = s.Caution
	}
	set := func(value string) { s.remote.Do(func(p *player.Player) { p.Set(setting.Name + "=" + value) }) }
	control := func(b paint.Box, id, label string, style paint.Style, align paint.Align) bool {
		clicked := s.Row(b, setting.Name+id, true)
		s.Text(b.Inset(3, 0), label, style, align, s.Ink)
		return clicked
	}
	s.Tip(row, strings.TrimSuffix(setting.Key+": "+setting.Explain(), ": "))

	switch setting.Kind {
	case params.Text, params.List, params.Program, params.Drawing:
		if setting.Kind >= params.Program && strings.Contains(text, "\n") {
			text = ""
		}
		if control(row.CutBottom(22), "", text, paint.Code, paint.Left) {
			s.askValue(setting, text)
		}
	case params.Bool, params.Name:
		choices := setting.Choices
		if setting.Kind == params.Bool {
			choices = []string{"false", "true"}
		}
		text = cmp.Or(text, "true") // an intervention is enabled unless it says otherwise
		if control(row.CutRight(88), "", text, paint.Small, paint.Centre) {
			set(choices[(slices.Index(choices, text)+1)%len(choices)])
		}
	default:
		controls := row.CutRight(88)
		less := control(controls.CutLeft(18), " −", "−", paint.Body, paint.Centre)
		more := control(controls.CutRight(18), " +", "+", paint.Body, paint.Centre)
		edit := control(controls.Inset(2, 0), "", text, paint.Small, paint.Centre)
		if edit || (less || more) && text == "" {
			s.askValue(setting, text)
		} else if less || more {
			set(setting.Format(stepValue(&setting.Param, preset.Int(setting.Name), more)))
		}
	}
	s.Text(row, setting.Key, paint.Small, paint.Left, ink)
}

// stepValue moves a value by one in its second digit, and keeps it in range.
func stepValue(param *params.Param, value int64, up bool) int64 {
	step := int64(1)
	if param.Kind == params.Decimal {
		step = params.One / 100
	}
	size := max(value, -value)
	towardZero := up && value < 0 || !up && value >= 0
	if towardZero {
		size-- // so that a step toward 0 undoes the step away from it
	}
	for size/step >= 100 {
		step *= 10
	}
	if up {
		return min(value, param.Max-step) + step
	}
	return max(value, param.Min+step) - step
}

func (s *Screen) askValue(setting params.Setting, text string) {
	preset := s.frame.Model.Preset
	help := setting.Explain()
	if setting.Kind == params.Program {
		help += fmt.Sprintf(". Give the path of a %s file.", setting.Extension)
	}
	s.dialog = &prompt{title: setting.Name, help: help, field: widget.NewField(text), accept: func(value string) error {
		override := setting.Name + "=" + value
		if _, err := preset.WithFrom("", override); err != nil {
			return err
		}
		s.remote.Do(func(p *player.Player) { p.Set(override) })
		return nil
	}}
}

func (s *Screen) askFileName() {
	s.dialog = &prompt{
		title: "Save as preset", help: "The name of a new file. The window will watch it for edits.",
		field: widget.NewField("mine.toml"),
		accept: func(path string) error {
			if path == "" {
				return errors.New("type a name, such as mine.toml")
			}
			s.remote.Do(func(p *player.Player) { p.SaveAs(path) })
			return nil
		},
	}
}

// intervening is what the screen keeps about changes and brushes.
type intervening struct{}

func interveneActions() []action {
	return []action{
		{
			name: "Edit a copy", menu: changeMenu, shown: "E", keys: []widget.Key{'e', 'E'}, help: "Copy the preset to a file, and watch it",
			do: command((*player.Player).EditCopy),
		},
	}
}

package screen

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
	"frobworld/internal/text/words"
	"frobworld/params"
	"frobworld/viz/internal/widget"
)

// A valueList is the state of the Parameters panel.
type valueList struct {
	fromToday bool // whether a change is an intervention; otherwise it restarts the seed

	// The rows are laid out anew only when what they show changes.
	rows []valueRow
	of   valueLayout
}

type valueLayout struct {
	preset       *params.Preset
	fromToday    bool
	width, scale float64
}

// A valueRow is one setting, laid out.
type valueRow struct {
	params.Setting
	text         string   // its value, or "" if it has none
	label        []string // the lines of its help
	value        []string // the lines of a value that is text, which stands below the label
	controlWidth float64  // of any other value, which stands beside the label
	fixed        string   // why it cannot change from today on, if that is asked for and it cannot
}

const saveAsHelp = "Write your changes to a new preset file, from which frob batch repeats this run"

func (s *Screen) showValuesOfToday() {
	s.mapOnly = false
	s.tab = parametersTab
	s.values.fromToday = true
}

// parameters is a row for each setting of the preset, under the choice of when a change applies.
func (s *Screen) parameters(b paint.Box) {
	list := &s.values
	when := b.CutTop(24)
	b.CutTop(4)
	s.Flow(&when, "Change", paint.Small, s.Muted, 8)
	if s.Button(when.CutLeft(when.W/2-2), "From day 0", "A change restarts this seed under the new value", !list.fromToday) {
		list.fromToday = false
	}
	when.CutLeft(4)
	if s.Button(when, "From today", "A change is an intervention: the run goes on under the new value", list.fromToday) {
		list.fromToday = true
	}
	if s.Button(b.CutBottom(24), "Save as preset…", saveAsHelp, false) {
		s.askFileName()
	}
	b.CutBottom(6)

	preset := s.frame.Rules
	if list.fromToday {
		preset = s.frame.Model.PresetsInForce(s.frame.Status.Day)[0]
	}
	s.Scroll(b, &s.scrolls[parametersTab], func(rest *paint.Box) {
		if layout := (valueLayout{preset, list.fromToday, rest.W, s.Scale}); layout != list.of {
			list.of = layout
			list.rows = s.valueRows(layout)
		}
		for i := range list.rows {
			row := &list.rows[i]
			if i == 0 || row.Section != list.rows[i-1].Section {
				s.Text(rest.CutTop(26), row.Section, paint.Bold, paint.Left, s.Ink)
			}
			if place := rest.CutTop(row.height()); widget.Visible(place, b) {
				s.setting(place, preset, row)
			}
		}
	})
}

// valueRows puts those that cannot change last.
func (s *Screen) valueRows(layout valueLayout) []valueRow {
	var rows, fixedRows []valueRow
	preset := layout.preset
	for _, setting := range preset.Settings() {
		// One intervention cannot set the fields of another.
		if player.IsUnused(preset, setting) || layout.fromToday && strings.HasPrefix(setting.Table, "intervention.") {
			continue
		}
		row := valueRow{Setting: setting}
		if preset.Has(setting.Name) {
			row.text = preset.Text(setting.Name)
		}
		if layout.fromToday {
			row.fixed = whyFixed(&setting.Param)
		}
		labelWidth := layout.width
		if setting.Kind >= params.Text {
			row.value = s.Wrap(row.summary(preset), paint.Code, layout.width-12)
		} else {
			row.controlWidth = max(s.Width(row.shown(), paint.Small)+50, 88)
			labelWidth -= row.controlWidth + 6
		}
		row.label = s.Wrap(cmp.Or(setting.Help, setting.Key), paint.Small, labelWidth)
		if row.fixed == "" {
			rows = append(rows, row)
		} else {
			row.Section = "Only from day 0"
			row.Key = row.Name
			fixedRows = append(fixedRows, row)
		}
	}
	return append(rows, fixedRows...)
}

func whyFixed(param *params.Param) string {
	switch {
	case param.Stops:
		return "It is a limit of the run, so it can change only from day 0."
	case param.Scope == params.Shape:
		return "It is part of the world's size or shape, so it can change only from day 0."
	case param.Scope == params.Genesis:
		return "It is read only when a run begins, so it can change only from day 0. The brushes add things now."
	}
	return ""
}

// shown returns a short value as its control shows it.
func (r *valueRow) shown() string {
	if r.Kind == params.Bool {
		return cmp.Or(r.text, "true") // an intervention is enabled unless it says otherwise
	}
	return cmp.Or(r.text, "auto")
}

// isLong reports whether a value cannot be edited as one line.
func (r *valueRow) isLong() bool {
	const mostBytes = 400
	return strings.Contains(r.text, "\n") || r.Kind >= params.Program && len(r.text) > mostBytes
}

// summary returns a value that is text, or a few words about one that is long.
func (r *valueRow) summary(preset *params.Preset) string {
	switch {
	case !r.isLong() || r.Kind < params.Program:
		return cmp.Or(strings.Join(strings.Fields(r.text), " "), "(none)")
	case preset.File(r.Name) != "":
		return filepath.Base(preset.File(r.Name))
	}
	return "(" + words.Count(int64(strings.Count(strings.TrimSpace(r.text), "\n")+1), "line") + ")"
}

func (r *valueRow) labelHeight() float64 {
	return max(float64(len(r.label))*paint.Small.LineHeight(), 20)
}

func (r *valueRow) valueHeight() float64 {
	if r.value == nil {
		return 0
	}
	return float64(len(r.value))*paint.Code.LineHeight() + 6
}

func (r *valueRow) height() float64 {
	return r.labelHeight() + r.valueHeight() + paint.Small.LineHeight() + 9
}

// setting draws what a value means, its control, and the name that it has in a file.
func (s *Screen) setting(b paint.Box, preset *params.Preset, row *valueRow) {
	tip := strings.TrimSpace(strings.TrimSuffix(row.Key+": "+row.Explain(), ": ") + ". " + row.fixed)
	s.TipBeside(b, s.withTerms(b, tip, row.Key))
	ink := s.Ink
	nameInk := s.Muted
	if row.fixed != "" {
		ink = s.Muted
	}
	if opened := s.frame.Rules.Original(); preset.Has(row.Name) && (!opened.Has(row.Name) || opened.Text(row.Name) != row.text) {
		nameInk = s.Caution
	}
	s.Fill(b.CutTop(1), s.Rule)
	b.CutTop(4)
	head := b.CutTop(row.labelHeight())
	control := head.CutRight(row.controlWidth)
	for _, line := range row.label {
		s.Text(head.CutTop(row.labelHeight()/float64(len(row.label))), line, paint.Small, paint.Left, ink)
	}
	s.Text(b.CutTop(paint.Small.LineHeight()), row.Key, paint.Small, paint.Left, nameInk)

	value := b.CutTop(row.valueHeight())
	switch {
	case row.value != nil:
		if row.fixed == "" && s.Row(value, row.Name, true) {
			s.askValue(row)
		}
		value = value.Inset(6, 3)
		s.Paragraph(&value, strings.Join(row.value, "\n"), paint.Code, ink)
	case row.fixed != "":
		s.Text(control.CutTop(20), row.shown(), paint.Small, paint.Centre, ink)
	default:
		s.valueControl(control.CutTop(20), preset, row)
	}
}

func (s *Screen) valueControl(b paint.Box, preset *params.Preset, row *valueRow) {
	change := s.changer(row.Name)
	set := func(value string) { s.try(func(p *player.Player) error { return change(p, value) }) }
	if row.Kind == params.Bool || row.Kind == params.Name {
		choices := row.Choices
		if row.Kind == params.Bool {
			choices = []string{"false", "true"}
		}
		if s.flatButton(b, row.Name, row.shown(), paint.Small) {
			set(choices[(slices.Index(choices, row.shown())+1)%len(choices)])
		}
		return
	}
	less := s.flatButton(b.CutLeft(18), row.Name+" −", "−", paint.Body)
	more := s.flatButton(b.CutRight(18), row.Name+" +", "+", paint.Body)
	edit := s.flatButton(b.Inset(2, 0), row.Name, row.shown(), paint.Small)
	if edit || (less || more) && row.text == "" {
		s.askValue(row)
	} else if less || more {
		set(row.Format(player.StepValue(&row.Param, preset.Int(row.Name), more)))
	}
}

// changer returns the command that changes a value, from the day that the panel is set to.
func (s *Screen) changer(name string) func(p *player.Player, value string) error {
	set := (*player.Player).Set
	if s.values.fromToday {
		set = (*player.Player).SetFromToday
	}
	return func(p *player.Player, value string) error { return set(p, name+"="+value) }
}

// askValue changes nothing unless something is typed. A long value does not stand in its field.
func (s *Screen) askValue(row *valueRow) {
	help := strings.TrimPrefix(row.Explain()+".", ".")
	text := row.text
	switch {
	case row.Kind < params.Program:
		text = strings.Join(strings.Fields(text), " ")
	case row.isLong():
		text = ""
		help += fmt.Sprintf(" Give the path of a %s file, or leave this empty to keep what it has.", cmp.Or(row.Extension, "text"))
	default:
		help += fmt.Sprintf(" Type it, or give the path of a %s file.", cmp.Or(row.Extension, "text"))
	}
	title := row.Name + ", from day 0"
	if s.values.fromToday {
		title = row.Name + ", from today"
	}
	change := s.changer(row.Name)
	s.dialog = &prompt{title: title, help: help, field: widget.NewField(text), submit: func(p *player.Player, value string) error {
		if value == strings.TrimSpace(text) {
			return nil
		}
		return change(p, value)
	}}
}

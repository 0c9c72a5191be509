package plan

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/run"
	"frobworld/internal/text/number"
	"frobworld/internal/text/problem"
	"frobworld/params"
	"frobworld/presets"
)

// A Percent is how far a setting is moved, in millionths of its value.
type Percent int64

const percentPlaces = 4

// ParsePercent reads a percentage such as 25% or 2.5%.
func ParsePercent(text string) (Percent, error) {
	digits, hasSign := strings.CutSuffix(strings.TrimSpace(text), "%")
	millionths, err := number.Fixed(strings.TrimSpace(digits), percentPlaces)
	switch {
	case err != nil:
		return 0, fmt.Errorf("%w; write a percentage, such as 25%%", err)
	case !hasSign:
		return 0, errors.New("the % is missing; write a percentage, such as 25%")
	case millionths <= 0 || millionths > params.One:
		return 0, errors.New("it must be above 0% and at most 100%, and moves each setting both ways; try 25%")
	}
	return Percent(millionths), nil
}

func (p Percent) String() string { return number.FormatFixed(int64(p), percentPlaces) + "%" }

// of returns that share of a value's size, to the nearest unit. A half is rounded up.
func (p Percent) of(value int64) *big.Int {
	share := new(big.Int).Abs(big.NewInt(value))
	share.Mul(share, big.NewInt(int64(p)))
	share.Add(share, big.NewInt(params.One/2))
	return share.Quo(share, big.NewInt(params.One))
}

// A Cause says why a setting was not moved as far as was asked.
type Cause string

// The causes.
const (
	IsZero    Cause = "zero"      // no share of 0 moves it
	Rounded   Cause = "rounded"   // the move rounds to nothing
	OnlyStops Cause = "stops"     // the setting only says when a run is stopped
	AtEnd     Cause = "at-end"    // it is at one end of its range, and is moved only the other way
	Shortened Cause = "shortened" // the move stops at the end of its range
	Invalid   Cause = "invalid"   // the world refuses the moved value
)

// An Omission is a move that was left out or cut short.
type Omission struct {
	Setting string `toml:"setting"` // as NAME=VALUE
	Cause   Cause  `toml:"cause"`
	Detail  string `toml:"detail,omitempty"` // the world's objection
}

func (o Omission) String() string {
	if o.Detail == "" {
		return o.Setting
	}
	return o.Setting + " (" + o.Detail + ")"
}

// A mover builds a design that moves one setting at a time.
type mover struct {
	base    *engine.Model
	library *presets.Library
	percent Percent

	axes      []Axis
	unmoved   []int // where each axis has the preset's own value
	omissions []Omission
}

// NewEach returns the preset as it is, and then each named setting moved down and
// up by a share of its value. If none is named, it moves every number of the preset.
func NewEach(library *presets.Library, preset *params.Preset, entries []Entry, percent Percent) ([]Axis, Layout, error) {
	base, err := library.Build(preset)
	if err != nil {
		return nil, Layout{}, err
	}
	m := &mover{base: base, library: library, percent: percent}
	layout := Layout{Kind: Each, Percent: percent.String()}
	if len(entries) == 0 {
		err = m.moveAll()
	} else {
		layout.Asked, err = m.moveNamed(entries)
	}
	if err != nil {
		return nil, Layout{}, err
	}
	layout.Omissions = m.omissions
	if m.axes == nil {
		message := append([]string{"nothing is moved; name other settings, or give values without --each"}, layout.ExplainOmissions()...)
		return nil, Layout{}, problem.Errorf("--each "+layout.Percent, "%s", strings.Join(message, "\n"))
	}
	layout.At = [][]int{m.unmoved}
	for i, axis := range m.axes {
		for value := range axis.Values {
			if value != m.unmoved[i] {
				at := slices.Clone(m.unmoved)
				at[i] = value
				layout.At = append(layout.At, at)
			}
		}
	}
	return m.axes, layout, nil
}

func (m *mover) moveAll() error {
	preset := m.base.Preset
	settings := slices.DeleteFunc(preset.Settings(), func(s params.Setting) bool { return !isNumeric(&s.Param) || !preset.Has(s.Name) })
	const most = 1000 // each is a column of the rows
	if len(settings) > most {
		return problem.Errorf("--each", "the preset has %d numbers, over the limit of %d; name some with --vary NAME", len(settings), most)
	}
	limits := slices.Collect(maps.Values(m.base.Limits))
	for _, s := range settings {
		if s.Stops || slices.Contains(limits, s.Name) {
			m.omit(&s.Param, preset.Int(s.Name), OnlyStops)
			continue
		}
		for _, refusal := range m.move(&s.Param, "--each") {
			objection, _, _ := strings.Cut(refusal.err.Error(), "\n")
			objection = strings.TrimPrefix(objection, "--each "+problem.Excerpt(refusal.setting)+": ")
			objection, _, _ = strings.Cut(objection, "; ") // the advice is for one who chose the value
			m.omissions = append(m.omissions, Omission{Setting: refusal.setting, Cause: Invalid, Detail: objection})
		}
	}
	return nil
}

// moveNamed returns the proper names of the settings.
func (m *mover) moveNamed(entries []Entry) (names []string, err error) {
	preset := m.base.Preset
	for _, entry := range entries {
		param, err := entry.param(preset)
		switch {
		case err != nil:
			return nil, err
		case !isNumeric(&param):
			const message = "%s is not a number, so --each cannot move it; to compare values of it, list them and leave out --each"
			return nil, problem.Errorf(entry.Where, message, param.Name)
		case strings.Join(entry.Values, "") != "":
			const message = "--each chooses the values itself; name %s alone, or use --set to change where it starts"
			return nil, problem.Errorf(entry.Where, message, param.Name)
		case !preset.Has(param.Name):
			return nil, problem.Errorf(entry.Where, "%s has no value to move; give it one with --set", param.Name)
		case slices.Contains(names, param.Name):
			return nil, problem.Errorf(entry.Where, "%s is named twice; leave one out", param.Name)
		}
		names = append(names, param.Name)
		if refusals := m.move(&param, entry.Where); refusals != nil {
			return nil, fmt.Errorf("%w\n(--each %s makes that move; give a smaller percentage, or leave %s out)",
				refusals[0].err, m.percent, param.Name)
		}
	}
	return names, nil
}

// A refusal is a move that would make the preset invalid.
type refusal struct {
	setting string
	err     error
}

// move adds the axis of one setting, if it can be moved at all.
func (m *mover) move(param *params.Param, where string) (refusals []refusal) {
	value := m.base.Preset.Int(param.Name)
	distance := m.percent.of(value)
	switch {
	case value == 0:
		m.omit(param, value, IsZero)
		return nil
	case distance.Sign() == 0:
		m.omit(param, value, Rounded)
		return nil
	}
	values := []int64{value}
	for _, step := range []*big.Int{new(big.Int).Neg(distance), distance} {
		moved, isWhole := within(param, new(big.Int).Add(big.NewInt(value), step))
		if moved == value {
			m.omit(param, value, AtEnd)
			continue
		}
		setting := param.Name + "=" + param.Format(moved)
		if err := m.try(setting); err != nil {
			refusals = append(refusals, refusal{setting, err})
			continue
		}
		if !isWhole {
			m.omit(param, moved, Shortened)
		}
		values = append(values, moved)
	}
	if len(values) > 1 {
		slices.Sort(values)
		axis := Axis{Name: param.Name, Numeric: true, Where: where}
		for _, v := range values {
			axis.Labels = append(axis.Labels, param.Format(v))
		}
		axis.Values = axis.Labels
		m.axes = append(m.axes, axis)
		m.unmoved = append(m.unmoved, slices.Index(values, value))
	}
	return refusals
}

// within returns the nearest value that a parameter allows, and whether that is the wanted one.
func within(param *params.Param, wanted *big.Int) (int64, bool) {
	switch {
	case wanted.Cmp(big.NewInt(param.Min)) < 0:
		return param.Min, false
	case wanted.Cmp(big.NewInt(param.Max)) > 0:
		return param.Max, false
	}
	return wanted.Int64(), true
}

// try does not ask whether the world fits in memory, since the points must not depend on the machine.
func (m *mover) try(setting string) error {
	preset, err := m.base.Preset.WithFrom("--each", setting)
	if err != nil {
		return err
	}
	model, err := m.library.Build(preset)
	if err == nil && !slices.Equal(run.Columns(model), run.Columns(m.base)) {
		return problem.Errorf("--each "+problem.Excerpt(setting), "its rows would have other columns than the preset's")
	}
	return err
}

func (m *mover) omit(param *params.Param, value int64, cause Cause) {
	m.omissions = append(m.omissions, Omission{Setting: param.Name + "=" + param.Format(value), Cause: cause})
}

// ExplainOmissions returns a sentence for each reason why moves were left out or cut short.
func (l *Layout) ExplainOmissions() (sentences []string) {
	explanations := []struct {
		cause Cause
		text  string
	}{
		{Rounded, "Not moved, since rounding cancels " + l.Percent + " of so small a value"},
		{IsZero, "Not moved, since " + l.Percent + " of 0 is 0"},
		{OnlyStops, "Not moved unless named, since it only says when a run is stopped"},
		{Invalid, "Not run, since the preset would be invalid"},
		{AtEnd, "Moved only one way, from the end of its legal range"},
		{Shortened, "Moved by less than " + l.Percent + ", to the end of its legal range"},
	}
	for _, explanation := range explanations {
		var settings []string
		for _, omission := range l.Omissions {
			if omission.Cause == explanation.cause {
				settings = append(settings, omission.String())
			}
		}
		if settings != nil {
			sentences = append(sentences, explanation.text+": "+strings.Join(settings, ", ")+".")
		}
	}
	return sentences
}

package browser

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"frobworld/internal/player"
	"frobworld/internal/text/tomlfile"
	"frobworld/params"
)

const (
	mostSettings = 2000 // a preset may have ten thousand interventions
	mostLeading  = 10
	fewLeading   = 6
	mostInAField = 400 // bytes of a rule or a program
)

// A presetSetting describes one control. Numbers are text, since JavaScript's are too small for some.
type presetSetting struct {
	Name    string      `json:"name"`
	Key     string      `json:"key"`
	Section string      `json:"section"`
	Help    string      `json:"help"`
	Control string      `json:"control"` // whole, decimal, switch, menu, text or long
	Value   string      `json:"value"`   // empty if it has none
	Choices []string    `json:"choices,omitempty"`
	Slider  *sliderSpan `json:"slider,omitempty"`
	Signed  bool        `json:"signed"` // whether it may be negative
	Leads   bool        `json:"leads"`  // whether it is one of the few to show first
}

type sliderSpan struct {
	Low  string `json:"low"`
	High string `json:"high"`
	Step string `json:"step"`
}

func (s *Session) settingsOf(preset *params.Preset, source Source) (shown []presetSetting, leftOut int) {
	settings := slices.DeleteFunc(preset.Settings(), func(setting params.Setting) bool { return player.IsUnused(preset, setting) })
	leftOut = max(len(settings)-mostSettings, 0)
	settings = settings[:len(settings)-leftOut]
	base, err := s.library.Catalog().Load(preset.Schema.Base)
	if err != nil {
		base = preset
	}
	top, _ := tomlfile.Parse("", source.Text) // it has been loaded
	leading := leadingSettings(settings, preset, base, top)
	for _, setting := range settings {
		control := controlOf(setting, preset, base)
		control.Leads = slices.Contains(leading, setting.Name)
		if control.Leads && setting.Table == "constants" {
			control.Help = helpOfConstant(top, setting.Key)
		}
		shown = append(shown, control)
	}
	return shown, leftOut
}

// helpOfConstant returns the last line of the file's comment on it, since no schema knows what it means.
func helpOfConstant(top tomlfile.Value, name string) string {
	constants, _ := top.Get("constants")
	constant, _ := constants.Get(name)
	lines := strings.Split(strings.TrimSpace(constant.Comment()), "\n")
	return strings.TrimLeft(lines[len(lines)-1], "# ")
}

func controlOf(setting params.Setting, preset, base *params.Preset) presetSetting {
	control := presetSetting{
		Name: setting.Name, Key: setting.Key, Section: setting.Section, Help: setting.Help, Signed: setting.Min < 0,
	}
	if preset.Has(setting.Name) {
		control.Value = preset.Text(setting.Name)
	}
	switch setting.Kind {
	case params.Int, params.Decimal:
		control.Control = "whole"
		if setting.Kind == params.Decimal {
			control.Control = "decimal"
		}
		if control.Value != "" {
			control.Slider = sliderOf(setting, preset, base)
		}
	case params.Bool:
		control.Control = "switch"
		if setting.Key == "enabled" {
			control.Value = cmp.Or(control.Value, "true") // an intervention is enabled unless it says otherwise
		}
	case params.Name:
		control.Control = "menu"
		control.Choices = setting.Choices
	default:
		control.Control = "text"
		if strings.Contains(control.Value, "\n") || len(control.Value) > mostInAField {
			control.Control = "long"
			control.Value = ""
		}
	}
	return control
}

func sliderOf(setting params.Setting, preset, base *params.Preset) *sliderSpan {
	typical := preset.Int(setting.Name)
	if typical == 0 && base.Has(setting.Name) {
		typical = base.Int(setting.Name)
	}
	span, ok := player.SpanAround(&setting.Param, typical)
	if !ok {
		return nil
	}
	return &sliderSpan{setting.Format(span.Low), setting.Format(span.High), setting.Format(span.Step)}
}

// leadingSettings names those that the file itself sets. If it sets many, it names a few numbers
// among those that differ from the world's base preset, or failing that among all.
func leadingSettings(settings []params.Setting, preset, base *params.Preset, top tomlfile.Value) []string {
	var own []string
	var differing, numbers []params.Setting
	for _, setting := range settings {
		if !preset.Has(setting.Name) || setting.Kind >= params.Program {
			continue
		}
		isOwn := writtenKey(top, setting) != ""
		if isOwn {
			own = append(own, setting.Name)
		}
		// A 0 mostly switches something off.
		isNumber := setting.Kind == params.Int || setting.Kind == params.Decimal
		if !isNumber || preset.Int(setting.Name) == 0 || setting.Scope == params.Shape || setting.Stops {
			continue
		}
		numbers = append(numbers, setting)
		if isOwn && (!base.Has(setting.Name) || base.Text(setting.Name) != preset.Text(setting.Name)) {
			differing = append(differing, setting)
		}
	}
	switch {
	case len(own) > 0 && len(own) <= mostLeading:
		return own
	case len(differing) > 0:
		return fewOfEachSection(differing)
	}
	return fewOfEachSection(numbers)
}

// fewOfEachSection takes the first setting of each section, then the second of each, and so on, until it has a few.
func fewOfEachSection(settings []params.Setting) []string {
	var names []string
	place := map[string]int{}
	counts := map[string]int{}
	for _, setting := range settings {
		names = append(names, setting.Name)
		place[setting.Name] = counts[setting.Section]
		counts[setting.Section]++
	}
	slices.SortStableFunc(names, func(a, b string) int { return place[a] - place[b] })
	return names[:min(len(names), fewLeading)]
}

// writtenKey returns the key, or the alias, under which a file has a setting, or "" if it has none.
func writtenKey(top tomlfile.Value, setting params.Setting) string {
	for _, key := range []string{setting.Key, setting.Alias} {
		value := top
		isThere := key != ""
		for part := range strings.SplitSeq(setting.Table+"."+key, ".") {
			if isThere {
				value, isThere = value.Get(part)
			}
		}
		if isThere {
			return key
		}
	}
	return ""
}

type settingChange struct {
	Source Source `json:"source"`
	Name   string `json:"name"`
	Value  string `json:"value"` // as it was typed
}

// changeSetting returns the text of a preset with one value changed. It refuses a value that is wrong in
// itself. One that only clashes with another goes into the text, and is shown at its line.
func (s *Session) changeSetting(change settingChange) (string, error) {
	source := s.asEdited(change.Source)
	preset, err := s.load(source)
	if err != nil {
		return "", fmt.Errorf("mend the mistake in the text first: %w", err)
	}
	settings := preset.Settings()
	index := slices.IndexFunc(settings, func(setting params.Setting) bool { return setting.Name == change.Name })
	if index < 0 {
		return "", fmt.Errorf("the preset has no %s any more", change.Name)
	}
	setting := settings[index]
	value, err := settingAsTOML(setting, strings.TrimSpace(change.Value))
	if err != nil {
		return "", err
	}
	if setting.Kind == params.Text {
		// A rule that does not compile would put every control out of use, this one too.
		if _, err := preset.WithFrom("", setting.Name+"="+change.Value); err != nil {
			return "", err
		}
	}
	top, _ := tomlfile.Parse("", source.Text) // it has been loaded
	key := cmp.Or(writtenKey(top, setting), setting.Key)
	return tomlfile.Set(source.Name, source.Text, strings.Split(setting.Table, "."), key, value)
}

func settingAsTOML(setting params.Setting, typed string) (string, error) {
	switch setting.Kind {
	case params.Int, params.Decimal:
		number, err := setting.Number(typed)
		if err == nil && (number < setting.Min || number > setting.Max) {
			err = fmt.Errorf("it must be from %s to %s", setting.Format(setting.Min), setting.Format(setting.Max))
		}
		return setting.Format(number), err
	case params.Bool:
		return fmt.Sprint(typed == "true"), nil
	default:
		return tomlfile.Quote(typed), nil
	}
}

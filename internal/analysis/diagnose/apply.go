package diagnose

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"frobworld/engine"
	"frobworld/internal/lab/plan"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/tomlfile"
	"frobworld/params"
	"frobworld/rules"
)

// overrides returns the mistake as NAME=VALUE settings on top of a preset. An error is a fault in how it is written.
func (m Mistake) overrides(preset *params.Preset) ([]string, error) {
	var overrides []string
	for _, s := range preset.Settings() {
		if s.Table != "rules" {
			continue
		}
		first := slices.IndexFunc(m.replaces, func(r replacement) bool { return r.occursIn(preset.Text(s.Name)) })
		if first < 0 {
			continue
		}
		override, err := m.overrideRule(preset, s, s.Key)
		if err != nil {
			return nil, m.replaces[first].written.Errorf("%s: %w", m.Name, withoutPlace(err))
		}
		overrides = append(overrides, override)
	}
	for _, v := range m.set {
		override, err := m.override(preset, v)
		if err != nil {
			return nil, v.Errorf("%s: %w", m.Name, withoutPlace(err))
		}
		overrides = append(overrides, override)
	}
	return overrides, nil
}

func (m Mistake) override(preset *params.Preset, v tomlfile.Value) (string, error) {
	param, err := preset.Lookup(v.Key)
	if err != nil {
		return "", err
	}
	if param.Name == engine.Length().Name {
		return "", fmt.Errorf("a mistake cannot set %s, since each file is judged by its own day limit; remove it", param.Name)
	}
	settings := preset.Settings()
	at := slices.IndexFunc(settings, func(s params.Setting) bool { return s.Name == param.Name })
	switch {
	case at >= 0 && settings[at].Table == "rules":
		return m.overrideRule(preset, settings[at], v.Text)
	case at >= 0 && (param.Kind == params.Int || param.Kind == params.Bool):
		value, err := evaluate(preset, settings[at], v.Text)
		return param.Name + "=" + value, err
	}
	return plan.Entry{Name: v.Key, Values: []string{v.Text}, File: m.file}.Override(preset), nil
}

// overrideRule puts the preset's own formula, with the replacements made, where the mistake's formula names the rule.
func (m Mistake) overrideRule(preset *params.Preset, rule params.Setting, formula string) (string, error) {
	own, err := rewrite(preset.Text(rule.Name), m.replaces)
	if err != nil {
		return "", err
	}
	formula, err = rewrite(formula, []replacement{{name: rule.Key, formula: own}})
	if err != nil {
		return "", err
	}
	override := rule.Name + "=" + formula
	_, err = preset.With(override)
	return override, err
}

// evaluate works out a formula for a number or a switch, in which names have the preset's values.
func evaluate(preset *params.Preset, setting params.Setting, formula string) (string, error) {
	names := rules.Names{Ints: map[string]int64{}, Bools: map[string]bool{}}
	for _, s := range preset.Settings() {
		isInReach := s.Table == "params" || s.Table == "constants" || s.Table == setting.Table
		switch {
		case !isInReach || s.Table == "rules" || !preset.Has(s.Name):
		case s.Kind == params.Int:
			names.Ints[strings.ToUpper(s.Key)] = preset.Int(s.Name)
		case s.Kind == params.Bool:
			names.Bools[strings.ToUpper(s.Key)] = preset.Bool(s.Name)
		}
	}
	spec := rules.Spec{Name: setting.Name, Min: math.MinInt64, Max: math.MaxInt64, Condition: setting.Kind == params.Bool}
	rule, err := rules.Compile(spec, formula, names)
	if err != nil {
		return "", err
	}
	value, err := rule.Eval()
	if spec.Condition {
		return strconv.FormatBool(value == 1), err
	}
	return strconv.FormatInt(value, 10), err
}

// withoutPlace drops the place from an error about an override, which the user never typed.
func withoutPlace(err error) error {
	if placed, ok := errors.AsType[*problem.Error](err); ok {
		return placed.Problem
	}
	return err
}

// SameRules reports whether every seed is sure to give the same run under both models.
func SameRules(a, b *engine.Model) bool {
	if a.Fingerprint != "" && a.Days == b.Days {
		return a.Fingerprint == b.Fingerprint
	}
	return a.Preset.TOML() == b.Preset.TOML()
}

package engine

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

// An overlay follows which values the sets of a preset have in force as the
// days go by, and builds a model for each combination that it meets.
type overlay struct {
	combinations []*Model
	known        map[string]int // by the values that differ from the preset's

	names  []string             // of the values that have been set, in order of first appearance
	layers map[string][]setting // by name, in the order of their starts
	// settings has what each set gives, worked out when it first begins.
	settings map[*action][]setting
	numbers  map[string]int // a number for each NAME=VALUE
}

// A setting is one value that an intervention has set.
type setting struct {
	name   string
	by     *action
	number int   // the same for equal values; 0 for the preset's own
	end    int64 // the day on which it runs out
}

func newOverlay(base *Model) *overlay {
	return &overlay{
		combinations: []*Model{base},
		known:        map[string]int{"": 0},
		layers:       map[string][]setting{},
		settings:     map[*action][]setting{},
		numbers:      map[string]int{},
	}
}

// begin lays a set over all that have begun before it.
func (o *overlay) begin(set *action, day int64) {
	if o.settings[set] == nil {
		o.settings[set] = o.settingsOf(set)
	}
	for _, s := range o.settings[set] {
		s.end = math.MaxInt64
		if set.Lasts > 0 {
			s.end = day + set.Lasts
		}
		layers, seen := o.layers[s.name]
		if !seen {
			o.names = append(o.names, s.name)
		}
		for len(layers) > 0 && layers[len(layers)-1].end <= s.end {
			layers = layers[:len(layers)-1] // it would never show again
		}
		o.layers[s.name] = append(layers, s)
	}
}

func (o *overlay) settingsOf(set *action) []setting {
	var settings []setting
	for _, name := range set.preset.NamesSetBy(set.key) {
		s := setting{name: name, by: set}
		text := set.text("set." + name)
		if !set.preset.Has(name) || text != set.preset.Text(name) {
			assignment := name + "=" + text
			if o.numbers[assignment] == 0 {
				o.numbers[assignment] = len(o.numbers) + 1
			}
			s.number = o.numbers[assignment]
		}
		settings = append(settings, s)
	}
	return settings
}

// inForce returns the values that differ from the preset's on a day. Days must come in order.
func (o *overlay) inForce(day int64) []setting {
	var showing []setting
	for _, name := range o.names {
		layers := o.layers[name]
		for len(layers) > 0 && layers[len(layers)-1].end <= day {
			layers = layers[:len(layers)-1]
		}
		o.layers[name] = layers
		if len(layers) > 0 && layers[len(layers)-1].number != 0 {
			showing = append(showing, layers[len(layers)-1])
		}
	}
	return showing
}

// combinationOn returns the number of the combination that is in force on a day.
func (o *overlay) combinationOn(day int64) (int, error) {
	showing := o.inForce(day)
	var key []byte
	for _, s := range showing {
		key = fmt.Append(key, s.number, " ")
	}
	if number, ok := o.known[string(key)]; ok {
		return number, nil
	}
	if len(o.combinations) == maxCombinations {
		const message = "takes the interventions over the limit of %d different combinations of values on day %d; " +
			"use fewer, or a rule that reads the day"
		return 0, showing[len(showing)-1].by.errorf([]string{"set"}, message, maxCombinations, day)
	}
	model, err := o.build(showing, day)
	if err != nil {
		return 0, err
	}
	o.known[string(key)] = len(o.combinations)
	o.combinations = append(o.combinations, model)
	return len(o.combinations) - 1, nil
}

func (o *overlay) build(showing []setting, day int64) (*Model, error) {
	base := o.combinations[0]
	changes := map[string]string{}
	for _, s := range showing {
		changes[s.name] = s.by.key
	}
	sets := words.List(slices.Compact(slices.Sorted(maps.Values(changes))), "and")
	preset, err := base.Preset.InForce(changes)
	var model *Model
	if err == nil {
		model, err = base.definition.Build(preset)
	}
	if err != nil {
		return nil, fmt.Errorf("%w\n(with %s in force, as on day %d)", err, sets, day)
	}
	sameName := func(a, b Metric) bool { return a.Name == b.Name }
	if model.Grid != base.Grid || !slices.EqualFunc(model.Metrics, base.Metrics, sameName) {
		names := problem.Excerpt(strings.Join(slices.Sorted(maps.Keys(changes)), ", "))
		const message = "would change the world's size or its columns through %s, and those cannot change once a run has begun"
		return nil, showing[len(showing)-1].by.errorf([]string{"set"}, message, names)
	}
	return model, nil
}

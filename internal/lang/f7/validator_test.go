package f7_test

// This validator knows f0 as Framsticks does: as text, with floating-point
// numbers. It shares no code and no table with the converter.

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

type ranges map[string][2]float64

type classRule struct {
	inputs     int
	output     bool
	needs      string // the field that must attach it
	properties ranges
}

var (
	partRanges  = ranges{"fr": {0, 4}, "ing": {0, 1}, "as": {0, 1}}
	jointRanges = ranges{"stif": {0, 1}, "rotstif": {0, 1}, "stam": {0, 1}}
	classRules  = map[string]classRule{
		"N": {math.MaxInt, true, "", ranges{"in": {0, 1}, "fo": {0, 999}, "si": {-99999, 99999}, "s": {-1, 1}}},
		"G": {0, true, "j", nil},
		"T": {0, true, "p", ranges{"r": {0, 1}}},
		"S": {0, true, "p", nil},
		"*": {0, true, "", nil},
		"|": {1, false, "j", ranges{"p": {0.01, 1}, "r": {0, 1}}},
		"@": {1, false, "j", ranges{"p": {0.01, 1}}},
	}
	decimal      = regexp.MustCompile(`^-?\d+(\.\d+)?$`)
	neuronFields = regexp.MustCompile(`^(?:([pj])=(\d+), )?d="([^:"]+)(?::([^"]+))?"$`)
)

type validator struct {
	parts   [][3]float64
	links   [][]int // for each part, its neighbours
	joints  map[[2]int]bool
	neurons []classRule // with the inputs that are still free
	err     error       // the first
}

// validate returns the first reason why text is not a sound genotype.
func validate(text string) error {
	text, marked := strings.CutPrefix(text, "//0\n")
	if !marked {
		return errors.New("no marker")
	}
	v := &validator{joints: map[[2]int]bool{}}
	readers := map[string]func(string){"p": v.part, "j": v.joint, "n": v.neuron, "c": v.connection}
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		prefix, fields, _ := strings.Cut(strings.TrimSpace(line), ":")
		if v.require(readers[prefix] != nil, "unknown prefix") {
			readers[prefix](fields)
		}
		if v.err != nil {
			return fmt.Errorf("%q: %w", line, v.err)
		}
	}
	if v.require(len(v.parts) > 0, "no parts") {
		v.require(v.reachable() == len(v.parts), "not in one piece")
	}
	return v.err
}

// require reports whether all is well so far.
func (v *validator) require(holds bool, problem string) bool {
	if !holds && v.err == nil {
		v.err = errors.New(problem)
	}
	return v.err == nil
}

func (v *validator) number(text string) float64 {
	x, err := strconv.ParseFloat(text, 64)
	v.require(err == nil && decimal.MatchString(text), "unreadable number")
	return x
}

func (v *validator) index(text string, count int) int {
	i, err := strconv.Atoi(text)
	v.require(err == nil && 0 <= i && i < count, "missing or later object")
	return i
}

// fields returns so many bare values, and checks the named ones after them.
func (v *validator) fields(text string, bare int, known ranges) []string {
	all := strings.Split(strings.ReplaceAll(text, ", ", ","), ",")
	if !v.require(len(all) >= bare, "too few fields") {
		return make([]string, bare)
	}
	for _, field := range all[bare:] {
		name, value, _ := strings.Cut(field, "=")
		limits, ok := known[name]
		v.require(ok, "unknown field")
		x := v.number(value)
		v.require(limits[0] <= x && x <= limits[1], "out of range")
	}
	return all[:bare]
}

func (v *validator) part(text string) {
	f := v.fields(text, 3, partRanges)
	v.parts, v.links = append(v.parts, [3]float64{v.number(f[0]), v.number(f[1]), v.number(f[2])}), append(v.links, nil)
}

func (v *validator) joint(text string) {
	f := v.fields(text, 2, jointRanges)
	a, b := v.index(f[0], len(v.parts)), v.index(f[1], len(v.parts))
	if !v.require(a != b, "joined to itself") {
		return
	}
	dx, dy, dz := v.parts[a][0]-v.parts[b][0], v.parts[a][1]-v.parts[b][1], v.parts[a][2]-v.parts[b][2]
	v.require(math.Sqrt(dx*dx+dy*dy+dz*dz) <= 2, "too long")
	v.require(!v.joints[[2]int{a, b}] && !v.joints[[2]int{b, a}], "joined twice")
	v.joints[[2]int{a, b}], v.links[a], v.links[b] = true, append(v.links[a], b), append(v.links[b], a)
}

func (v *validator) neuron(text string) {
	match := neuronFields.FindStringSubmatch(text)
	if !v.require(match != nil, "unreadable neuron") {
		return
	}
	site, index, class, properties := match[1], match[2], match[3], match[4]
	rule, known := classRules[class]
	v.require(known, "unknown class")
	v.require(slices.Contains([]string{"", site}, rule.needs), "wrong attachment")
	if site != "" {
		v.index(index, map[string]int{"p": len(v.parts), "j": len(v.joints)}[site])
	}
	if properties != "" {
		v.fields(properties, 0, rule.properties)
	}
	v.neurons = append(v.neurons, rule)
}

func (v *validator) connection(text string) {
	f := v.fields(text, 3, nil)
	receiver, source := v.index(f[0], len(v.neurons)), v.index(f[1], len(v.neurons))
	if v.require(math.Abs(v.number(f[2])) <= 999999, "out of range") {
		v.require(v.neurons[source].output, "no output")
		v.require(v.neurons[receiver].inputs > 0, "too many inputs")
		v.neurons[receiver].inputs--
	}
}

// reachable counts the parts that joints link to part 0.
func (v *validator) reachable() int {
	seen := map[int]bool{0: true}
	for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
		for _, next := range v.links[queue[0]] {
			if !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return len(seen)
}

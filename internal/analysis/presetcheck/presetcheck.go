// Package presetcheck explains what a preset's rules come to.
package presetcheck

import (
	"fmt"
	"slices"
	"strings"

	"frobworld/engine"
)

// ruleTables gives each rule with its range, and as a table if it has few steps.
func ruleTables(model *engine.Model) string {
	var out strings.Builder
	for _, t := range model.Tables {
		fmt.Fprintf(&out, "%s = %s\n", t.Rule, strings.TrimSpace(model.Preset.Text("rules."+t.Rule)))
		fmt.Fprintf(&out, "    %s, for %s %s\n", span(slices.Min(t.Results), slices.Max(t.Results)), t.Input, among(t.Inputs))
		const mostSteps, byteInputs = 40, 256
		inputs, results := steps(t)
		if len(inputs) <= mostSteps && (len(t.Inputs) != byteInputs || len(inputs) > 1) {
			writeTable(&out, [2]string{t.Input, t.Rule}, inputs, results)
		}
	}
	return out.String()
}

func span(low, high int64) string {
	if low == high {
		return fmt.Sprint(low)
	}
	return fmt.Sprintf("%d to %d", low, high)
}

// among writes some inputs, which are in rising order. It lists them if they are few and have gaps, and otherwise gives their span.
func among(inputs []int64) string {
	first, last := inputs[0], inputs[len(inputs)-1]
	if len(inputs) > 6 || last-first < int64(len(inputs)) {
		return span(first, last)
	}
	var listed []string
	for _, input := range inputs {
		listed = append(listed, fmt.Sprint(input))
	}
	return strings.Join(listed, ", ")
}

// steps merges neighbouring inputs that have the same result.
func steps(t engine.RuleTable) (inputs, results []string) {
	start := 0
	for i := 1; i <= len(t.Inputs); i++ {
		if i == len(t.Inputs) || t.Results[i] != t.Results[start] {
			inputs = append(inputs, among(t.Inputs[start:i]))
			results = append(results, fmt.Sprint(t.Results[start]))
			start = i
		}
	}
	return inputs, results
}

// writeTable writes inputs above results, folded to fit a terminal.
func writeTable(out *strings.Builder, labels [2]string, inputs, results []string) {
	const lineWidth = 76
	for len(inputs) > 0 {
		indent := max(len(labels[0]), len(labels[1]))
		above := fmt.Sprintf("%-*s", indent, labels[0])
		below := fmt.Sprintf("%-*s", indent, labels[1])
		for first := true; len(inputs) > 0; first = false {
			width := max(len(inputs[0]), len(results[0]))
			if !first && len(above)+width+3 > lineWidth {
				break
			}
			above += fmt.Sprintf(" | %*s", width, inputs[0])
			below += fmt.Sprintf(" | %*s", width, results[0])
			inputs = inputs[1:]
			results = results[1:]
		}
		fmt.Fprintf(out, "    %s\n    %s\n", above, below)
	}
}

package lab

import (
	"cmp"
	"slices"
	"strings"

	"frobworld/internal/lab/plan"
	"frobworld/internal/text/problem"
	"frobworld/params"
)

// pointsOf returns the axes of a request, and which combinations of their values are run.
func (l *Lab) pointsOf(preset *params.Preset, request *Request) ([]plan.Axis, plan.Layout, error) {
	if request.Points != nil {
		return request.Points.Design(preset)
	}
	choice := request.Design
	if err := choice.check(len(request.Vary) > 0); err != nil {
		return nil, plan.Layout{}, err
	}
	entries, err := variedEntries(preset, request.Vary, choice.Each != 0)
	switch {
	case err != nil:
		return nil, plan.Layout{}, err
	case choice.Each != 0:
		return plan.NewEach(l.Library, preset, entries, choice.Each)
	case choice.Sample != 0:
		return plan.NewSample(preset, entries, int(choice.Sample))
	}
	axes := make([]plan.Axis, len(entries))
	for i, entry := range entries {
		axes[i], err = entry.Axis(preset)
		if err != nil {
			return nil, plan.Layout{}, err
		}
	}
	return axes, plan.Layout{}, nil
}

func (c DesignChoice) check(variesAny bool) error {
	switch {
	case c.Sample != 0 && c.Each != 0:
		return usageError("--sample moves all the settings together, and --each one at a time; give only one of them")
	case c.Sample != 0 && !variesAny:
		return usageError("--sample has no range to draw from; give --vary NAME=lo:hi for each setting")
	}
	return nil
}

// variedEntries lets a flag's entry replace that of the same name in an experiment file.
func variedEntries(preset *params.Preset, all []plan.Entry, mayBeSet bool) ([]plan.Entry, error) {
	var entries []plan.Entry
	inFile := map[string]int{}
	for _, entry := range all {
		param, err := preset.Lookup(strings.TrimSpace(entry.Name))
		if err != nil {
			return nil, cmp.Or(misplacedKey(entry), problem.Errorf(entry.Where, "%w", err))
		}
		isSet := slices.ContainsFunc(preset.Overrides, func(set string) bool { return strings.HasPrefix(set, param.Name+"=") })
		if isSet && !mayBeSet {
			return nil, problem.Errorf(entry.Where, "%s is both set and varied; leave one out", param.Name)
		}
		at, replaces := inFile[param.Name]
		if replaces && entry.File == "" {
			entries[at] = entry
			delete(inFile, param.Name)
			continue
		}
		if entry.File != "" {
			inFile[param.Name] = len(entries)
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// Pools returns the values that each entry stands for, for a caller that chooses its own points among them.
func Pools(preset *params.Preset, varied []plan.Entry) ([]plan.Pool, error) {
	entries, err := variedEntries(preset, varied, false)
	if err != nil {
		return nil, err
	}
	return plan.Pools(preset, entries)
}

package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"frobworld/internal/lab/folder"
	"frobworld/internal/lab/plan"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
	"frobworld/params"
)

// readAll checks that some folders can be overlaid, and reads their runs.
func readAll(folders []*folder.Folder, options Options) (parts []*Report, err error) {
	if len(folders) > len(palette) {
		return nil, problem.Errorf("", "%d folders are more than a chart can tell apart; give at most %d", len(folders), len(palette))
	}
	for i, f := range folders[1:] {
		isSame := func(other *folder.Folder) bool { return filepath.Clean(other.Dir) == filepath.Clean(f.Dir) }
		if slices.ContainsFunc(folders[:i+1], isSame) {
			return nil, problem.Errorf(f.Dir, "this folder is given twice; give each once")
		}
		if reason := mismatch(folders[0], f); reason != "" {
			return nil, problem.Errorf(f.Dir, "it cannot be overlaid on %s, since %s; report on each alone", folders[0].Dir, reason)
		}
	}
	for _, f := range folders {
		part, err := readRuns(f, options.Metrics)
		if err != nil && len(folders) > 1 && !strings.Contains(err.Error(), f.Dir) {
			err = fmt.Errorf("%s: %w", f.Dir, err)
		}
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
		if options.Metrics == nil && !slices.Equal(part.model.Headline, parts[0].model.Headline) {
			return nil, problem.Errorf(f.Dir, "it asks about other columns than %s does; choose some with --metric", folders[0].Dir)
		}
	}
	return parts, nil
}

// mismatch says why a folder cannot be overlaid on the first, if it cannot.
func mismatch(first, other *folder.Folder) string {
	a, b := first.Plan, other.Plan
	if a.Preset.Schema.World != b.Preset.Schema.World {
		return fmt.Sprintf("it is of the world %s, and %s is of %s", b.Preset.Schema.World, first.Dir, a.Preset.Schema.World)
	}
	if kindOf(a) != kindOf(b) {
		return fmt.Sprintf("it is %s, and %s is %s", kindOf(b), first.Dir, kindOf(a))
	}
	if !a.IsGrid() || !b.IsGrid() {
		return "only full grids can be, and not the designs of --sample, --each or a search"
	}
	for _, axis := range a.Axes {
		labels := b.Axes[axisCalled(b, axis.Name)].Labels
		if len(a.Axes) > 1 && !slices.Equal(slices.Sorted(slices.Values(labels)), slices.Sorted(slices.Values(axis.Labels))) {
			return fmt.Sprintf("they have different values of %s, over which the curves along the other settings are pooled", axis.Name)
		}
	}
	return ""
}

func kindOf(p *plan.Plan) string {
	if len(p.Axes) == 0 {
		return "a batch"
	}
	var names []string
	for _, axis := range p.Axes {
		names = append(names, axis.Name)
	}
	slices.Sort(names)
	return "a sweep of " + words.List(names, "and")
}

func axisCalled(p *plan.Plan, name string) int {
	return slices.IndexFunc(p.Axes, func(axis plan.Axis) bool { return axis.Name == name })
}

// A difference is a setting that is not the same in all folders.
type difference struct {
	name   string
	values []string // in each folder
}

// differences lists the settings in which the folders' presets differ, apart from those that are swept.
// A table's entry that some lack, such as an intervention, is one difference.
func differences(parts []*Report) (found []difference) {
	presets := make([]*params.Preset, len(parts))
	known := make([]map[string]bool, len(parts)) // the settings and tables that each has
	for i, part := range parts {
		presets[i] = part.Plan.Preset
		known[i] = map[string]bool{}
		for _, setting := range presets[i].Settings() {
			known[i][setting.Name] = true
			known[i][entryOf(setting)] = true
		}
	}
	isDone := map[string]bool{}
	for _, preset := range presets {
		for _, setting := range preset.Settings() {
			d := difference{name: setting.Name}
			isLacking := strings.Contains(setting.Table, ".") &&
				slices.ContainsFunc(known, func(has map[string]bool) bool { return !has[entryOf(setting)] })
			if isLacking {
				d.name = entryOf(setting)
			}
			if isDone[d.name] || axisCalled(parts[0].Plan, d.name) >= 0 {
				continue
			}
			isDone[d.name] = true
			for i, other := range presets {
				switch {
				case !known[i][d.name] || !isLacking && !other.Has(d.name):
					d.values = append(d.values, "none")
				case isLacking:
					d.values = append(d.values, entryText(other, d.name, presets, known))
				default:
					d.values = append(d.values, strings.Join(strings.Fields(other.Text(d.name)), " "))
				}
			}
			if len(slices.Compact(slices.Clone(d.values))) > 1 {
				found = append(found, d)
			}
		}
	}
	return found
}

// entryOf returns the table's entry that a setting is in, such as intervention.drought, or else its table.
func entryOf(setting params.Setting) string {
	parts := strings.SplitN(setting.Table, ".", 3)
	return strings.Join(parts[:min(len(parts), 2)], ".")
}

// entryText describes a table's entry by the fields in which it differs from that of other presets that have it.
func entryText(preset *params.Preset, table string, presets []*params.Preset, known []map[string]bool) string {
	var fields []string
	for _, setting := range preset.Settings() {
		if entryOf(setting) != table || !preset.Has(setting.Name) {
			continue
		}
		text := preset.Text(setting.Name)
		for i, other := range presets {
			if known[i][table] && (!known[i][setting.Name] || !other.Has(setting.Name) || other.Text(setting.Name) != text) {
				fields = append(fields, setting.Key+" "+strings.Join(strings.Fields(text), " "))
				break
			}
		}
	}
	if fields == nil {
		return "present"
	}
	return strings.Join(fields, ", ")
}

// shortNames calls each folder by the last part of its path, if that tells them apart.
func shortNames(parts []*Report) []string {
	var bases, paths []string
	for _, part := range parts {
		if base := filepath.Base(part.Dir); !slices.Contains(bases, base) {
			bases = append(bases, base)
		}
		paths = append(paths, filepath.Clean(part.Dir))
	}
	if len(bases) < len(parts) {
		return paths
	}
	return bases
}

// tellApart describes each folder by the first of these that tells them all apart in a few words:
// the settings that differ, the seeds, and the preset. It returns nil if none does.
func tellApart(parts []*Report, differing []difference) []string {
	const longest = 64
	bySettings := func(i int) string {
		var settings []string
		for _, d := range differing {
			settings = append(settings, d.name+"="+d.values[i])
		}
		return strings.Join(settings, ", ")
	}
	byPreset := func(i int) string { return parts[i].presetWithOverrides() }
	bySeeds := func(i int) string { return strings.TrimPrefix(bySettings(i)+", "+seedsOf(parts[i].Plan), ", ") }
	byName := func(i int) string { return parts[i].presetName() }
	for _, name := range []func(int) string{bySettings, bySeeds, byPreset, byName} {
		var all []string
		for i := range parts {
			if text := name(i); !slices.Contains(all, text) && utf8.RuneCountInString(text) <= longest {
				all = append(all, text)
			}
		}
		if len(all) == len(parts) {
			return all
		}
	}
	return nil
}

func seedsOf(p *plan.Plan) string {
	s := p.Seeds
	switch s.Kind {
	case seeds.Range:
		return fmt.Sprintf("seeds %d to %d", s.First, s.At(s.Count-1))
	case seeds.Derived:
		return fmt.Sprintf("%s drawn from %d", words.Count(s.Count, "seed"), s.First)
	}
	return words.Count(s.Count, "listed seed")
}

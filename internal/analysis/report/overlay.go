package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"frobworld/internal/draw/pdf"
	"frobworld/internal/lab/plan"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

// An overlay sets the report of several folders. Its Report holds the document, and takes its words from the first folder.
type overlay struct {
	*Report
	parts     []*Report
	keys      []string     // what each part is called in a legend
	names     []string     // and in a sentence
	measured  [][]measure  // by part, in the same order for each
	common    [][]int      // the points that every part has, each by its number in each part
	contrasts [][]contrast // by measure
}

// reportOnSeveral sets one report of several folders.
func reportOnSeveral(ctx context.Context, parts []*Report, options Options) (*Report, error) {
	differing := differences(parts)
	o := newOverlay(parts, differing)
	o.test()
	title := cmp.Or(options.Title, fmt.Sprintf("A comparison of %d experiments", len(parts)))
	o.introduce(title, options.Author, differing)
	o.sideBySide()
	o.contrastTable()
	if err := o.overTime(); err != nil {
		return nil, err
	}
	o.pointTable()
	o.invasionTables()
	if err := o.portrayFirst(ctx, options); err != nil {
		return nil, err
	}
	o.discussion(options.Notes)
	o.methods()
	return o.Report, o.typeset(title)
}

func newOverlay(parts []*Report, differing []difference) *overlay {
	first := parts[0]
	o := &overlay{
		Report: &Report{Folder: first.Folder, model: first.model, chosen: first.chosen, doc: &pdf.Draft{}},
		parts:  parts,
		names:  shortNames(parts),
		common: commonPoints(parts),
	}
	o.keys = slices.Clone(o.names)
	for i, description := range tellApart(parts, differing) {
		if description != o.names[i] {
			o.keys[i] += ": " + description
		}
	}
	return o
}

// commonPoints finds the points whose settings are the same in every part.
func commonPoints(parts []*Report) (common [][]int) {
	keyOf := func(part *Report, point int) string {
		return fmt.Sprintf("%q", slices.Sorted(slices.Values(settingsAt(part.Plan, point))))
	}
	found := map[string][]int{}
	for i, part := range parts {
		for point := range part.Plan.Points {
			if key := keyOf(part, point); len(found[key]) == i {
				found[key] = append(found[key], point)
			}
		}
	}
	for point := range parts[0].Plan.Points {
		if points := found[keyOf(parts[0], point)]; len(points) == len(parts) && points[0] == point {
			common = append(common, points)
		}
	}
	return common
}

func settingsAt(p *plan.Plan, point int) []string {
	settings := p.Labels(point)
	for i, axis := range p.Axes {
		settings[i] = axis.Name + "=" + settings[i]
	}
	return settings
}

func (o *overlay) introduce(title, author string, differing []difference) {
	var runs int64
	var lines []string
	for i, part := range o.parts {
		runs += int64(len(part.runs))
		count := words.Count(int64(len(part.runs)), "run")
		lines = append(lines, fmt.Sprintf("%s has %s of %s, on %s.", o.names[i], count, part.presetWithOverrides(), seedsOf(part.Plan)))
	}
	if differing == nil {
		lines = append(lines, "Their presets have the same values.")
	} else if len(differing) == 1 {
		var values []string
		for i, value := range differing[0].values {
			values = append(values, problem.Excerpt(value)+" in "+o.names[i])
		}
		lines = append(lines, fmt.Sprintf("Their presets differ only in %s, which is %s.", differing[0].name, words.List(values, "and")))
	}
	o.doc.Title(title, author, fmt.Sprintf("%s of the world %s, in %d folders", words.Count(runs, "run"), o.Plan.Preset.Schema.World, len(o.parts)))
	o.doc.Panel("What is compared", strings.Join(lines, "\n"))
	for _, part := range o.parts {
		o.caution(part.cautions(true))
	}
	for i, part := range o.parts {
		if part.model.Futile != "" {
			o.doc.Panel("Q1 and Q2 do not apply to "+o.names[i], part.model.Futile+".")
		}
	}
	if o.limitsDiffer() {
		o.caution([]caution{{"Different day limits", "The folders' runs have different day limits, so survival and " +
			"final values are taken on different days. That alone may set them apart."}})
	}
	o.interventions()
	for i, m := range o.measured[0] {
		o.doc.Panel(o.questionAbout(m), o.answer(i))
	}
	if len(differing) > 1 {
		o.differenceTable(differing)
	}
}

func (o *overlay) limitsDiffer() bool {
	for _, points := range o.common {
		for i, point := range points {
			if o.parts[i].Plan.Points[point].Days != o.Plan.Points[points[0]].Days {
				return true
			}
		}
	}
	return false
}

// interventions says what was done in each folder, and marks each intervention once.
func (o *overlay) interventions() {
	var lines []string
	for i, part := range o.parts {
		for _, line := range part.describeInterventions() {
			lines = append(lines, "In "+o.names[i]+": "+line)
		}
		for _, m := range part.marks {
			if !slices.Contains(o.marks, m) {
				o.marks = append(o.marks, m)
			}
		}
	}
	o.interventionPanel(lines)
}

func (o *overlay) differenceTable(differing []difference) {
	const most = 30
	rows := [][]string{append([]string{"setting"}, o.names...)}
	for _, d := range differing[:min(len(differing), most)] {
		rows = append(rows, append([]string{d.name}, d.values...))
	}
	o.doc.Heading("How the presets differ")
	if len(differing) > most {
		o.doc.Paragraph(fmt.Sprintf("These are the first %d of %d settings that differ.", most, len(differing)))
	}
	o.doc.Table(rows)
}

// pointTable gives the folders' own tables, as one if their columns agree.
func (o *overlay) pointTable() {
	o.doc.Heading("The points")
	var rows [][]string
	for n, part := range o.parts {
		own := part.pointRows()
		for i := range own {
			own[i] = append([]string{o.names[n]}, own[i]...)
		}
		own[0][0] = "folder"
		if rows != nil && slices.Equal(rows[0], own[0]) {
			rows = append(rows, own[1:]...)
			continue
		}
		if rows != nil {
			o.doc.Table(rows)
		}
		rows = own
	}
	o.doc.Table(rows)
	if slices.ContainsFunc(o.parts, func(part *Report) bool { return len(part.Plan.Points) > mostRows }) {
		o.doc.Paragraph(fmt.Sprintf("These are at most %d points of each folder. With -o FILE.csv, frob report writes them all.", mostRows))
	}
}

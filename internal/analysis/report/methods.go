package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"frobworld/internal/analysis/stats"
	"frobworld/internal/lab/plan"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/text/words"
)

const intervalMethods = "Every interval is 95%. A share has Wilson's interval, and a mean has Student's, unless that would " +
	"reach beyond all the values seen. Survival curves are Kaplan-Meier estimates with Greenwood's log-log intervals " +
	"(Wilson's while all or none are alive), in which a run that was stopped, as at the day limit, is censored. " +
	"A final value is measured once in each surviving population, and its sd is the sample sd between populations."

// origin says what made the runs. It leads up to the command, if there is one.
func (r *Report) origin() string {
	made := fmt.Sprintf("The runs were made by frob %s. ", r.Manifest.Version)
	switch {
	case r.Plan.Altered:
		return made + "The run went on from a saved world, and was imported, steered or changed partway. Its preset and seed do not repeat it."
	case r.Manifest.PresetName == "":
		return made + "The run went on from a saved world, exactly as if it had never stopped. Its preset and seed repeat it."
	case r.Plan.Layout.Kind == plan.Listed: // no flag lists points
		return made + "A preset and a seed fix a run on any computer."
	}
	return made + "A preset and a seed fix a run on any computer. This command made the folder:"
}

func (r *Report) methods() {
	r.doc.Heading("Methods, and how to repeat this")
	r.doc.Paragraph(intervalMethods)
	if !r.Plan.IsGrid() {
		r.doc.Paragraph(r.designMethods())
	} else if len(r.Plan.Axes) > 0 {
		r.doc.Paragraph("Each interval holds on its own. Whether points differ is decided by one test over all of them: a " +
			"sign-flip test, which asks whether the seeds agree on which points are high and which low. It allows for the " +
			"shared seeds. Each p is corrected for all the tests of this report, by Holm's method.")
	}
	r.doc.Paragraph(r.origin())
	if r.Manifest.PresetName != "" && !r.Plan.Altered && r.Plan.Layout.Kind != plan.Listed {
		r.doc.Code(r.command(), 1)
	}
	if !r.Plan.Altered {
		dir := words.ShellWord(r.shortDir())
		r.doc.Paragraph("The folder alone is enough to repeat all the runs, or to watch one:")
		r.doc.Code(fmt.Sprintf("frob %s --from %s --out again\nfrob run --from %[2]s --run %d", r.Manifest.Command(), dir, r.runs[0].Index), 1)
	}
	const mostLines = 400
	lines := strings.Split(strings.TrimSpace(r.Plan.Preset.TOML()), "\n")
	if len(lines) > mostLines {
		lines = append(lines[:mostLines], fmt.Sprintf("# and %d more lines, which are in manifest.toml", len(lines)-mostLines))
	}
	const firstLines = 15
	r.doc.Introduce("The preset, in full:", firstLines)
	r.doc.Code(strings.Join(lines, "\n"), 2)
}

// shortDir is the folder's name in a command, for a reader who has it in another place.
func (r *Report) shortDir() string { return filepath.Base(filepath.Clean(r.Dir)) }

func (r *Report) command() string {
	parts := []string{"frob " + r.Manifest.Command()}
	flag := func(name, value string) { parts = append(parts, "--"+name+" "+words.ShellWord(value)) }
	flag("preset", r.Manifest.PresetName)
	for _, override := range r.Manifest.Overrides {
		flag("set", override)
	}
	r.designFlags(flag)
	dir := r.shortDir()
	s := r.Plan.Seeds
	switch s.Kind {
	case seeds.Derived:
		parts = append(parts, fmt.Sprintf("--runs %d --seed %d", s.Count, s.First))
	case seeds.Range:
		flag("seeds", fmt.Sprint(s.First, ":", s.At(s.Count-1)))
	case seeds.Listed:
		parts = append(parts, words.ShellWord(dir+"/seeds.txt"))
	}
	if r.Plan.Every > 0 {
		flag("every", fmt.Sprint(r.Plan.Every))
	}
	if r.Plan.Lineage != "" {
		parts = append(parts, "--lineage="+string(r.Plan.Lineage))
	}
	for _, export := range r.Plan.Exports {
		flag("export", export)
	}
	if r.Shard.Count > 0 {
		flag("shard", r.Shard.String())
	}
	flag("out", dir)

	return foldCommand(parts)
}

// foldCommand joins the parts of a command into lines that fit the page, and that a shell reads as one.
func foldCommand(parts []string) string {
	const width = 88
	lines := []string{parts[0]}
	for _, word := range parts[1:] {
		last := len(lines) - 1
		if len(lines[last])+len(word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, "    "+word)
		}
	}
	return strings.Join(lines, " \\\n")
}

func (o *overlay) methods() {
	o.doc.Heading("Methods, and how to repeat this")
	o.doc.Paragraph(intervalMethods)
	o.doc.Paragraph(fmt.Sprintf("Each two folders are compared by a permutation test, at the points that both have. A seed that "+
		"both have is swapped between them, and the other seeds are dealt out again, so the test holds whether they share "+
		"all their seeds, some or none. Each p is corrected for all the tests of this report, by Holm's method, and a "+
		"difference is stated below %v. The interval for a difference holds on its own, and allows for shared seeds. "+
		"Charts over time test nothing, and a mean in them is over the runs still going on that day.", stats.Alpha))
	var versions, commands []string
	for _, part := range o.parts {
		if !slices.Contains(versions, part.Manifest.Version) {
			versions = append(versions, part.Manifest.Version)
		}
		if part.Manifest.PresetName == "" || part.Plan.Altered {
			o.doc.Paragraph("The folder " + part.Dir + " has no command. " + part.origin())
		} else {
			commands = append(commands, part.command())
		}
	}
	if commands != nil {
		const made = "The runs were made by frob %s. A preset and a seed fix a run on any computer, and each folder's " +
			"manifest.toml has its preset in full. These commands made the folders:"
		o.doc.Paragraph(fmt.Sprintf(made, words.List(versions, "and")))
		o.doc.Code(strings.Join(commands, "\n"), 1)
	}
}

// designMethods says how the points were chosen and the settings ranked.
func (r *Report) designMethods() string {
	const ranks = "Settings are ranked by their largest change, those with a finding first. Each interval holds on its own, " +
		"so the leading one may overstate its change. Each p is corrected for all the changes in the rankings, by Holm's method."
	switch r.Plan.Layout.Kind {
	case plan.Each:
		return fmt.Sprintf("Each setting was moved down and up by %s of its value, with the others as in the preset. ", r.Plan.Layout.Percent) +
			"Each move is compared with the preset seed by seed: a share by Tango's interval and McNemar's exact test, and a mean by " +
			"Student's, with the seed as the unit. " + ranks
	case plan.Sample:
		return fmt.Sprintf("The %s are a Latin hypercube. ", words.Count(int64(len(r.Plan.Points)), "point")) +
			"Their means are fitted by least squares, as a sum with a term for each third of each setting's values, or for each " +
			"value that is not a number. The errors allow for which points were drawn and for the shared seeds. " + ranks
	}
	return "The points were listed one by one, and nothing is tested across them."
}

// designFlags gives the flags that choose the points.
func (r *Report) designFlags(flag func(name, value string)) {
	layout := r.Plan.Layout
	switch layout.Kind {
	case plan.Each:
		flag("each", layout.Percent)
	case plan.Sample:
		flag("sample", fmt.Sprint(len(layout.At)))
	default:
		for _, axis := range r.Plan.Axes {
			flag("vary", axis.Name+"="+strings.Join(axis.Labels, ","))
		}
	}
	for _, asked := range layout.Asked {
		flag("vary", asked)
	}
}

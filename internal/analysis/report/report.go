// Package report makes the PDF report of an output folder.
package report

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"frobworld/engine"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/lab/folder"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

// Options are the author's part of a report.
type Options struct{ Title, Author, Notes string }

// A Report is a finished document.
type Report struct {
	Warnings []string

	*folder.Folder
	model   *engine.Model
	runs    []folder.Run
	summary *summary.Summary
	answers map[question]float64 // the p of each of a sweep's questions
	marks   []mark               // of the interventions, for charts over time
	doc     *document
	figures []figure
}

// A figure is a chart with what it shows.
type figure struct {
	name    string // of its files
	title   string
	finding string
	height  vg.Length
	plot    *plot.Plot
}

// New reads a folder and sets its report.
func New(f *folder.Folder, options Options) (*Report, error) {
	r := &Report{Folder: f, model: f.Plan.First, summary: summary.New(f.Plan)}
	err := f.Runs(func(stored folder.Run, _ []engine.Value) {
		r.runs = append(r.runs, stored)
		r.summary.Add(stored.Point, stored.Outcome)
	})
	if err != nil {
		return nil, err
	}
	sampled, err := r.readSeries()
	if err != nil {
		return nil, err
	}
	title := cmp.Or(options.Title, r.defaultTitle())
	r.doc = newDocument(title)
	r.opening(title, options.Author)
	if len(f.Plan.Axes) == 0 {
		r.batchFindings()
	} else {
		r.sweepFindings()
	}
	r.trajectories(sampled)
	if strings.TrimSpace(options.Notes) != "" {
		r.doc.notes(options.Notes)
	}
	r.reproduction()
	if len(f.Plan.Axes) == 0 {
		r.runTable()
	}
	if lost := r.doc.unprintable; lost != nil {
		r.Warnings = append(r.Warnings, fmt.Sprintf("the report's font has no %s; each is printed as ?", problem.Excerpt(string(lost))))
	}
	return r, r.doc.Error()
}

func (r *Report) presetName() string {
	return filepath.Base(cmp.Or(r.Manifest.PresetName, r.Plan.Preset.Schema.World))
}

func (r *Report) defaultTitle() string {
	if len(r.Plan.Axes) > 0 {
		return "A sweep of " + r.presetName()
	}
	return "Populations under " + r.presetName()
}

func (r *Report) opening(title, author string) {
	scope := words.Count(int64(len(r.runs)), "run")
	if len(r.Plan.Axes) > 0 {
		scope += fmt.Sprintf(" at %s, on the same %s", words.Count(int64(len(r.Plan.Points)), "point"), words.Count(r.Plan.Seeds.Count, "seed"))
	}
	preset := r.presetName()
	if len(r.Manifest.Overrides) > 0 {
		preset += " with " + strings.Join(r.Manifest.Overrides, ", ")
	}
	r.doc.title(title, author, fmt.Sprintf("%s of the world %s, preset %s", scope, r.Plan.Preset.Schema.World, preset))
	if int64(len(r.runs)) < r.Plan.Runs() {
		partial := fmt.Sprintf("This folder has only %d of the plan's %d runs, so these findings are provisional.", len(r.runs), r.Plan.Runs())
		r.Warnings = append(r.Warnings, partial)
		r.doc.panel("Unfinished", partial)
	}
	if failed := r.summary.Failed; failed > 0 {
		errors := fmt.Sprintf("A rule failed in %s, which Q1 and Q2 leave out. Replaying such a run shows why.", words.Count(failed, "run"))
		r.Warnings = append(r.Warnings, errors)
		r.doc.panel("Errors", errors)
	}
	if cutOff := r.summary.Whole.CutOff; cutOff > 0 {
		const warning = "Q1 and Q2 leave out %s that a limit cut off; the report names the one to raise."
		r.Warnings = append(r.Warnings, fmt.Sprintf(warning, words.Count(cutOff, "run")))
	}
	r.interventions()
}

func (r *Report) metric(name string) engine.Metric { return r.model.Metrics[r.model.Metric(name)] }

func (r *Report) show(f figure) {
	r.figures = append(r.figures, f)
	r.doc.figure(len(r.figures), f)
}

func (r *Report) reproduction() {
	r.doc.heading("Methods, and how to repeat this")
	r.doc.paragraph("Every interval is 95%. A share has Wilson's interval, and a mean has Student's, unless that would " +
		"reach beyond all the values seen. Survival curves are Kaplan-Meier estimates with Greenwood's log-log intervals " +
		"(Wilson's while all or none are alive), in which a run that was stopped, as at the day limit, is censored. " +
		"A final value is measured once in each surviving population, and its sd is the sample sd between populations.")
	if len(r.Plan.Axes) > 0 {
		r.doc.paragraph("Each interval holds on its own. Whether settings differ is decided by one test over all of them: a " +
			"sign-flip test, which asks whether the seeds agree on which settings are high and which low. It allows for the " +
			"shared seeds. Each p is corrected for all the tests of this report, by Holm's method.")
	}
	made := fmt.Sprintf("The runs were made by frob %s. ", r.Manifest.Version)
	switch {
	case r.Plan.Altered:
		r.doc.paragraph(made + "The run went on from a saved world, and was steered or had its rules changed partway. Its preset and seed do not repeat it.")
	case r.Manifest.PresetName == "":
		r.doc.paragraph(made + "The run went on from a saved world, exactly as if it had never stopped. The preset below and its seed repeat it.")
	default:
		r.doc.paragraph(made + "A preset and a seed fix a run on any computer. This command made the folder:")
		r.doc.code(r.command(), 1)
	}
	if !r.Plan.Altered {
		dir := words.ShellWord(filepath.Base(filepath.Clean(r.Dir)))
		r.doc.paragraph("The folder alone is enough to repeat all the runs, or to watch one:")
		r.doc.code(fmt.Sprintf("frob %s --from %s --out again\nfrob run --from %[2]s --run %d", r.Manifest.Command(), dir, r.runs[0].Index), 1)
	}
	const mostLines = 400
	lines := strings.Split(strings.TrimSpace(r.Plan.Preset.TOML()), "\n")
	if len(lines) > mostLines {
		lines = append(lines[:mostLines], fmt.Sprintf("# and %d more lines, which are in manifest.toml", len(lines)-mostLines))
	}
	r.doc.need(min(8*float64(len(lines))+40, 400)) // so that a short preset stays on one page
	r.doc.paragraph("The preset, in full:")
	r.doc.code(strings.Join(lines, "\n"), 2)
}

func (r *Report) command() string {
	parts := []string{"frob " + r.Manifest.Command()}
	flag := func(name, value string) { parts = append(parts, "--"+name+" "+words.ShellWord(value)) }
	flag("preset", r.Manifest.PresetName)
	for _, override := range r.Manifest.Overrides {
		flag("set", override)
	}
	for _, axis := range r.Plan.Axes {
		flag("vary", axis.Name+"="+strings.Join(axis.Labels, ","))
	}
	dir := filepath.Base(filepath.Clean(r.Dir))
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

	const width = 88
	lines := parts[:1]
	for _, word := range slices.Clone(parts[1:]) {
		if last := &lines[len(lines)-1]; len(*last)+len(word) < width {
			*last += " " + word
		} else {
			lines = append(lines, "    "+word)
		}
	}
	return strings.Join(lines, " \\\n")
}

// WritePDF writes the report. It can be called once.
func (r *Report) WritePDF(w io.Writer) error { return r.doc.Output(w) }

// SaveFigures writes each chart as NN-NAME.svg and .png.
func (r *Report) SaveFigures(dir string, writeFile func(path string, write func(io.Writer) error) error) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for i, f := range r.figures {
		png := vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(textWidth, f.height), vgimg.UseDPI(240))}
		for extension, canvas := range map[string]vg.CanvasWriterTo{"svg": vgsvg.New(textWidth, f.height), "png": png} {
			f.plot.Draw(draw.New(canvas))
			err := writeFile(filepath.Join(dir, fmt.Sprintf("%02d-%s.%s", i+1, f.name, extension)), func(w io.Writer) error {
				_, err := canvas.WriteTo(w)
				return err
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

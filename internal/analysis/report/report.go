// Package report makes the PDF report of some output folders, and the table of their points.
package report

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"frobworld/engine"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/draw/pdf"
	"frobworld/internal/lab/folder"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

// Options are the author's part of a report.
type Options struct {
	Title, Author, Notes string
	// Replaying, unless nil, is told often how far the replay of a run has come.
	Replaying func(run, day, lastDay int64)
	Metrics   []string // the columns to plot, test and table, if not the world's own choice
}

// A Report is a finished document.
type Report struct {
	Warnings []string

	*folder.Folder
	model   *engine.Model
	chosen  []summary.Response // survival and the columns of [Options.Metrics]; nil if there are none
	runs    []folder.Run
	summary *summary.Summary
	answers map[question]float64 // the p of each of a sweep's questions
	marks   []mark               // of the interventions, for charts over time
	doc     *pdf.Draft
	pages   *pdf.Pages
	figures []figure
	rows    storedRows
}

// readRuns starts the report of a folder.
func readRuns(f *folder.Folder, metrics []string) (*Report, error) {
	chosen, err := summary.Choose(f.Plan.First, metrics)
	if err != nil {
		return nil, err
	}
	for _, response := range chosen {
		if !slices.Contains(f.Columns.Runs, response.Name) {
			const message = "this folder is older than the column %s; repeat its runs with frob %s --from %s --out NEW"
			return nil, problem.Errorf(f.Dir, message, response.Name, f.Manifest.Command(), words.ShellWord(f.Dir))
		}
	}
	r := &Report{Folder: f, model: f.Plan.First, chosen: chosen, summary: summary.New(f.Plan, chosen...), doc: &pdf.Draft{}}
	r.summary.RoundCounts = true
	return r, f.Runs(func(stored folder.Run, values []engine.Value) {
		r.noteRow(stored, values)
		r.runs = append(r.runs, stored)
		r.summary.Add(stored.Point, stored.Outcome)
	})
}

// New reads some folders and sets their report. If there are several, they must be
// batches, or sweeps of the same settings, of one world.
func New(ctx context.Context, folders []*folder.Folder, options Options) (*Report, error) {
	parts, err := readAll(folders, options)
	if err != nil {
		return nil, err
	}
	if len(parts) > 1 {
		return reportOnSeveral(ctx, parts, options)
	}
	return reportOnOne(ctx, parts[0], options)
}

func reportOnOne(ctx context.Context, r *Report, options Options) (*Report, error) {
	sampled, err := r.readSeries()
	if err != nil {
		return nil, err
	}
	title := cmp.Or(options.Title, r.defaultTitle())
	r.opening(title, options.Author)
	switch {
	case len(r.Plan.Axes) == 0:
		r.batchFindings()
	case r.Plan.IsGrid():
		r.sweepFindings()
	default:
		r.designFindings()
	}
	r.trajectories(sampled)
	if err := r.portray(ctx, options.Replaying, ""); err != nil {
		return nil, err
	}
	r.discussion(options.Notes)
	r.methods()
	if len(r.Plan.Axes) == 0 {
		r.runTable()
	}
	return r, r.typeset(title)
}

func (r *Report) discussion(notes string) {
	if strings.TrimSpace(notes) != "" {
		r.doc.Notes(notes)
	}
}

// typeset puts the finished draft on pages.
func (r *Report) typeset(title string) (err error) {
	r.pages, err = r.doc.Typeset(title)
	if lost := r.pages.Unprintable; lost != "" {
		r.Warnings = append(r.Warnings, fmt.Sprintf("the report's font has no %s; each is printed as ?", problem.Excerpt(lost)))
	}
	return err
}

func (r *Report) presetWithOverrides() string {
	if len(r.Manifest.Overrides) == 0 {
		return r.presetName()
	}
	return r.presetName() + " with " + strings.Join(r.Manifest.Overrides, ", ")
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
	r.doc.Title(title, author, fmt.Sprintf("%s of the world %s, preset %s", scope, r.Plan.Preset.Schema.World, r.presetWithOverrides()))
	r.caution(r.cautions(false))
	r.interventionPanel(r.describeInterventions())
}

// A caution is a warning. One with a title gets a panel too.
type caution struct{ title, text string }

func (r *Report) caution(cautions []caution) {
	for _, c := range cautions {
		r.Warnings = append(r.Warnings, c.text)
		if c.title != "" {
			r.doc.Panel(c.title, c.text)
		}
	}
}

// cautions says which of the plan's runs the findings lack. If the folder is one of several, each names it.
func (r *Report) cautions(isOneOfSeveral bool) (all []caution) {
	if int64(len(r.runs)) < r.Plan.Runs() {
		const text = "This folder has only %d of the plan's %d runs, so these findings are provisional."
		all = append(all, caution{"Unfinished", fmt.Sprintf(text, len(r.runs), r.Plan.Runs())})
	}
	if failed := r.summary.Failed; failed > 0 {
		const text = "A rule failed in %s, which Q1 and Q2 leave out. Replaying such a run shows why."
		all = append(all, caution{"Errors", fmt.Sprintf(text, words.Count(failed, "run"))})
	}
	if cutOff := r.summary.Whole.CutOff; cutOff > 0 {
		const text = "Q1 and Q2 leave out %s that a limit cut off; the report names the one to raise."
		all = append(all, caution{"", fmt.Sprintf(text, words.Count(cutOff, "run"))})
	}
	if isOneOfSeveral {
		for i, c := range all {
			all[i] = caution{cmp.Or(c.title, "Cut off"), r.Dir + ": " + c.text}
		}
	}
	return all
}

func (r *Report) metric(name string) engine.Metric { return r.model.Metrics[r.model.Metric(name)] }

func (r *Report) show(f figure) {
	r.figures = append(r.figures, f)
	r.doc.Figure(f.forPDF())
}

// WritePDF writes the report. It can be called once.
func (r *Report) WritePDF(w io.Writer) error { return r.pages.Write(w) }

// SaveFigures writes each chart as NN-NAME.svg and .png.
func (r *Report) SaveFigures(dir string, writeFile func(path string, write func(io.Writer) error) error) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for i, f := range r.figures {
		path := filepath.Join(dir, fmt.Sprintf("%02d-%s", i+1, f.name))
		if err := writeFile(path+".svg", f.writeSVG); err != nil {
			return err
		}
		if err := writeFile(path+".png", f.writePNG); err != nil {
			return err
		}
	}
	return nil
}

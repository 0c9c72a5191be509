package report

import (
	"io"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"frobworld/internal/analysis/stats"
	"frobworld/internal/draw/pdf"
	"frobworld/internal/text/problem"
)

// A Handout is a single page in the style of a report, with charts of the reader's runs against a reference.
// The charts are coarse on purpose, so that no run of the reference can be read from them.
type Handout struct {
	Warnings []string // known once it is written

	title string
	draft pdf.Draft
}

// NewHandout starts a page.
func NewHandout(title, subtitle string) *Handout {
	h := &Handout{title: title + ": " + subtitle}
	h.draft.Title(title, "", subtitle)
	return h
}

// Panel adds text in a tinted box.
func (h *Handout) Panel(title, text string) { h.draft.Panel(title, text) }

// Code adds preformatted text.
func (h *Handout) Code(text string) { h.draft.Code(text, 1) }

// Paragraph adds text, after some words in bold if lead is not empty.
func (h *Handout) Paragraph(lead, text string) { h.draft.LeadParagraph(lead, text) }

// List adds some items, each after a bullet.
func (h *Handout) List(items []string) { h.draft.List(items) }

// WritePDF writes the page, whose bytes depend on nothing but what it says.
func (h *Handout) WritePDF(w io.Writer) error {
	lost, err := h.draft.WriteOnePage(w, h.title)
	if lost != "" {
		h.Warnings = []string{"the font has no " + problem.Excerpt(lost) + "; each is printed as ?"}
	}
	return err
}

// Sides holds something of the reference, and the same of the reader's runs.
type Sides[T any] struct{ Reference, Yours T }

// inOrder returns the sides in the order of their colours and keys.
func (s Sides[T]) inOrder() []T { return []T{s.Reference, s.Yours} }

var sidesLegend = legend{keys: []string{"the reference", "yours"}}

func (h *Handout) show(c *chart, title, finding string) {
	c.legend = sidesLegend
	h.draft.Figure(c.figure("", title, finding).forPDF())
}

// Survival adds both survival curves up to a day, with their bands. Each side needs a run.
func (h *Handout) Survival(lifetimes Sides[[]stats.Lifetime], lastDay int64, title, finding string) {
	c := newChart("day", "populations alive (%)")
	c.X.Tick.Marker = plot.TickerFunc(wholeTicks)
	c.Y.Min, c.Y.Max = 0, 100
	for i, side := range lifetimes.inOrder() {
		curve := survivalCurve{steps: coarsened(stats.KaplanMeier(side), lastDay), last: lastDay}
		c.area(curve.band(), colour(i, 0x28))
		c.line(curve.staircase(shareOf), colour(i, 0xff), 2-0.8*vg.Length(i)) // so that neither hides the other
	}
	h.show(c, title, finding)
}

// coarsened returns a curve as it stands on some evenly spaced days.
func coarsened(steps []stats.Step, lastDay int64) (coarse []stats.Step) {
	const parts = 50
	for part := range int64(parts + 1) {
		day := lastDay * part / parts
		for part > 0 && len(steps) > 1 && steps[1].Day <= day {
			steps = steps[1:]
		}
		step := steps[0]
		step.Day = day
		coarse = append(coarse, step)
	}
	return coarse
}

// Distribution adds a histogram of both sides' values, each as shares of its own number. Each side needs a value.
func (h *Handout) Distribution(values Sides[[]float64], axis, counted, title, finding string) {
	const mostBins = 20
	c := newChart(axis, counted+" (%)")
	all := slices.Concat(values.inOrder()...)
	bins := binningOf(all, mostBins)
	for i, side := range values.inOrder() {
		left := 0.08 + 0.42*float64(i)
		for bin, count := range bins.count(side) {
			c.bar(bins.at(bin, left), bins.at(bin, left+0.42), 100*float64(count)/float64(len(side)), colour(i, 0xff))
		}
	}
	if areWhole(all) {
		c.X.Tick.Marker = plot.TickerFunc(wholeTicks)
	}
	c.X.Min = bins.at(0, 0)
	c.X.Max = bins.at(int(bins.last-bins.first), 1)
	h.show(c, title, finding)
}

package screen

import (
	"cmp"
	"fmt"
	"slices"

	"frobworld/internal/draw/paint"
	"frobworld/internal/player/show"
)

// A chart is something that a slot can show.
type chart struct {
	title  string
	id     string        // if the title changes while the chart stays the same
	figure func() figure // called only if the chart is shown or saved
}

func (c *chart) key() string { return cmp.Or(c.id, c.title) }

// A figure is a chart's numbers at one moment. It is a [timeChart], a [phasePlot] or a [histogram].
type figure interface {
	// draw draws it in a card. If it takes clicks, it does so under the card's name.
	draw(s *Screen, c card)
	// table returns its numbers, under a row of headings.
	table() [][]string
}

// A card is the room for one figure.
type card struct {
	name   string
	body   paint.Box
	header paint.Box // what the title leaves of its line
}

// charting is which charts the screen shows.
type charting struct {
	chosen   []string // the key of the chart in each slot, as far as the viewer has chosen
	enlarged string   // the key of the chart that stands in for the map, if any
}

// chartList returns every chart there is. Slots start with the first few.
func (s *Screen) chartList() []chart {
	own := s.timeCharts(show.ModelCharts(s.frame))
	first := own[:min(len(own), 1)]
	second := own[len(first):min(len(own), 2)]
	rest := own[len(first)+len(second):]
	predatorAndPrey, otherPhases := s.phaseCharts()
	return slices.Concat(first, predatorAndPrey, s.timeCharts(show.VitalCharts(s.frame)), second, s.histogramCharts(), rest, otherPhases)
}

func findChart(charts []chart, key string) int {
	return slices.IndexFunc(charts, func(c chart) bool { return c.key() == key })
}

// slots returns the chart in each of so many slots: those that were chosen, and then the first of the rest.
func (s *Screen) slots(all []chart, count int) []chart {
	var ordered []chart
	for _, key := range s.chosen {
		if i := findChart(all, key); i >= 0 {
			ordered = append(ordered, all[i])
		}
	}
	for _, c := range all {
		if findChart(ordered, c.key()) < 0 {
			ordered = append(ordered, c)
		}
	}
	return ordered[:min(count, len(ordered))]
}

// putInSlot shows a chart in a slot. If it is in another already, the two change places.
func (s *Screen) putInSlot(slot int, key string) {
	all := s.chartList()
	ordered := s.slots(all, len(all))
	from := findChart(ordered, key)
	if from < 0 || slot >= len(ordered) {
		return // the world has changed since the menu opened
	}
	ordered[slot], ordered[from] = ordered[from], ordered[slot]
	s.chosen = nil
	for _, c := range ordered {
		s.chosen = append(s.chosen, c.key())
	}
}

const fewestSlots = 4

// slotName is the name in Places of the plot in a slot.
func slotName(slot int) string { return fmt.Sprint("chart ", slot+1) }

// charts draws as many charts side by side as there is room for.
func (s *Screen) charts(row paint.Box) {
	const usualWidth = 305
	all := s.chartList()
	shown := s.slots(all, max(int(row.W/usualWidth), fewestSlots))
	width := (row.W+gap)/float64(len(shown)) - gap
	for slot, c := range shown {
		b := row.CutLeft(width)
		row.CutLeft(gap)
		s.chartCard(b, slotName(slot), c, func(key string) { s.putInSlot(slot, key) })
	}
}

// enlargedChart draws the chart that stands in for the map, and reports whether there is one.
func (s *Screen) enlargedChart(b paint.Box) bool {
	all := s.chartList()
	i := findChart(all, s.enlarged)
	if i < 0 {
		s.enlarged = ""
		return false
	}
	s.chartCard(b, "large chart", all[i], func(key string) { s.enlarged = key })
	return true
}

// chartCard draws a chart under a title that opens its menu, from which choose is given another chart's key.
func (s *Screen) chartCard(b paint.Box, name string, c chart, choose func(key string)) {
	s.Rounded(b, 6, s.Panel)
	b = b.Inset(10, 4)
	header := b.CutTop(22)
	b.CutBottom(2)

	corner := header.CutRight(16)
	corner.W += 6
	s.enlargeButton(corner, name+" size", c)
	title := header.CutLeft(min(s.Width(c.title, paint.Bold)+25, header.W))
	title.X -= 6
	title.W += 6
	s.Tip(title, s.withTerms(title, "Choose another chart, or save this one", c.title))
	if s.MenuButton(title, name+" menu", c.title, paint.Bold) {
		s.dropDown(title, s.chartChoices(c, choose))
	}
	c.figure().draw(s, card{name: name, body: b, header: header})
}

func (s *Screen) toggleEnlarged(c chart) {
	if s.enlarged == c.key() {
		s.enlarged = ""
	} else {
		s.enlarged = c.key()
	}
}

// enlargeButton is two corners that point outward, or a cross once the chart is large.
func (s *Screen) enlargeButton(b paint.Box, name string, c chart) {
	if s.Row(b, name, false) {
		s.toggleEnlarged(c)
	}
	middle := b.Centre()
	line := func(x0, y0, x1, y1 float64) {
		s.Line(paint.Point{X: middle.X + x0, Y: middle.Y + y0}, paint.Point{X: middle.X + x1, Y: middle.Y + y1}, 1.3, s.Muted)
	}
	line(-4, 4, 4, -4)
	if s.enlarged == c.key() {
		line(-4, -4, 4, 4)
		s.Tip(b, "Show the map again (Esc)")
		return
	}
	for _, end := range []float64{-4, 4} {
		line(end, -end, 0, -end)
		line(end, -end, end, 0)
	}
	s.Tip(b, "Enlarge this chart")
}

func (s *Screen) chartChoices(shown chart, choose func(key string)) []choice {
	var choices []choice
	for _, c := range s.chartList() {
		choices = append(choices, choice{label: c.title, on: c.key() == shown.key(), do: func() { choose(c.key()) }})
	}
	return append(choices,
		choice{label: "Enlarge", on: s.enlarged == shown.key(), startsGroup: true, do: func() { s.toggleEnlarged(shown) }},
		choice{label: "Save as CSV", note: "its numbers", do: func() { s.saveChart(shown.key(), s.saveTable) }},
		choice{label: "Save as PNG", note: "its picture", do: func() { s.saveChart(shown.key(), s.saveFigure) }},
	)
}

package screen

import (
	"cmp"
	"fmt"
	"slices"

	"frobworld/internal/draw/family"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player/show"
)

// A familyChart stacks the families' shares of the living. A band is one colour,
// which passes to another family once its own has died out or been far outgrown.
type familyChart struct {
	timeChart
	since    int64
	censuses []family.Census
}

// familyCharts takes the histogram's place while the map is coloured by family.
func (s *Screen) familyCharts() []chart {
	return []chart{{title: "Families", id: histogramID, figure: func() figure { return s.newFamilyChart() }}}
}

// revealFamilyChart gives the chart a slot that even the smallest window shows.
func (s *Screen) revealFamilyChart() {
	if findChart(s.slots(s.chartList(), fewestSlots), histogramID) < 0 {
		s.putInSlot(fewestSlots-1, histogramID)
	}
}

func (s *Screen) newFamilyChart() *familyChart {
	shares := s.frame.Survey.Families
	f := &familyChart{since: shares.Since, censuses: append(shares.Past, shares.Now)}
	f.Axis = "% of living"
	f.stacked = true
	f.read = f.familyReadings
	for _, census := range f.censuses {
		f.Own.Days = append(f.Own.Days, census.Day)
	}
	for colour := range family.Other + 1 {
		percents := make([]float64, len(f.censuses))
		for i := range f.censuses {
			percents[i] = percentBelow(&f.censuses[i], colour+1) - percentBelow(&f.censuses[i], colour)
		}
		f.Lines = append(f.Lines, show.Line{Colour: s.Family(colour)})
		f.Own.Values = append(f.Own.Values, percents)
	}
	return f
}

func sharePercent(census *family.Census, colour int) float64 {
	return 100 * float64(census.Sizes[colour]) / float64(max(census.Living(), 1))
}

// percentBelow returns the lower edge of a colour's band. It is rounded, so that the bands add up to exactly 100.
func percentBelow(census *family.Census, colour int) float64 {
	var below int64
	for _, size := range census.Sizes[:colour] {
		below += size
	}
	return float64(100_000*below/max(census.Living(), 1)) / 1000
}

// draw has no key, since the map is one.
func (f *familyChart) draw(s *Screen, c card) {
	left := f.censuses[len(f.censuses)-1].Families
	s.Text(c.header, paint.Commas(left)+" alive", paint.Bold, paint.Right, s.Ink)
	if f.since > 0 {
		s.Text(c.body.CutTop(keyHeight), "Founders: the living of day "+paint.Commas(f.since), paint.Small, paint.Left, s.Muted)
	}
	f.drawPlot(s, c)
}

// familyReadings lists the families of one census, the largest first.
func (f *familyChart) familyReadings(sample int) []string {
	census := &f.censuses[sample]
	var colours []int
	for colour, size := range census.Sizes[:family.Colours] {
		if size > 0 {
			colours = append(colours, colour)
		}
	}
	slices.SortStableFunc(colours, func(a, b int) int { return cmp.Compare(census.Sizes[b], census.Sizes[a]) })
	var readings []string
	note := func(name string, colour int) {
		readings = append(readings, fmt.Sprintf("%s: %s (%.0f%%)", name, paint.Commas(census.Sizes[colour]), sharePercent(census, colour)))
	}
	for _, colour := range colours {
		note(fmt.Sprint("family of ", census.Founders[colour]), colour)
	}
	if others := census.Families - int64(len(colours)); others > 0 {
		note(paint.Commas(others)+" more", family.Other)
	}
	return readings
}

// table has a row for each coloured family on each day, and one without a founder for all the others.
func (f *familyChart) table() [][]string {
	rows := [][]string{{"day", "founder", "living", "percent"}}
	for i := range f.censuses {
		census := &f.censuses[i]
		for colour, size := range census.Sizes {
			if size == 0 {
				continue
			}
			founder := ""
			if colour != family.Other {
				founder = fmt.Sprint(census.Founders[colour])
			}
			rows = append(rows, []string{fmt.Sprint(census.Day), founder, fmt.Sprint(size), cell(sharePercent(census, colour))})
		}
	}
	return rows
}

// Package show works out what the window and the web page both show of a
// player's frame: its charts, and what is drawn over its map.
package show

import (
	"image/color"
	"slices"

	"frobworld/internal/draw/paint"
)

// A Chart is lines against the day.
type Chart struct {
	Axis   string
	Lines  []Line
	Own    Samples
	Others []Samples // of other runs, which are drawn faintly
	Window int64     // if not 0, each value is a mean over so many days before it
}

// A Line is one thing that a chart follows.
type Line struct {
	Label  string
	Column string // its heading in a CSV file
	Colour color.RGBA
	Right  bool // it is so much larger or smaller than the first that it has a scale of its own
}

// Samples are the values of a chart's lines in one run.
type Samples struct {
	Label  string // of another run
	Dashed bool
	Days   []int64
	Values [][]float64 // by line, and then as days; NaN where there is none
}

// UpTo returns how many of the samples are of a day or before it.
func (r *Samples) UpTo(day int64) int {
	n, _ := slices.BinarySearch(r.Days, day+1)
	return n
}

// Nearest returns the sample that is nearest to a day, or -1 if that is outside the run.
func (r *Samples) Nearest(day int64) int {
	n := r.UpTo(day)
	if n == 0 || day > r.Days[len(r.Days)-1] {
		return -1
	}
	if n < len(r.Days) && r.Days[n]-day < day-r.Days[n-1] {
		return n
	}
	return n - 1
}

// Runs returns the run itself, and then the others.
func (t *Chart) Runs() []Samples { return append([]Samples{t.Own}, t.Others...) }

// FirstDay returns the earliest day of any of the runs. It is 0 unless they were imported, or are followed from a later day.
func (t *Chart) FirstDay() int64 {
	first := t.LastDay()
	for _, r := range t.Runs() {
		if len(r.Days) > 0 {
			first = min(first, r.Days[0])
		}
	}
	return first
}

// LastDay returns the latest day of any of the runs.
func (t *Chart) LastDay() int64 {
	var last int64
	for _, r := range t.Runs() {
		if len(r.Days) > 0 {
			last = max(last, r.Days[len(r.Days)-1])
		}
	}
	return last
}

// An Offer is a chart that a frame can show. It is worked out only if it is wanted.
type Offer struct {
	Title string
	Chart func(*paint.Theme) Chart
}

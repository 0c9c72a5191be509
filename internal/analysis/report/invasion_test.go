package report

import (
	"image/color"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"

	"frobworld/internal/analysis/stats"
	"frobworld/internal/analysis/summary"
)

// filledIn returns the corners of the first rectangle that was filled with each colour.
func filledIn(canvas *recorder.Canvas) map[color.Color]vg.Rectangle {
	boxes := map[color.Color]vg.Rectangle{}
	var ink color.Color
	for _, action := range canvas.Actions {
		switch action := action.(type) {
		case *recorder.SetColor:
			ink = action.Color
		case *recorder.Fill:
			if _, seen := boxes[ink]; !seen {
				boxes[ink] = vg.Rectangle{Min: action.Path[0].Pos, Max: action.Path[2].Pos}
			}
		}
	}
	return boxes
}

func TestAnInvasibilityPlotHasSquareCellsWithResidentsAcross(t *testing.T) {
	of10 := func(k int64) stats.Count { return stats.Count{K: k, N: 10} }
	v := &summary.Invasibility{
		Resident: summary.Role{Values: []string{"1", "2", "3"}},
		Invader:  summary.Role{Values: []string{"1", "2"}},
		Cells: [][]summary.Cell{
			{{Persists: of10(5), Neutral: of10(5), IsNeutral: true}, {Persists: of10(10), Neutral: of10(5), Verdict: summary.Better}},
			{{Persists: of10(0), Neutral: of10(5), Verdict: summary.Worse}, {Persists: of10(5), Neutral: of10(5), IsNeutral: true}},
			{{}, {Persists: of10(3)}},
		},
	}
	f := invasibilityFigure(v, reachOf([]*summary.Invasibility{v}))
	for _, want := range []string{"The resident 2 resisted every invader tried", "A crossed cell", "A grey cell"} {
		if !strings.Contains(f.finding, want) {
			t.Errorf("%q is not in the caption: %s", want, f.finding)
		}
	}
	for _, size := range []vg.Point{{X: columnWidth, Y: f.height}, {X: 470, Y: 150}, {X: 200, Y: 400}} {
		var canvas recorder.Canvas
		f.draw(draw.NewCanvas(&canvas, size.X, size.Y))
		boxes := filledIn(&canvas)
		better := boxes[diverging(1)]
		worse := boxes[diverging(-1)]
		side := better.Size().X
		step := worse.Min.Sub(better.Min) // one cell to the right, and one down
		for _, length := range []vg.Length{better.Size().Y, step.X, -step.Y} {
			if side < 10 || math.Abs(float64(length-side)) > 1e-6 {
				t.Fatalf("on a canvas of %v, the better cell is %v and the worse %v", size, better, worse)
			}
		}
	}
}

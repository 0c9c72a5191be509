package evolve

import (
	"errors"
	"fmt"
	"image"
	"strings"

	"frobworld/internal/text/problem"
	"frobworld/params"
)

// The glyphs of a terrain, which mean the same in an intervention's map.
const (
	wallGlyph = '#'
	openGlyph = '-'
)

// A terrain is a drawing of barriers, in rows of one length. It is empty if the preset has none.
type terrain []string

func terrainParam() params.Param {
	return params.Param{
		Section: "World", Name: "TERRAIN", Kind: params.Drawing, Scope: params.Genesis, AddedLater: true, ReadDrawing: drawTerrainFile,
		Help: "Barriers, stretched to fit: the path of a terrain file or a world of Evolve 5.0, or rows of # and -",
	}
}

func readTerrain(p *params.Preset) (terrain, error) {
	const name = "params.TERRAIN"
	text := p.Text(name)
	var rows terrain
	for i, line := range strings.Split(text, "\n") {
		row := strings.TrimSpace(line)
		if row == "" {
			continue
		}
		err := rows.checkNext(row)
		if err != nil && !strings.Contains(text, "\n") {
			const message = "TERRAIN is %q, and there is no such file; a path in a preset counts from the preset's folder"
			return nil, p.Blame(fmt.Errorf(message, problem.Excerpt(text)), name)
		}
		if err != nil {
			return nil, p.BlameLine(err, name, i+1)
		}
		rows = append(rows, row)
	}
	if rows == nil && p.File(name) != "" {
		return nil, p.BlameLine(errors.New("the file is empty; give a terrain, or set TERRAIN to \"\" for none"), name, 1)
	}
	return rows, nil
}

// checkNext says why a row cannot be added to the terrain.
func (t terrain) checkNext(row string) error {
	for _, glyph := range row {
		if glyph != wallGlyph && glyph != openGlyph {
			const message = "%q is no glyph of a terrain; draw %c for a barrier and %c for open ground, " +
				"or give a file of Evolve 5.0, whose first line is \"# PHOTON ASCII\""
			return fmt.Errorf(message, glyph, wallGlyph, openGlyph)
		}
	}
	switch {
	case len(row) > maxSide || len(t) == maxSide:
		return fmt.Errorf("the terrain is over the limit of %d squares a side; draw a smaller one, which is stretched to fit", maxSide)
	case len(t) > 0 && len(row) != len(t[0]):
		return fmt.Errorf("this row has %d squares, and the first has %d; fill the shorter with %c", len(row), len(t[0]), openGlyph)
	}
	return nil
}

// stretch returns which of a terrain's columns or rows lies under one of the world's.
//
// The original divides first, in floating point, and x * terrainSide / worldSide would
// give other squares. The result is the same on every processor: a quotient and a product
// are each rounded correctly, and there is no sum with which the product could be fused.
func stretch(at, worldSide, terrainSide int) int {
	share := float64(at) / float64(worldSide)
	return min(int(share*float64(terrainSide)), terrainSide-1)
}

// layTerrain puts barriers on blank squares, but not among the founders of a strain.
func (w *world) layTerrain() {
	if w.terrain == nil {
		return
	}
	columns := make([]int, w.grid.Width)
	for x := range columns {
		columns[x] = stretch(x, w.grid.Width, len(w.terrain[0]))
	}
	clearings := w.clearings()
	for y := range w.grid.Height {
		row := w.terrain[stretch(y, w.grid.Height, len(w.terrain))]
		for x, column := range columns {
			at := image.Pt(x, y)
			if row[column] == wallGlyph && !clearings.contain(at) {
				w.put(at, square{kind: barrier})
			}
		}
	}
}

// clearings are the smallest rectangles around the founders of each strain.
type clearings [maxStrains]image.Rectangle

func (l *laws) clearings() (all clearings) {
	for _, f := range l.founders {
		own := image.Rectangle{Min: f.at, Max: f.at.Add(image.Pt(1, 1))}
		all[f.strain.number] = all[f.strain.number].Union(own)
	}
	return all
}

func (c *clearings) contain(at image.Point) bool {
	for _, clearing := range c {
		if at.In(clearing) {
			return true
		}
	}
	return false
}

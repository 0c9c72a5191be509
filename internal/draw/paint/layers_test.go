package paint

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"
	"time"

	"frobworld/engine"
	"frobworld/internal/testkit"
)

// drawn returns a picture of a whole world, in which a cell is so many pixels wide.
func drawn(model *engine.Model, world engine.World, cell float64, on LayerSet) *Canvas {
	c := new(Canvas)
	c.Resize(int(cell*float64(model.Grid.Width)), int(cell*float64(model.Grid.Height)), 1)
	camera := Fit(c.Bounds(), model.Grid)
	sight := camera.Sight(1, 0)
	survey := new(Surveyor).Survey(model, world, 0)
	c.Scene(&Scene{Model: model, Camera: camera, Things: world.View(sight, nil), Survey: &survey, Sheets: Sheets(model, world, sight, on)})
	return c
}

func TestScentMarksTheCellsThatHaveItAndLeavesAnimalsAlone(t *testing.T) {
	model := testkit.Load(t, "wolf-island", "WORLD_WIDTH=60", "WORLD_HEIGHT=60")
	world := testkit.Run(model, 1, 20)
	whole := engine.Sight{Area: model.Grid.Bounds()}
	scented := map[image.Point]bool{}
	for _, patch := range world.(engine.Layered).Patches(0, whole, nil) {
		scented[image.Pt(int(patch.X), int(patch.Y))] = true
	}
	occupied := map[image.Point]bool{}
	for _, thing := range world.View(whole, nil) {
		at := image.Pt(int(thing.X), int(thing.Y))
		occupied[at] = model.Groups[thing.Group].HasTraits
		if model.Groups[thing.Group].Name == "hare" && !scented[at] {
			t.Errorf("the hare at %v has left no scent", at)
		}
	}
	for _, cell := range []float64{0.5, 2, 6, 20} { // every other cell, specks, a wash and frames
		plain := drawn(model, world, cell, 0)
		marked := drawn(model, world, cell, 1)
		whole.Step = int(math.Ceil(1 / cell))
		for x, y := range whole.Cells() {
			at := image.Pt(x, y)
			pixels := cellPixels(at, Point{}, cell)
			pixels = pixels.Union(image.Rectangle{pixels.Min, pixels.Min.Add(image.Pt(1, 1))})
			changed := false
			for x, y := range (engine.Sight{Area: pixels}).Cells() {
				changed = changed || plain.Image.RGBAAt(x, y) != marked.Image.RGBAAt(x, y)
			}
			hidden := occupied[at] && cell < smallestShape
			if want := scented[at] && !hidden; changed != want && (!occupied[at] || hidden) {
				t.Fatalf("with cells of %v pixels, %v has changed: %t", cell, at, changed)
			}
		}
	}
}

func TestABodyHasOneOutline(t *testing.T) {
	const growsEast = "strains.0.program={ 1 0 GROW pop 1 call } { 1 ?loop }"
	model := testkit.Load(t, "evolve-small", growsEast, "strains.0.population=1")
	world := testkit.Run(model, 1, 5)
	patches := world.(engine.Layered).Patches(0, engine.Sight{Area: model.Grid.Bounds()}, nil)
	if len(patches) != 2 || patches[0].Joins != east || patches[1].Joins != west {
		t.Fatalf("the patches are %+v", patches)
	}
	const cell = 14
	c := drawn(model, world, cell, 1)
	left := cellPixels(image.Pt(int(patches[0].X), int(patches[0].Y)), Point{}, cell)
	line := c.Image.RGBAAt(left.Min.X, left.Min.Y)
	if line == c.Soil || c.Image.RGBAAt(left.Max.X+cell-1, left.Max.Y-2) != line || c.Image.RGBAAt(left.Max.X-1, left.Min.Y+1) == line {
		t.Error("the outline must go round both cells, and not between them")
	}
}

func TestRegionsAndZonesAreNamedApart(t *testing.T) {
	model := testkit.Load(t, "eruntic-niches")
	var c Canvas
	c.Resize(600, 300, 1)
	camera := Fit(c.Bounds(), model.Grid)
	camera.Margin = NameHeight
	grid := camera.boxOf(model.Grid.Bounds())
	var names []string
	var places []Box
	for _, layer := range model.Layers {
		for _, area := range layer.Areas {
			place, ok := c.placeName(area, camera, places)
			if !ok || slices.ContainsFunc(places, place.Overlaps) {
				t.Errorf("%s is named at %v, among %v", area.Name, place, places)
			}
			if area.Cells.Min.Y == 0 && place.Overlaps(grid.Inset(0, 0.01)) {
				t.Errorf("the name of %s covers a cell", area.Name)
			}
			names = append(names, area.Name)
			places = append(places, place)
		}
	}
	if !slices.Equal(names, []string{"hunters", "crags", "zone 1", "zone 2"}) {
		t.Errorf("the areas are %q", names)
	}
	border := drawn(model, testkit.Run(model, 1, 0), 30, 1).Image.RGBAAt(14*30, 150)
	if border != c.Legible(model.Layers[0].Color) {
		t.Errorf("the crags' border is %v", border)
	}
}

func TestTheKeyListsWhatTheWorldHasHad(t *testing.T) {
	for preset, want := range map[string][]string{
		"wolf-classic": {"hare", "wolf"}, "wolf-island": {"grass", "hare", "wolf"},
		"grass-only": {"rock", "grass"}, "v1.0": {"rock", "grass", "frob"},
	} {
		model := testkit.Load(t, preset)
		later := int64(10)
		if preset == "v1.0" {
			later = 1800 // by when its frobs have died out
		}
		var surveyor Surveyor
		surveyor.Survey(model, testkit.Run(model, 1, 0), 0)
		survey := surveyor.Survey(model, testkit.Run(model, 1, later), 0)
		var got []string
		for _, entry := range keyEntries(model, &survey, true) {
			got = append(got, entry.caption)
		}
		if !slices.Equal(got, want) {
			t.Errorf("the key of %s has %q, want %q", preset, got, want)
		}
	}
	if layers := testkit.Load(t, "wolf-classic").Layers; layers != nil {
		t.Errorf("wolves that follow no scent have the layers %+v", layers)
	}
}

func TestAStepOverTheEdgeOfAWorldJumps(t *testing.T) {
	for _, width := range []int{3, 100} {
		grid := engine.Grid{Width: width, Height: width}
		far := float64(width) - 0.5
		for to, glides := range map[Point]bool{{1.5, 0.5}: true, {far, 0.5}: false, {0.5, far}: false} {
			var m Motion
			m.Begin(time.Millisecond)
			m.follow(1, Spot{Point{0.5, 0.5}, 1}, grid)
			m.Begin(time.Millisecond)
			if got := m.follow(1, Spot{to, 1}, grid); (got.Centre != to) != glides {
				t.Errorf("in a world of %d, a step to %v is drawn at %v", width, to, got.Centre)
			}
		}
	}
}

func TestThingsStandOutFromTheSoilInBothThemes(t *testing.T) {
	eye := [3][3]float64{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	for _, theme := range []Theme{DarkTheme(), LightTheme()} {
		colours := map[string]color.RGBA{"other families": theme.Family(8)}
		for _, preset := range []string{"course", "wolf-island", "eruntic-niches", "evolve"} {
			model := testkit.Load(t, preset)
			for _, group := range model.Groups {
				if group.Shape != engine.Ground {
					colours[group.Name] = theme.Solid(group.Color)
				}
			}
			for _, layer := range model.Layers {
				colours[layer.Name] = theme.Solid(layer.Color)
			}
		}
		soil := luminance(theme.Soil, eye) + 0.05
		for name, colour := range colours {
			own := luminance(colour, eye) + 0.05
			if contrast := max(own/soil, soil/own); contrast < 2.5 {
				t.Errorf("%s has a contrast of %.1f (light: %t)", name, contrast, theme.IsLight)
			}
		}
	}
}

package paint

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"frobworld/engine"
	"frobworld/internal/testkit"
)

// luminance is what a viewer sees of a colour, through one of the matrices of
// Machado, Oliveira and Fernandes (2009).
func luminance(c color.RGBA, eye [3][3]float64) (y float64) {
	for row, weight := range []float64{0.2126, 0.7152, 0.0722} {
		for column, channel := range []uint8{c.R, c.G, c.B} {
			y += weight * eye[row][column] * math.Pow(float64(channel)/255, 2.2)
		}
	}
	return y
}

func TestTheRampReadsWithColourBlindness(t *testing.T) {
	for name, eye := range map[string][3][3]float64{
		"normal":       {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
		"protanopia":   {{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}},
		"deuteranopia": {{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}},
	} {
		last := 4.5*(luminance(DarkTheme().Soil, eye)+0.05) - 0.05 // the contrast that WCAG asks of text
		for i, colour := range DarkTheme().ramp {
			if y := luminance(colour, eye); y <= last {
				t.Errorf("%s: step %d has luminance %.3f, not above %.3f", name, i, y, last)
			}
			last = luminance(colour, eye)
		}
	}
}

func TestEveryThingIsDrawnAndPickedWhereItStands(t *testing.T) {
	model := testkit.Load(t, "v1.0")
	world := testkit.Run(model, 1, 100)
	survey := new(Surveyor).Survey(model, world, 0)
	for _, width := range []int{100, 1000} { // specks, and shapes
		var c Canvas
		c.Resize(width, width/2, 2)
		camera := Fit(c.Bounds(), model.Grid)
		scene := &Scene{Model: model, Camera: camera, Things: world.View(camera.Sight(2, 0), nil), Survey: &survey}
		c.Scene(scene)
		for _, thing := range scene.Things {
			at := camera.ToScreen(Point{float64(thing.X) + 0.5, float64(thing.Y) + 0.5})
			want := scene.colour(&c.Theme, &thing)
			if group := &model.Groups[thing.Group]; group.Shape == engine.Ground {
				want = c.groundColour(group, thing.Size)
			}
			if got := c.Image.RGBAAt(int(2*at.X), int(2*at.Y)); got != want || width > 100 && scene.Pick(at) != thing.ID {
				t.Fatalf("at width %d, %+v is drawn %v, not %v, and picked as %d", width, thing, got, want, scene.Pick(at))
			}
		}
	}
}

func TestZoomHoldsThePointStillAndStaysOnTheGrid(t *testing.T) {
	camera, at := Fit(Box{10, 10, 400, 200}, engine.Grid{Width: 100, Height: 50}), Point{110, 60}
	if got := camera.Zoomed(3, at).ToGrid(at); math.Abs(got.X-25) > 1e-9 || math.Abs(got.Y-12.5) > 1e-9 {
		t.Errorf("the point moved to %v", got)
	}
	if got := camera.Zoomed(3, at).Zoomed(0.01, Point{400, 200}); got != camera {
		t.Errorf("zooming right out gave %+v", got)
	}
}

func TestWrapAndNumbers(t *testing.T) {
	var c Canvas
	c.Resize(1, 1, 1)
	got := c.Wrap("one two three\nabcdefghij", Code, 7.5*c.Width("0", Code))
	if !slices.Equal(got, []string{"one two", "three", "abcdefg", "hij"}) {
		t.Errorf("got %q", got)
	}
	for got, want := range map[string]string{Commas(-123456): "-123,456", Commas(999): "999", Short(25000): "25k", Short(1.5e6): "1.5M", Short(24.56): "24.6"} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

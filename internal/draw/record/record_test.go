package record

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"math"
	"testing"

	"frobworld/engine"
	"frobworld/internal/testkit"
)

func TestAGIFEndsOnThePNGOfItsLastDay(t *testing.T) {
	model := testkit.Load(t, "v1.0")
	recorder := func() *Recorder {
		world := testkit.Run(model, 1, 0)
		return &Recorder{
			Model: model, World: world, Seed: 1, Width: 500,
			Advance: func(day int64) (engine.Status, error) { return world.Advance(day, math.MaxInt), nil },
			Mark: func() (func() error, error) {
				state := world.Save(nil)
				return func() error { return world.Load(state) }, nil
			},
		}
	}
	var film, still bytes.Buffer
	frames, err := recorder().GIF(&film, Span{Start: 1000, End: 1e9, Every: 100})
	if err != nil || frames != 9 { // days 1000 to 1700, and the end on day 1710
		t.Fatalf("%d frames, %v", frames, err)
	}
	if err := recorder().PNG(&still, 1e9); err != nil {
		t.Fatal(err)
	}
	decoded, err := gif.DecodeAll(&film)
	if err != nil {
		t.Fatal(err)
	}
	want, err := png.Decode(&still)
	if err != nil {
		t.Fatal(err)
	}
	got, worst := image.NewRGBA(want.Bounds()), 0
	for _, frame := range decoded.Image {
		draw.Draw(got, got.Rect, frame, image.Point{}, draw.Over)
	}
	for i, channel := range want.(*image.RGBA).Pix {
		worst = max(worst, int(channel)-int(got.Pix[i]), int(got.Pix[i])-int(channel))
	}
	if worst > 32 {
		t.Errorf("a colour channel is off by %d", worst)
	}
}

package record

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"testing"

	"frobworld/internal/testkit"
)

func TestAGIFEndsOnThePNGOfItsLastDay(t *testing.T) {
	model := testkit.Load(t, "v1.0")
	recorder := func() *Recorder {
		return &Recorder{Model: model, World: testkit.Run(model, 1, 0), Seed: 1, Width: 500}
	}
	var film, still bytes.Buffer
	frames, err := recorder().GIF(t.Context(), &film, Span{Start: 1000, End: 1e9, Every: 100})
	if err != nil || frames != 9 { // days 1000 to 1700, and the end on day 1710
		t.Fatalf("%d frames, %v", frames, err)
	}
	if err := recorder().PNG(t.Context(), &still, 1e9); err != nil {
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

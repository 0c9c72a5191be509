package record

import (
	"context"
	"image"
	"image/color"
	"image/gif"
	"io"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/experiment"
	"frobworld/internal/text/problem"
)

const (
	defaultFrames = 150
	maxPixels     = 600_000_000 // over all frames, which are held in memory, a byte each
)

// A Span is the days that a GIF shows.
type Span struct {
	Start, End int64
	Every      int64 // days between frames; 0 to suit the length of the run
}

// GIF writes the run over a span of days. The last frame is the span's last
// day, or the run's, and stays for a while.
func (r *Recorder) GIF(ctx context.Context, out io.Writer, span Span) (frames int, err error) {
	status, err := experiment.Advance(ctx, r.World, span.Start)
	if err != nil {
		return 0, err
	}
	// A trial run finds how long the film will be.
	opening := r.World.Save(nil)
	last, err := experiment.Advance(ctx, r.World, span.End)
	if err == nil {
		err = r.World.Load(opening)
	}
	if err != nil {
		return 0, err
	}
	if span.Every == 0 {
		span.Every = max((last.Day-status.Day+defaultFrames-1)/defaultFrames, 1)
	}
	size := r.picture().Rect.Size()
	if n, most := (last.Day-status.Day)/span.Every+1, int64(maxPixels/(size.X*size.Y)); n > most {
		return 0, problem.Errorf("", "%d frames are over the limit of %d at this width; raise --every, or lower --day or --width", n, most)
	}

	film := newFilm(r.Model)
	for film.add(r.picture()); status != last; film.add(r.picture()) {
		if status, err = experiment.Advance(ctx, r.World, min(status.Day+span.Every, span.End)); err != nil {
			return 0, err
		}
	}
	film.Delay[len(film.Delay)-1] = 200
	return len(film.Image), gif.EncodeAll(out, &film.GIF)
}

// A film is a GIF whose palette holds the window's own colours.
type film struct {
	gif.GIF
	palette  color.Palette // the first is transparent, for pixels that have not changed
	nearest  map[color.RGBA]uint8
	previous []uint8
}

func newFilm(model *engine.Model) *film {
	f := &film{palette: color.Palette{color.RGBA{}, paint.Backdrop, paint.Soil, paint.Muted}, nearest: map[color.RGBA]uint8{}}
	shades := func(from, to color.RGBA, n int) {
		for i := range n {
			f.palette = append(f.palette, paint.Mix(from, to, float64(i+1)/float64(n)))
		}
	}
	shades(paint.Backdrop, paint.Ink, 12)
	for i := range 8 {
		shades(paint.Backdrop, paint.Series(i), 3)
		shades(paint.Backdrop, paint.Ramp(float64(i)/7), 4)
	}
	for i := range 48 {
		f.palette = append(f.palette, paint.Ramp(float64(i)/47))
	}
	each := (256 - len(f.palette)) / max(len(model.Groups), 1)
	for _, group := range model.Groups {
		shades(group.Color, paint.Bright(group.Color), each/8)
		shades(paint.Soil, group.Color, each-each/8)
	}
	return f
}

func (f *film) add(picture *image.RGBA) {
	frame := image.NewPaletted(picture.Rect, f.palette)
	if f.previous == nil {
		f.previous = make([]uint8, len(frame.Pix))
		f.Config = image.Config{ColorModel: f.palette, Width: picture.Rect.Dx(), Height: picture.Rect.Dy()}
	}
	var last color.RGBA
	var index uint8
	for i := range frame.Pix {
		if c := (color.RGBA{picture.Pix[4*i], picture.Pix[4*i+1], picture.Pix[4*i+2], 0xff}); c != last {
			if last, index = c, f.nearest[c]; index == 0 {
				index = uint8(1 + f.palette[1:].Index(c))
				f.nearest[c] = index
			}
		}
		if f.previous[i] != index {
			frame.Pix[i], f.previous[i] = index, index
		}
	}
	const hundredthsOfASecond = 8
	f.Image, f.Delay, f.Disposal = append(f.Image, frame), append(f.Delay, hundredthsOfASecond), append(f.Disposal, gif.DisposalNone)
}

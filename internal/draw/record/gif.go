package record

import (
	"image"
	"image/color"
	"image/gif"
	"io"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/text/problem"
)

const (
	defaultFrames = 150
	maxPixels     = 600_000_000 // over all frames, which are held in memory, a byte each

	mostLayers = 3 // that get colours of their own in the palette

	frameDelay     = 8 // in hundredths of a second
	lastFrameDelay = 200
)

// A Span is the days that a GIF shows.
type Span struct {
	Start, End int64
	Every      int64 // days between frames; 0 to suit the length of the run
}

// GIF writes the run over a span of days. The last frame is the span's last
// day, or the run's, and stays for a while.
func (r *Recorder) GIF(out io.Writer, span Span) (frames int, err error) {
	status, err := r.Advance(span.Start)
	if err != nil {
		return 0, err
	}
	last, err := r.trialRun(span.End)
	if err != nil {
		return 0, err
	}
	days := last.Day - status.Day
	if span.Every == 0 {
		span.Every = max((days+defaultFrames-1)/defaultFrames, 1)
	}
	opening := r.picture(status)
	needed := days/span.Every + 1
	most := int64(maxPixels / (opening.Rect.Dx() * opening.Rect.Dy()))
	if needed > most {
		const message = "%d frames are over the limit of %d at this width; raise --every, or lower --day or --width"
		return 0, problem.Errorf("", message, needed, most)
	}

	film := newFilm(r.Model)
	film.add(opening)
	for status != last {
		status, err = r.Advance(min(status.Day+span.Every, span.End))
		if err != nil {
			return 0, err
		}
		film.add(r.picture(status))
	}
	film.Delay[len(film.Delay)-1] = lastFrameDelay
	return len(film.Image), gif.EncodeAll(out, &film.GIF)
}

// trialRun finds how the run will stand on a day, or at its end, and then goes back.
func (r *Recorder) trialRun(day int64) (engine.Status, error) {
	goBack, err := r.Mark()
	if err != nil {
		return engine.Status{}, err
	}
	status, err := r.Advance(day)
	if err != nil {
		return status, err
	}
	return status, goBack()
}

// A film is a GIF whose palette holds the window's own colours.
type film struct {
	gif.GIF
	palette  color.Palette // the first is transparent, for pixels that have not changed
	nearest  map[color.RGBA]uint8
	previous []uint8
}

func newFilm(model *engine.Model) *film {
	theme := paint.DarkTheme()
	f := &film{palette: color.Palette{color.RGBA{}, theme.Backdrop, theme.Soil, theme.Muted}, nearest: map[color.RGBA]uint8{}}
	shades := func(from, to color.RGBA, n int) {
		for i := range n {
			f.palette = append(f.palette, paint.Mix(from, to, float64(i+1)/float64(n)))
		}
	}
	shades(theme.Backdrop, theme.Ink, 12)
	for i := range 8 {
		shades(theme.Backdrop, theme.Series(i), 3)
		shades(theme.Backdrop, theme.Ramp(float64(i)/7), 4)
	}
	for i := range 48 {
		f.palette = append(f.palette, theme.Ramp(float64(i)/47))
	}
	for _, layer := range model.Layers[:min(len(model.Layers), mostLayers)] {
		shades(theme.Soil, layer.Color, 6)
		shades(groundOf(model, &theme), layer.Color, 8)
	}
	each := (256 - len(f.palette)) / max(len(model.Groups), 1)
	for _, group := range model.Groups {
		shades(group.Color, theme.Legible(group.Color), each/8)
		shades(theme.Soil, group.Color, each-each/8)
	}
	return f
}

// groundOf returns the colour that a layer's tint is likeliest to lie on.
func groundOf(model *engine.Model, theme *paint.Theme) color.RGBA {
	for _, group := range model.Groups {
		if group.Shape == engine.Ground {
			return group.Color
		}
	}
	return theme.Soil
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
		c := color.RGBA{picture.Pix[4*i], picture.Pix[4*i+1], picture.Pix[4*i+2], 0xff}
		if c != last {
			last = c
			index = f.paletteIndex(c)
		}
		if f.previous[i] != index {
			frame.Pix[i] = index
			f.previous[i] = index
		}
	}
	f.Image = append(f.Image, frame)
	f.Delay = append(f.Delay, frameDelay)
	f.Disposal = append(f.Disposal, gif.DisposalNone)
}

// paletteIndex returns the nearest colour that is not the transparent one.
func (f *film) paletteIndex(c color.RGBA) uint8 {
	index, ok := f.nearest[c]
	if !ok {
		index = uint8(1 + f.palette[1:].Index(c))
		f.nearest[c] = index
	}
	return index
}

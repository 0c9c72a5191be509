package report

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image/color"
	"io"
	"math"
	"slices"
	"strings"

	"frobworld/internal/draw/pdf"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A figure is made for a journal's column of 85 mm. Lengths are in points.
const (
	columnWidth = pdf.ColumnWidth
	chartHeight = pdf.ChartHeight
	labelSize   = 8 // of the type that names an axis
	smallSize   = 7 // of all other type
	keyHeight   = 9.5
	pngDPI      = 400
)

// A figure is a chart with what it shows. It must look right at columnWidth by height, as its files have it.
// The PDF may draw it wider, a little shorter or much taller, and it may be drawn any number of times.
type figure struct {
	name       string // of its files
	title      string
	finding    string
	height     vg.Length // without the legend, which takes as many lines as it needs
	keepsShape bool      // whether the PDF must not stretch it, as for a map
	plot       *plot.Plot
	legend     legend
	marks      []mark // whose names go above it
}

// A legend goes above its chart, where it hides no data.
type legend struct {
	setting string // what the keys are values of, if anything
	keys    []string
	colours []color.Color // of the keys; the palette's if nil
}

func (f figure) legendHeight(width vg.Length) vg.Length {
	_, lines := f.legend.arrange(f.smallType(), width)
	return keyHeight * vg.Length(lines)
}

func (f figure) forPDF() pdf.Figure {
	return pdf.Figure{
		Title:        f.title,
		Finding:      f.finding,
		Height:       f.height,
		LegendHeight: f.legendHeight,
		KeepsShape:   f.keepsShape,
		Draw:         f.draw,
	}
}

func (f figure) smallType() draw.TextStyle {
	style := f.plot.X.Tick.Label
	style.Font = sans(smallSize)
	style.Rotation = 0
	style.XAlign = draw.XLeft
	style.YAlign = draw.YCenter
	return style
}

// draw fills a canvas with the figure, and folds or thins its labels to fit.
func (f figure) draw(canvas draw.Canvas) {
	const edge = 1.5 // so that no stroke is cut in half
	canvas = f.legend.draw(canvas, f.smallType())
	canvas = draw.Crop(canvas, edge, -edge, edge, -2*edge)
	fitted := *f.plot
	fitted.X.Label.Text = folded(fitted.X.Label.Text, fitted.X.Label.TextStyle, 0.8*canvas.Size().X, 2)
	fitted.Y.Label.Text = folded(fitted.Y.Label.Text, fitted.Y.Label.TextStyle, 0.78*canvas.Size().Y, 3)
	fitTicks(&fitted, canvas)
	canvas = nameMarks(canvas, &fitted, f.marks, f.smallType())
	fitted.Draw(canvas)
}

// An entry is a piece of a legend, in its place.
type entry struct {
	text string
	key  int // -1 for the name of the setting
	left vg.Length
	line int
}

const swatchWidth = 12 // with the space after it

func (l legend) arrange(style draw.TextStyle, width vg.Length) (entries []entry, lines int) {
	const gap, mostLines = 8, 3
	if l.keys == nil {
		return nil, 0
	}
	var left vg.Length
	add := func(text string, key int, indent vg.Length) {
		parts := strings.Split(folded(text, style, width-indent-2, mostLines), lineBreak)
		if left > 0 && (len(parts) > 1 || left+indent+style.Width(parts[0]) > width-2) {
			left = 0
			lines++
		}
		entries = append(entries, entry{text: parts[0], key: key, left: left, line: lines})
		for _, part := range parts[1:] {
			lines++
			entries = append(entries, entry{text: part, key: -1, left: indent, line: lines})
		}
		left += indent + style.Width(parts[len(parts)-1]) + gap
	}
	if l.setting != "" {
		add(l.setting+":", -1, 0)
		if left > width/2 { // the keys read better together
			left = width
		}
	}
	for i, key := range l.keys {
		add(key, i, swatchWidth)
	}
	return entries, lines + 1
}

// draw puts the legend at the top of a canvas, and returns the rest.
func (l legend) draw(canvas draw.Canvas, style draw.TextStyle) draw.Canvas {
	entries, lines := l.arrange(style, canvas.Size().X)
	for _, e := range entries {
		at := vg.Point{X: canvas.Min.X + 1 + e.left, Y: canvas.Max.Y - keyHeight*(vg.Length(e.line)+0.5)}
		if e.key >= 0 {
			swatch := draw.LineStyle{Color: colour(e.key, 0xff), Width: 2.5}
			if e.key < len(l.colours) {
				swatch.Color = l.colours[e.key]
			}
			canvas.StrokeLine2(swatch, at.X, at.Y-0.5, at.X+swatchWidth-3, at.Y-0.5)
			at.X += swatchWidth
		}
		canvas.FillText(style, at, e.text)
	}
	return draw.Crop(canvas, 0, 0, 0, -keyHeight*vg.Length(lines))
}

// folded breaks text into lines of some width, after a space or a sign if it can. What is left over becomes "…".
func folded(text string, style draw.TextStyle, width vg.Length, mostLines int) string {
	var lines []string
	rest := []rune(text)
	for style.Width(string(rest)) > width && len(rest) > 1 {
		fits := 1
		for fits < len(rest)-1 && style.Width(string(rest[:fits+1])+"…") <= width {
			fits++
		}
		if len(lines) == mostLines-1 {
			rest = append(rest[:fits], '…')
			break
		}
		cut := breakWithin(rest, fits)
		lines = append(lines, strings.TrimSpace(string(rest[:cut])))
		rest = rest[cut:]
	}
	return strings.Join(append(lines, string(rest)), lineBreak)
}

// breakWithin returns how much of some text to keep on a line that has room for so many letters.
func breakWithin(text []rune, room int) int {
	for _, signs := range []string{" ", "_.,=+-*/("} {
		for cut := room; cut > room/3; cut-- {
			if strings.ContainsRune(signs, text[cut-1]) {
				return cut
			}
		}
	}
	return room
}

// fitTicks keeps the labels of each axis from running into each other. Names are folded, and what is still crowded is thinned.
func fitTicks(p *plot.Plot, canvas draw.Canvas) {
	const gap, leastForName = 4, 26
	up := slices.Clone(p.Y.Tick.Marker.Ticks(p.Y.Min, p.Y.Max))
	for i := range up {
		up[i].Label = folded(up[i].Label, p.Y.Tick.Label, 0.5*canvas.Size().X, 2)
	}
	p.Y.Tick.Marker = plot.ConstantTicks(up)
	area := p.DataCanvas(canvas).Size()
	p.Y.Tick.Marker = thinned(up, p.Y, area.Y, func(label string) vg.Length {
		return smallSize * vg.Length(1+strings.Count(label, lineBreak))
	})
	if p.X.Tick.Label.Rotation != 0 {
		return
	}
	across := slices.Clone(p.X.Tick.Marker.Ticks(p.X.Min, p.X.Max))
	if _, areNames := p.X.Tick.Marker.(names); areNames {
		room := max(area.X/vg.Length(len(across))-gap-1, leastForName)
		for i := range across {
			across[i].Label = folded(across[i].Label, p.X.Tick.Label, room, 3)
		}
	}
	p.X.Tick.Marker = thinned(across, p.X, area.X, func(label string) vg.Length { return p.X.Tick.Label.Width(label) + gap })
}

// thinned keeps every tick, or every second or third, so that their labels have room along an axis of some length.
func thinned(ticks []plot.Tick, axis plot.Axis, length vg.Length, extent func(string) vg.Length) plot.ConstantTicks {
	for stride := 1; ; stride++ {
		var kept plot.ConstantTicks
		isCrowded := false
		for i := 0; i < len(ticks) && !isCrowded; i += stride {
			if i > 0 && ticks[i].Label != "" && ticks[i-stride].Label != "" {
				before := ticks[i-stride]
				apart := length * vg.Length(axis.Norm(ticks[i].Value)-axis.Norm(before.Value))
				isCrowded = max(apart, -apart) < (extent(ticks[i].Label)+extent(before.Label))/2
			}
			kept = append(kept, ticks[i])
		}
		if !isCrowded {
			return kept
		}
	}
}

func (f figure) writeSVG(w io.Writer) error {
	return f.write(w, vgsvg.New(columnWidth, f.height+f.legendHeight(columnWidth)))
}

func (f figure) writePNG(w io.Writer) error {
	picture := vgimg.NewWith(vgimg.UseWH(columnWidth, f.height+f.legendHeight(columnWidth)), vgimg.UseDPI(pngDPI))
	var encoded bytes.Buffer
	if err := f.write(&encoded, vgimg.PngCanvas{Canvas: picture}); err != nil {
		return err
	}
	const headerEnd = 33 // of the signature and the first chunk
	_, err := w.Write(slices.Insert(encoded.Bytes(), headerEnd, resolutionChunk()...))
	return err
}

// resolutionChunk tells the programs that place a PNG how large it is meant to be. Go's encoder does not write it.
func resolutionChunk() []byte {
	const length, inMetres = 9, 1
	perMetre := uint32(math.Round(pngDPI / 0.0254))
	chunk := binary.BigEndian.AppendUint32(nil, length)
	chunk = append(chunk, "pHYs"...)
	chunk = binary.BigEndian.AppendUint32(chunk, perMetre)
	chunk = binary.BigEndian.AppendUint32(chunk, perMetre)
	chunk = append(chunk, inMetres)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

func (f figure) write(w io.Writer, canvas vg.CanvasWriterTo) error {
	f.draw(draw.New(canvas))
	_, err := canvas.WriteTo(w)
	return err
}

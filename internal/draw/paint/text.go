package paint

import (
	"image"
	"image/color"
	"image/draw"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// A Style is a typeface and a size.
type Style int

// The styles.
const (
	Body Style = iota
	Small
	Bold
	Title
	Code
)

var styles = [...]struct {
	font func() *opentype.Font
	size float64
}{
	Body: {parsed(goregular.TTF), 13}, Small: {parsed(goregular.TTF), 11.5},
	Bold: {parsed(gobold.TTF), 13}, Title: {parsed(gobold.TTF), 19}, Code: {parsed(gomono.TTF), 11.5},
}

func parsed(ttf []byte) func() *opentype.Font {
	return sync.OnceValue(func() *opentype.Font {
		f, err := opentype.Parse(ttf)
		if err != nil {
			panic(err) // the fonts are part of the program
		}
		return f
	})
}

// LineHeight returns the distance between lines of text.
func (s Style) LineHeight() float64 { return styles[s].size * 1.4 }

// Align is where text stands in its box.
type Align float64

// The alignments.
const (
	Left   Align = 0
	Centre Align = 0.5
	Right  Align = 1
)

// capHeight is the height of a capital, as a share of the size.
const capHeight = 0.72

// phases is how many positions within a pixel a glyph is rendered for. With
// one, the spacing of small text is visibly uneven.
const phases = 3

type face struct {
	font   font.Face
	glyphs map[rune]*glyph
}

type glyph struct {
	masks   [phases]*image.Alpha
	advance float64
}

func (c *Canvas) face(style Style) *face {
	if c.faces[style] == nil {
		f, _ := opentype.NewFace(styles[style].font(), &opentype.FaceOptions{Size: styles[style].size * c.Scale, DPI: 72}) // never fails
		c.faces[style] = &face{font: f, glyphs: map[rune]*glyph{}}
	}
	return c.faces[style]
}

func (f *face) glyph(r rune) *glyph {
	if g := f.glyphs[r]; g != nil {
		return g
	}
	g := &glyph{}
	shown := max(r, ' ')
	for phase := range g.masks {
		bounds, mask, at, advance, _ := f.font.Glyph(fixed.Point26_6{X: fixed.Int26_6(64 * phase / phases)}, shown)
		g.masks[phase] = image.NewAlpha(bounds)
		g.advance = float64(advance) / 64
		if mask != nil {
			draw.Draw(g.masks[phase], bounds, mask, at, draw.Src)
		}
	}
	f.glyphs[r] = g
	return g
}

// Width returns how wide text is.
func (c *Canvas) Width(text string, style Style) (width float64) {
	f := c.face(style)
	for _, r := range text {
		width += f.glyph(r).advance
	}
	return width / c.Scale
}

// Text draws one line, centred in the height of a box, and returns its width.
// A line that is too long ends in an ellipsis.
func (c *Canvas) Text(b Box, text string, style Style, align Align, colour color.RGBA) float64 {
	width := c.Width(text, style)
	if width > b.W+0.5 {
		text = text[:c.fitting(text, style, b.W-c.Width("…", style))] + "…"
		width = c.Width(text, style)
	}
	f := c.face(style)
	x := (b.X + (b.W-width)*float64(align)) * c.Scale
	baseline := round((b.Centre().Y + styles[style].size*capHeight/2) * c.Scale)
	for _, r := range text {
		g := f.glyph(r)
		thirds := max(round(x*phases), 0)
		c.print(g.masks[thirds%phases], image.Pt(thirds/phases, baseline), colour)
		x += g.advance
	}
	return width
}

// TextUp draws one line that reads from bottom to top, in the middle of a box.
func (c *Canvas) TextUp(b Box, text string, style Style, colour color.RGBA) {
	f := c.face(style)
	y := (b.Centre().Y + c.Width(text, style)/2) * c.Scale
	baseline := round((b.Centre().X + styles[style].size*capHeight/2) * c.Scale)
	for _, r := range text {
		g := f.glyph(r)
		thirds := max(round(y*phases), 0)
		flat := g.masks[(phases-thirds%phases)%phases]
		turned := image.NewAlpha(image.Rect(flat.Rect.Min.Y, -flat.Rect.Max.X, flat.Rect.Max.Y, -flat.Rect.Min.X))
		for i, alpha := range flat.Pix {
			column, row := flat.Rect.Min.X+i%flat.Stride, flat.Rect.Min.Y+i/flat.Stride
			turned.Pix[turned.PixOffset(row, -1-column)] = alpha
		}
		c.print(turned, image.Pt(baseline, (thirds+phases-1)/phases), colour)
		y -= g.advance
	}
}

// Flow draws text at the left of a box, and cuts that and a gap off the box.
func (c *Canvas) Flow(b *Box, text string, style Style, colour color.RGBA, gap float64) {
	if b.W > 12 {
		b.CutLeft(c.Text(*b, text, style, Left, colour) + gap)
	}
}

// fitting returns how many bytes of text fit a width.
func (c *Canvas) fitting(text string, style Style, width float64) int {
	f := c.face(style)
	for i, r := range text {
		width -= f.glyph(r).advance / c.Scale
		if width < 0 {
			return i
		}
	}
	return len(text)
}

// Wrap breaks text into lines no wider than width, at spaces where it can.
func (c *Canvas) Wrap(text string, style Style, width float64) []string {
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		for {
			n := c.fitting(line, style, width)
			if n == 0 || n == len(line) {
				break
			}
			if space := strings.LastIndexByte(line[:n+1], ' '); space > 0 {
				n = space
			}
			lines = append(lines, line[:n])
			line = strings.TrimPrefix(line[n:], " ")
		}
		lines = append(lines, line)
	}
	return lines
}

// Paragraph draws wrapped text at the top of a box, and cuts that off the box.
func (c *Canvas) Paragraph(b *Box, text string, style Style, colour color.RGBA) {
	for _, line := range c.Wrap(text, style, b.W) {
		c.Text(b.CutTop(style.LineHeight()), line, style, Left, colour)
	}
}

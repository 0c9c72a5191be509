package paint

import (
	"fmt"
	"image/color"

	"frobworld/engine"
	"frobworld/internal/draw/family"
)

const (
	swatchWidth = 13
	captionGap  = 4 // between a swatch and its caption
	entryGap    = 11
)

// A keyEntry is one group in the key, drawn once at each of some sizes.
type keyEntry struct {
	group   *engine.Group
	caption string
	sizes   []uint8
}

// keyEntries lists the groups that a survey has met, or all for nil. A brief key does not say what size means.
func keyEntries(model *engine.Model, survey *Survey, brief bool) []keyEntry {
	var entries []keyEntry
	for i := range model.Groups {
		if survey != nil && !survey.Met[i] {
			continue
		}
		group := &model.Groups[i]
		entry := keyEntry{group, group.Name, []uint8{255}}
		if group.SizeMeans != "" && !brief {
			entry.caption += " by " + group.SizeMeans
			entry.sizes = []uint8{20, 255}
		}
		entries = append(entries, entry)
	}
	return entries
}

func (t *Theme) keyColour(group *engine.Group, size uint8, survey *Survey) color.RGBA {
	switch {
	case group.Shape == engine.Ground:
		return t.groundColour(group, size)
	case group.HasTraits && survey.Counts != nil:
		return t.Ink
	}
	return t.Solid(group.Color)
}

// A KeyItem is an entry of a key, for a front end that writes its own text.
type KeyItem struct {
	Caption  string
	Swatches []Swatch
}

// A Swatch is a sample of what the map has.
type Swatch struct {
	Shape  engine.Shape
	Colour color.RGBA
	Size   float64 // 1 for the largest of its shape
}

// GroupItems lists what [Canvas.GroupKey] draws.
func (t *Theme) GroupItems(model *engine.Model, survey *Survey) []KeyItem {
	var items []KeyItem
	for _, entry := range keyEntries(model, survey, false) {
		item := KeyItem{Caption: entry.caption}
		for _, size := range entry.sizes {
			swatch := Swatch{Shape: entry.group.Shape, Colour: t.keyColour(entry.group, size, survey), Size: 1}
			if swatch.Shape != engine.Ground {
				swatch.Size = radius(entry.group, size) / radius(entry.group, 255)
			}
			item.Swatches = append(item.Swatches, swatch)
		}
		items = append(items, item)
	}
	return items
}

// TraitItems lists what [Canvas.TraitKey] draws for families or levels. A ramp has no items.
func (t *Theme) TraitItems(survey *Survey) []KeyItem {
	disc := func(colour color.RGBA) Swatch { return Swatch{Shape: engine.Disc, Colour: colour, Size: 1} }
	var items []KeyItem
	if survey.Families == nil {
		for i, level := range survey.Levels {
			items = append(items, KeyItem{level, []Swatch{disc(t.Series(i))}})
		}
		return items
	}
	large := KeyItem{Caption: colouredFamilies}
	for colour := range family.Colours {
		large.Swatches = append(large.Swatches, disc(t.Family(colour)))
	}
	return []KeyItem{large, {otherFamilies, []Swatch{disc(t.Family(family.Other))}}}
}

func (c *Canvas) entriesWidth(entries []keyEntry) (width float64) {
	for _, entry := range entries {
		width += swatchWidth*float64(len(entry.sizes)) + captionGap + c.Width(entry.caption, Small) + entryGap
	}
	return width
}

// GroupKeyWidth returns the least room in which GroupKey can name every group of a model.
func (c *Canvas) GroupKeyWidth(model *engine.Model) float64 {
	return c.entriesWidth(keyEntries(model, nil, true))
}

// GroupKey draws what each group that the world has had looks like, at the left of a box, and cuts that off the box.
func (c *Canvas) GroupKey(b *Box, model *engine.Model, survey *Survey) {
	entries := keyEntries(model, survey, false)
	if c.entriesWidth(entries) > b.W {
		entries = keyEntries(model, survey, true)
	}
	for i, entry := range entries {
		if c.entriesWidth(entries[i:i+1])-entryGap > b.W {
			return
		}
		for _, size := range entry.sizes {
			swatch := b.CutLeft(swatchWidth)
			colour := c.keyColour(entry.group, size, survey)
			if entry.group.Shape == engine.Ground {
				c.Fill(swatch.Middle(12, 12), colour)
			} else {
				c.Shape(entry.group.Shape, swatch.Centre(), 10*radius(entry.group, size), colour)
			}
		}
		b.CutLeft(captionGap)
		c.caption(b, entry.caption, entryGap)
	}
}

// caption draws a word of a key whole, at the left of a box, and cuts that and a gap off the box.
func (c *Canvas) caption(b *Box, text string, gap float64) {
	c.Text(b.CutLeft(c.Width(text, Small)), text, Small, Left, c.Muted)
	b.CutLeft(gap)
}

// LayerKeyWidth returns the room that LayerKey takes for a layer. One of areas takes none, since the map names those.
func (c *Canvas) LayerKeyWidth(layer *engine.Layer) float64 {
	if layer.Areas != nil {
		return 0
	}
	return swatchWidth + captionGap + c.Width(layer.Name, Small) + entryGap
}

// LayerKey draws what a layer looks like at the left of a box, if it fits, and cuts that off the box.
func (c *Canvas) LayerKey(b *Box, layer *engine.Layer) {
	width := c.LayerKeyWidth(layer)
	if width == 0 || width-entryGap > b.W {
		return
	}
	swatch := b.CutLeft(swatchWidth).Middle(12, 12)
	c.Fill(swatch, c.Legible(layer.Color))
	c.Fill(swatch.Inset(1, 1), c.Soil)
	b.CutLeft(captionGap)
	c.caption(b, layer.Name, entryGap)
}

const (
	rampWidth      = 64
	rampGap        = 5
	familyDotWidth = 7

	colouredFamilies = "large"
	otherFamilies    = "others"
)

// ScaleEnds returns what stands at each end of a ramp, such as "fast 5" and "36 slow".
func (s *Survey) ScaleEnds() (low, high string) {
	low = Short(s.Min)
	if s.Low != "" {
		low = s.Low + " " + low
	}
	high = Short(s.Max)
	if s.High != "" {
		high += " " + s.High
	}
	return low, high
}

func (c *Canvas) levelWidth(name string) float64 {
	return swatchWidth + c.Width(name, Small) + entryGap
}

// TraitKeyWidth returns the room that TraitKey would like.
func (c *Canvas) TraitKeyWidth(survey *Survey) (width float64) {
	switch {
	case survey.Counts == nil:
		return 0
	case survey.Families != nil:
		return familyDotWidth*(family.Colours-1) + c.levelWidth(colouredFamilies) + c.levelWidth(otherFamilies)
	case survey.Levels != nil:
		for _, level := range survey.Levels {
			width += c.levelWidth(level)
		}
		return width
	}
	// The ends have room for any number, so that the key stands still as they change.
	const numberWidth = 27
	return c.Width(survey.Low+" "+survey.High+" ", Small) + 2*(numberWidth+rampGap) + rampWidth
}

// TraitKey draws the colour scale.
func (c *Canvas) TraitKey(b Box, survey *Survey) {
	switch {
	case survey.Counts == nil:
	case survey.Families != nil:
		c.familyKey(b)
	case survey.Levels != nil:
		c.levelKey(b, survey.Levels)
	default:
		c.rampKey(b, survey)
	}
}

func (c *Canvas) familyKey(b Box) {
	for colour := range family.Colours {
		c.Fill(b.CutLeft(familyDotWidth).Middle(familyDotWidth, 10), c.Family(colour))
	}
	b.CutLeft(captionGap)
	c.caption(&b, colouredFamilies, entryGap)
	c.Fill(b.CutLeft(10).Middle(10, 10), c.Family(family.Other))
	b.CutLeft(captionGap)
	c.caption(&b, otherFamilies, 0)
}

// levelKey names as many levels as fit, and counts the rest.
func (c *Canvas) levelKey(b Box, levels []string) {
	for i, level := range levels {
		needed := c.levelWidth(level) - entryGap
		if i < len(levels)-1 {
			needed += entryGap + c.Width("+9", Small)
		}
		if needed > b.W {
			c.caption(&b, fmt.Sprint("+", len(levels)-i), 0)
			return
		}
		c.Shape(engine.Disc, b.CutLeft(swatchWidth).Centre(), 5, c.Series(i))
		c.caption(&b, level, entryGap)
	}
}

func (c *Canvas) rampKey(b Box, survey *Survey) {
	low, high := survey.ScaleEnds()
	c.caption(&b, low, rampGap)
	b.CutRight(c.Text(b, high, Small, Right, c.Muted) + rampGap)
	bar := b.Middle(b.W, 10)
	for x := 0.0; x < bar.W; x++ {
		c.Fill(Box{bar.X + x, bar.Y, 1, bar.H}, c.Ramp(x/bar.W))
	}
}

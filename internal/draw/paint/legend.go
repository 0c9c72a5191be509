package paint

import "frobworld/engine"

// GroupKey draws what each group looks like, at the left of a box, and cuts that off the box.
func (c *Canvas) GroupKey(b *Box, model *engine.Model, survey *Survey) {
	captions := make([]string, len(model.Groups))
	width := 0.0
	for i, group := range model.Groups {
		captions[i] = group.Name
		if group.SizeMeans != "" {
			captions[i] += " by " + group.SizeMeans
		}
		width += c.Width(captions[i], Small) + 34
	}
	cramped := width > b.W
	for i := range model.Groups {
		group := &model.Groups[i]
		sizes := []uint8{255}
		if cramped {
			captions[i] = group.Name
		} else if group.SizeMeans != "" {
			sizes = []uint8{20, 255}
		}
		for _, size := range sizes {
			colour := c.Solid(group.Color)
			swatch := b.CutLeft(13)
			if group.HasTraits && survey.Counts != nil {
				colour = c.Ink
			}
			if group.Shape == engine.Ground {
				c.Fill(swatch.Middle(12, 12), c.groundColour(group, size))
			} else {
				c.Shape(group.Shape, swatch.Centre(), 10*radius(group, size), colour)
			}
		}
		b.CutLeft(4)
		c.Flow(b, captions[i], Small, c.Muted, 12)
	}
}

// TraitKeyWidth returns the room that TraitKey would like.
func (c *Canvas) TraitKeyWidth(survey *Survey) (width float64) {
	if survey.Levels == nil {
		return 120
	}
	for _, level := range survey.Levels {
		width += c.Width(level, Small) + 24
	}
	return width
}

// TraitKey draws the colour scale.
func (c *Canvas) TraitKey(b Box, survey *Survey) {
	if survey.Counts == nil {
		return
	}
	for i, level := range survey.Levels {
		if b.W > 30 {
			c.Shape(engine.Disc, b.CutLeft(14).Centre(), 5, c.Series(i))
			c.Flow(&b, level, Small, c.Muted, 10)
		}
	}
	if survey.Levels != nil {
		return
	}
	c.Flow(&b, Short(survey.Min), Small, c.Muted, 5)
	b.CutRight(c.Text(b, Short(survey.Max), Small, Right, c.Muted) + 5)
	bar := b.Middle(b.W, 10)
	for x := 0.0; x < bar.W; x++ {
		c.Fill(Box{bar.X + x, bar.Y, 1, bar.H}, c.Ramp(x/bar.W))
	}
}

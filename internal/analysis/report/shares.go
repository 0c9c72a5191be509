package report

import (
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/draw/family"
)

// A band is the size of a species or a family at each sample.
type band struct {
	name  string
	sizes []float64
}

const (
	mostBands = 7
	theRest   = "others"
)

// kindsOf returns the metrics that count a world's species, or else its populations.
func kindsOf(model *engine.Model) []string {
	if len(model.Species) > 1 {
		return model.Species
	}
	var counts []string
	for _, population := range model.Populations {
		counts = append(counts, population.Count)
	}
	return counts
}

// shares draws the species of the typical run, or its founder families if it has but one kind of creature.
func (p *portrait) shares() []figure {
	bands := p.speciesBands()
	if p.families {
		bands = familyBands(p.typical.families)
	}
	if len(bands) == 0 {
		return nil
	}
	totals := make([]float64, len(bands[0].sizes))
	for _, b := range bands {
		floats.Add(totals, b.sizes)
	}
	for len(totals) > 0 && totals[len(totals)-1] == 0 {
		totals = totals[:len(totals)-1]
	}
	if len(totals) < 2 {
		return nil
	}
	c := p.newTimeChart("share of the living (%)")
	if p.families {
		finding, samples := p.familyFinding(bands, totals)
		c.setting = "founder"
		c.stack(bands, totals[:samples], p.typical.every)
		return []figure{c.figure("shares-families", "The shares of the founders' families in "+p.subject()+".", finding)}
	}
	c.stack(bands, totals, p.typical.every)
	title := fmt.Sprintf("The share of each %s in %s.", kindWord(p.replayed), p.subject())
	return []figure{c.figure("shares-species", title, p.speciesFinding(bands, totals))}
}

// kindWord is what a world calls its species.
func kindWord(model *engine.Model) string {
	if len(model.Traits) > 0 && model.Traits[0].Levels != nil {
		return model.Traits[0].Label
	}
	return "species"
}

// speciesBands includes any creatures that belong to no species.
func (p *portrait) speciesBands() []band {
	var bands []band
	for _, metric := range kindsOf(p.replayed) {
		bands = append(bands, band{p.metric(metric).Label, p.typical.series(metric)})
	}
	rest := make([]float64, len(p.typical.metrics[0]))
	if len(p.replayed.Populations) == 1 {
		copy(rest, p.typical.series(p.replayed.Populations[0].Count))
		for _, b := range bands {
			floats.Sub(rest, b.sizes)
		}
	}
	return largestBands(bands, rest)
}

func familyBands(censuses []family.Census) []band {
	sizes := map[engine.ID][]float64{}
	rest := make([]float64, len(censuses))
	for i, census := range censuses {
		rest[i] = float64(census.Sizes[family.Other])
		for colour, founder := range census.Founders {
			if founder == 0 {
				continue
			}
			if sizes[founder] == nil {
				sizes[founder] = make([]float64, len(censuses))
			}
			sizes[founder][i] = float64(census.Sizes[colour])
		}
	}
	var bands []band
	for _, founder := range slices.Sorted(maps.Keys(sizes)) {
		bands = append(bands, band{fmt.Sprint(founder), sizes[founder]})
	}
	slices.SortStableFunc(bands, byBulk)
	return largestBands(bands, rest)
}

func byBulk(a, b band) int { return cmp.Compare(floats.Sum(b.sizes), floats.Sum(a.sizes)) }

// largestBands keeps as many bands as there are colours for, and adds the others to the rest.
func largestBands(bands []band, rest []float64) []band {
	if len(bands) > mostBands {
		slices.SortStableFunc(bands, byBulk)
		for _, b := range bands[mostBands:] {
			floats.Add(rest, b.sizes)
		}
		bands = bands[:mostBands]
	}
	if floats.Sum(rest) > 0 {
		bands = append(bands, band{theRest, rest})
	}
	return bands
}

// familyFinding also returns how many samples are worth drawing, since nothing changes once a single family is left.
func (p *portrait) familyFinding(bands []band, totals []float64) (finding string, samples int) {
	censuses := p.typical.families[:len(totals)]
	last := len(totals) - 1
	largest := slices.Max(censuses[last].Sizes[:family.Colours])
	founder := censuses[last].Founders[slices.Index(censuses[last].Sizes[:], largest)]
	finding = fmt.Sprintf("A family is a founder, named by its id, and its descendants through first parents. Day 0 had %d. ", censuses[0].Families)
	if censuses[last].Families > 1 || len(bands) == 1 {
		const form = "Day %d had %d, and the largest, of founder %d, made up %s of the living."
		return finding + fmt.Sprintf(form, censuses[last].Day, censuses[last].Families, founder, stats.Percent(float64(largest)/totals[last])), last + 1
	}
	alone := last
	for alone > 0 && censuses[alone-1].Families == 1 && slices.Contains(censuses[alone-1].Founders[:], founder) {
		alone--
	}
	finding += fmt.Sprintf("From day %d on, all the living descend from founder %d.", censuses[alone].Day, founder)
	samples = min(max(alone*5/4, 10), last) + 1
	if samples <= last {
		finding += " The chart stops soon after that."
	}
	return finding, samples
}

func (p *portrait) speciesFinding(bands []band, totals []float64) string {
	last := len(totals) - 1
	var fates []string
	for _, b := range bands {
		seen := last
		for seen >= 0 && b.sizes[seen] == 0 {
			seen--
		}
		var shares []float64
		for i := last / 2; i <= last; i++ {
			shares = append(shares, b.sizes[i]/max(totals[i], 1))
		}
		low, high := stats.Percent(slices.Min(shares)), stats.Percent(slices.Max(shares))
		switch {
		case seen < 0:
			fates = append(fates, b.name+" never seen")
		case seen < last:
			fates = append(fates, fmt.Sprintf("%s gone by day %d", b.name, int64(seen+1)*p.typical.every))
		case low == high:
			fates = append(fates, fmt.Sprintf("%s at %s throughout", b.name, low))
		default:
			fates = append(fates, fmt.Sprintf("%s between %s and %s", b.name, low, high))
		}
	}
	return "In the second half of the chart: " + strings.Join(fates, "; ") + "."
}

// stack draws bands on top of each other, as shares of their totals.
func (c *chart) stack(bands []band, totals []float64, every int64) {
	const mostPoints = 700
	samples := spread(len(totals), mostPoints)
	top := slices.Clone(totals)
	c.colours = make([]color.Color, len(bands))
	// Each band is filled down to the axis and the next covers its lower part, so that no seams show.
	for i, b := range slices.Backward(bands) {
		c.colours[i] = colour(i, 0xff)
		if b.name == theRest {
			c.colours[i] = color.Gray{0xcc}
		}
		outline := plotter.XYs{{}}
		for _, sample := range samples {
			outline = append(outline, plotter.XY{X: float64(int64(sample) * every), Y: 100 * top[sample] / max(totals[sample], 1)})
		}
		c.area(append(outline, plotter.XY{X: outline[len(outline)-1].X}), c.colours[i])
		floats.Sub(top, b.sizes[:len(top)])
	}
	for _, b := range bands {
		c.keys = append(c.keys, b.name)
	}
	c.Y.Min, c.Y.Max = 0, 100
	c.Y.Tick.Marker = plot.ConstantTicks(roundTicks(0, 100))
	c.addMarks() // again, since the data have hidden them
}

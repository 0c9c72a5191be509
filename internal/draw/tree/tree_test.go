package tree

import (
	"encoding/xml"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/draw/family"
)

// comb is one line of descent, with a living twig on every so-manyth creature.
func comb(size, twigEvery int) *Figure {
	random := rand.New(rand.NewPCG(1, 2))
	f := &Figure{Day: int64(size)}
	trunk := -1
	for i := range size {
		c := family.Member{Parent: trunk, Born: int64(i), End: int64(i + 2), Value: strconv.Itoa(random.IntN(30))}
		if i%twigEvery == twigEvery-1 || i == size-1 {
			c.Alive = true
			c.End = f.Day
		} else {
			trunk = i
		}
		f.Creatures = append(f.Creatures, c)
	}
	return f
}

// textOf draws a figure, and returns its SVG, which must be well formed, and the words in that.
func textOf(t *testing.T, f *Figure) (svg, words string) {
	t.Helper()
	var out strings.Builder
	if err := f.SVG(&out); err != nil {
		t.Fatal(err)
	}
	decoder := xml.NewDecoder(strings.NewReader(out.String()))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return out.String(), words
		}
		if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok && strings.TrimSpace(string(text)) != "" {
			words += string(text) + "|"
		}
	}
}

func TestAHugeTreeMakesASmallFile(t *testing.T) {
	for _, wholeLives := range []bool{false, true} {
		f := comb(100_000, 50)
		f.WholeLives = wholeLives
		svg, _ := textOf(t, f)
		if len(svg) > 1<<20 {
			t.Errorf("with whole lives %v, the SVG has %d bytes", wholeLives, len(svg))
		}
		if wholeLives && !strings.Contains(svg, `preserveAspectRatio="none" xlink:href="data:image/png;`) {
			t.Error("the band is not a PNG that fills its place")
		}
	}
}

func TestWordsStayText(t *testing.T) {
	f := &Figure{Title: "<b> & \x01\xff", Trait: engine.Trait{Label: "kind"}, Creatures: []family.Member{
		{Parent: -1, Alive: true, Value: "</text>"},
		{Parent: -1, Alive: true},
	}}
	_, words := textOf(t, f)
	for _, want := range []string{"<b> & ?|", "|kind|</text>|not known|", "|alive on day 0|"} {
		if !strings.Contains(words, want) {
			t.Errorf("%q is not among %q", want, words)
		}
	}
}

func TestEachFamilyHasABlockOfSlots(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	f := &Figure{WholeLives: true}
	for i := range 200 {
		f.Creatures = append(f.Creatures, family.Member{Parent: random.IntN(i+1) - 1})
	}
	o := f.arrange()
	families := make([][]int, len(f.Creatures))
	for i := range f.Creatures {
		for ancestor := i; ancestor >= 0; ancestor = f.Creatures[ancestor].Parent {
			families[ancestor] = append(families[ancestor], o.slot[i])
		}
	}
	for i, slots := range families {
		if slices.Max(slots)-slices.Min(slots)+1 != len(slots) {
			t.Errorf("the family of %d has the slots %v", i, slots)
		}
	}
	if distinct := len(slices.Compact(slices.Sorted(slices.Values(o.slot)))); distinct != 200 || o.slots != 200 {
		t.Errorf("200 creatures have %d of %d slots", distinct, o.slots)
	}
}

func TestABandIsAsHighAsThePopulation(t *testing.T) {
	f := &Figure{Day: gridColumns - 1, WholeLives: true, Creatures: []family.Member{
		{Parent: -1, End: 300, Value: "a"},
		{Parent: 0, Born: 100, End: 200, Value: "a"},
		{Parent: 0, Born: 400, End: gridColumns - 1, Alive: true, Value: "b"}, // after its parent's death
	}}
	b := newBand(f, newScale(f), newDayAxis(f))
	for day, want := range map[int]int{50: gridRows / 2, 150: gridRows, 350: 0, gridColumns - 1: gridRows / 2} {
		filled := 0
		for row := range gridRows {
			if b.cells.at(day, row) != blank {
				filled++
			}
		}
		if filled != want {
			t.Errorf("day %d fills %d rows, want %d", day, filled, want)
		}
	}
	if _, words := textOf(t, f); !strings.Contains(words, "|a|b|") {
		t.Errorf("the legend is not in %q", words)
	}
}

func TestACellMergesItsLines(t *testing.T) {
	for isRamp, want := range map[bool]shade{true: 3, false: 1} {
		g := newGrid(&scale{isRamp: isRamp}, 1, 1)
		for _, s := range []shade{6, 1, 1, 6, 1} {
			g.add(0, 0, s)
		}
		if got := g.at(0, 0); got != want {
			t.Errorf("with a ramp %v, the cell has the shade %d, want %d", isRamp, got, want)
		}
	}
}

func TestRecentForksStretchTheAxis(t *testing.T) {
	f := comb(1000, 10)
	if a := newDayAxis(f); a.isStretched() {
		t.Errorf("evenly spread forks stretch the axis from day %d", a.knee)
	}
	for i := range f.Creatures[1:] {
		f.Creatures[i+1].Born += 99_000
	}
	f.Day += 99_000
	a := newDayAxis(f)
	if a.knee != 99_000 || a.position(49_500) != kneeAt/2 || a.position(99_000) != kneeAt || a.column(f.Day) != gridColumns-1 {
		t.Errorf("the axis is %+v", a)
	}
}

func TestTheSampleHasItsSize(t *testing.T) {
	for _, living := range []int{mostLines + 1, 1000} {
		f := comb(2*living, 2)
		lines := newLineTree(f, newScale(f), newDayAxis(f))
		strong := 0
		for i, c := range f.Creatures {
			if c.Alive && lines.lineOf(i).strong {
				strong++
			}
		}
		if strong != sampleSize {
			t.Errorf("%d of %d lines are strong", strong, living)
		}
	}
}

package plan

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"frobworld/internal/testkit"
	"frobworld/params"
)

func varied(texts ...string) (entries []Entry) {
	for _, text := range texts {
		name, values, _ := strings.Cut(text, "=")
		entries = append(entries, Entry{Name: name, Values: []string{values}, Where: "--vary"})
	}
	return entries
}

// sampled returns each point's label on each axis.
func sampled(t *testing.T, preset *params.Preset, size int, texts ...string) [][]string {
	t.Helper()
	axes, layout, err := NewSample(preset, varied(texts...), size)
	if err != nil {
		t.Fatal(err)
	}
	labels := make([][]string, len(axes))
	for _, at := range layout.At {
		for i, axis := range axes {
			labels[i] = append(labels[i], axis.Labels[at[i]])
		}
	}
	return labels
}

func TestASampleHasOnePointInEachStratum(t *testing.T) {
	preset := testkit.Load(t, "course").Preset
	labels := sampled(t, preset, 50, "FROB_MASS_TAX_MILLS=-500000:499999", "INIT_ROCKS=990:0:-10", "INIT_FROBS=30,10,20,50,40")
	for axis, stratumOf := range []func(int) int{
		func(value int) int { return (value + 500000) / 20000 },
		func(value int) int { return value / 20 },
	} {
		var strata []int
		for _, label := range labels[axis] {
			value, _ := strconv.Atoi(label)
			strata = append(strata, stratumOf(value))
		}
		if slices.IsSorted(strata) {
			t.Errorf("axis %d is not shuffled", axis)
		}
		slices.Sort(strata)
		if strata = slices.Compact(strata); len(strata) != 50 || strata[0] != 0 || strata[49] != 49 {
			t.Errorf("axis %d has the strata %v", axis, strata)
		}
	}
	if slices.ContainsFunc(labels[1], func(label string) bool { return !strings.HasSuffix(label, "0") }) {
		t.Errorf("not all of %v are on a step", labels[1])
	}
	counts := map[string]int{}
	for _, label := range labels[2] {
		counts[label]++
	}
	for _, value := range []string{"10", "20", "30", "40", "50"} {
		if counts[value] != 10 {
			t.Errorf("the list's values come %v times", counts)
		}
	}
}

// Stored folders resume only while the same command gives these very points.
func TestASampleIsFixedByItsRanges(t *testing.T) {
	preset := testkit.Load(t, "course").Preset
	const want = "143 66 560 796 634 361 235 446"
	alone := strings.Join(sampled(t, preset, 8, "INIT_ROCKS=0:799")[0], " ")
	second := strings.Join(sampled(t, preset, 8, "INIT_FROBS=1:99", "init_rocks=0:799")[1], " ")
	if alone != want || second != want {
		t.Errorf("the values are %s alone, and %s after another setting", alone, second)
	}
}

func TestARangeOfAnyWidthHasBothItsEnds(t *testing.T) {
	whole := params.Param{Min: math.MinInt64, Max: math.MaxInt64}
	decimal := params.Param{Kind: params.Decimal, Max: params.One}
	cases := []struct {
		param             *params.Param
		item              string
		first, next, last string
	}{
		{&whole, "-9223372036854775807:9223372036854775807", "-9223372036854775807", "-9223372036854775806", "9223372036854775807"},
		{&whole, "0:10:4", "0", "4", "10"},
		{&whole, "10:0:-4", "0", "2", "10"},
		{&decimal, "0.1:0.2", "0.1", "0.100001", "0.2"},
		{&decimal, "0:1:0.25", "0", "0.25", "1"},
	}
	for _, c := range cases {
		p, err := rangePool(c.param, c.item)
		if err != nil {
			t.Fatal(err)
		}
		first, _ := p.Value(0)
		next, _ := p.Value(1)
		last, _ := p.Value(p.Size - 1)
		if first != c.first || next != c.next || last != c.last {
			t.Errorf("%s has the values %s, %s ... %s", c.item, first, next, last)
		}
	}
}

func TestAMoveIsRoundedToTheNearestUnit(t *testing.T) {
	cases := []struct {
		percent string
		value   int64
		want    string
	}{
		{"25%", 100, "25"},
		{"25%", -200, "50"},
		{"25%", 2, "1"},
		{"25%", 1, "0"},
		{"2.5 %", 1000, "25"},
		{"100%", math.MinInt64, "9223372036854775808"},
	}
	for _, c := range cases {
		percent, err := ParsePercent(c.percent)
		if got := percent.of(c.value).String(); err != nil || got != c.want {
			t.Errorf("%s of %d is %s (%v); want %s", c.percent, c.value, got, err, c.want)
		}
	}
}

func TestListedPointsKeepTheirOrder(t *testing.T) {
	list := PointList{Names: []string{"init_frobs", "INIT_ROCKS"}, Points: [][]string{{"20", "5"}, {"10", "5"}, {"20", "7"}}}
	axes, layout, err := list.Design(testkit.Load(t, "course").Preset)
	if err != nil {
		t.Fatal(err)
	}
	p := Plan{Design: Design{Axes: axes, Layout: layout}}
	for point, want := range []string{"INIT_FROBS=20 INIT_ROCKS=5", "INIT_FROBS=10 INIT_ROCKS=5", "INIT_FROBS=20 INIT_ROCKS=7"} {
		if got := p.Describe(point); got != want {
			t.Errorf("point %d is %s; want %s", point, got, want)
		}
	}
}

func TestADamagedLayoutIsRefused(t *testing.T) {
	for _, layout := range []Layout{
		{Kind: "spiral", At: [][]int{{0, 0}}},
		{Kind: Sample},
		{Kind: Grid, At: [][]int{{0, 0}}},
		{Kind: Listed, At: [][]int{{0}}},
		{Kind: Listed, At: [][]int{{0, 2}}},
		{Kind: Listed, At: [][]int{{-1, 0}}},
		{Kind: Each, At: [][]int{{0, 0}, {0, 0}}},
		{Kind: Each, At: [][]int{{0, 0}, {1, 1}}},
	} {
		if layout.Check([]int{2, 2}) == nil {
			t.Errorf("%+v is accepted", layout)
		}
	}
}

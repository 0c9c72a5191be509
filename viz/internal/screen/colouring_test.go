package screen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"frobworld/internal/draw/paint"
	"frobworld/viz/internal/widget"
)

func (r *rig) colourBy(label string) {
	r.t.Helper()
	r.click("Colour by")
	r.click(label)
}

func (r *rig) sheetNames() (names []string) {
	for _, sheet := range r.sheets() {
		names = append(names, sheet.Name)
	}
	return names
}

func TestTheColourIsChosenFromAMenuAndItsScaleIsExplained(t *testing.T) {
	r := newRig(t, 1024, 640, "course")
	if survey := r.frame.Survey; survey.Label != "period" || survey.Low != "fast" || survey.High != "slow" {
		t.Errorf("the scale is %+v", survey.Trait)
	}
	r.colourBy("generation")
	r.point(r.Places["colour scale"].Centre())
	r.tick(2)
	if _, tipped := r.Places[widget.TipPlace]; r.frame.Survey.Label != "generation" || !tipped {
		t.Errorf("the colour is %q, and it has a tip: %t", r.frame.Survey.Label, tipped)
	}
	r.colourBy("family")
	r.write("c")
	if survey := r.frame.Survey; survey.Label != "generation" || survey.Families != nil {
		t.Errorf("after the families, C gave %q", survey.Label)
	}
}

func TestFamiliesHaveAChartOfSharesThatIsShown(t *testing.T) {
	r := newRig(t, 1024, 640, "wolf-island")
	r.player.GoTo(150)
	r.tick(2)
	r.colourBy("family")
	r.expect("paused on day 150")
	shown := r.slots(r.chartList(), fewestSlots)
	i := slices.IndexFunc(shown, func(c chart) bool { return c.title == "Families" })
	if i < 0 {
		t.Fatalf("the charts are %+v", shown)
	}
	figure := shown[i].figure().(*familyChart)
	edges := stack(figure.Own)
	if top := edges[len(edges)-1]; slices.Min(top) != 100 || slices.Max(top) != 100 {
		t.Errorf("the shares add up to %v", top)
	}
	var living float64
	for _, row := range figure.table() {
		if row[0] == "150" {
			count, _ := strconv.ParseFloat(row[2], 64)
			living += count
		}
	}
	hares, _ := r.frame.Metrics[r.frame.Model.Metric("hares")].Float()
	wolves, _ := r.frame.Metrics[r.frame.Model.Metric("wolves")].Float()
	if living != hares+wolves {
		t.Errorf("the table has %v animals, and the island %v", living, hares+wolves)
	}
	now := r.frame.Survey.Families.Now
	largest := slices.Index(now.Sizes[:], slices.Max(now.Sizes[:len(now.Founders)]))
	want := fmt.Sprintf("Day 150\nfamily of %d: %d (", now.Founders[largest], now.Sizes[largest])
	if got := figure.readout(150); !strings.HasPrefix(got, want) {
		t.Errorf("the readout is %q, want it to begin %q", got, want)
	}
}

func TestLayersAreSwitchedFromAMenu(t *testing.T) {
	r := newRig(t, 1024, 640, "eruntic-niches")
	r.tick(1)
	for _, step := range []struct{ click, want string }{{"regions", "zones"}, {"zones", ""}, {"regions", "regions"}} {
		r.click("Layers")
		r.click(step.click)
		if got := strings.Join(r.sheetNames(), " "); got != step.want {
			t.Errorf("after a click on %s the layers are %q, want %q", step.click, got, step.want)
		}
	}
	if _, ok := newRig(t, 1024, 640, "course").Places["Layers"]; ok {
		t.Error("a world without layers has their menu")
	}
}

func TestAnInterventionsAreaShowsWhileItIsRecent(t *testing.T) {
	r := newRig(t, 1024, 640, "course", "intervention.mow.remove=grass", "intervention.mow.x=70",
		"intervention.mow.day=100", "intervention.mow.every=200", "intervention.mow.until=300")
	for day, want := range map[int64]bool{99: false, 100: true, 130: true, 200: false, 310: true, 510: false} {
		r.player.GoTo(day)
		r.tick(2)
		if got := slices.Contains(r.sheetNames(), "interventions"); got != want {
			t.Errorf("on day %d the area shows: %t", day, got)
		}
	}
}

func TestTheLegendHasRoomForEverythingInTheSmallestWindow(t *testing.T) {
	for _, preset := range []string{"course", "fast-vs-slow", "wolf-island", "eruntic-niches", "evolve", "evolve-meadow"} {
		r := newRig(t, 1024, 640, preset)
		for _, colour := range r.colourChoices() {
			colour.do()
			r.write("")
			if colour.tip == "" {
				t.Errorf("%s: %s has no tip", preset, colour.label)
			}
			if r.Places["map key"].W < r.thingKeyWidth()-1 || r.Places["colour scale"].W < r.TraitKeyWidth(&r.frame.Survey)-1 {
				t.Errorf("%s by %s: a key is cut", preset, colour.label)
			}
			var places []paint.Box
			for _, name := range []string{"map", "map key", "Colour by", "colour scale", "Layers", "Fit", "timeline"} {
				place := r.Places[name].Inset(0.5, 2.5)
				if slices.ContainsFunc(places, place.Overlaps) {
					t.Errorf("%s by %s: %s at %v overlaps one of %v", preset, colour.label, name, place, places)
				}
				places = append(places, place)
			}
		}
	}
}

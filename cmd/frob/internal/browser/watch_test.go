package browser

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"frobworld/internal/draw/paint"
)

// A viewer stands in for the page, and keeps the latest of all that it is sent.
type viewer struct {
	t       *testing.T
	session *Session
	view    watchView
	clock   watchClock
	picture watchPicture
	pixels  []byte
	panels  watchPanels
}

func sourceOver(preset, rest string) Source {
	return Source{Name: "mine.toml", Text: fmt.Sprintf("extends = %q\n[params]\n%s\n", preset, rest)}
}

func newViewer(t *testing.T, source Source) *viewer {
	t.Helper()
	session, _ := newTestSession(t)
	v := &viewer{t: t, session: session, view: watchView{Width: 400, MostHeight: 300, Density: 1, IsStill: true}}
	v.open(source, "7")
	return v
}

func (v *viewer) open(source Source, seed string) {
	v.t.Helper()
	if _, err := v.session.watchOpen(watchOpening{Source: source, Seed: seed, Paused: true}); err != nil {
		v.t.Fatal(err)
	}
	v.do()
}

// do sends commands, and asks for frames until the run stands still.
func (v *viewer) do(commands ...watchCommand) {
	v.t.Helper()
	for next := "now"; next != "later"; commands = nil {
		reply, err := v.session.watchFrame(watchRequest{Commands: commands, View: v.view})
		if err == nil {
			_, err = json.Marshal(reply)
		}
		if err != nil {
			v.t.Fatal(err)
		}
		if reply.Picture != nil {
			v.clock = *reply.Clock
			v.picture = *reply.Picture
			v.pixels = slices.Clone(reply.Bytes)
		}
		if reply.Panels != nil {
			v.panels = *reply.Panels
		}
		next = reply.Next
	}
}

func (v *viewer) playToEnd() {
	v.t.Helper()
	v.do(watchCommand{Kind: "speed", Name: "flat out"}, watchCommand{Kind: "toggle"})
}

func TestWatchingEveryWorld(t *testing.T) {
	for _, preset := range []string{"course", "wolf-island", "eruntic", "evolve-small"} {
		v := newViewer(t, sourceOver(preset, "MAX_SIMULATION_LENGTH = 30"))
		v.view.AllCharts = true
		v.view.Numbers = true
		v.do(watchCommand{Kind: "visit", Day: 10}, watchCommand{Kind: "nextCreature"})
		first := v.panels.Inspection
		if first == nil || len(first.Story) != 4 {
			t.Fatalf("%s: the inspector has %+v", preset, first)
		}
		v.do(watchCommand{Kind: "nextCreature"})
		second := v.panels.Inspection
		if second.ID == first.ID || len(second.Fields) == 0 {
			t.Errorf("%s: after %+v comes %+v", preset, first, second)
		}
		v.do(watchCommand{Kind: "previousCreature"})
		if back := v.panels.Inspection; back.ID != first.ID {
			t.Errorf("%s: going back gives %+v, not %+v", preset, back, first)
		}
		v.do(watchCommand{Kind: "colour", Name: "family"})
		if legend := v.panels.Legend; legend.Colour != "family" || len(legend.Levels) != 2 || v.clock.Day != 10 {
			t.Errorf("%s: on day %d the legend is %+v", preset, v.clock.Day, legend)
		}
		v.playToEnd()
		if end := v.panels.Ending; end == nil || !strings.Contains(end.Row, "\n7,30,true,") || v.clock.IsPlaying {
			t.Errorf("%s: the ending is %+v, and the clock %+v", preset, end, v.clock)
		}
		if charts := v.panels.Charts; len(charts.Shown) != charts.Count || len(v.panels.Numbers) == 0 {
			t.Errorf("%s: %d of %d charts are shown, and %d numbers", preset, len(charts.Shown), charts.Count, len(v.panels.Numbers))
		}
	}
}

func TestSeedsCountUpPastZero(t *testing.T) {
	source := sourceOver("course", "MAX_SIMULATION_LENGTH = 5")
	v := newViewer(t, source)
	for seed, want := range map[string]int64{"7": 8, "-1": 1, "9223372036854775807": 1, "9007199254740992": 9007199254740993} {
		v.open(source, seed)
		v.do(watchCommand{Kind: "next"})
		if v.clock.Seed != want {
			t.Errorf("after %s comes %d", seed, v.clock.Seed)
		}
	}
}

func TestASearchStopsAtASurvivorWhoseSeedGivesTheSameRow(t *testing.T) {
	source := sourceOver("v1.0", "MAX_SIMULATION_LENGTH = 2000")
	v := newViewer(t, source)
	v.open(source, "1")
	v.playToEnd()
	if !v.panels.Ending.CanSearch {
		t.Fatalf("the first run ended with %+v", v.panels.Ending)
	}
	v.do(watchCommand{Kind: "search"})
	found := v.clock
	v.playToEnd()
	fresh := newViewer(t, source)
	fresh.open(source, fmt.Sprint(found.Seed))
	fresh.playToEnd()
	if found.Seed <= 1 || found.Day != 0 || !v.panels.Ending.Survived || v.panels.Ending.Row != fresh.panels.Ending.Row {
		t.Errorf("it found %+v, which ends with %+v", found, v.panels.Ending)
	}
}

func TestAnEditRerunsBesideTheLastRunThatWasWatched(t *testing.T) {
	v := newViewer(t, sourceOver("course", "INIT_FROBS = 30"))
	v.do(watchCommand{Kind: "visit", Day: 100})
	for _, frobs := range []string{"31", "32"} { // as a slider passes them
		v.open(sourceOver("course", "INIT_FROBS = "+frobs), "7")
		v.do(watchCommand{Kind: "visit", Day: 3})
	}
	runs := v.panels.Charts.Shown[0].Runs
	if len(runs) != 2 || runs[0].Values[0][0] != 32 || runs[1].Values[0][0] != 30 || runs[1].Label != "earlier rules" {
		t.Errorf("the chart has %+v", runs)
	}
	if _, err := v.session.watchOpen(watchOpening{Source: sourceOver("course", "INIT_FROBS = -1"), Seed: "7"}); err == nil {
		t.Error("a bad preset was taken")
	}
	v.do(watchCommand{Kind: "step"})
	if v.clock.Day != 4 {
		t.Errorf("after a refusal the run is on day %d", v.clock.Day)
	}
}

func TestTheWorldHasAnEdge(t *testing.T) {
	v := newViewer(t, sourceOver("evolve-small", ""))
	v.view = watchView{Width: 1000, MostHeight: 200, Density: 1, IsStill: true}
	v.do()
	w := v.session.watching
	left := w.camera.ToScreen(paint.Point{}).X
	edge := w.canvas.Image.RGBAAt(int(math.Round(left))-1, 100)
	if edge.G < 2*w.canvas.Soil.G {
		t.Errorf("the edge is %v beside empty cells of %v", edge, w.canvas.Soil)
	}
}

func TestTheMapIsBoundedAndFollowsItsView(t *testing.T) {
	v := newViewer(t, Source{Name: "drought"})
	dark := v.pixels
	v.do(watchCommand{Kind: "zoom", Factor: 3, X: 10, Y: 10})
	if !v.picture.IsZoomed || bytes.Equal(v.pixels, dark) {
		t.Error("zooming did nothing")
	}
	v.do(watchCommand{Kind: "fit"})
	if !bytes.Equal(v.pixels, dark) {
		t.Error("fitting did not bring the whole map back")
	}
	v.view = watchView{Width: 2500, MostHeight: 1400, Density: 2, IsLight: true, IsStill: true}
	v.do()
	if size := v.picture.Width * v.picture.Height; size > 1201*601 || size < 1190*590 || len(v.pixels) != 4*size {
		t.Errorf("the picture is %+v, in %d bytes", v.picture, len(v.pixels))
	}
	if reply, _ := v.session.watchFrame(watchRequest{View: v.view}); reply.Picture != nil || reply.Panels != nil {
		t.Error("a run that stands still was sent again")
	}
}

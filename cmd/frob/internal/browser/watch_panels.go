package browser

import (
	"fmt"
	"path/filepath"
	"strings"

	"frobworld/engine"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
	"frobworld/internal/player/show"
	"frobworld/internal/run"
)

// A watchFact is a name and what it stands for.
type watchFact struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// A watchAbout is what stays the same for as long as the rules do.
type watchAbout struct {
	World         string      `json:"world"` // its introduction
	PresetName    string      `json:"presetName"`
	Preset        string      `json:"preset"` // its introduction
	Terms         []watchFact `json:"terms,omitempty"`
	Interventions []watchFact `json:"interventions,omitempty"`
	Speeds        []string    `json:"speeds"`
	Caution       string      `json:"caution"`
}

func aboutModel(model *engine.Model) watchAbout {
	about := watchAbout{PresetName: filepath.Base(model.Preset.Name)}
	about.World, about.Preset = explain.Introduction(model)
	for _, term := range explain.Terms(model) {
		about.Terms = append(about.Terms, watchFact{term.Word, term.Meaning})
	}
	for _, intervention := range model.Interventions {
		about.Interventions = append(about.Interventions, watchFact{intervention.Name, intervention.Does + ", " + intervention.When()})
	}
	for _, speed := range speedsFor(model) {
		about.Speeds = append(about.Speeds, show.Speed(speed))
	}
	if model.Memory > run.Memory() {
		const caution = "If this world fills up it will need %d MB, and the page may have %d MB on this device. " +
			"Should the run stop, use a smaller world."
		about.Caution = fmt.Sprintf(caution, model.Memory/1e6, run.Memory()/1e6)
	}
	return about
}

// A watchClock is where the run stands.
type watchClock struct {
	Seed        int64  `json:"seed,string"`
	Day         int64  `json:"day"`
	Heading     int64  `json:"heading"` // the day to which it is on its way, or else Day
	TimelineEnd int64  `json:"timelineEnd"`
	Progress    string `json:"progress"`
	Speed       string `json:"speed"`
	IsPlaying   bool   `json:"isPlaying"`
	IsSearching bool   `json:"isSearching"`
}

func (w *watching) clock() *watchClock {
	f := w.frame
	isRunning := !f.Paused && !f.Status.Ended()
	c := &watchClock{
		Seed: f.Seed, Day: f.Status.Day, Heading: f.Status.Day, TimelineEnd: show.TimelineEnd(f), Speed: show.Speed(f.Speed),
		Progress:  fmt.Sprintf("Day %s of %s", paint.Commas(f.Status.Day), paint.Commas(f.Model.Days)),
		IsPlaying: f.Searching || f.Jumping || isRunning, IsSearching: f.Searching,
	}
	if f.Seeking {
		c.Heading = f.JumpTo
	}
	switch {
	case f.Searching:
		c.Progress = "Trying seeds…"
	case f.Jumping:
		c.Progress = fmt.Sprintf("Going to day %s…", paint.Commas(f.JumpTo))
	}
	return c
}

// watchPanels are what stands round the map.
type watchPanels struct {
	Legend     watchLegend      `json:"legend"`
	Inspection *watchInspection `json:"inspection,omitempty"`
	Charts     watchCharts      `json:"charts"`
	Living     string           `json:"living"` // what the map has, in words
	Numbers    []watchFact      `json:"numbers,omitempty"`
	Tables     []watchTable     `json:"tables,omitempty"`
	Ending     *watchEnding     `json:"ending,omitempty"`
	Notice     watchNotice      `json:"notice"`
}

type watchNotice struct {
	Text      string `json:"text"`
	IsWarning bool   `json:"isWarning"`
	Serial    int    `json:"serial"`
}

type watchEnding struct {
	Title      string   `json:"title"`
	Paragraphs []string `json:"paragraphs,omitempty"`
	Survived   bool     `json:"survived"`
	Decline    *int64   `json:"decline,omitempty"` // the day on which it began
	CanSearch  bool     `json:"canSearch"`
	Suggested  string   `json:"suggested"` // a built-in preset
	Row        string   `json:"row"`
}

func (w *watching) describePanels() *watchPanels {
	f := w.frame
	panels := &watchPanels{
		Legend: w.legend(), Inspection: inspect(f), Ending: w.ending(), Living: living(f),
		Charts: describeCharts(f, &w.canvas.Theme, w.view.AllCharts),
		Notice: watchNotice{Text: f.Notice.Text, IsWarning: f.Notice.Level == player.Warning, Serial: f.Notice.Serial},
	}
	if !w.view.Numbers {
		return panels
	}
	for i, metric := range f.Model.Metrics {
		if value, isListed := show.Metric(f, i); isListed {
			panels.Numbers = append(panels.Numbers, watchFact{explain.Capital(explain.Label(metric)), value})
		}
	}
	for _, whole := range f.Tables {
		panels.Tables = append(panels.Tables, worldTable(whole))
	}
	return panels
}

func living(f *player.Frame) string {
	var counts []string
	for _, population := range f.Model.Populations {
		if i := f.Model.Metric(population.Count); i >= 0 {
			counts = append(counts, population.Name+": "+explain.Figure(f.Metrics[i]))
		}
	}
	size := fmt.Sprintf("%d by %d cells", f.Model.Grid.Width, f.Model.Grid.Height)
	return strings.Join(append([]string{size}, counts...), "; ")
}

func (w *watching) ending() *watchEnding {
	f := w.frame
	if f.Ending == nil {
		return nil
	}
	ending := &watchEnding{Title: f.Ending.Title, Paragraphs: f.Ending.Paragraphs, Survived: f.Status.Survived, Row: w.row}
	if f.Ending.HasDecline {
		ending.Decline = &f.Ending.Decline
	}
	if !f.Status.Survived {
		ending.CanSearch = f.Model.Futile == ""
		ending.Suggested = f.Model.Suggested
	}
	return ending
}

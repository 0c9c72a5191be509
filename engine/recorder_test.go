package engine_test

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"testing"
	"testing/fstest"

	"frobworld/engine"
	"frobworld/params"
	"frobworld/presets"
	"frobworld/rules"
)

// A recorder is a world that writes down each day's values, and each edit.
type recorder struct {
	laws  *recorderLaws
	day   int64
	notes string
}

type recorderLaws struct {
	days, a, b int64
}

func (w *recorder) Reset(int64) { *w = recorder{laws: w.laws, notes: fmt.Sprint("genesis:", w.laws.a)} }

func (w *recorder) Advance(day int64, budget int) engine.Status {
	for ; budget > 0 && w.day < min(day, w.laws.days); budget-- {
		w.notes += fmt.Sprintf(" %d%d", w.laws.a, w.laws.b)
		w.day++
	}
	if w.day == w.laws.days {
		return engine.Status{Day: w.day, End: engine.EndLimit}
	}
	return engine.Status{Day: w.day}
}

func (w *recorder) Metrics(dst []engine.Value) []engine.Value {
	return append(dst, engine.Text(w.notes))
}
func (w *recorder) View(_ engine.Sight, dst []engine.Thing) []engine.Thing { return dst }
func (w *recorder) Inspect(engine.ID) (engine.Details, bool)               { return engine.Details{}, false }
func (w *recorder) Save(dst []byte) []byte                                 { return fmt.Appendf(dst, "%d %q", w.day, w.notes) }

func (w *recorder) Load(state []byte) error {
	if w.laws.a == 9 {
		return errors.New("nothing fits an A of 9")
	}
	_, err := fmt.Sscanf(string(state), "%d %q", &w.day, &w.notes)
	return err
}

func (l *recorderLaws) Area() image.Rectangle { return image.Rect(1, 1, 9, 5) }
func (l *recorderLaws) Adopt(w engine.World)  { w.(*recorder).laws = l }

func (l *recorderLaws) Species() []engine.Species {
	return []engine.Species{{Name: "oak", Group: 1}, {Name: "stone", Group: 1}}
}

func (l *recorderLaws) Prepare(edit *engine.Edit) (func(engine.World), error) {
	if edit.CopyLiving {
		return nil, errors.New("cannot copy")
	}
	note := strings.TrimPrefix(edit.Entry, "intervention.")
	if edit.Verb == engine.Draw {
		note += fmt.Sprint(edit.Strokes)
	}
	return func(w engine.World) { w.(*recorder).notes += fmt.Sprintf(" %s:%d", note, w.(*recorder).laws.a) }, nil
}

const recorderBase = `world = "recorder"
[params]
MAX_SIMULATION_LENGTH = 8
A = 0
B = 0
WIDTH = 10
START = 1
[rules]
share = "10/(7-A-B)"
`

// buildRecorder builds a preset of the recorder, with or without its editor.
func buildRecorder(withEditor bool, text string, overrides ...string) (*engine.Model, error) {
	library := presets.NewLibrary(&engine.Definition{
		Schema: params.Schema{
			World: "recorder",
			Base:  "recorder",
			Params: []params.Param{
				engine.Length(), {Name: "A", Max: 9}, {Name: "B", Max: 9}, {Name: "WIDTH", Max: 99}, {Name: "START", Max: 9, Scope: params.Genesis},
			},
			Rules: []rules.Spec{{Name: "share", Min: -10, Max: 10}},
		},
		Presets: fstest.MapFS{"recorder.toml": {Data: []byte(recorderBase)}},
		Compile: func(p *params.Preset) (*engine.Model, error) {
			if _, err := p.Rule("share").Eval(); err != nil {
				return nil, p.Blame(err, "share")
			}
			laws := &recorderLaws{days: p.Int(engine.Length().Name), a: p.Int("A"), b: p.Int("B")}
			model := &engine.Model{
				Grid:        engine.Grid{Width: int(p.Int("WIDTH")), Height: 6},
				New:         func() engine.World { return &recorder{laws: laws} },
				Metrics:     []engine.Metric{{Name: "notes"}},
				Groups:      []engine.Group{{Name: "stone", Glyph: 'S'}, {Name: "tree", Glyph: 'T'}},
				Fingerprint: fmt.Sprint(*laws),
			}
			if withEditor {
				model.Editor = laws
			}
			return model, nil
		},
	})
	preset, err := library.Catalog().Parse("p.toml", "extends = 'recorder'\n"+text)
	if err != nil {
		return nil, err
	}
	preset, err = preset.With(overrides...)
	if err != nil {
		return nil, err
	}
	return library.Build(preset)
}

func mustBuildRecorder(t *testing.T, withEditor bool, text string, overrides ...string) *engine.Model {
	t.Helper()
	model, err := buildRecorder(withEditor, text, overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func notesOf(world engine.World) string { return world.Metrics(nil)[0].String() }

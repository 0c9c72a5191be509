package testkit

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/params"
	"frobworld/presets"
)

// TryInterventions builds a built-in preset with its overrides and some interventions. Each
// of those is its fields with semicolons between them, as in "day=5;add=rock".
func TryInterventions(t testing.TB, base *engine.Model, interventions ...string) (*engine.Model, error) {
	t.Helper()
	text := fmt.Sprintf("extends = %q\n", base.Preset.Name)
	overrides := slices.Clone(base.Preset.Overrides)
	for i, fields := range interventions {
		text += fmt.Sprintf("[intervention.%d]\n", i)
		for field := range strings.SplitSeq(fields, ";") {
			overrides = append(overrides, fmt.Sprintf("intervention.%d.%s", i, field))
		}
	}
	path := filepath.Join(t.TempDir(), "test.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return presets.Load(path, overrides...)
}

// WithInterventions is TryInterventions, and fails the test on an error.
func WithInterventions(t testing.TB, base *engine.Model, interventions ...string) *engine.Model {
	t.Helper()
	model, err := TryInterventions(t, base, interventions...)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

// CheckRefusals fails the test unless each intervention, written as for TryInterventions,
// gives an error that has the words beside it.
func CheckRefusals(t *testing.T, base *engine.Model, refusals map[string]string) {
	t.Helper()
	for intervention, want := range refusals {
		_, err := TryInterventions(t, base, intervention)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want an error with %q", intervention, err, want)
		}
	}
}

// An InterventionTrial tries seeded random interventions on a world that has an editor.
type InterventionTrial struct {
	Base       *engine.Model       // small and short, with no interventions
	Texts      map[string][]string // values to try for each rule and program
	AddFields  []string            // fields to try with add, such as "copy_living=true"
	Invariants func(engine.World) error
}

// Run makes one preset for each value that can be set. It sets that value, and has random interventions besides.
func (trial InterventionTrial) Run(t *testing.T) {
	rounds := Size(1, 10)
	settable := trial.settable()
	for seed := range rounds * len(settable) {
		setting := settable[seed%len(settable)]
		t.Run(fmt.Sprint(seed, "-", setting.Name), func(t *testing.T) {
			chance := rand.New(rand.NewPCG(uint64(seed), 0))
			model := trial.randomModel(t, chance, setting, settable)
			t.Log(model.Preset.Overrides)
			trial.checkSaves(t, chance, model, int64(seed))
			trial.checkAdopt(t, chance, model, int64(seed))
		})
	}
}

func (trial InterventionTrial) settable() []params.Setting {
	return slices.DeleteFunc(trial.Base.Preset.Settings(), func(s params.Setting) bool {
		return s.Stops || s.Scope != params.Throughout
	})
}

func pick[T any](chance *rand.Rand, choices ...T) T { return choices[chance.IntN(len(choices))] }

func (trial InterventionTrial) randomValue(chance *rand.Rand, s params.Setting) string {
	switch s.Kind {
	case params.Bool:
		return pick(chance, "true", "false")
	case params.Name:
		return pick(chance, s.Choices...)
	case params.Int, params.Decimal:
		usual := s.Min
		if trial.Base.Preset.Has(s.Name) {
			usual = trial.Base.Preset.Int(s.Name)
		}
		value := pick(chance, s.Min, s.Max, usual/4, usual/2, usual+1, 3*usual)
		return s.Format(min(max(value, s.Min), s.Max))
	default:
		return pick(chance, trial.Texts[s.Name]...)
	}
}

// randomModel leaves out each intervention that would make the preset a faulty one.
func (trial InterventionTrial) randomModel(t *testing.T, chance *rand.Rand, chief params.Setting, all []params.Setting) *engine.Model {
	model := trial.Base
	var kept []string
	for try := 0; len(model.Interventions) < 8; try++ {
		fields := []string{fmt.Sprint("day=", chance.Int64N(model.Days/2))}
		if chance.IntN(2) == 0 {
			fields = append(fields, fmt.Sprint("every=", 1+chance.IntN(12)))
		}
		switch n := len(model.Interventions); {
		case n == 0:
			fields = append(fields, trial.randomSet(chance, chief)...)
		case n < 4:
			fields = append(fields, trial.randomSet(chance, pick(chance, all...), pick(chance, all...), pick(chance, all...))...)
		default:
			fields = append(fields, trial.randomEdit(chance)...)
		}
		tried := append(slices.Clip(kept), strings.Join(fields, ";"))
		changed, err := TryInterventions(t, trial.Base, tried...)
		if err == nil {
			model = changed
			kept = tried
		} else if try > 100 {
			t.Fatal(err)
		}
	}
	return model
}

func (trial InterventionTrial) randomSet(chance *rand.Rand, settings ...params.Setting) (fields []string) {
	for _, s := range settings {
		fields = append(fields, "set."+s.Name+"="+trial.randomValue(chance, s))
	}
	if chance.IntN(2) == 0 {
		fields = append(fields, fmt.Sprint("lasts=", 1+chance.IntN(8)))
	}
	return fields
}

func (trial InterventionTrial) randomEdit(chance *rand.Rand) []string {
	grid := trial.Base.Grid
	fields := []string{
		fmt.Sprint("x=", chance.IntN(grid.Width)), fmt.Sprint("y=", chance.IntN(grid.Height)),
		fmt.Sprint("width=", 1+chance.IntN(grid.Width)),
	}
	group := pick(chance, trial.Base.Groups...).Name
	switch chance.IntN(3) {
	case 0:
		fields = append(fields, "add="+group)
		if chance.IntN(4) > 0 {
			fields = append(fields, fmt.Sprint("count=", chance.IntN(30)))
		}
		if len(trial.AddFields) > 0 && chance.IntN(2) == 0 {
			fields = append(fields, pick(chance, trial.AddFields...))
		}
		return fields
	case 1:
		return append(fields, "remove="+pick(chance, group, group, "all"), fmt.Sprint("percent=", pick(chance, 0, 30, 100)))
	}
	var drawing strings.Builder
	for range 12 {
		glyph := pick(chance, trial.Base.Groups...).Glyph
		drawing.WriteRune(pick(chance, ' ', '-', '\n', glyph, glyph))
	}
	return append(fields, "map="+drawing.String()+"\n")
}

// checkSaves moves a run to another world at the start of each day, and at random stops between.
func (trial InterventionTrial) checkSaves(t *testing.T, chance *rand.Rand, model *engine.Model, seed int64) {
	unbroken := Run(model, seed, 0)
	world := Run(model, seed, 0)
	spare := model.New()
	for status := world.Advance(0, 0); !status.Ended(); {
		if err := spare.Load(world.Save(nil)); err != nil {
			t.Fatalf("on day %d: %v", status.Day, err)
		}
		world, spare = spare, world
		today := status.Day
		status = world.Advance(today+1, 1+chance.IntN(1<<chance.IntN(16)))
		if err := trial.Invariants(world); err != nil {
			t.Fatalf("on day %d: %v", status.Day, err)
		}
		if status.Day > today {
			unbroken.Advance(status.Day, math.MaxInt)
			checkAlike(t, model, world, unbroken)
		}
	}
	checkAlike(t, model, world, Run(model, seed, model.Days))
}

// checkAdopt gives a world one combination of values after another, in the middle of a day too.
func (trial InterventionTrial) checkAdopt(t *testing.T, chance *rand.Rand, model *engine.Model, seed int64) {
	models := []*engine.Model{trial.Base}
	for _, values := range model.PresetsInForce(0) {
		if values.Partway {
			built, err := presets.NewLibrary().Build(values)
			if err != nil {
				t.Fatal(err)
			}
			models = append(models, built)
		}
	}
	world := Run(trial.Base, seed, 5)
	for range 8 {
		next := pick(chance, models...)
		loaded := next.New()
		if err := loaded.Load(world.Save(nil)); err != nil {
			t.Fatal(err)
		}
		pick(chance, models...).Editor.Adopt(world) // which must leave no trace
		next.Editor.Adopt(world)
		checkAlike(t, model, world, loaded)

		day := world.Advance(0, 0).Day + 1 + chance.Int64N(4)
		for _, w := range []engine.World{world, loaded} {
			w.Advance(day, math.MaxInt)
		}
		checkAlike(t, model, world, loaded)
		world.Advance(day+1, chance.IntN(40))
	}
}

func checkAlike(t *testing.T, model *engine.Model, a, b engine.World) {
	t.Helper()
	sight := engine.Sight{Area: model.Grid.Bounds()}
	sameState := bytes.Equal(a.Save(nil), b.Save(nil)) && a.Advance(0, 0) == b.Advance(0, 0)
	sameLook := slices.Equal(a.Metrics(nil), b.Metrics(nil)) && slices.Equal(a.View(sight, nil), b.View(sight, nil))
	if !sameState || !sameLook {
		t.Fatalf("the worlds differ: %+v with %v, against %+v with %v", a.Advance(0, 0), a.Metrics(nil), b.Advance(0, 0), b.Metrics(nil))
	}
}

// CheckRow fails the test unless the row of a world has some values, such as "hares=4 end=extinct".
func CheckRow(t *testing.T, model *engine.Model, world engine.World, want string) {
	t.Helper()
	row := Row(model, world, 1)
	for pair := range strings.FieldsSeq(want) {
		column, value, _ := strings.Cut(pair, "=")
		if row[column] != value {
			t.Errorf("%s is %q, not %q, with %q", column, row[column], value, model.Preset.Overrides)
		}
	}
}

// Picture returns the topmost glyph of each cell, with - for an empty one and a space between rows.
func Picture(model *engine.Model, world engine.World) string {
	var rows []string
	for y := range model.Grid.Height {
		row := slices.Repeat([]rune{'-'}, model.Grid.Width)
		for _, thing := range world.View(engine.Sight{Area: model.Grid.Row(y)}, nil) {
			row[thing.X] = model.Groups[thing.Group].Glyph
		}
		rows = append(rows, string(row))
	}
	return strings.Join(rows, " ")
}

// A chronicle is a registry that writes down all that it is told.
type chronicle struct{ entries []string }

func (c *chronicle) note(words ...any) {
	c.entries = append(c.entries, strings.TrimSpace(fmt.Sprintln(words...)))
}

// Born notes a birth, as in "3 born of [1 2] on 40".
func (c *chronicle) Born(id engine.ID, parents [2]engine.ID, day int64, _ []engine.Value) {
	c.note(id, "born of", parents, "on", day)
}

// Died notes a death, as in "3 died on 50".
func (c *chronicle) Died(id engine.ID, day int64) { c.note(id, "died on", day) }

// Hold notes a hold, as in "2 held".
func (c *chronicle) Hold(id engine.ID) { c.note(id, "held") }

// Release notes the end of one, as in "2 released".
func (c *chronicle) Release(id engine.ID) { c.note(id, "released") }

// Chronicled returns what the run of a seed tells its registry.
func Chronicled(model *engine.Model, seed int64) []string {
	var told chronicle
	world := model.New()
	breeder, _ := engine.As[engine.Breeder](world)
	breeder.Register(&told)
	world.Reset(seed)
	world.Advance(model.Days, math.MaxInt)
	return told.entries
}

package evolve_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/engine/evolve"
	"frobworld/engine/worldtest"
	"frobworld/internal/lang/kforth"
	"frobworld/internal/testkit"
	"frobworld/params"
)

// A meddler makes up a muddled world and interventions in it.
type meddler struct {
	muddle
	plain   *engine.Model // the world without interventions
	strains int
}

const meddledDays = 150

func newMeddler(t *testing.T, seed int64) *meddler {
	m := &meddler{}
	m.Seed(seed)
	overrides := append(muddled(seed), fmt.Sprint("MAX_SIMULATION_LENGTH=", meddledDays), "MAX_STEPS=0")
	m.plain = testkit.Load(t, "evolve", overrides...)
	m.strains = len(m.plain.Preset.Keys("strains"))
	return m
}

// values returns an override of every value of a strain that an intervention can set.
func (m *meddler) values(t *testing.T, strain int) []string {
	all := m.strain(strain, strings.Join(kforth.OrganismSet().Names(), " "))
	all = append(all, fmt.Sprintf("strains.%d.name=name%d", strain, m.Below(9)))
	var settable []string
	for _, field := range m.plain.Preset.Schema.Tables[0].Fields {
		at := slices.IndexFunc(all, func(o string) bool { return strings.HasPrefix(o, fmt.Sprintf("strains.%d.%s=", strain, field.Name)) })
		switch {
		case field.Scope != params.Throughout:
		case at < 0:
			t.Fatalf("no value is made up for %s", field.Name)
		default:
			settable = append(settable, all[at])
		}
	}
	return settable
}

func (m *meddler) edit() string {
	strain := fmt.Sprint(m.Below(m.strains))
	count := m.pick("1 3 20 5000")
	glyphs := "# . - -"
	groups := "barrier organic"
	if m.strains == 1 {
		glyphs += " s C"
		groups += " spore cell"
	}
	drawing := ""
	for range m.Below(200) {
		drawing += m.pick(glyphs + ` \n \u0020`)
	}
	edits := []string{
		fmt.Sprintf(`add = %q | count = %s`, m.pick(groups), count),
		fmt.Sprintf(`add = %q | count = %s | copy_living = true | energy = %s`, strain, count, m.pick("1 500 1000000")),
		fmt.Sprintf(`add = %q | count = 2 | program = "{ 1 0 GROW 0 1 GROW -1 0 20 MAKE-SPORE 2pop 1 ?loop }" | energy = 700000000`, strain),
		fmt.Sprintf(`add = %q`, m.pick(groups+" "+strain)),
		fmt.Sprintf(`remove = %q | percent = %s`, m.pick("all odour barrier organic spore cell "+strain), m.pick("0 20 50 100")),
		`remove = "dead cell"`,
		`map = "` + drawing + `\n"`,
	}
	area := fmt.Sprintf(" | x = %d | y = %d | width = %d | height = %d", m.Below(20), m.Below(20), 1+m.Below(25), 1+m.Below(25))
	return edits[m.Below(len(edits))] + area
}

func (m *meddler) model(t *testing.T) *engine.Model {
	var tables []string
	overrides := slices.Clone(m.plain.Preset.Overrides)
	for i := range 2 + m.Below(8) {
		when := fmt.Sprint("day = ", m.Below(4)*m.Below(meddledDays/3))
		if m.Below(2) == 0 {
			when += fmt.Sprint(" | every = ", 1+m.Below(60))
		}
		if m.Below(3) > 0 {
			tables = append(tables, when+" | "+m.edit())
			continue
		}
		tables = append(tables, fmt.Sprint(when, " | lasts = ", 1+m.Below(60)))
		for _, value := range m.values(t, m.Below(m.strains)) {
			overrides = append(overrides, fmt.Sprintf("intervention.i%d.set.%s", i, value))
		}
	}
	if m.Below(4) == 0 {
		overrides = append(overrides, "MAX_STEPS=3000")
	}
	return build(t, "extends = \"evolve\"\n"+intervene(tables...), overrides...)
}

func forSeeds(t *testing.T, test func(t *testing.T, m *meddler, seed int64)) {
	t.Parallel()
	seeds := testkit.Size[int64](6, 300)
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { test(t, newMeddler(t, seed), seed) })
	}
}

// reload returns a new world of a model in the state of another.
func reload(t *testing.T, model *engine.Model, world engine.World) engine.World {
	t.Helper()
	loaded := model.New()
	if err := loaded.Load(world.Save(nil)); err != nil {
		t.Fatal(err)
	}
	return loaded
}

func requireSame(t *testing.T, what string, got, want engine.World) {
	t.Helper()
	if !bytes.Equal(got.Save(nil), want.Save(nil)) || got.Advance(0, 0) != want.Advance(0, 0) {
		t.Fatalf("%s is at %+v with %v, want %+v with %v", what, got.Advance(0, 0), got.Metrics(nil), want.Advance(0, 0), want.Metrics(nil))
	}
	if err := evolve.CheckInvariants(got); err != nil {
		t.Fatalf("in %s, %v", what, err)
	}
}

func TestRandomInterventionsKeepTheContract(t *testing.T) {
	forSeeds(t, func(t *testing.T, m *meddler, seed int64) {
		worldtest.Contract(t, m.model(t), seed, evolve.CheckInvariants)
	})
}

func TestASaveOnAnyDayAndATraceEqualTheUnbrokenRun(t *testing.T) {
	forSeeds(t, func(t *testing.T, m *meddler, seed int64) {
		model := m.model(t)
		unbroken := testkit.Run(model, seed, 0)
		broken := testkit.Run(model, seed, 0)
		for day := int64(1); !unbroken.Advance(0, 0).Ended(); day++ {
			unbroken.Advance(day, math.MaxInt)
			broken = reload(t, model, broken)
			for status := broken.Advance(0, 0); status.Day < day && !status.Ended(); {
				status = broken.Advance(day, 1+m.Below(200))
			}
			requireSame(t, "the run that was saved each day", broken, unbroken)
		}

		traced := testkit.Run(model, seed, 0)
		var rows int64
		for row, more := traced.(engine.Tracer).Trace(nil); more; row, more = traced.(engine.Tracer).Trace(row[:0]) {
			rows++
		}
		requireSame(t, "the traced run", traced, unbroken)
		expect(t, model, unbroken, fmt.Sprint("steps=", rows))
	})
}

func TestAdoptEqualsSaveAndLoad(t *testing.T) {
	forSeeds(t, func(t *testing.T, m *meddler, seed int64) {
		other := func() *engine.Model {
			model, err := m.plain.With(m.values(t, m.Below(m.strains))...)
			if err != nil {
				t.Fatal(err)
			}
			return model
		}
		adopted := testkit.Run(m.plain, seed, 0)
		loaded := testkit.Run(m.plain, seed, 0)
		for day := int64(30); day <= meddledDays; day += 30 {
			other().Editor.Adopt(adopted) // which must leave no trace
			model := other()
			model.Editor.Adopt(adopted)
			loaded = reload(t, model, loaded)
			requireSame(t, "the world that has just adopted", adopted, loaded)
			adopted.Advance(day, math.MaxInt)
			loaded.Advance(day, math.MaxInt)
			requireSame(t, "the world that adopted", adopted, loaded)
		}
	})
}

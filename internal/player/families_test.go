package player

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"image"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/draw/family"
	"frobworld/internal/run"
	"frobworld/internal/run/lineage"
	"frobworld/internal/run/saved"
	"frobworld/internal/testkit"
)

// A breedingWorld is a short run with births, in which an intervention adds founders on day 70.
type breedingWorld struct {
	preset, creature, count string
	days                    int64
}

func breedingWorlds() []breedingWorld {
	return []breedingWorld{
		{"course", "frob", "frobs", 900}, {"wolf-island", "hare", "", 200},
		{"eruntic", "animal", "animals", 400}, {"evolve-small", "cell", "organisms", 900},
	}
}

func (w breedingWorld) overrides() []string {
	return []string{
		fmt.Sprint("MAX_SIMULATION_LENGTH=", w.days),
		"intervention.more.add=" + w.creature, "intervention.more.count=3", "intervention.more.day=70",
	}
}

// familyFrame shows the whole map by family and with every layer, once any replay is over.
func (r *rig) familyFrame() *Frame {
	request := Request{Sight: engine.Sight{Area: r.model.Grid.Bounds()}, ByFamily: true, Layers: math.MaxUint64}
	r.Frame(request, nil)
	r.settle()
	return r.Frame(request, nil)
}

func TestFamiliesAfterARewindEqualThoseOfAnUnbrokenRun(t *testing.T) {
	for _, w := range breedingWorlds() {
		t.Run(w.preset, func(t *testing.T) {
			r := newRig(t, Options{Seed: 1, Paused: true}, w.preset, w.overrides()...)
			r.goTo(w.days / 2) // families are first asked for partway
			for _, day := range []int64{w.days / 2, w.days - 1, 70, 0, w.days/2 + 1, w.days} {
				if day != r.run.Status.Day {
					r.goTo(day)
				}
				f := r.familyFrame()
				unbroken := playTo(t, run.Setup{Model: r.model, Seed: 1, Families: true}, day)
				want := unbroken.Families.Shares(day)
				if got := f.Survey.Families; f.Status.Day != day || got.Now != want.Now || !slices.Equal(got.Past, want.Past) {
					t.Fatalf("on day %d (%d) the families are %+v, want %+v", day, f.Status.Day, got.Now, want.Now)
				}
				things := unbroken.World.View(f.Sight, nil)
				unbroken.Families.Paint(r.model, unbroken.World, things)
				if !slices.Equal(f.Things, things) {
					t.Fatalf("on day %d the map has other colours", day)
				}
			}
			if len(r.rows) != 1 || !slices.Equal(r.rows[0], batchRow(t, r.model, 0, 1)) {
				t.Errorf("families and layers changed the rows to %v", r.rows)
			}
		})
	}
}

// familiesOfTree works out each living creature's founder from a lineage, by first parents.
func familiesOfTree(t *testing.T, tree *lineage.Tree) (founders map[string]string, sizes map[string]int64) {
	var text bytes.Buffer
	if err := tree.Write(&text); err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(&text).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	founders = map[string]string{}
	sizes = map[string]int64{}
	for _, row := range rows[1:] {
		id := row[0]
		parent, _, _ := strings.Cut(strings.Trim(row[1], "[]"), ",")
		founders[id] = founders[parent]
		if parent == "none" {
			founders[id] = id
		}
		if alive := row[3] == ""; alive {
			sizes[founders[id]]++
		}
	}
	return founders, sizes
}

func TestFamiliesAgreeWithTheLineageThatIsKeptBesideThem(t *testing.T) {
	for _, w := range breedingWorlds() {
		t.Run(w.preset, func(t *testing.T) {
			model := testkit.Load(t, w.preset, w.overrides()...)
			setup := run.Setup{Model: model, Seed: 1, Lineage: lineage.All, Curves: true}
			plain := playTo(t, setup, w.days-1)
			setup.Families = true
			r := playTo(t, setup, w.days-1)
			got, _ := saved.Encode(r)
			if want, err := saved.Encode(plain); err != nil || !bytes.Equal(got, want) {
				t.Errorf("families changed the saved world (%v)", err)
			}

			founders, sizes := familiesOfTree(t, r.Tree)
			now := r.Families.Shares(r.Status.Day).Now
			if now.Families != int64(len(sizes)) || now.Living() <= now.Families {
				t.Fatalf("the census is %+v, but the lineage has %d families", now, len(sizes))
			}
			for colour, founder := range now.Founders {
				if want := sizes[fmt.Sprint(founder)]; now.Sizes[colour] != want {
					t.Errorf("the family of %d has %d members, want %d", founder, now.Sizes[colour], want)
				}
			}
			things := r.World.View(engine.Sight{Area: model.Grid.Bounds()}, nil)
			r.Families.Paint(model, r.World, things)
			for _, thing := range things {
				if !model.Groups[thing.Group].HasTraits {
					continue
				}
				id := thing.ID
				if composite, ok := engine.As[engine.Composite](r.World); ok {
					id = composite.Owner(thing)
				}
				want := slices.IndexFunc(now.Founders[:], func(f engine.ID) bool { return fmt.Sprint(f) == founders[fmt.Sprint(id)] })
				if want < 0 {
					want = family.Other
				}
				if founders[fmt.Sprint(id)] == "" || int(thing.Trait) != want {
					t.Fatalf("%+v of creature %d should have colour %d", thing, id, want)
				}
			}
		})
	}
}

func TestTheLivingOfALoadedWorldAreItsFounders(t *testing.T) {
	for _, w := range breedingWorlds() {
		t.Run(w.preset, func(t *testing.T) {
			model := testkit.Load(t, w.preset, w.overrides()...)
			savedOn := w.days / 2
			setup := run.Setup{Model: model, Seed: 1, Lineage: lineage.Living, Curves: true}
			r := newRig(t, Options{Seed: 1, Paused: true, Resume: playTo(t, setup, savedOn)}, w.preset, w.overrides()...)
			r.goTo(w.days - 1)
			f := r.familyFrame()
			if !strings.Contains(f.Notice.Text, fmt.Sprint("lived on day ", savedOn)) || f.Survey.Families.Since != savedOn {
				t.Errorf("the founders are of day %d, and the notice is %q", f.Survey.Families.Since, f.Notice.Text)
			}
			r.goTo(0)
			first := r.familyFrame()
			if now := first.Survey.Families.Now; now.Families == 0 || now.Families != now.Living() {
				t.Errorf("on the day of loading the census is %+v", now)
			}
			r.goTo(w.days - 1)
			again := r.familyFrame()
			if !reflect.DeepEqual(again.Survey.Families, f.Survey.Families) {
				t.Error("a rewind changed the families")
			}
			if i := model.Metric(w.count); i >= 0 && again.Metrics[i] != engine.Int(again.Survey.Families.Now.Living()) {
				t.Errorf("the families have %d members, but %s is %v", again.Survey.Families.Now.Living(), w.count, again.Metrics[i])
			}
			got, _ := saved.Encode(r.run)
			if want, err := saved.Encode(playTo(t, setup, w.days-1)); err != nil || !bytes.Equal(got, want) {
				t.Errorf("families changed the saved world or its lineage (%v)", err)
			}
		})
	}
}

func TestFamiliesAreKeptOnlyWhileTheyAreAskedFor(t *testing.T) {
	r := newRig(t, Options{Seed: 1, Paused: true}, "v1.0")
	r.goTo(r.model.Days)
	end := r.run.Status
	if f := r.Frame(Request{}, nil); r.run.Families != nil || !f.HasFamilies || f.Sheets != nil {
		t.Error("families or layers were looked at unasked")
	}
	if f := r.familyFrame(); f.Status != end || len(r.rows) != 1 || f.Survey.Families.Now.Families != 0 {
		t.Errorf("a run that had ended came to %+v, with %d rows", f.Status, len(r.rows))
	}
	r.NextSeed()
	if r.run.Families == nil {
		t.Error("the next run would have to be played twice")
	}
	r.Frame(Request{}, nil)
	r.NextSeed()
	if r.run.Families != nil {
		t.Error("families are still kept")
	}
}

func TestFamiliesFollowWhatTheViewerDoesToARun(t *testing.T) {
	r := newRig(t, Options{Seed: 1, Paused: true}, "course")
	frobs := Kind{Name: "frob"}
	intervene := func(day int64, do func() error) {
		r.goTo(day)
		if err := do(); err != nil {
			t.Fatal(err)
		}
		r.settle()
	}
	check := func() {
		t.Helper()
		r.goTo(600)
		want := playTo(t, run.Setup{Model: r.model, Seed: 1, Families: true}, 600).Families.Shares(600)
		if got := r.familyFrame().Survey.Families; !reflect.DeepEqual(got, want) {
			t.Fatalf("the families are %+v, want %+v", got.Now, want.Now)
		}
	}
	intervene(300, func() error { return r.Cull(frobs, 50, r.model.Grid.Bounds()) })
	check()
	intervene(400, func() error { return r.Fill(frobs, image.Rect(10, 10, 20, 15)) })
	check()
	r.Undo()
	r.settle()
	check()
}

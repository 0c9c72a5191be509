package run_test

import (
	"encoding/csv"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"frobworld/engine"
	"frobworld/internal/run"
	"frobworld/internal/run/lineage"
	"frobworld/internal/testkit"
)

// A record is a row of a table, by column.
type record map[string]string

func recordsOf(t *testing.T, text string) (records []record) {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows[1:] {
		cells := record{}
		for i, column := range rows[0] {
			cells[column] = row[i]
		}
		records = append(records, cells)
	}
	return records
}

func wholeCensus(t *testing.T, r *run.Run, every int64) string {
	t.Helper()
	var text strings.Builder
	if err := r.WriteCensus(every, &text, func() error { return r.Play(t.Context(), run.Never) }); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// smallModels has each world, with births, deaths, and an intervention that adds creatures.
func smallModels(t *testing.T) map[string]*engine.Model {
	t.Helper()
	load := func(preset, group string, days int) *engine.Model {
		return testkit.Load(t, preset, fmt.Sprint("MAX_SIMULATION_LENGTH=", days),
			"intervention.more.day=50", "intervention.more.add="+group, "intervention.more.count=3")
	}
	return map[string]*engine.Model{
		"frobworld":  load("sex", "frob", 420),
		"wolfisland": load("wolf-island", "hare", 110),
		"eruntic":    load("eruntic", "animal", 420),
		"evolve":     load("evolve-small", "wanderers", 320),
	}
}

func ancestorList(creature record) string {
	switch {
	case creature["second_parent"] != "0":
		return fmt.Sprintf("[%s,%s]", creature["parent"], creature["second_parent"])
	case creature["parent"] != "0":
		return fmt.Sprintf("[%s]", creature["parent"])
	}
	return "[none]"
}

func familyTree(t *testing.T, r *run.Run) map[string]record {
	t.Helper()
	var text strings.Builder
	if err := r.Tree.Write(&text); err != nil {
		t.Fatal(err)
	}
	tree := map[string]record{}
	for _, creature := range recordsOf(t, text.String()) {
		tree[creature["id"]] = creature
	}
	return tree
}

// checkAgainstSeries requires a row for each creature that a run's series counts, and no other.
func checkAgainstSeries(t *testing.T, r *run.Run, census []record) {
	t.Helper()
	listed := map[string]int{}
	for _, creature := range census {
		listed[creature["day"]]++
	}
	counted := map[string]int{}
	for _, sample := range recordsOf(t, strings.Join(r.Series.Columns(), ",")+"\n"+finishedSeries(t, r)) {
		for _, population := range r.Model.Populations {
			if count, _ := strconv.Atoi(sample[population.Count]); count > 0 {
				counted[sample["day"]] += count
			}
		}
	}
	if !maps.Equal(listed, counted) {
		t.Errorf("the census has %v creatures by day, and the series %v", listed, counted)
	}
}

func TestACensusAgreesWithTheSeriesAndTheLineage(t *testing.T) {
	for world, model := range smallModels(t) {
		r := start(t, run.Setup{Model: model, Sampling: run.Sampling{Every: 50}, Lineage: lineage.All})
		play(t, r, run.Never)
		tree := familyTree(t, r)
		census := recordsOf(t, wholeCensus(t, start(t, run.Setup{Model: model}), 50))
		checkAgainstSeries(t, r, census)
		born := 0
		for _, creature := range census {
			entry := tree[creature["id"]]
			if ancestorList(creature) != entry["ancestor_list"] {
				t.Fatalf("%s: the census has %v, and the lineage %v", world, creature, entry)
			}
			for _, column := range []string{"species", "generation", "period", "birth_percent", "sex", "program", "strain"} {
				if value, ok := entry[column]; ok && creature[column] != value {
					t.Fatalf("%s: the %s is another in the census, %v, than in the lineage, %v", world, column, creature, entry)
				}
			}
			if creature["parent"] != "0" {
				born++
			}
		}
		if born == 0 {
			t.Errorf("%s: nobody in the census has a parent", world)
		}
	}
}

func TestTheFinalStateReplacesACensusOfTheSameDay(t *testing.T) {
	r := start(t, run.Setup{Model: testkit.Load(t, "v1.0", "INIT_FROBS=2"), Sampling: run.Sampling{Every: 1}})
	census := recordsOf(t, wholeCensus(t, r, 1))
	if r.Status.End != engine.EndExtinct {
		t.Fatalf("the run must die out in the middle of a day, but ends as %+v", r.Status)
	}
	checkAgainstSeries(t, r, census)
}

func reloaded(t *testing.T, r *run.Run) *run.Run {
	t.Helper()
	stored, err := r.Store()
	if err != nil {
		t.Fatal(err)
	}
	return start(t, run.Setup{Model: r.Model, From: stored})
}

func TestALoadedCensusHasTheRightParentsOrNone(t *testing.T) {
	for world, model := range smallModels(t) {
		day := model.Days - 20
		whole := recordsOf(t, wholeCensus(t, start(t, run.Setup{Model: model}), 0))
		for _, mode := range []lineage.Mode{lineage.Off, lineage.Living} {
			r := start(t, run.Setup{Model: model, Curves: true, Lineage: mode})
			play(t, r, day)
			census := recordsOf(t, wholeCensus(t, reloaded(t, r), 0))
			unknown := 0
			for i, creature := range census {
				if creature["parent"] == "" && creature["second_parent"] == "" {
					unknown++
					creature["parent"] = whole[i]["parent"]
					creature["second_parent"] = whole[i]["second_parent"]
				}
			}
			if !slices.EqualFunc(census, whole, maps.Equal) {
				t.Errorf("%s, lineage %q: the loaded run has another census", world, mode)
			}
			if forgets := mode == lineage.Off && world != "evolve"; forgets != (unknown > 0) || unknown == len(census) {
				t.Errorf("%s, lineage %q: %d of %d creatures have unknown parents", world, mode, unknown, len(census))
			}
		}
	}
}

func TestASavedCensusIsCarriedOn(t *testing.T) {
	model := smallModels(t)["frobworld"]
	whole := wholeCensus(t, start(t, run.Setup{Model: model}), 100)
	last := wholeCensus(t, start(t, run.Setup{Model: model}), 0)
	for _, stop := range []struct {
		day    int64
		events int
	}{{0, 0}, {200, 0}, {200, 1}, {250, 0}, {420, 0}} {
		r := start(t, run.Setup{Model: model, Curves: true})
		r.KeepExports()
		interrupted := errors.New("interrupted")
		err := r.WriteCensus(100, &strings.Builder{}, func() error {
			play(t, r, stop.day)
			if stop.events > 0 {
				return errors.Join(r.Step(stop.day+1, stop.events), interrupted)
			}
			return interrupted
		})
		if !errors.Is(err, interrupted) {
			t.Fatal(err)
		}
		if wholeCensus(t, reloaded(t, r), 100) != whole {
			t.Errorf("a census that was saved at %+v is not that of the unbroken run", stop)
		}
		if wholeCensus(t, reloaded(t, r), 0) != last {
			t.Errorf("a save at %+v does not give its parents alone to a census of other days", stop)
		}
	}
}

// A fullDisk takes so many writes, and fails from then on.
type fullDisk struct{ room int }

var errFull = errors.New("the disk is full")

func (d *fullDisk) Write(text []byte) (int, error) {
	d.room--
	if d.room < 0 {
		return 0, errFull
	}
	return len(text), nil
}

func TestACensusIsWrittenAsItGoesAndStopsAtAFailure(t *testing.T) {
	r := start(t, run.Setup{})
	err := r.WriteCensus(10, &fullDisk{room: 3}, func() error { return r.Play(t.Context(), run.Never) })
	if !errors.Is(err, errFull) || r.Status.Day != 20 {
		t.Errorf("the run stopped on day %d with %v", r.Status.Day, err)
	}
}

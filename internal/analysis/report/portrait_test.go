package report

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"frobworld/engine"
	"frobworld/internal/lab/folder"
	"frobworld/internal/run"
	"frobworld/internal/testkit"
)

// portraitOf stores one run, which nothing watches, as a folder would.
func portraitOf(model *engine.Model, trait string) (*portrait, folder.Run) {
	const seed = 1
	row := testkit.Values(model, testkit.Run(model, seed, model.Days), 0, seed)
	columns := run.Columns(model)
	stored := folder.Run{Seed: seed, Outcome: run.OutcomeOf(model, columns, row)}
	r := &Report{Folder: &folder.Folder{Columns: folder.Columns{Runs: columns}}, model: model, runs: []folder.Run{stored}}
	r.noteRow(stored, row)
	return &portrait{Report: r, script: script{replayed: model, days: stored.Days, columns: columns, traits: []string{trait}, families: true}}, stored
}

func TestALongReplayIsCutShortAtTheSameDayEachTime(t *testing.T) {
	p, stored := portraitOf(testkit.Load(t, "evolve-small", "MAX_SIMULATION_LENGTH=1000"), "program size")
	var days []int64
	for range 2 {
		p.days = stored.Days
		if err := p.replayAll(t.Context(), stored, 20_000); err != nil {
			t.Fatal(err)
		}
		days = append(days, p.typical.Status.Day)
	}
	if !p.typical.isCut || days[0] != days[1] || days[0] == 0 || days[0] > stored.Days/2 {
		t.Errorf("a run of %d days was replayed to the days %v", stored.Days, days)
	}
	if surveys := len(p.typical.surveys["program size"]); surveys < mostSurveys/2 {
		t.Errorf("the days that were replayed have only %d surveys", surveys)
	}
}

func TestASurveyCountsEachBodyOnce(t *testing.T) {
	p, stored := portraitOf(testkit.Load(t, "evolve", "MAX_SIMULATION_LENGTH=100"), "program size")
	if err := p.replayAll(t.Context(), stored, typicalWork); err != nil {
		t.Fatal(err)
	}
	counted := 0.0
	for _, creatures := range p.typical.survey("program size") {
		counted += creatures
	}
	organisms := stored.Metrics[p.replayed.Metric("organisms")]
	if cells := stored.Metrics[p.replayed.Metric("cells")]; counted != organisms || cells == organisms {
		t.Errorf("%v were counted among %v organisms of %v cells", counted, organisms, cells)
	}
}

func TestAReplayStopsWhenInterrupted(t *testing.T) {
	p, stored := portraitOf(testkit.Load(t, "course", "MAX_SIMULATION_LENGTH=100"), "period")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var reached int64
	p.progress = func(_, day, _ int64) {
		reached = day
		if day == 10 {
			cancel()
		}
	}
	if err := p.replayAll(ctx, stored, typicalWork); !errors.Is(err, context.Canceled) || reached != 10 {
		t.Errorf("it went on to day %d, and returned %v", reached, err)
	}
}

func TestEveryPopulationWeighsTheSame(t *testing.T) {
	got := meanShares([]tallies{{9: 1000}, {}, {9: 1, 19: 1}})
	if want := (tallies{9: 0.75, 19: 0.25}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPilesStandOutFromTheirNeighbours(t *testing.T) {
	stepped := tallies{}
	even := tallies{}
	for period := 5.0; period <= 36; period++ {
		stepped[period] = 1 + math.Pow(math.Mod(period, 10), 2)/10
		even[period] = 100 + math.Mod(period, 3)
	}
	named := func(survey tallies) (names []string) {
		rows := binsFor([]tallies{survey})
		for _, bin := range piles(rows.shares(meanShares([]tallies{survey}))) {
			names = append(names, rows.name(bin))
		}
		return names
	}
	if got := named(stepped); !slices.Equal(got, []string{"9", "19", "29"}) {
		t.Errorf("steps give piles at %v", got)
	}
	if got := named(even); got != nil {
		t.Errorf("an even spread gives piles at %v", got)
	}
}

func TestAReplayMustEndAsItsRowSays(t *testing.T) {
	p, stored := portraitOf(testkit.Load(t, "course", "MAX_SIMULATION_LENGTH=100"), "period")
	p.replayed = testkit.Load(t, "course", "MAX_SIMULATION_LENGTH=100", "INIT_ROCKS=99")
	if err := p.replayAll(t.Context(), stored, typicalWork); !errors.Is(err, errDiffers) {
		t.Errorf("under other rules it returned %v", err)
	}
}

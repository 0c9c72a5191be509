package lab_test

import (
	"context"
	"encoding/csv"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"frobworld/internal/lab"
	"frobworld/internal/lab/plan"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/run"
	"frobworld/presets"
)

// growth asks for two points on the seeds 1 and 2.
func growth() lab.Request {
	return lab.Request{
		Preset: lab.PresetChoice{Name: "v1.0"},
		Vary:   []plan.Entry{{Name: "GRASS_MASS_TAX_MILLS", Values: []string{"-20,-200"}}},
		Seeds:  lab.SeedChoice{Fixed: &seeds.Sequence{Kind: seeds.Range, First: 1, Count: 2}},
	}
}

// heard is all that a front end is told of an experiment.
type heard struct {
	rows, said strings.Builder
	points     []int
	days       []int64
	onOutcome  func()
}

func (h *heard) do(ctx context.Context, request lab.Request) error {
	l := &lab.Lab{Library: presets.NewLibrary(), Version: "test", Say: func(line string) { h.said.WriteString(line + "\n") }}
	experiment, err := l.Prepare(request)
	if err != nil {
		return err
	}
	return experiment.Run(ctx, lab.Output{
		Rows:     &h.rows,
		Progress: func(int64) {},
		Outcome: func(point int, outcome run.Outcome) {
			h.points = append(h.points, point)
			h.days = append(h.days, outcome.Days)
			if h.onOutcome != nil {
				h.onOutcome()
			}
		},
	})
}

func mustDo(t *testing.T, request lab.Request) *heard {
	t.Helper()
	h := &heard{}
	if err := h.do(t.Context(), request); err != nil {
		t.Fatal(err)
	}
	return h
}

func TestARequestIsCarriedOutInOrder(t *testing.T) {
	request := growth()
	request.Jobs = 3
	h := mustDo(t, request)
	if !slices.Equal(h.points, []int{0, 0, 1, 1}) || h.days[0] != 1710 || h.days[2] != 1931 {
		t.Errorf("got the points %v with the days %v", h.points, h.days)
	}
	records, err := csv.NewReader(strings.NewReader(h.rows.String())).ReadAll()
	if err != nil || len(records) != 5 || !slices.Equal(records[3][:3], []string{"1", "1931", "false"}) {
		t.Errorf("%v in the rows:\n%s", err, &h.rows)
	}
}

func TestACancelledRequestResumesAndCanBeRepeated(t *testing.T) {
	printed := mustDo(t, growth())
	request := growth()
	request.Out = t.TempDir()
	request.Jobs = 1

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	first := &heard{onOutcome: cancel}
	if err := first.do(ctx, request); !errors.Is(err, context.Canceled) || !strings.Contains(err.Error(), "after 1 of 4 runs") {
		t.Fatalf("got %v", err)
	}
	second := mustDo(t, request)
	if !strings.Contains(second.said.String(), "has 1 of its 4 runs") || !slices.Equal(second.days, printed.days) {
		t.Errorf("got the days %v, and was told:\n%s", second.days, &second.said)
	}
	stored, err := os.ReadFile(filepath.Join(request.Out, "runs.csv"))
	if err != nil || string(stored) != printed.rows.String() {
		t.Errorf("%v; the folder has:\n%s", err, stored)
	}
	if repeated := mustDo(t, lab.Request{From: request.Out}); repeated.rows.String() != printed.rows.String() {
		t.Errorf("repeating it gave:\n%s", &repeated.rows)
	}
}

func TestABadRequestAsksForNoSeedsAndWritesNothing(t *testing.T) {
	request := growth()
	request.Out = filepath.Join(t.TempDir(), "results")
	request.Vary = []plan.Entry{{Name: "INIT_FROBS", Values: []string{"1,2000"}}}
	request.Seeds = lab.SeedChoice{Ask: func(bool) (seeds.Sequence, error) { return seeds.Sequence{}, errors.New("it asked") }}
	if err := new(heard).do(t.Context(), request); err == nil || !strings.Contains(err.Error(), "do not fit") {
		t.Errorf("got %v", err)
	}
	if _, err := os.Stat(request.Out); err == nil {
		t.Error("the folder was made")
	}
}

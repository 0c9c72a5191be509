package player

import (
	"errors"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"frobworld/internal/testkit"
)

// A viewer does things at random.
type viewer struct {
	*rig
	*rand.Rand
	world trialWorld
}

func pick[T any](v viewer, list []T) T { return list[v.IntN(len(list))] }

func (v viewer) cell() image.Point {
	area := v.model.Editor.Area()
	return area.Min.Add(image.Pt(v.IntN(area.Dx()), v.IntN(area.Dy())))
}

func (v viewer) box() image.Rectangle {
	corner := v.cell()
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(1+v.IntN(9), 1+v.IntN(9)))}
}

func (v viewer) meddle() (did string, err error) {
	palette := PaletteOf(v.model)
	switch v.IntN(14) {
	case 0, 1, 2:
		kind := pick(v, append(palette.Paints, Everything))
		if kind.Glyph == 0 {
			return "a fill", v.Fill(kind, image.Rect(0, 0, 2, 2).Add(v.cell()))
		}
		stroke := NewStroke(v.cell(), 1+v.IntN(2), palette.Area)
		stroke.MoveTo(v.box().Max)
		return "a stroke of " + kind.Name, v.Paint(kind, stroke)
	case 3:
		return "a cull", v.Cull(pick(v, palette.Targets), pick(v, []int{30, 100}), v.box())
	case 4, 5:
		return "a change", v.SetFromToday(pick(v, v.world.changes))
	case 6:
		if !v.describeChanges().CanFreeze || v.creature() == 0 {
			return "nothing", nil
		}
		if err := v.Freeze(v.creature()); err != nil {
			return "freezing", err
		}
		creature := pick(v, ListFreezer())
		return "a drop", v.Drop(&creature, 1+v.IntN(3), v.box())
	case 7:
		v.Undo()
		return "undoing", nil
	case 8:
		v.Undo()
		v.Undo()
		v.Redo()
		return "redoing", nil
	case 9:
		v.GoTo(pick(v, []int64{0, 32, 40, 52, 64, 96, 128})) // days with a snapshot, or on which the preset intervenes
		return "a rewind", nil
	case 10:
		if v.IntN(4) == 0 {
			return "a change from day 0", v.Set(pick(v, v.world.changes))
		}
	}
	v.GoTo(v.Int64N(trialDays))
	return "a jump", nil
}

func TestASavedPresetRepeatsWhateverWasDoneInTheWindow(t *testing.T) {
	trials := testkit.Size[uint64](2, 24)
	for _, world := range trialWorlds {
		t.Run(world.extends, func(t *testing.T) {
			var acts, midDays int
			for trial := range trials {
				t.Chdir(t.TempDir())
				t.Setenv("HOME", t.TempDir())
				r := newRig(t, Options{Seed: int64(trial) + 1, Paused: true}, world.write(t, trial%2 == 1))
				r.followFamilies(trial%4 >= 2) // snapshots then hold those too
				midDays += meddleAtRandom(t, viewer{r, rand.New(rand.NewPCG(trial, 13)), world})
				acts += len(r.changes.acts)

				must(t, r.SaveAs("saved"))
				r.goTo(trialDays)
				row, want := r.rows[len(r.rows)-1], batchRow(t, testkit.Load(t, "saved.toml"), 0, r.run.Seed)
				if !slices.Equal(row, want) {
					t.Fatalf("trial %d: the window's row is %v, and the saved preset's is %v", trial, row, want)
				}
			}
			if acts == 0 || midDays == 0 {
				t.Errorf("%d interventions were saved, and %d things were done in the middle of a day", acts, midDays)
			}
		})
	}
}

func meddleAtRandom(t *testing.T, v viewer) (midDays int) {
	for range 30 {
		inMidDay := v.IntN(5) == 0 && !v.timeline.seeking && !v.run.Status.Ended()
		if inMidDay {
			must(t, v.run.Step(v.run.Status.Day+3, 1))
			if v.run.Status.Ended() {
				v.finish()
			} else if !v.run.BetweenDays() {
				midDays++
			}
		}
		did, err := v.meddle()
		if !errors.Is(err, errEnded) {
			must(t, err)
		}
		if v.IntN(5) == 0 {
			continue // the next thing is done while the run is still on its way
		}
		v.settle()
		if v.run.BetweenDays() || v.run.Status.Ended() {
			v.expectAsFromDayZero(t, did)
		}
	}
	return midDays
}

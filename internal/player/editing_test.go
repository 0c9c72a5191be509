package player

import (
	"strings"
	"testing"
	"time"
)

// watched returns a rig that watches a file, and a function that saves that with more lines and lets it be read.
func watched(t *testing.T, options Options) (*rig, func(lines string)) {
	t.Chdir(t.TempDir())
	const start = "extends = 'v1.0'\n[params]\n"
	save(t, "mine.toml", start)
	r := newRig(t, options, "mine.toml")
	return r, func(lines string) {
		save(t, "mine.toml", start+lines)
		r.wait(300 * time.Millisecond)
	}
}

func TestAWatchedRunWaitsAtItsEnd(t *testing.T) {
	r, edit := watched(t, Options{Seed: 1})
	r.goTo(9999)
	end := r.run.Status.Day
	r.wait(10 * time.Second)
	edit("INIT_FROBS = 50")
	if r.run.Seed != 1 || r.Paused || r.run.Status.Day == 0 || r.earlierCurves.Days[len(r.earlierCurves.Days)-1] != end {
		t.Errorf("it is on day %d of seed %d, with faint curves on days %v", r.run.Status.Day, r.run.Seed, r.earlierCurves.Days)
	}
	if counted, _ := watched(t, Options{Seed: 1, Runs: 2, Speed: FlatOut}); len(counted.rows) != 2 {
		t.Errorf("of the 2 runs that were asked for, %d finished", len(counted.rows))
	}
}

func TestARunCarriesOnWhileItsValuesStayTheSame(t *testing.T) {
	r, edit := watched(t, Options{Seed: 1, Paused: true})
	r.goTo(60)
	must(t, r.wall(5))
	r.goTo(80)
	for what, do := range map[string]func(){
		"a comment":     func() { edit("# a comment") },
		"a mended typo": func() { edit("INIT_FORBS = 1"); edit("") },
	} {
		do()
		if f := r.Frame(Request{}, nil); f.Status.Day != 80 || f.Problem != "" || f.ToUndo != "paint_rock on day 60" {
			t.Errorf("after %s it is on day %d, with problem %q, and %q to undo", what, f.Status.Day, f.Problem, f.ToUndo)
		}
	}
	r.EditCopy()
	if r.run.Status.Day != 80 || r.model.Preset.Name != "mine-copy.toml" {
		t.Errorf("after a copy it is on day %d of %s", r.run.Status.Day, r.model.Preset.Name)
	}
	r.goTo(70)
	r.expectAsFromDayZero(t, "a copy")
}

func TestAnEditedFileKeepsTheViewersInterventions(t *testing.T) {
	r, edit := watched(t, Options{Seed: 1, Paused: true})
	r.goTo(60)
	must(t, r.wall(20))
	edit("INIT_FROBS = 50")
	r.expectInterventions(t, "paint_rock@60")
	r.Undo()
	r.expectInterventions(t, "")
	r.Redo()
	edit("WORLD_HEIGHT = 15")
	r.expectInterventions(t, "paint_rock@60")
	if !strings.Contains(r.watcher.problem, "does not fit the file") {
		t.Errorf("the problem is %q", r.watcher.problem)
	}
	r.Undo()
	r.wait(300 * time.Millisecond)
	if r.model.Grid.Height != 15 || r.watcher.problem != "" {
		t.Errorf("the grid is %v, and the problem is %q", r.model.Grid, r.watcher.problem)
	}
}

func TestUndoingAChangeBringsBackTheTallyAndTheFaintCurves(t *testing.T) {
	r := newRig(t, Options{Seed: 1, Paused: true}, "v1.0")
	r.goTo(500)
	must(t, r.Set("INIT_FROBS=50"))
	r.goTo(9999)
	before := r.Frame(Request{}, nil)
	for _, takeBack := range []func(){r.Undo, func() { must(t, r.Set("INIT_FROBS=50")) }} {
		must(t, r.Set("INIT_FROBS=60"))
		r.goTo(10)
		takeBack()
		if f := r.Frame(Request{}, nil); f.Tally.Runs != 1 || f.Others[0].Curves != before.Others[0].Curves {
			t.Errorf("the tally has %d runs, and the faint curves are on days %v", f.Tally.Runs, f.Others[0].Curves.Days)
		}
	}
}

func TestUndoKeepsTheFutureThatItGivesUp(t *testing.T) {
	r := newRig(t, Options{Seed: 1, Paused: true}, "course")
	r.goTo(50)
	must(t, r.Set("INIT_FROBS=60"))
	r.goTo(100)
	must(t, r.wall(5))
	r.goTo(300)
	r.Undo()
	others := r.Frame(Request{}, nil).Others
	if len(others) != 2 || others[1].From != 100 || lastDay(others[1].Curves) < 290 {
		t.Errorf("the faint curves are %+v", others)
	}
}

func TestPausingStopsAFarJump(t *testing.T) {
	for _, paused := range []bool{false, true} {
		r := newRig(t, Options{Seed: 1, Paused: paused}, "course")
		r.GoTo(20_000)
		r.Work(r.clock)
		f := r.Frame(Request{}, nil)
		r.TogglePause()
		r.wait(time.Second)
		if !f.Jumping || f.JumpTo != 20_000 || !r.Paused || r.run.Status.Day != f.Status.Day {
			t.Errorf("it was at %+v on day %d, and went on to day %d", f.Reach, f.Status.Day, r.run.Status.Day)
		}
	}
}

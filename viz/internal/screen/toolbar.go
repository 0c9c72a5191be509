package screen

import (
	"fmt"
	"path/filepath"
	"strings"

	"frobworld/internal/analysis/stats"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
)

// actionButton draws the button of the named action, under the given label.
func (s *Screen) actionButton(b paint.Box, name, label string, on bool) {
	a := actionNamed(name)
	if s.Button(b, label, a.help+" ("+a.shown+")", on) {
		a.do(s)
	}
}

func (s *Screen) toolbar(bar paint.Box) {
	f := s.frame
	button := func(cut func(float64) paint.Box, name string, on bool) {
		s.actionButton(cut(max(s.Width(name, paint.Body)+16, 28)), name, name, on)
		cut(4)
	}
	label := "Pause"
	if f.Paused && !f.Searching {
		label = "Play"
	}
	s.actionButton(bar.CutLeft(54), "Pause", label, label == "Play")
	bar.CutLeft(4)
	button(bar.CutLeft, "Step", false)
	bar.CutLeft(8)
	button(bar.CutLeft, "−", false)
	s.Text(bar.CutLeft(88), speedText(f.Speed), paint.Body, paint.Centre, paint.Ink)
	bar.CutLeft(4)
	button(bar.CutLeft, "+", false)
	bar.CutLeft(8)
	for _, name := range []string{"Again", "Next", "Seed…"} {
		button(bar.CutLeft, name, false)
	}
	button(bar.CutLeft, "Find survivor", f.Searching)
	button(bar.CutLeft, "Pause at end", f.PauseAtEnd)
	for _, name := range []string{"Help", "Screenshot", "Edit a copy", "Preset…"} {
		button(bar.CutRight, name, false)
	}
}

func speedText(speed float64) string {
	switch speed {
	case player.FlatOut:
		return "flat out"
	case 1:
		return "1 day/s"
	}
	return paint.Short(speed) + " days/s"
}

func (s *Screen) statusLine(line paint.Box) {
	f := s.frame
	preset := s.frame.Model.Preset
	questions := s.questions()
	line.CutRight(s.Text(line, questions, paint.Body, paint.Right, paint.Ink) + 12)

	origin := "built in"
	if !preset.Builtin {
		origin = "watching the file"
	}
	if len(preset.Files) == 0 && !preset.Builtin {
		origin = "stored"
	}
	if len(preset.Overrides) > 0 {
		origin += ", changed"
	}
	name := filepath.Base(preset.Name)
	progress := fmt.Sprintf("seed %d    day %s of %s", f.Seed, paint.Commas(f.Status.Day), paint.Commas(f.Model.Days))
	if f.Altered {
		progress += "    not repeatable"
	}
	s.Tip(line, preset.Source())
	room := line.W - s.Width(progress, paint.Body) - 20
	named := line.CutLeft(max(min(s.Width(name, paint.Bold)+s.Width(origin, paint.Small)+8, room), 60))
	s.Flow(&named, name, paint.Bold, paint.Ink, 7)
	s.Flow(&named, origin, paint.Small, paint.Muted, 0)
	line.CutLeft(16)
	s.Flow(&line, progress, paint.Body, paint.Ink, 0)
}

// questions gives Q1 and Q2 over the runs so far, in a few words.
func (s *Screen) questions() string {
	t := &s.frame.Tally
	model := s.frame.Model
	switch {
	case model.Futile != "":
		return ""
	case t.Runs == 0 && t.Remarks() != "":
		return "Q1, Q2: " + t.Remarks()
	case t.Runs == 0:
		return "Q1, Q2: no run has ended yet"
	}
	q1 := fmt.Sprintf("Q1: %d of %d survived (%s)", t.Survivors, t.Runs, stats.Percent(float64(t.Survivors)/float64(t.Runs)))
	if remarks := t.Remarks(); remarks != "" {
		q1 += "; " + remarks
	}
	if len(t.Headline) == 0 {
		return q1
	}
	metric := model.Metrics[model.Metric(model.Headline[0])]
	m := t.Headline[0]
	q2 := strings.TrimSpace(metric.Label + " " + stats.Figure(m.Mean) + " " + metric.Unit)
	if m.N == 0 {
		q2 = "no survivor yet"
	} else if m.N > 1 {
		q2 += ", sd " + stats.Figure(m.SD())
	}
	return q1 + "    Q2: " + q2
}

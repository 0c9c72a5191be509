package screen

import (
	"cmp"
	"fmt"
	"strings"

	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
	"frobworld/internal/text/words"
	"frobworld/viz/internal/widget"
)

// comparing is what the screen keeps about the baseline.
type comparing struct {
	allDifferences bool // whether a long list of them is shown whole
}

// The names of the actions that start a trial.
const (
	runSeeds        = "Run 25 seeds"
	runShorterSeeds = "Run 25 shorter ones…"
)

func compareActions() []action {
	type keys = []widget.Key
	return []action{
		{
			name: "Preset…", menu: fileMenu, shown: "P", keys: keys{'p', 'P'}, help: "Pick a built-in preset or one of your files",
			do: (*Screen).pickPreset,
		},
		{
			name: "Open…", menu: fileMenu, shown: "O", keys: keys{'o', 'O'}, help: "Open a preset or a saved world",
			do: func(s *Screen) { s.browse(".") },
		},
		{
			name: "Pin these rules", menu: compareMenu, shown: "K", keys: keys{'k', 'K'},
			help: "Keep these rules as the baseline, on any seed",
			do:   func(s *Screen) { s.compareBy((*player.Player).PinRules) },
		},
		{
			name: "Pin this run", menu: compareMenu, help: "Keep this run as the baseline, with its own seed",
			do: func(s *Screen) { s.compareBy((*player.Player).PinRun) },
		},
		{
			name: "Unpin", menu: compareMenu, help: "Forget the baseline",
			do:        command((*player.Player).Unpin),
			available: func(s *Screen) bool { return s.frame.Baseline != nil },
		},
		{
			name: runSeeds, menu: compareMenu, help: "Answer Q1 and Q2 for these rules, and for the baseline",
			do: func(s *Screen) { s.startTrial(0) },
		},
		{
			name: runShorterSeeds, menu: compareMenu, help: "The same, with each run ended on a day that you choose",
			do: (*Screen).askTrialDays,
		},
	}
}

// compareBy gives the player a command, and opens the tab that shows its result.
func (s *Screen) compareBy(command func(*player.Player)) {
	s.remote.Do(command)
	s.tab = compareTab
	s.scrolls[compareTab] = widget.Scroll{}
	s.mapOnly = false
}

// compares reports whether the tab is there. It is out of sight until it is asked for.
func (s *Screen) compares() bool {
	return s.frame.Baseline != nil || s.frame.Trial != nil || s.tab == compareTab
}

// comparison draws the baseline, what differs from it, and the answers of a trial.
func (s *Screen) comparison(b *paint.Box) {
	if s.frame.Baseline == nil {
		s.offerBaseline(b)
	} else {
		s.baseline(b, s.frame.Baseline)
	}
	s.Fill(b.CutTop(13).Inset(0, 6), s.Rule)
	s.trial(b)
}

// panelButton cuts a button off the right of a line. Its name is not its label, since a menu may have that.
func (s *Screen) panelButton(line *paint.Box, name, label, tip string) bool {
	b := line.CutRight(s.Width(label, paint.Body) + 20)
	line.CutRight(6)
	s.Tip(b, tip)
	return s.flatButton(b, name, label, paint.Body)
}

// panelAction is a [Screen.panelButton] for an action.
func (s *Screen) panelAction(line *paint.Box, name, label string) {
	a := actionNamed(name)
	if s.panelButton(line, name+" button", label, a.tip()) {
		a.do(s)
	}
}

func (s *Screen) offerBaseline(b *paint.Box) {
	line := b.CutTop(24)
	s.panelAction(&line, "Pin these rules", "Pin these rules")
	s.Text(line, "No baseline", paint.Bold, paint.Left, s.Ink)
	if s.frame.Trial == nil {
		b.CutTop(4)
		const text = "Pin the rules, and then change something. The charts keep the old curves, to show what it did."
		s.Paragraph(b, text, paint.Small, s.Muted)
	}
}

func (s *Screen) baseline(b *paint.Box, baseline *player.Baseline) {
	line := b.CutTop(24)
	s.panelAction(&line, "Unpin", "Unpin")
	s.Tip(line, baseline.Model.Preset.Source())
	s.Text(line, "Baseline: "+baseline.Name, paint.Bold, paint.Left, s.Ink)
	b.CutTop(2)
	if baseline.Foreign {
		s.Paragraph(b, "It is of another world, so it is set aside until you go back to that.", paint.Small, s.Muted)
		return
	}
	if status := baseline.Status; status.Ended() {
		fate := outcome(status.Survived, status.End, status.Day)
		s.Paragraph(b, fmt.Sprintf("On seed %d it %s.", baseline.Seed, fate), paint.Small, s.Muted)
	}
	list := s.allThatDiffers(baseline)
	if len(list) == 0 {
		s.Paragraph(b, "Nothing differs yet. Change a value, use a brush or pick another preset, "+
			"and the baseline stays in the charts as dashed curves.", paint.Small, s.Muted)
		return
	}
	const few = 3
	shown := list
	if !s.allDifferences && len(list) > few+1 {
		shown = list[:few]
	}
	for _, d := range shown {
		s.difference(b, d)
	}
	if len(list) > few+1 {
		label := "Show all " + words.Count(int64(len(list)), "difference")
		if s.allDifferences {
			label = "Show fewer"
		}
		row := b.CutTop(18)
		if s.Row(row, "all differences", false) {
			s.allDifferences = !s.allDifferences
		}
		s.Text(row, label, paint.Small, paint.Left, s.Accent)
	}
}

// allThatDiffers adds what is not in a preset to the differences of the rules.
func (s *Screen) allThatDiffers(baseline *player.Baseline) []player.Difference {
	f := s.frame
	var list []player.Difference
	if baseline.Seed != f.Seed {
		list = append(list, player.Difference{Name: "seed", Baseline: fmt.Sprint(baseline.Seed), Now: fmt.Sprint(f.Seed)})
	}
	if baseline.Altered || f.Altered {
		answers := map[bool]string{false: "no", true: "yes"}
		list = append(list, player.Difference{
			Name: "steered or altered", Help: "No preset holds what was done to the run, so 25 seeds leave it out.",
			Baseline: answers[baseline.Altered], Now: answers[f.Altered],
		})
	}
	return append(list, baseline.Differences...)
}

// difference draws one on a line if it fits there, and otherwise on several.
func (s *Screen) difference(b *paint.Box, d player.Difference) {
	if d.IsIntervention {
		text := "Not in the baseline: " + d.Now
		if d.Now == "" {
			text = "Only in the baseline: " + d.Baseline
		}
		s.Paragraph(b, text, paint.Small, s.Ink)
		return
	}
	oneLine := func(text string) string { return cmp.Or(strings.Join(strings.Fields(text), " "), "none") }
	before := oneLine(d.Baseline)
	now := oneLine(d.Now)
	change := before + " → " + now
	whole := *b
	line := b.CutTop(17)
	s.Flow(&line, d.Name, paint.Small, s.Ink, 8)
	switch width := s.Width(change, paint.Code); {
	case width <= line.W:
		s.Text(line, change, paint.Code, paint.Right, s.Ink)
	case width <= b.W:
		s.Text(b.CutTop(16), change, paint.Code, paint.Right, s.Ink)
	default:
		before, now = fromFirstChange(before, now)
		s.Text(b.CutTop(16), "  "+before, paint.Code, paint.Left, s.Muted)
		s.Text(b.CutTop(16), "→ "+now, paint.Code, paint.Left, s.Ink)
	}
	whole.H = b.Y - whole.Y
	if s.Hovers(whole) {
		s.Tip(whole, strings.TrimSpace(fmt.Sprintf("%s\nBaseline: %.300s\nNow: %.300s", d.Help, before, now)))
	}
}

// fromFirstChange leaves out most of what two long texts begin with alike.
func fromFirstChange(a, b string) (shortA, shortB string) {
	const kept = 12
	x := []rune(a)
	y := []rune(b)
	alike := 0
	for alike < min(len(x), len(y)) && x[alike] == y[alike] {
		alike++
	}
	if alike <= 2*kept {
		return a, b
	}
	return "…" + string(x[alike-kept:]), "…" + string(y[alike-kept:])
}

package screen

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
	"frobworld/internal/text/number"
	"frobworld/internal/text/words"
	"frobworld/viz/internal/widget"
)

func (s *Screen) startTrial(days int64) {
	s.compareBy(func(p *player.Player) { p.Report(p.StartTrial(days)) })
}

func (s *Screen) askTrialDays() {
	limit := s.frame.Model.Days
	s.dialog = &prompt{
		title: "Run 25 seeds for fewer days",
		help: fmt.Sprintf("A whole run lasts up to %s days. On which day should each one end? "+
			"Q1 and Q2 then ask about that day.", paint.Commas(limit)),
		field: widget.NewField(fmt.Sprint(cmp.Or(s.frame.Furthest, max(limit/10, 1)))),
		accept: func(text string) error {
			days, err := number.Int(text)
			if err != nil || days < 1 || days > limit {
				return errors.New("write a day from 1 to " + fmt.Sprint(limit))
			}
			s.startTrial(days)
			return nil
		},
	}
}

// trial draws the controls of "Run 25 seeds", and what it has found.
func (s *Screen) trial(b *paint.Box) {
	t := s.frame.Trial
	if t == nil {
		s.offerTrial(b)
		return
	}
	s.trialControls(b.CutTop(24), t)
	b.CutTop(4)
	switch {
	case t.Problem != "":
		s.Paragraph(b, t.Problem, paint.Small, s.Alarm)
	case t.Outdated:
		s.Paragraph(b, "The rules or the baseline have changed since these runs began.", paint.Small, s.Caution)
	case t.Running && cmp.Or(t.Left, 4*t.Spent) > 2*time.Minute:
		line := b.CutTop(24)
		s.panelAction(&line, runShorterSeeds, "Shorter runs…")
		s.Text(line, "These runs are long.", paint.Small, paint.Left, s.Muted)
	}
	if t.Comparison != nil {
		verdict := *b
		s.Paragraph(b, t.Comparison.InWords(), paint.Small, s.Ink)
		verdict.H = b.Y - verdict.Y
		s.Tip(verdict, "Survival, lifetime and the first measure of Q2 are tested, as frob compare does it. "+
			"A p is how often luck alone would give a gap as large as this.")
		b.CutTop(2)
	}
	s.answers(b, t)
	b.CutTop(6)
	const note = "Each range is a 95%% interval. The seeds are those of frob batch --seed %d --runs %d."
	s.Paragraph(b, fmt.Sprintf(note, t.FirstSeed, player.TrialSeeds), paint.Small, s.Muted)
}

func (s *Screen) offerTrial(b *paint.Box) {
	line := b.CutTop(24)
	s.panelAction(&line, runSeeds, runSeeds)
	s.tipTerms(line, "Q1 Q2")
	s.Text(line, "Q1 and Q2", paint.Bold, paint.Left, s.Ink)
	b.CutTop(4)
	text := "One run may be luck. Many seeds show what the rules do, and they run while you watch."
	if futile := s.frame.Model.Futile; futile != "" {
		text = "They do not apply to these rules, because no run can survive: " + futile + "."
	}
	s.Paragraph(b, text, paint.Small, s.Muted)
}

func (s *Screen) trialControls(line paint.Box, t *player.Trial) {
	done, all := t.Progress()
	button := func(label, tip string) bool { return s.panelButton(&line, label+" seeds", label, tip) }
	if t.Running {
		if button("Stop", "Stop, and keep what has been found") {
			s.remote.Do((*player.Player).StopTrial)
		}
		bar := line.CutBottom(4)
		s.Rounded(bar, 2, s.Control)
		s.Rounded(bar.CutLeft(max(bar.W*float64(done)/float64(all), 4)), 2, s.Accent)
		s.Text(line, fmt.Sprintf("%d of %d runs%s", done, all, timeToGo(t)), paint.Small, paint.Left, s.Ink)
		return
	}
	if button("Clear", "Forget these results") {
		s.remote.Do((*player.Player).ClearTrial)
	}
	if t.Outdated || done < all {
		label := "Go on"
		if t.Outdated {
			label = "Run again"
		}
		if button(label, "Run the seeds that are lacking under the present rules") {
			s.startTrial(t.Days)
		}
	}
	title := words.Count(player.TrialSeeds, "seed")
	if done < all {
		title = fmt.Sprintf("%d of %d runs", done, all)
	}
	s.Text(line, title, paint.Bold, paint.Left, s.Ink)
}

func timeToGo(t *player.Trial) string {
	switch {
	case t.Left >= 90*time.Second:
		return ", about " + words.Count(int64(t.Left.Round(time.Minute).Minutes()), "minute") + " to go"
	case t.Left >= 5*time.Second:
		return ", about " + words.Count(int64(t.Left.Round(5*time.Second).Seconds()), "second") + " to go"
	case t.Left == 0 && t.Spent >= 5*time.Second:
		return ", after " + words.Count(int64(t.Spent.Seconds()), "second")
	}
	return ""
}

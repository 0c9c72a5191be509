package cli

import (
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
)

// A progress is a bar on standard error. Unless that is a terminal, it shows nothing.
type progress struct {
	bar *progressbar.ProgressBar
	out io.Writer
}

func (a *app) newProgress(total int64) *progress {
	p := &progress{out: a.stdout}
	if isTerminal(a.stderr) && total > 0 {
		p.bar = progressbar.NewOptions64(total,
			progressbar.OptionSetWriter(a.stderr), progressbar.OptionSetWidth(24), progressbar.OptionShowCount(),
			progressbar.OptionShowIts(), progressbar.OptionSetItsString("runs"), progressbar.OptionClearOnFinish())
	}
	return p
}

// A bar that cannot be drawn is no reason to stop, so its errors are dropped.

func (p *progress) show(done int64) {
	if p.bar != nil {
		_ = p.bar.Set64(done)
		_ = p.bar.RenderBlank()
	}
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

// Write passes rows on to standard output, which may be the bar's own terminal.
func (p *progress) Write(rows []byte) (int, error) {
	p.clear()
	return p.out.Write(rows)
}

// newDayProgress is a bar for the days of one run, which may be shown as often as the run stops.
func (a *app) newDayProgress(lastDay int64) *progress {
	p := &progress{out: a.stdout}
	if isTerminal(a.stderr) && lastDay > 0 {
		p.bar = progressbar.NewOptions64(lastDay,
			progressbar.OptionSetWriter(a.stderr), progressbar.OptionSetWidth(24), progressbar.OptionShowCount(),
			progressbar.OptionSetDescription("day"), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	}
	return p
}

// A replayProgress shows a bar for each run that a report replays.
type replayProgress struct {
	app  *app
	run  int64
	days *progress // nil before the first
}

func (p *replayProgress) show(run, day, lastDay int64) {
	if p.days == nil || run != p.run {
		p.clear()
		p.run = run
		p.days = p.app.newDayProgress(lastDay)
	}
	p.days.show(day)
}

func (p *replayProgress) clear() {
	if p.days != nil {
		p.days.clear()
	}
}

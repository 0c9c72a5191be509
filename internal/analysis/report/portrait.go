package report

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"frobworld/engine"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/lab/folder"
	"frobworld/internal/run"
	"frobworld/internal/text/words"
)

// A portrait is a close look at one point of an experiment. Most of it comes from replays.
type portrait struct {
	*Report
	script
	folderName string // empty if the report has no other folder
	point      int
	topics     []engine.Topic
	typical    *replay   // nil if no run could be replayed
	pool       []*replay // the typical run and other survivors of its point; only the first keeps its world
	peers      int       // how many runs could have been in the pool
}

// storedRows is what a portrait needs of runs.csv, beyond each run's outcome.
type storedRows struct {
	checked []string         // the columns that a replay must match
	digests map[int64]uint64 // by run
	losses  map[loss]int64   // counts runs
}

// noteRow must be given each row of the folder.
func (r *Report) noteRow(stored folder.Run, values []engine.Value) {
	rows := &r.rows
	if rows.digests == nil {
		*rows = storedRows{digests: map[int64]uint64{}, losses: map[loss]int64{}}
		rows.checked = slices.DeleteFunc(run.Columns(r.model), func(column string) bool { return !slices.Contains(r.Columns.Runs, column) })
	}
	rows.digests[stored.Index] = digestOf(rows.checked, r.Columns.Runs, values)
	r.noteLosses(stored, values)
}

// portrayFirst looks closely at the first of several folders.
func (o *overlay) portrayFirst(ctx context.Context, options Options) error {
	first := *o.parts[0]
	first.doc = o.doc
	first.figures = o.figures
	first.Warnings = o.Warnings
	err := first.portray(ctx, options.Replaying, o.names[0])
	o.figures = first.figures
	o.Warnings = first.Warnings
	return err
}

// portray sets the world's own questions and the figures of a typical run. The folder needs a name only if there are others.
func (r *Report) portray(ctx context.Context, progress func(run, day, lastDay int64), name string) error {
	chosen, why := r.typicalRun()
	model, err := r.Plan.Model(chosen.Point)
	if err != nil {
		return err
	}
	p := &portrait{Report: r, folderName: name, point: chosen.Point, topics: topicsOf(model)}
	p.script = script{replayed: model, days: chosen.Days, columns: r.rows.checked, families: len(kindsOf(model)) < 2, progress: progress}
	p.halfway = chosen.End == engine.EndExtinct
	for _, topic := range p.topics {
		if topic.Trait != "" && !slices.Contains(p.traits, topic.Trait) {
			p.traits = append(p.traits, topic.Trait)
		}
	}
	if name == "" {
		r.doc.Heading("A closer look")
	} else {
		r.doc.Heading("A closer look at the first folder, " + name)
	}
	const without = "So this report has no picture of a typical run, and leaves out the questions that a replay would answer."
	if r.Plan.Altered {
		r.doc.Paragraph("The run was imported, steered or changed partway, and cannot be replayed. " + without)
		p.answerTopics()
		return nil
	}
	err = p.replayAll(ctx, chosen, typicalWork)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if err != nil {
		p.typical = nil
		r.Warnings = append(r.Warnings, fmt.Sprintf("the report has no figures from replays: %v", err))
		r.doc.Paragraph(fmt.Sprintf("%s. %s", explain.Capital(err.Error()), without))
		p.answerTopics()
		return nil
	}
	p.introduce(why)
	figures := slices.Concat(p.picture(), p.shares(), p.answerTopics())
	for _, f := range figures {
		r.show(f)
	}
	p.listings()
	return nil
}

// typicalRun picks the median survivor, or if there is none the run of median length, and says so.
func (r *Report) typicalRun() (chosen folder.Run, why string) {
	keep := func(wanted func(folder.Run) bool) []folder.Run {
		return slices.DeleteFunc(slices.Clone(r.runs), func(stored folder.Run) bool { return !wanted(stored) })
	}
	median := func(runs []folder.Run, by func(folder.Run) float64) folder.Run {
		slices.SortStableFunc(runs, func(a, b folder.Run) int { return cmp.Compare(by(a), by(b)) })
		return runs[(len(runs)-1)/2]
	}
	if len(r.runs) == 1 {
		return r.runs[0], "It is the only run."
	}
	survivors := keep(func(stored folder.Run) bool { return stored.Survived })
	if len(survivors) == 1 {
		return survivors[0], fmt.Sprintf("It is the only survivor of %d runs, so it is not typical of them all.", len(r.runs))
	}
	if len(survivors) > 1 {
		among := fmt.Sprintf("the %d survivors of %d runs", len(survivors), len(r.runs))
		for i, name := range r.model.Headline {
			value := func(stored folder.Run) float64 { return stored.Headline(r.model)[i] }
			chosen = median(survivors, value)
			if !math.IsNaN(value(chosen)) && value(survivors[0]) != value(survivors[len(survivors)-1]) {
				metric := r.metric(name)
				const form = "Among %s, it is the median by %s, and ends with %s."
				return chosen, fmt.Sprintf(form, among, explain.Label(metric), quantity(plain(value(chosen)), metric))
			}
		}
		return survivors[0], "It is the first of " + among + ", which Q2 does not tell apart."
	}
	proper := keep(func(stored folder.Run) bool { return stored.End != engine.EndError })
	if len(proper) == 0 {
		return r.runs[0], "It is the first run, and every run ended with an error."
	}
	chosen = median(proper, func(stored folder.Run) float64 { return float64(stored.Days) })
	return chosen, fmt.Sprintf("No run counts as a survivor, and among %s it has the median length.", words.Count(int64(len(proper)), "run"))
}

// replayAll plays the typical run, and then as many other survivors of its point as the work allows.
func (p *portrait) replayAll(ctx context.Context, chosen folder.Run, mostWork int64) error {
	play := func(s *script, stored folder.Run, work int64) (*replay, error) {
		played, err := s.play(ctx, stored, stored.Days+1, work)
		if err == nil && !played.isCut {
			err = s.check(played, p.rows.digests[stored.Index])
		}
		if err != nil {
			return nil, fmt.Errorf("run %d could not be replayed, since %w", stored.Index, err)
		}
		return played, nil
	}
	typical, err := play(&p.script, chosen, mostWork)
	if err != nil {
		return err
	}
	if typical.isCut && typical.Status.Day < p.days/2 { // most of the looks were meant for days that it never reached
		p.days = typical.Status.Day
		typical, err = p.play(ctx, chosen, p.days, math.MaxInt64)
		if err != nil {
			return err
		}
		typical.isCut = true
	}
	p.typical = typical
	p.pool = []*replay{typical}
	p.peers = 1

	further := p.script
	further.families = false
	work := int64(furtherWork)
	isPooled := slices.ContainsFunc(p.topics, func(topic engine.Topic) bool { return topic.Trait != "" || topic.Cycle != nil })
	for _, stored := range p.runs {
		if !isPooled || !stored.Survived || stored.Point != p.point || stored.Index == chosen.Index {
			continue
		}
		p.peers++
		if typical.isCut || work < typical.work || len(p.pool) == mostPooled {
			continue
		}
		played, err := play(&further, stored, furtherWork)
		if err != nil {
			return err
		}
		work -= played.work
		if !played.isCut {
			played.forgetWorld(p.topics)
			p.pool = append(p.pool, played)
		}
	}
	return nil
}

// forgetWorld keeps only what is pooled.
func (p *replay) forgetWorld(topics []engine.Topic) {
	for i, metric := range p.Model.Metrics {
		if !slices.ContainsFunc(topics, func(topic engine.Topic) bool { return slices.Contains(topic.Cycle, metric.Name) }) {
			p.metrics[i] = nil
		}
	}
	p.Run = &run.Run{Model: p.Model}
}

// introduce says which run is shown, why, and how to see it.
func (p *portrait) introduce(why string) {
	stored := p.typical.stored
	text := fmt.Sprintf("Run %d, of seed %d, stands for the experiment here. %s", stored.Index, stored.Seed, why)
	if len(p.Plan.Axes) > 0 {
		text += " All of this section is about its point of the sweep, " + p.Plan.Describe(p.point) + "."
	}
	if p.typical.isCut {
		const cut = " It is too long to replay in full, so this section is cut short at day %d of its %d, " +
			"and the replay could not be checked against its row in runs.csv."
		text += fmt.Sprintf(cut, p.typical.Status.Day, stored.Days)
	} else {
		text += " It was replayed, and ended as its row in runs.csv says."
	}
	if len(p.pool) > 1 {
		text += fmt.Sprintf(" So did %s, replayed to go with it", words.Count(int64(len(p.pool)-1), "more survivor"))
		if len(p.pool) < p.peers {
			text += fmt.Sprintf("; the last %d were left out to save time", p.peers-len(p.pool))
		}
		text += "."
	} else if p.peers > 1 {
		text += " No other run was replayed, to save time."
	}
	p.doc.Paragraph(text + p.lacks() + " To watch it:")
	dir := words.ShellWord(p.shortDir())
	p.doc.Code(fmt.Sprintf("frob run --from %s --run %d", dir, stored.Index), 1)
}

// lacks says which figures the world gives no means for.
func (p *portrait) lacks() (text string) {
	if len(p.replayed.Traits) == 0 {
		text += " This world describes no traits, so there is no heat map of one."
	}
	if p.families && p.typical.Families == nil {
		text += " This world tells of no births or species, so there are no shares of families."
	}
	return text
}

// subject names the typical run in a caption, which may be read far from the report.
func (p *portrait) subject() string {
	return p.subjectOf(p.typical)
}

func (p *portrait) subjectOf(played *replay) string {
	return fmt.Sprintf("run %d%s", played.stored.Index, p.where())
}

// where names the folder and the point, if there are several.
func (p *portrait) where() (text string) {
	if p.folderName != "" {
		text = " of " + p.folderName
	}
	const longest = 80 // beyond this, the settings are left to the introduction
	switch {
	case len(p.Plan.Axes) == 0:
		return text
	case len(p.Plan.Describe(p.point)) > longest:
		return text + " at the chosen point"
	}
	return text + " at " + p.Plan.Describe(p.point)
}

// newTimeChart marks the interventions as they are at the portrait's point.
func (p *portrait) newTimeChart(y string) *chart {
	return newMarkedChart(y, p.replayed.Interventions)
}

// plain writes a whole number without decimals.
func plain(x float64) string {
	if x == math.Trunc(x) {
		return fmt.Sprintf("%.0f", x)
	}
	return stats.Figure(x)
}

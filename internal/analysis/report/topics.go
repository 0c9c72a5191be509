package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"frobworld/engine"
	"frobworld/internal/analysis/stats"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/lab/folder"
	"frobworld/internal/run"
	"frobworld/internal/text/sheet"
	"frobworld/internal/text/words"
)

// asked returns Q1 or Q2 in the world's own words, or else in the given ones.
func (r *Report) asked(number, otherwise string) string {
	for _, term := range r.model.Terms {
		if term.Word == number {
			return number + ". " + term.Meaning
		}
	}
	return number + ". " + otherwise
}

// isContest reports whether it makes sense to ask which species wins. It does
// not if the world asks about their coexistence, and each lasts in most survivors.
func (r *Report) isContest(tally *summary.Tally) bool {
	asksOfSpecies := func(topic engine.Topic) bool { return slices.Equal(topic.Coexistence, r.model.Species) }
	isOftenLost := func(lasts int64) bool { return 2*lasts <= tally.Survivors }
	return tally.Contest() != "" && (!slices.ContainsFunc(r.model.Topics, asksOfSpecies) || slices.ContainsFunc(tally.Lasts, isOftenLost))
}

// topicsOf makes up questions for a world that has none of its own.
func topicsOf(model *engine.Model) []engine.Topic {
	if model.Topics != nil {
		return model.Topics
	}
	var topics []engine.Topic
	if i := slices.IndexFunc(model.Traits, func(trait engine.Trait) bool { return trait.Levels == nil }); i >= 0 {
		label := model.Traits[i].Label
		topics = append(topics, engine.Topic{Question: "How is " + label + " spread?", Trait: label})
	}
	return topics
}

// answerTopics sets a panel for each topic that needs no listing, and returns the figures that go with them.
func (p *portrait) answerTopics() (figures []figure) {
	for i, topic := range p.topics {
		var answer string
		var shown []figure
		switch {
		case topic.Coexistence != nil:
			answer = p.coexistence(i)
		case p.typical == nil:
		case topic.Trait != "":
			answer, shown = p.spreadOf(topic.Trait)
		case topic.Cycle != nil:
			answer, shown = p.cycles(topic.Cycle[0], topic.Cycle[1])
		case topic.Table != "":
			shown = p.tableChart(p.table(topic.Table))
		}
		if answer != "" {
			p.doc.Panel(topic.Question, strings.TrimSpace(answer+" "+topic.Note))
		}
		figures = append(figures, shown...)
	}
	return figures
}

// A loss is what some runs ended without.
type loss struct {
	point    int
	question string
	kinds    string // empty if all were alive
}

func (r *Report) noteLosses(stored folder.Run, values []engine.Value) {
	if !r.hasFate(stored.Outcome) {
		return
	}
	for _, topic := range r.model.Topics {
		isMissing := func(metric string) bool { return !slices.Contains(r.Columns.Runs, metric) }
		if topic.Coexistence == nil || slices.ContainsFunc(topic.Coexistence, isMissing) {
			continue
		}
		var lost []string
		for _, metric := range topic.Coexistence {
			if run.Number(values[slices.Index(r.Columns.Runs, metric)]) == 0 {
				lost = append(lost, r.metric(metric).Label)
			}
		}
		key := loss{point: stored.Point, question: topic.Question}
		if lost != nil {
			key.kinds = words.List(lost, "or")
		}
		r.rows.losses[key]++
	}
}

// coexistence answers a topic from the stored rows alone.
func (p *portrait) coexistence(topic int) string {
	ends := map[string]int64{}
	var total int64
	for key, runs := range p.rows.losses {
		if key.point == p.point && key.question == p.topics[topic].Question {
			ends[key.kinds] = runs
			total += runs
		}
	}
	if total == 0 {
		return ""
	}
	all := "Both"
	if kinds := len(p.topics[topic].Coexistence); kinds > 2 {
		all = fmt.Sprint("All ", kinds)
	}
	together := ends[""]
	interval := stats.WilsonText(stats.Count{K: together, N: total})
	answer := fmt.Sprintf("%s were alive at the end of %d of %s%s: %s (95%% interval %s).", all, together, words.Count(total, "run"),
		p.where(), stats.Percent(float64(together)/float64(total)), interval)
	delete(ends, "")
	commonest := slices.Sorted(maps.Keys(ends))
	slices.SortStableFunc(commonest, func(a, b string) int { return cmp.Compare(ends[b], ends[a]) })
	const mostNamed = 5
	for _, kinds := range commonest[:min(len(commonest), mostNamed)] {
		answer += fmt.Sprintf(" %s ended with no %s.", words.Count(ends[kinds], "run"), kinds)
	}
	if len(commonest) > mostNamed {
		answer += " The rest ended in other ways."
	}
	return answer
}

func (p *portrait) tables() []engine.Table {
	if tabulator, ok := engine.As[engine.Tabulator](p.typical.World); ok {
		return tabulator.Tables()
	}
	return nil
}

// table returns one of the typical run's tables, which is empty if the world has no such table.
func (p *portrait) table(title string) engine.Table {
	for _, table := range p.tables() {
		if table.Title == title {
			return table
		}
	}
	return engine.Table{}
}

// moment says when the typical run was last seen.
func (p *portrait) moment() string {
	return fmt.Sprintf("%s on day %d", p.subject(), p.typical.Status.Day)
}

// tableChart draws the largest numbers in the second column of a table that is too long to take in at a glance.
func (p *portrait) tableChart(table engine.Table) []figure {
	const mostBars = 15
	size := func(row []engine.Value) float64 { return run.Number(row[1]) }
	if len(table.Rows) < mostBars/2 || len(table.Columns) < 2 {
		return nil
	}
	rows := slices.DeleteFunc(slices.Clone(table.Rows), func(row []engine.Value) bool { return !(size(row) > 0) })
	if len(rows) == 0 {
		return nil
	}
	slices.SortStableFunc(rows, func(a, b []engine.Value) int { return cmp.Compare(size(b), size(a)) })
	shown := rows[:min(len(rows), mostBars)]
	c := newChart(table.Columns[1], "")
	var ticks plot.ConstantTicks
	var leaders []string
	for i, row := range shown {
		y := -float64(i)
		c.area(plotter.XYs{{Y: y - 0.38}, {X: size(row), Y: y - 0.38}, {X: size(row), Y: y + 0.38}, {Y: y + 0.38}}, colour(0, 0xff))
		ticks = append(ticks, plot.Tick{Value: y, Label: row[0].String()})
		leaders = append(leaders, fmt.Sprintf("%s (%s)", row[0], row[1]))
	}
	c.Y.Tick.Marker = ticks
	c.Y.Min -= 0.3
	title := fmt.Sprintf("The %s of %s.", strings.ToLower(table.Title), p.moment())
	finding := fmt.Sprintf("By %q, the largest are %s. The bars are the first %d of the %d that are above 0.",
		table.Columns[1], words.List(leaders[:min(len(leaders), 3)], "and"), len(shown), len(rows))
	return []figure{c.figure(sheet.ColumnName(table.Title), title, finding)}
}

// listings answers the topics that take a table or a text.
func (p *portrait) listings() {
	topics := p.topics
	if p.replayed.Topics == nil {
		for _, table := range p.tables() {
			topics = append(topics, engine.Topic{Question: table.Title, Table: table.Title})
		}
	}
	for _, topic := range topics {
		switch {
		case topic.Table != "":
			p.listTable(topic)
		case topic.Export != "":
			p.listExport(topic)
		}
	}
}

func (p *portrait) listTable(topic engine.Topic) {
	const mostRows, longColumn, mostAcross = 120, 12, 9
	table := p.table(topic.Table)
	p.doc.Heading(topic.Question)
	if len(table.Rows) == 0 || len(table.Columns) == 0 {
		p.doc.Paragraph(fmt.Sprintf("There is nothing to list in %s.", p.moment()))
		return
	}
	text := fmt.Sprintf("This is how it stood in %s. %s", p.moment(), topic.Note)
	if len(table.Rows) > mostRows {
		text += fmt.Sprintf(" These are the first %d of %d rows.", mostRows, len(table.Rows))
		table.Rows = table.Rows[:mostRows]
	}
	// A long and narrow table is set in blocks, side by side.
	blocks := max(min((len(table.Rows)-1)/longColumn+1, mostAcross/len(table.Columns)), 1)
	depth := (len(table.Rows)-1)/blocks + 1
	rows := [][]string{slices.Repeat(table.Columns, blocks)}
	for range depth {
		rows = append(rows, make([]string, len(rows[0])))
	}
	for i, row := range table.Rows {
		for column, value := range row[:min(len(row), len(table.Columns))] {
			cell := value.String()
			if number, isNumber := value.Float(); isNumber {
				cell = plain(number)
			}
			rows[1+i%depth][i/depth*len(table.Columns)+column] = cell
		}
	}
	p.doc.Paragraph(text)
	p.doc.Table(rows)
}

func (p *portrait) listExport(topic engine.Topic) {
	const mostLines = 40
	exporter, ok := engine.As[engine.Exporter](p.typical.World)
	if !ok {
		return
	}
	var text strings.Builder
	finish := exporter.Export(topic.Export, func(piece []byte) { text.Write(piece) })
	finish()
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(text.String(), "\t", "  ")), "\n")
	about := fmt.Sprintf("This is from %s. %s", p.moment(), topic.Note)
	if len(lines) > mostLines {
		const form = " These are the first %d of %d lines; frob export %s writes them all."
		about = strings.TrimSpace(about) + fmt.Sprintf(form, mostLines, len(lines), topic.Export)
		lines = lines[:mostLines]
	}
	p.doc.Heading(topic.Question)
	p.doc.Paragraph(about)
	p.doc.Code(strings.Join(lines, "\n"), 1)
}

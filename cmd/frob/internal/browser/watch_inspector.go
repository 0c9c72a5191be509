package browser

import (
	"fmt"
	"slices"

	"frobworld/engine"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
)

// A watchInspection describes the selected thing.
type watchInspection struct {
	ID      engine.ID      `json:"id,string"`
	Title   string         `json:"title"`
	Place   string         `json:"place"`
	Story   [][]watchWords `json:"story,omitempty"` // by line
	Fields  []watchFact    `json:"fields,omitempty"`
	Tables  []watchTable   `json:"tables,omitempty"`
	Program []string       `json:"program,omitempty"` // what comes before the part that is about to run, that part, and the rest
}

// watchWords are part of a line of a life story. They may be a link to a creature on a day.
type watchWords struct {
	Text string    `json:"text"`
	ID   engine.ID `json:"id,string,omitempty"`
	Day  int64     `json:"day"`
}

type watchTable struct {
	Title   string        `json:"title"`
	Columns []string      `json:"columns"`
	Rows    [][]watchCell `json:"rows,omitempty"` // the first cell of each names it
}

type watchCell struct {
	Text     string  `json:"text"`
	Heat     float64 `json:"heat"` // from 0 to 1
	IsMarked bool    `json:"isMarked"`
}

func inspect(f *player.Frame) *watchInspection {
	if f.Selected == 0 {
		return nil
	}
	in := &watchInspection{ID: f.Selected, Title: "Gone", Place: "not in the world on this day", Story: story(f)}
	d := f.Details
	if d == nil {
		if f.Life != nil {
			in.Title = f.Life.Name(f.Life.ID)
			in.Place = "not alive on this day"
		}
		return in
	}
	in.Title = d.Title
	in.Place = fmt.Sprintf("at %d, %d", d.X, d.Y)
	for _, field := range d.Fields {
		in.Fields = append(in.Fields, watchFact(field))
	}
	for i := range d.Tables {
		in.Tables = append(in.Tables, heatTable(&d.Tables[i]))
	}
	if code := d.Code; code != nil {
		from := min(max(code.From, 0), len(code.Text))
		to := min(max(code.To, from), len(code.Text))
		in.Program = []string{code.Text[:from], code.Text[from:to], code.Text[to:]}
	}
	return in
}

func heatTable(m *engine.HeatMap) watchTable {
	t := watchTable{Title: m.Title, Columns: append([]string{""}, m.Columns...)}
	for r, label := range m.Rows {
		row := []watchCell{{Text: label}}
		for c := range m.Columns {
			i := r*len(m.Columns) + c
			var cell watchCell
			if m.Cells[i] >= 0 {
				heat := min(float64(m.Cells[i])/float64(max(m.Max, 1)), 1)
				cell = watchCell{Text: fmt.Sprint(m.Cells[i], m.Unit), Heat: heat, IsMarked: slices.Contains(m.Marked, i)}
			}
			row = append(row, cell)
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

func worldTable(whole engine.Table) watchTable {
	t := watchTable{Title: whole.Title, Columns: whole.Columns}
	for _, values := range whole.Rows {
		var row []watchCell
		for _, value := range values {
			row = append(row, watchCell{Text: explain.Figure(value)})
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// story tells the life of the followed creature, with links to its days and its relatives.
func story(f *player.Frame) [][]watchWords {
	life := f.Life
	switch {
	case life == nil:
		return nil
	case f.LifeFault != nil:
		return [][]watchWords{{{Text: "Its life cannot be told: " + f.LifeFault.Error()}}}
	case !life.Known:
		return [][]watchWords{{{Text: "Tracing its life…"}}}
	}
	fate := []watchWords{{Text: life.Fate(f.Model)}}
	if life.Death != nil {
		fate = append(fate, watchWords{"Go to its death", life.ID, life.Death.Day})
	}
	return [][]watchWords{origin(life), {{Text: life.Diet(f.Model)}}, brood(life), fate}
}

func origin(life *explain.Life) []watchWords {
	line := []watchWords{{Text: life.Origin()}}
	if life.Birth != nil {
		line = append(line, watchWords{"Go to its birth", life.ID, life.FirstDaySeen()})
	}
	joint := "Child of"
	for _, parent := range life.Parents() {
		line = append(line, watchWords{Text: joint}, watchWords{life.Name(parent), parent, life.From})
		joint = "and"
	}
	return line
}

func brood(life *explain.Life) []watchWords {
	const mostLinks = 6
	line := []watchWords{{Text: life.Brood()}}
	shown := life.Children[:min(len(life.Children), mostLinks)]
	for _, child := range shown {
		line = append(line, watchWords{life.Name(child.ID), child.ID, child.Day + 1})
	}
	if more := life.Births - int64(len(shown)); more > 0 {
		line = append(line, watchWords{Text: "and " + paint.Commas(more) + " more"})
	}
	return line
}

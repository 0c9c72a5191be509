package screen

import (
	"cmp"
	"slices"

	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
	"frobworld/params"
	"frobworld/presets"
	"frobworld/viz/internal/widget"
)

// A picker offers what can be opened, on a shelf for each world, one for the viewer's files, and one for any folder.
type picker struct {
	library *presets.Library
	shelves []shelf
	shelf   int
	current int // the entry that the arrow keys have reached, or -1
	scroll  widget.Scroll

	folder    string
	path      widget.Field
	errorText string
	answer    chan error // not nil while the player has yet to answer
}

type shelf struct {
	name, empty string // empty is what it says if it has no entries
	entries     []entry
}

// An entry is a built-in preset, a file or a folder.
type entry struct {
	name, note string
	path       string // empty for a built-in preset
}

const (
	recentShelf = "Your files"
	folderShelf = "Folders"
)

// pickPreset opens the picker at the shelf that has the present preset.
func (s *Screen) pickPreset() {
	p := s.newPicker()
	present := s.frame.Model.Preset
	p.turnTo(len(p.shelves) - 2)
	for i, shelf := range p.shelves {
		at := slices.IndexFunc(shelf.entries, func(e entry) bool { return e.path == "" && e.name == present.Name })
		if present.Builtin && at >= 0 {
			p.shelf = i
			p.current = at
		}
	}
	s.dialog = p
}

// browse opens the picker in a folder.
func (s *Screen) browse(folder string) {
	p := s.newPicker()
	p.folder = folder
	p.turnTo(len(p.shelves) - 1)
	s.dialog = p
}

func (s *Screen) newPicker() *picker {
	catalog := s.library.Catalog()
	byWorld := map[*params.Schema][]entry{}
	for _, name := range catalog.Names() {
		if preset, err := catalog.Load(name); err == nil {
			byWorld[preset.Schema] = append(byWorld[preset.Schema], entry{name: name, note: preset.Description})
		}
	}
	p := &picker{library: s.library, folder: "."}
	for _, schema := range catalog.Schemas {
		p.shelves = append(p.shelves, shelf{name: schema.World, entries: byWorld[schema]})
	}
	p.shelves = append(p.shelves,
		shelf{name: recentShelf, entries: recentEntries(), empty: "The presets and saved worlds that you open will be listed here."},
		shelf{name: folderShelf, empty: "This folder cannot be listed."},
	)
	return p
}

func (p *picker) browsing() bool { return p.shelf == len(p.shelves)-1 }

func (p *picker) turnTo(shelf int) {
	p.shelf = shelf
	p.current = -1
	p.scroll = widget.Scroll{}
	p.errorText = ""
	if p.browsing() {
		p.enter(p.folder)
	}
}

func (p *picker) press(s *Screen, key widget.Key) {
	entries := p.shelves[p.shelf].entries
	switch {
	case key == widget.Escape:
		s.dialog = nil
	case key == widget.Tab || key == widget.Right && !p.browsing():
		p.turnTo((p.shelf + 1) % len(p.shelves))
	case key == widget.Left && !p.browsing():
		p.turnTo(max(p.shelf-1, 0))
	case key == widget.Up || key == widget.Down:
		steps := map[widget.Key]int{widget.Up: -1, widget.Down: 1}
		p.current = min(max(p.current+steps[key], 0), len(entries)-1)
		p.scroll.Reveal(float64(p.current)*entryHeight, entryHeight)
	case key == widget.Enter && p.current >= 0:
		p.choose(s, entries[p.current])
	case key == widget.Enter && p.browsing():
		p.chooseTyped(s)
	case p.browsing():
		p.current = -1
		p.path.Type(key)
	}
}

// choose goes into a folder, or has the player open a preset or a file.
func (p *picker) choose(s *Screen, e entry) {
	if p.answer != nil {
		return
	}
	if isFolder(e.path) {
		p.enter(e.path)
		return
	}
	answer := make(chan error, 1)
	p.answer = answer
	s.remote.Do(func(playing *player.Player) {
		if e.path == "" {
			answer <- playing.OpenPreset(e.name)
		} else {
			answer <- playing.Open(e.path)
		}
	})
}

// takeAnswer closes the picker once its choice is open, or shows why that was refused.
func (p *picker) takeAnswer(s *Screen) {
	select {
	case err := <-p.answer:
		p.answer = nil
		s.redraws = 2
		if err == nil {
			s.dialog = nil
		} else {
			p.errorText = err.Error()
		}
	default:
	}
}

const entryHeight = 24

func (p *picker) draw(s *Screen) {
	const width, shelfWidth = 900, 120
	p.takeAnswer(s)
	rows := 14
	for _, shelf := range p.shelves[:len(p.shelves)-1] {
		rows = max(rows, len(shelf.entries))
	}
	b := s.dialogBox("Open a preset or a saved world", width, float64(rows)*entryHeight+36)
	foot := b.CutBottom(28)
	if s.Button(foot.CutRight(80), "Cancel", "", false) {
		s.dialog = nil
	}
	hint := "You can also drop a file on the window."
	if p.answer != nil {
		hint = "Opening…"
	}
	s.Text(foot, hint, paint.Small, paint.Left, s.Muted)
	b.CutBottom(6)
	p.drawShelves(s, b.CutLeft(shelfWidth))
	s.Fill(b.CutLeft(17).Inset(8, 0), s.Rule)
	if p.browsing() {
		line := b.CutTop(30)
		if s.Button(line.CutRight(70), "Open", "Open the file or the folder that is typed here", true) {
			p.chooseTyped(s)
		}
		line.CutRight(8)
		s.Field(line, &p.path)
		b.CutTop(6)
	}
	if p.errorText != "" {
		lines := s.Wrap(p.errorText, paint.Body, b.W)
		message := b.CutBottom(min(float64(len(lines))*paint.Body.LineHeight()+6, b.H/2))
		message.CutTop(6)
		s.Within(message, func() { s.Paragraph(&message, p.errorText, paint.Body, s.Alarm) })
	}
	p.drawEntries(s, b)
}

func (p *picker) drawShelves(s *Screen, b paint.Box) {
	for i, shelf := range p.shelves {
		if shelf.name == recentShelf {
			s.Fill(b.CutTop(11).Inset(4, 5), s.Rule)
		}
		row := b.CutTop(28)
		if s.Row(row, shelf.name+" shelf", i == p.shelf) {
			p.turnTo(i)
		}
		s.Text(row.Inset(8, 0), shelf.name, paint.Body, paint.Left, s.Ink)
	}
}

func (p *picker) drawEntries(s *Screen, b paint.Box) {
	shelf := p.shelves[p.shelf]
	if len(shelf.entries) == 0 {
		s.Paragraph(&b, shelf.empty, paint.Body, s.Muted)
		return
	}
	nameWidth := 0.0
	for _, e := range shelf.entries {
		nameWidth = max(nameWidth, s.Width(e.name, paint.Bold))
	}
	s.Scroll(b, &p.scroll, func(list *paint.Box) {
		for i, e := range shelf.entries {
			row := list.CutTop(entryHeight)
			if !widget.Visible(row, b) {
				continue
			}
			if s.Row(row, e.name, i == p.current) {
				p.choose(s, e)
			}
			row = row.Inset(8, 0)
			whole := row
			s.Text(row.CutLeft(min(nameWidth+16, row.W*0.6)), e.name, paint.Bold, paint.Left, s.Ink)
			s.Text(row, e.note, paint.Body, paint.Left, s.Muted)
			if s.Width(e.note, paint.Body) > row.W {
				s.Tip(whole, cmp.Or(e.path, e.note))
			}
		}
	})
}

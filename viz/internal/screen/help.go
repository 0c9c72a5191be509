package screen

import (
	"frobworld/internal/analysis/explain"
	"frobworld/internal/draw/paint"
	"frobworld/viz/internal/widget"
)

// A helpPage is one page of the help.
type helpPage int

const (
	aboutPage helpPage = iota
	wordsPage
	keysPage
	helpPages
)

var helpPageNames = [helpPages]string{aboutPage: "About this world", wordsPage: "Words explained", keysPage: "Keys and mouse"}

// help has the introduction, the world's terms and the keys. Tab and the arrows turn its pages, and any other key closes it.
type help struct {
	page    helpPage
	scrolls [helpPages]widget.Scroll
	spare   float64 // the height that the page left over when it was last drawn; negative if it must scroll
}

func (h *help) press(s *Screen, key widget.Key) {
	switch key {
	case widget.Tab, widget.Right:
		h.page = (h.page + 1) % helpPages
	case widget.Left:
		h.page = (h.page + helpPages - 1) % helpPages
	default:
		s.dialog = nil
	}
}

func (h *help) draw(s *Screen) {
	const width, leastHeight = 900, 400
	entries := keyHelps()
	height := max(leastHeight, float64(len(entries)/2+2)*(paint.Body.LineHeight()+helpLineGap))
	b := s.dialogBox("Help", width, height)
	bar := paint.Box{X: b.X + 70, Y: b.Y - 38, W: b.W - 70, H: 28} // beside the title
	for page, name := range helpPageNames {
		if s.Button(bar.CutLeft(s.Width(name, paint.Body)+24), name, "", helpPage(page) == h.page) {
			h.page = helpPage(page)
		}
		bar.CutLeft(6)
	}
	if s.Button(bar.CutRight(70), "Close", "", false) {
		s.dialog = nil
	}
	draw := [helpPages]func(*paint.Box){aboutPage: s.aboutPage, wordsPage: s.wordsPage, keysPage: s.keysPage}
	s.Scroll(b, &h.scrolls[h.page], func(rest *paint.Box) {
		draw[h.page](rest)
		h.spare = rest.H
	})
}

func (s *Screen) aboutPage(b *paint.Box) {
	model := s.frame.Model
	world, preset := explain.Introduction(model)
	s.helpEntry(b, "This world", world)
	if preset != "" {
		s.helpEntry(b, presetHeading(model), preset)
	}
	s.helpEntry(b, "Runs", "The window plays one run after another. Each has a seed, a number that fixes all its chances, "+
		"so the same seed always gives the same run. Watching and rewinding never change it.")
	s.helpEntry(b, "Asking why", "Click a creature to see its trail and its life story. When a run ends, the window says who died "+
		"and of what, and offers to go back to where the decline began. Point at any label to learn what it means.")
}

func (s *Screen) wordsPage(b *paint.Box) {
	for _, term := range explain.Terms(s.frame.Model) {
		s.helpEntry(b, explain.Capital(term.Word), term.Meaning)
	}
}

// helpEntry draws a heading with its text beside it.
func (s *Screen) helpEntry(b *paint.Box, heading, text string) {
	const headingWidth, longestLine = 150, 640
	b.CutTop(12)
	left := paint.Box{X: b.X, Y: b.Y, W: headingWidth - 12, H: b.H}
	right := paint.Box{X: b.X + headingWidth, Y: b.Y, W: min(b.W-headingWidth, longestLine), H: b.H}
	s.Paragraph(&left, heading, paint.Bold, s.Accent)
	s.Paragraph(&right, text, paint.Body, s.Ink)
	b.CutTop(max(left.Y, right.Y) - b.Y)
}

// A keyHelp is one line of the list of keys.
type keyHelp struct{ keys, does string }

const helpLineGap = 3 // between two lines of the list

func keyHelps() []keyHelp {
	var entries []keyHelp
	for _, a := range actions() {
		if a.shown != "" {
			entries = append(entries, keyHelp{a.shown, a.help})
		}
	}
	return append(entries,
		keyHelp{"F11", "Full screen"}, keyHelp{"Ctrl+Q", "Close the window"},
		keyHelp{"Click", "Follow a thing in the inspector"}, keyHelp{"Drag", "Pan the map, or move the timeline"},
		keyHelp{"Wheel", "Zoom the map, or scroll a list"})
}

func (s *Screen) keysPage(b *paint.Box) {
	const keyWidth, gap = 64, 16
	entries := keyHelps()
	perColumn := (len(entries) + 1) / 2
	columns := [2]paint.Box{*b, *b}
	columns[0].CutRight(b.W/2 + gap)
	columns[1].CutLeft(b.W / 2)
	for i, entry := range entries {
		column := &columns[i/perColumn]
		text := *column
		keys := text.CutLeft(keyWidth)
		s.Text(keys.CutTop(paint.Body.LineHeight()), entry.keys, paint.Bold, paint.Left, s.Accent)
		s.Paragraph(&text, entry.does, paint.Body, s.Ink)
		column.CutTop(text.Y - column.Y + helpLineGap)
	}
	b.CutTop(max(columns[0].Y, columns[1].Y) - b.Y)
}

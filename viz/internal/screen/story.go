package screen

import (
	"fmt"
	"math"

	"frobworld/engine"
	"frobworld/internal/analysis/explain"
	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
	"frobworld/internal/player/show"
)

// lifeStory tells the life of the followed creature, with links to its days and its relatives.
func (s *Screen) lifeStory(b *paint.Box) {
	f := s.frame
	life := f.Life
	switch {
	case life == nil:
		return
	case f.LifeFault != nil:
		s.inspectorText(b, "Its life cannot be told: "+f.LifeFault.Error(), paint.Body, s.Caution)
	case !life.Known:
		s.inspectorText(b, "Tracing its life…", paint.Body, s.Muted)
	default:
		s.lifeline(b, life)
		s.origin(b, life)
		s.inspectorText(b, life.Diet(f.Model), paint.Body, s.Ink)
		s.brood(b, life)
		s.fate(b, life)
	}
	b.CutTop(5)
	s.Fill(b.CutTop(1), s.Rule)
	b.CutTop(4)
}

// A storyLine sets words and links side by side, and goes on in a new row when one is full.
type storyLine struct {
	s     *Screen
	page  *paint.Box
	row   paint.Box
	shows bool
}

// place returns the box of the next piece.
func (l *storyLine) place(text string) paint.Box {
	const gap = 6
	width := min(l.s.Width(text, paint.Body)+1, l.page.W)
	if width > l.row.W {
		l.row, l.shows = l.s.inspectorRow(l.page, paint.Body.LineHeight())
	}
	piece := l.row.CutLeft(width)
	l.row.CutLeft(gap)
	return piece
}

func (l *storyLine) say(text string) {
	for _, line := range l.s.Wrap(text, paint.Body, l.page.W) {
		if piece := l.place(line); l.shows {
			l.s.Text(piece, line, paint.Body, paint.Left, l.s.Ink)
		}
	}
}

// link reports a click.
func (l *storyLine) link(name, text, tip string) bool {
	s := l.s
	piece := l.place(text)
	if !l.shows {
		return false
	}
	s.Text(piece, text, paint.Body, paint.Left, s.Accent)
	s.Fill(paint.Box{X: piece.X, Y: piece.Bottom() - 2, W: piece.W - 1, H: 1}, paint.Mix(s.Panel, s.Accent, 0.6))
	s.TipBeside(piece, tip)
	return s.Clicked(name, piece)
}

// visit pauses on a day, and follows a creature there.
func (s *Screen) visit(creature engine.ID, day int64) {
	s.selected = creature
	s.follow = true
	s.remote.Do(func(p *player.Player) { p.Visit(day) })
}

func (s *Screen) origin(b *paint.Box, life *explain.Life) {
	line := storyLine{s: s, page: b}
	line.say(life.Origin())
	if life.Birth != nil && line.link("go to its birth", "Go there", "Pause just after it came into the world") {
		s.visit(life.ID, life.FirstDaySeen())
	}
	parents := life.Parents()
	if len(parents) == 0 {
		return
	}
	line = storyLine{s: s, page: b}
	line.say("Child of")
	for i, parent := range parents {
		if i > 0 {
			line.say("and")
		}
		if line.link(fmt.Sprint("parent ", parent), life.Name(parent), "Follow this parent, from the day of the birth") {
			s.visit(parent, life.From)
		}
	}
}

func (s *Screen) brood(b *paint.Box, life *explain.Life) {
	const mostLinks = 10
	line := storyLine{s: s, page: b}
	line.say(life.Brood())
	shown := life.Children[:min(len(life.Children), mostLinks)]
	for _, child := range shown {
		tip := "Follow " + life.Name(child.ID) + ", from its birth on day " + paint.Commas(child.Day)
		if line.link(fmt.Sprint("child ", child.ID), fmt.Sprint(child.ID), tip) {
			s.visit(child.ID, child.Day+1)
		}
	}
	if more := life.Births - int64(len(shown)); more > 0 {
		line.say("and " + paint.Commas(more) + " more")
	}
}

func (s *Screen) fate(b *paint.Box, life *explain.Life) {
	line := storyLine{s: s, page: b}
	line.say(life.Fate(s.frame.Model))
	if life.Death != nil && line.link("go to its death", "Go there", "Pause at the start of the day on which it died") {
		s.visit(life.ID, life.Death.Day)
	}
}

// lifeline draws the life as a strip of days, with its meals, its children and today. A click goes to a day.
func (s *Screen) lifeline(b *paint.Box, life *explain.Life) {
	row, shows := s.inspectorRow(b, 22)
	if !shows {
		return
	}
	track := row.Inset(5, 0)
	last := life.Through
	if life.Death != nil {
		last = life.Death.Day
	}
	span := float64(max(last-life.From, 1))
	at := func(day int64) paint.Point {
		return paint.Point{X: track.X + track.W*float64(day-life.From)/span, Y: track.Centre().Y}
	}
	s.Rounded(track.Middle(track.W, 4), 2, s.Control)
	for _, day := range life.MealDays {
		s.Fill(paint.Box{X: at(day).X - 1, Y: at(day).Y - 5, W: 2, H: 10}, show.MealColour(&s.Theme))
	}
	for _, child := range life.Children {
		s.Shape(engine.Disc, at(child.Day), 3, s.Accent)
	}
	if life.Death != nil {
		show.Cross(&s.Canvas, at(last), 4)
	}
	if today := s.frame.Status.Day; today >= life.From && today <= last {
		s.Fill(paint.Box{X: at(today).X - 0.75, Y: row.Y + 2, W: 1.5, H: row.H - 4}, s.Ink)
	}
	pointed := life.From + int64(math.Round(float64(last-life.From)*min(max((s.Pointer.X-track.X)/track.W, 0), 1)))
	s.TipBeside(row, "Its life from left to right: a bar is a meal, and a dot a child. Click to go to day "+paint.Commas(pointed)+".")
	if s.Clicked("lifeline", row) {
		s.visit(life.ID, pointed)
	}
}

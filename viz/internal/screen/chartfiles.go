package screen

import (
	"encoding/csv"
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"frobworld/internal/draw/paint"
	"frobworld/internal/player"
	"frobworld/internal/text/sheet"
	"frobworld/viz/internal/widget"
)

// saveChart saves a chart as it stands now, unless the world has changed and has it no more.
func (s *Screen) saveChart(key string, save func(c chart, fileName string)) {
	all := s.chartList()
	if i := findChart(all, key); i >= 0 {
		save(all[i], s.frame.FileName()+"-"+sheet.ColumnName(all[i].title))
	}
}

func (s *Screen) saveTable(c chart, fileName string) {
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll(c.figure().table()) // a Builder never fails
	s.remote.Do(func(p *player.Player) { p.SaveText(fileName, ".csv", text.String()) })
}

// cell writes a number for a table, and nothing for NaN.
func cell(x float64) string {
	if math.IsNaN(x) {
		return ""
	}
	const decimals = 1e6
	return strconv.FormatFloat(math.Round(x*decimals)/decimals, 'f', -1, 64)
}

// saveFigure draws a chart on a canvas of its own, whose size does not depend on the window's.
func (s *Screen) saveFigure(c chart, fileName string) {
	page := *s
	page.UI = widget.UI{}
	page.Theme = s.Theme
	page.Resize(1600, 900, 2)
	page.Begin(widget.Input{})
	page.Fill(page.Bounds(), s.Panel)
	b := page.Bounds().Inset(20, 12)
	title := b.CutTop(30)
	page.Flow(&title, c.title, paint.Title, s.Ink, 16)
	source := fmt.Sprintf("%s, seed %d", filepath.Base(s.frame.Model.Preset.Name), s.frame.Seed)
	page.Text(title, source, paint.Body, paint.Right, s.Muted)
	header := b.CutTop(22)
	c.figure().draw(&page, card{body: b, header: header})
	picture := page.Image
	s.remote.Do(func(p *player.Player) { p.SavePicture(fileName, picture) })
}

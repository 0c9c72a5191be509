package pdf

// table sets rows under a header, which it repeats on each page. A wide table gets smaller type.
func (d *document) table(rows [][]string) {
	const size, gap, widestCell = 9, 10, 170
	const headerHeight, rowHeight = 25, 14
	const shortTable = 8 // rows, which are never split between pages
	widths := make([]float64, len(rows[0]))
	total := 0.0
	d.style("B", size, 20)
	for i := range widths {
		for r, row := range rows {
			for _, part := range cellLines(d.printable(row[i]), r == 0) {
				widths[i] = max(widths[i], min(d.GetStringWidth(part), widestCell))
			}
		}
		total += widths[i] + gap
	}
	shrink := min(textWidth/total, 1)
	line := func(cells []string, header bool) {
		height := rowHeight * shrink
		d.style("", size*shrink, 20)
		if header {
			d.style("B", size*shrink, 20)
			height = headerHeight * shrink
		}
		x := float64(margin)
		for i, cell := range cells {
			for n, part := range cellLines(d.printable(cell), header) {
				d.Text(x, d.GetY()+10*shrink*float64(n+1), d.shortened(part, widths[i]*shrink+1))
			}
			x += (widths[i] + gap) * textWidth / total
		}
		d.SetY(d.GetY() + height)
		d.SetDrawColor(205, 205, 205)
		d.SetLineWidth(0.4)
		d.Line(margin, d.GetY(), margin+textWidth, d.GetY())
	}
	for i, row := range rows[1:] {
		if i == 0 || d.GetY()+rowHeight > d.end {
			together := len(rows) - 1 - i
			if together > shortTable {
				together = shortTable / 2
			}
			d.need(headerHeight + rowHeight*float64(together))
			line(rows[0], true)
		}
		line(row, false)
	}
	d.Ln(12)
}

// cellLines folds a header in two, at the break nearest its middle.
func cellLines(text string, header bool) []string {
	best := 0
	for i, c := range text {
		if (c == ' ' || c == '_' || c == '.') && max(i+1, len(text)-i-1) < max(best, len(text)-best) {
			best = i + 1
		}
	}
	if !header || best == 0 {
		return []string{text}
	}
	return []string{text[:best], text[best:]}
}

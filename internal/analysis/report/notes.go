package report

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var (
	listItem  = regexp.MustCompile(`^([-*+•]|\d{1,3}[.)])\s+(.*)`)
	noteTitle = regexp.MustCompile(`^#+\s+(.*)`)
)

// notes sets the author's text: paragraphs parted by blank lines, # headings,
// lists, and ``` blocks. Unless it opens with a heading, it is the Discussion.
func (d *document) notes(text string) {
	text = norm.NFC.String(text) // macOS may save é as e and an accent, which the font would not join
	if !noteTitle.MatchString(strings.TrimSpace(text)) {
		d.heading("Discussion")
	}
	for i, part := range strings.Split("\n"+text, "\n```") {
		_, rest, _ := strings.Cut(part, "\n")
		if i%2 == 1 {
			d.code(rest, 1)
		} else {
			d.prose(rest)
		}
	}
	d.need(0)
}

func (d *document) prose(text string) {
	var marker string
	var words []string
	flush := func() {
		if words != nil {
			d.item(marker, strings.Join(words, " "))
		}
		marker, words = "", nil
	}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if title := noteTitle.FindStringSubmatch(line); title != nil {
			flush()
			d.heading(title[1])
		} else if item := listItem.FindStringSubmatch(line); item != nil {
			flush()
			marker, words = item[1], item[2:]
		} else if line == "" {
			flush()
		} else {
			words = append(words, line)
		}
	}
	flush()
}

// item sets a paragraph, hung from a list's marker if it has one.
func (d *document) item(marker, text string) {
	if marker == "" {
		d.paragraph(text)
		return
	}
	if len(marker) == 1 {
		marker = "•"
	}
	const indent = 18
	d.need(2 * leading)
	d.style("", bodySize, 20)
	d.SetLeftMargin(margin + indent)
	d.Text(margin+3, d.GetY()+10.6, marker)
	d.paragraph(text)
	d.SetLeftMargin(margin)
	d.SetY(d.GetY() - 3)
}

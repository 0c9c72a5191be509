package pdf

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/text/unicode/norm"
)

// markdown knows nothing of links or HTML, so those are printed as they were typed.
var markdown = parser.NewParser(
	parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 1),
		util.Prioritized(parser.NewThematicBreakParser(), 2),
		util.Prioritized(parser.NewListParser(), 3),
		util.Prioritized(parser.NewListItemParser(), 4),
		util.Prioritized(parser.NewCodeBlockParser(), 5),
		util.Prioritized(parser.NewATXHeadingParser(), 6),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 7),
		util.Prioritized(parser.NewBlockquoteParser(), 8),
		util.Prioritized(parser.NewParagraphParser(), 9),
	),
	parser.WithInlineParsers(
		util.Prioritized(parser.NewCodeSpanParser(), 1),
		util.Prioritized(emphasisParser{parser.NewEmphasisParser()}, 2),
	),
)

// An emphasisParser leaves the stars of arithmetic alone. Plain Markdown would
// set the x of 2*x*y in italics.
type emphasisParser struct{ parser.InlineParser }

func (p emphasisParser) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	followsOperand := unicode.IsLetter(before) || unicode.IsDigit(before) || before == ')' || before == ']'
	node := p.InlineParser.Parse(parent, block, context)
	if stars, ok := node.(*parser.Delimiter); ok && followsOperand && stars.CanOpen {
		stars.CanOpen = false
		stars.CanClose = stars.CanClose && stars.Length > 1
	}
	return node
}

// A word processor starts an item with a bullet, and may put a no-break space after a marker.
var (
	pastedBullet = regexp.MustCompile(`(?m)^( *)•[ \t\x{a0}]`)
	pastedSpace  = regexp.MustCompile(`(?m)^( *(?:#+|[-*+]|\d+[.)]))\x{a0}`)
)

// notes sets the author's Markdown. Unless it opens with a heading, it is the Discussion.
func (d *document) notes(notes string) {
	notes = norm.NFC.String(notes) // macOS may save é as e and an accent, which the font would not join
	notes = pastedBullet.ReplaceAllString(notes, "$1- ")
	notes = pastedSpace.ReplaceAllString(notes, "$1 ")
	source := []byte(notes)
	tree := markdown.Parse(text.NewReader(source))
	if _, ok := tree.FirstChild().(*ast.Heading); !ok {
		d.heading("Discussion")
	}
	d.blocks(tree, source)
	d.need(0)
}

// blocks sets the headings, paragraphs, lists and code that are inside parent.
func (d *document) blocks(parent ast.Node, source []byte) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Heading:
			var title strings.Builder
			for _, span := range appendSpans(nil, node, source, regular) {
				title.WriteString(span.text)
			}
			d.heading(title.String())
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			d.code(strings.TrimSuffix(string(node.Lines().Value(source)), "\n"), 1)
		case *ast.List:
			d.list(node, source)
		case *ast.Blockquote:
			d.indented("", node, source)
		case *ast.ThematicBreak:
			d.Ln(leading)
		case *ast.TextBlock: // an item of a list that has no blank lines
			d.spans(appendSpans(nil, node, source, regular))
			d.SetY(d.GetY() - 3)
		default:
			d.spans(appendSpans(nil, node, source, regular))
		}
	}
}

func (d *document) list(list *ast.List, source []byte) {
	number := list.Start
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker := "•"
		if list.IsOrdered() {
			marker = strconv.Itoa(number) + string(list.Marker)
			number++
		}
		d.indented(marker, item, source)
	}
}

// indented sets what is inside node further in, and hangs it from a marker.
func (d *document) indented(marker string, node ast.Node, source []byte) {
	d.hang(marker, func() {
		d.blocks(node, source)
		if !node.HasChildren() {
			d.Ln(leading)
		}
	})
}

// hang calls set with the margin further in, and puts a marker beside its first line.
func (d *document) hang(marker string, set func()) {
	const leastIndent, deepest = 18, margin + textWidth/2
	d.need(2 * leading)
	d.style("", bodySize, 20)
	left, _, _, _ := d.GetMargins()
	d.Text(left+3, d.GetY()+10.6, marker)
	d.SetLeftMargin(min(left+max(leastIndent, d.GetStringWidth(marker)+7), deepest))
	set()
	d.SetLeftMargin(left)
	d.SetY(d.GetY()) // which goes back to the margin
}

// appendSpans appends the text inside parent, in the given face unless it is marked otherwise.
func appendSpans(spans []span, parent ast.Node, source []byte, face typeface) []span {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			spans = append(spans, span{textOf(node, source), face})
		case *ast.CodeSpan:
			spans = appendSpans(spans, node, source, monospace)
		case *ast.Emphasis:
			if node.Level == 2 || face == bold {
				spans = appendSpans(spans, node, source, bold)
			} else {
				spans = appendSpans(spans, node, source, italic)
			}
		}
	}
	return spans
}

func textOf(node *ast.Text, source []byte) string {
	value := node.Value(source)
	if node.IsRaw() {
		return strings.ReplaceAll(string(value), "\n", " ")
	}
	value = util.UnescapePunctuations(util.ResolveEntityNames(util.ResolveNumericReferences(value)))
	switch {
	case node.HardLineBreak():
		return string(value) + "\n"
	case node.SoftLineBreak():
		return string(value) + " "
	}
	return string(value)
}

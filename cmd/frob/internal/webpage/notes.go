package webpage

import (
	"bytes"
	"errors"
	"html"
	"html/template"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
)

// Notes are an instructor's Markdown, made safe to put in the page.
type Notes struct {
	Title  string // the text of the first heading, if there is one
	HTML   template.HTML
	Images []string // the files that are in it
}

// A notesReader turns one Markdown file into Notes.
type notesReader struct {
	path     string
	source   []byte
	markdown goldmark.Markdown
	warn     func(string)
	notes    Notes
}

// ReadNotes reads a Markdown file and the images that it names. Raw HTML stays text, and so does a link that could run a script.
func ReadNotes(path string, warn func(string)) (Notes, error) {
	source, err := read.File(path, read.MaxFile, warn)
	if err != nil {
		return Notes{}, err
	}
	source = withoutFrontMatter(path, source, warn)
	r := &notesReader{path: path, source: []byte(source), warn: warn, markdown: goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Linkify),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(ownRenderer{}, 0))),
	)}
	document := r.markdown.Parser().Parse(text.NewReader(r.source))
	r.warnOfHTML(document)
	r.checkLinks(document)
	if err := errors.Join(r.inlineImages(document), r.takeTitle(document)); err != nil {
		return Notes{}, err
	}
	nestHeadings(document)
	rendered, err := r.render(document)
	r.notes.HTML = template.HTML(rendered)
	return r.notes, err
}

// withoutFrontMatter blanks the settings that some editors put first, which Markdown would take for a heading.
func withoutFrontMatter(path, source string, warn func(string)) string {
	settings := regexp.MustCompile(`^---\n[a-z][\w-]*:.*\n(.+\n)*?---(\n|$)`).FindString(source)
	if settings == "" {
		return source
	}
	warn(problem.At(path, 1) + ": the settings between the lines of --- are left out; the first heading gives the title")
	return strings.Repeat("\n", strings.Count(settings, "\n")) + source[len(settings):]
}

func (r *notesReader) render(node ast.Node) (string, error) {
	var out strings.Builder
	err := r.markdown.Renderer().Render(&out, r.source, node)
	return out.String(), err
}

// where names the line on which a node begins.
func (r *notesReader) where(node ast.Node) string {
	for node.Pos() < 0 && node.Parent() != nil {
		node = node.Parent()
	}
	return problem.At(r.path, 1+bytes.Count(r.source[:max(0, node.Pos())], []byte("\n")))
}

// nodesOf returns the nodes of one type, in the order of the text.
func nodesOf[Kind ast.Node](root ast.Node) (nodes []Kind) {
	if node, ok := root.(Kind); ok {
		nodes = append(nodes, node)
	}
	for child := root.FirstChild(); child != nil; child = child.NextSibling() {
		nodes = append(nodes, nodesOf[Kind](child)...)
	}
	return nodes
}

// takeTitle also removes a heading that opens the notes, since the page shows the title above them.
func (r *notesReader) takeTitle(document ast.Node) error {
	headings := nodesOf[*ast.Heading](document)
	if headings == nil {
		return nil
	}
	rendered, err := r.render(headings[0])
	withoutTags := regexp.MustCompile(`<[^>]*>`).ReplaceAllString(rendered, "")
	r.notes.Title = strings.Join(strings.Fields(html.UnescapeString(withoutTags)), " ")
	if document.FirstChild() == headings[0] && nodesOf[*ast.Image](headings[0]) == nil {
		document.RemoveChild(document, headings[0])
	}
	return err
}

// nestHeadings puts the headings below the page's own, and skips no level, since people find their way by them with a screen reader.
func nestHeadings(document ast.Node) {
	const highest = 2
	const lowest = 6
	var above []int // the levels, as written, of the headings that this one is under
	for _, heading := range nodesOf[*ast.Heading](document) {
		above = slices.DeleteFunc(above, func(level int) bool { return level >= heading.Level })
		level := min(highest+len(above), lowest)
		above = append(above, heading.Level)
		heading.Level = level
	}
}

func (r *notesReader) checkLinks(document ast.Node) {
	for _, link := range nodesOf[*ast.Link](document) {
		r.checkLink(link, link.Destination, "["+plainText(link, r.source)+"]("+string(link.Destination)+")")
	}
	for _, link := range nodesOf[*ast.AutoLink](document) {
		r.checkLink(link, link.URL(r.source), string(link.Label(r.source)))
	}
}

// checkLink turns a link into the given text, unless it is of a harmless kind.
func (r *notesReader) checkLink(link ast.Node, destination []byte, asText string) {
	address, err := url.Parse(string(util.URLEscape(destination, true)))
	if err != nil || !slices.Contains([]string{"", "http", "https", "mailto"}, address.Scheme) {
		r.warn(r.where(link) + ": the link to " + problem.Excerpt(string(destination)) +
			" is shown as text; a link must be relative, or begin with https:, http: or mailto:")
		plain := ast.NewString([]byte(asText))
		plain.SetRaw(true)
		link.Parent().ReplaceChild(link.Parent(), link, plain)
		return
	}
	// Another page opens in a tab of its own, so that a batch is not lost. A link such as #seed=7 is for this page.
	if !bytes.HasPrefix(destination, []byte("#")) {
		link.SetAttributeString("target", "_blank")
		link.SetAttributeString("rel", "noopener noreferrer")
	}
}

func plainText(node ast.Node, source []byte) string {
	var plain []byte
	for _, piece := range nodesOf[*ast.Text](node) {
		plain = append(plain, piece.Value(source)...)
		if piece.SoftLineBreak() {
			plain = append(plain, ' ')
		}
	}
	return string(plain)
}

func (r *notesReader) warnOfHTML(document ast.Node) {
	for _, node := range nodesOf[ast.Node](document) {
		if node.Kind() == ast.KindHTMLBlock || node.Kind() == ast.KindRawHTML {
			r.warn(r.where(node) + ": HTML in the notes, even a comment, is shown as the text that it is; write Markdown instead")
			return
		}
	}
}

// ownRenderer takes over where goldmark would leave something out: it shows raw HTML as it was typed, and an SVG as an image.
type ownRenderer struct{}

func (ownRenderer) RegisterFuncs(kinds renderer.NodeRendererFuncRegisterer) {
	kinds.Register(ast.KindImage, renderImage)
	kinds.Register(ast.KindRawHTML, func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			template.HTMLEscape(w, node.(*ast.RawHTML).Segments.Value(source))
		}
		return ast.WalkContinue, nil
	})
	kinds.Register(ast.KindHTMLBlock, func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		block := node.(*ast.HTMLBlock)
		typed := string(block.Lines().Value(source))
		if block.HasClosure() {
			typed += string(block.ClosureLine.Value(source))
		}
		_, err := w.WriteString("<p>" + html.EscapeString(strings.TrimSpace(typed)) + "</p>\n")
		return ast.WalkContinue, err
	})
}

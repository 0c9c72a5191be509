package webpage

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"frobworld/internal/text/problem"
)

const tinyGIF = "GIF89a\x01\x00\x01\x00\x00\x00\x00;"

// enterFolderWith makes some files in a new working folder.
func enterFolderWith(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := writeFile(name, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
}

func notesOf(t *testing.T, markdown string) (notes Notes, warnings string, err error) {
	enterFolderWith(t, map[string]string{
		"week/notes.md":        markdown,
		"week/figures/a b.gif": tinyGIF,
		"week/50%25.gif":       tinyGIF,
		"week/chart.svg":       `<svg xmlns="http://www.w3.org/2000/svg"/>`,
		"week/marks.png":       "name,mark\n",
	})
	notes, err = ReadNotes("week/notes.md", func(warning string) { warnings += warning + "\n" })
	return notes, warnings, err
}

func TestNotes(t *testing.T) {
	for _, c := range []struct{ markdown, title, html, warning string }{
		{"", "", "", ""},
		{"\ufeff# Frobs &amp; *grass* `<b>`\r\nWatch.\r\n", "Frobs & grass <b>", "<p>Watch.</p>", ""},
		{"First.\n\nA title\n===\n", "A title", "<p>First.</p><h2>A title</h2>", ""},
		{"# T\n### a\n###### b\n## c\n### d", "T", "<h2>a</h2><h3>b</h3><h2>c</h2><h3>d</h3>", ""},
		{"---\nauthor: Me\n---\n# T\nText", "T", "<p>Text</p>", "notes.md:1: the settings between"},
		{"a|b\n-|-", "", "<table><thead><tr><th>a</th><th>b</th></tr></thead></table>", ""},

		{"a\n\n<script>\nalert(1)\n</script>", "", "<p>a</p><p>&lt;script&gt;alert(1)&lt;/script&gt;</p>", "notes.md:3: HTML"},
		{"a\n<img src=x onerror=f()> b", "", "<p>a&lt;img src=x onerror=f()&gt; b</p>", "notes.md:2: HTML"},
		{"<!-- x", "", "<p>&lt;!-- x</p>", "even a comment"},
		{"```\"><b>\n</script>\n```", "", `<pre><code class="language-&quot;&gt;&lt;b&gt;">&lt;/script&gt;</code></pre>`, ""},

		{"[a](#seed=7)", "", `<p><a href="#seed=7">a</a></p>`, ""},
		{"[a](a.pdf)", "", `<p><a href="a.pdf" target="_blank" rel="noopener noreferrer">a</a></p>`, ""},
		{"https://a.test", "", `<p><a href="https://a.test" target="_blank" rel="noopener noreferrer">https://a.test</a></p>`, ""},
		{"[a](javascript:f())", "", "<p>[a](javascript:f())</p>", "notes.md:1: the link to javascript:f()"},
		{"[a](JavaScript&#58;f())", "", "<p>[a](JavaScript&amp;#58;f())</p>", "the link"},
		{"[a](java&#9;script:f())", "", "<p>[a](java&amp;#9;script:f())</p>", "the link"},
		{"[a]\n\n[a]: data:text/html,<b>", "", "<p>[a](data:text/html,&lt;b&gt;)</p>", "the link"},
		{"<vbscript:f()>", "", "<p>vbscript:f()</p>", "the link"},

		{"![a](figures/a%20b.gif)", "", `<p><img src="data:image/gif;base64,R0lGODlhAQABAAAAADs=" alt="a"></p>`, ""},
		{`![a](<figures\a b.gif>)`, "", `<p><img src="data:image/gif;base64,R0lGODlhAQABAAAAADs=" alt="a"></p>`, ""},
		{"![a](50%25.gif)", "", `<p><img src="data:image/gif;base64,R0lGODlhAQABAAAAADs=" alt="a"></p>`, ""},
		{`![a" &amp; b](50%25.gif)`, "", `<p><img src="data:image/gif;base64,R0lGODlhAQABAAAAADs=" alt="a&quot; &amp; b"></p>`, ""},
		{"![a](data:x;base64,R0lGODlhAQABAAAAADs=)", "", `<p><img src="data:image/gif;base64,R0lGODlhAQABAAAAADs=" alt="a"></p>`, ""},
		{
			"![](chart.svg)", "",
			`<p><img src="data:image/svg+xml;base64,PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciLz4=" alt=""></p>`,
			"the image has no words",
		},
	} {
		notes, warnings, err := notesOf(t, c.markdown)
		got := strings.ReplaceAll(string(notes.HTML), "\n", "")
		if err != nil || notes.Title != c.title || got != c.html {
			t.Errorf("%q gives the title %q and %s (%v)", c.markdown, notes.Title, got, err)
		}
		if !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("%q gives the warnings %q", c.markdown, warnings)
		}
	}
}

func TestNotesNameTheirImages(t *testing.T) {
	notes, _, err := notesOf(t, "![a chart](chart.svg)")
	if err != nil || !slices.Equal(notes.Images, []string{filepath.Join("week", "chart.svg")}) {
		t.Errorf("the images are %q (%v)", notes.Images, err)
	}
}

func TestImagesThatAreRefused(t *testing.T) {
	for destination, remedy := range map[string]string{
		"https://a.test/a.png": "save it beside the notes",
		"//a.test/a.png":       "save it beside the notes",
		"missing.png":          "its path counts from the folder of week/notes.md",
		"marks.png":            "save it as PNG",
		"figures":              "is not a file",
		"data:image/png,abc":   "save it as",
	} {
		_, _, err := notesOf(t, "# Title\n\nSome text,\nand ![an image]("+destination+")")
		wantError(t, err, "week/notes.md:4", remedy)
		if !problem.IsPlaced(err) {
			t.Errorf("%v is not the user's mistake", err)
		}
	}
}

func TestImagesHaveALimitTogether(t *testing.T) {
	enterFolderWith(t, map[string]string{"n.md": "![a](a.gif)\n![a](a.gif)", "a.gif": tinyGIF + strings.Repeat("x", maxImageBytes/2)})
	_, err := ReadNotes("n.md", nil)
	wantError(t, err, "n.md:2", "scale them down")
}

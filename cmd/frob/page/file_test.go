package page_test

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

const awkwardNotes = `# Frobs </title> & grass

<script>window.ran = true</script>

[A link](javascript:window.ran=true) and <img src=x onerror="window.ran = true">

## Pictures

![A blank picture](blank.png) ![A dot](dot.svg)
`

// pageOfFiles has the command write a page from a folder, whose files are then removed.
func pageOfFiles(frob commandLine) (html []byte, rows string) {
	var blank bytes.Buffer
	if err := png.Encode(&blank, image.NewGray(image.Rect(0, 0, 1200, 100))); err != nil {
		frob.t.Fatal(err)
	}
	files := map[string]string{
		"mine.toml": "# </script><!--<script>\nextends = 'base.toml'\n[params]\nMAX_SIMULATION_LENGTH = 900 # short\n",
		"base.toml": "extends = 'evolve-small'\n[strains.0]\nprogram = 'east.kf'\n",
		"east.kf":   "main: { 1 0 OMOVE pop 1 ?loop }\n",
		"notes.md":  awkwardNotes,
		"blank.png": blank.String(),
		"dot.svg":   `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="top.ran = true"><circle r="9"/></svg>`,
	}
	for name, text := range files {
		frob.write(name, []byte(text))
	}
	preset := []string{"--preset", "mine.toml", "--set", "MAX_SIMULATION_LENGTH=40"}
	frob.run(slices.Concat([]string{"web", "-o", "page.html", "--notes", "notes.md"}, preset)...)
	frob.run(slices.Concat([]string{"batch", "--seeds", "1:2", "--out", "native"}, preset)...)
	for name := range files {
		if err := os.Remove(filepath.Join(frob.folder, name)); err != nil {
			frob.t.Fatal(err)
		}
	}
	return []byte(frob.read("page.html")), frob.read("native/runs.csv")
}

func TestALessonIsWholeInItsFileEvenAfterAnEditorSavedIt(t *testing.T) {
	html, want := pageOfFiles(newCommandLine(t))
	resaved := append([]byte("\ufeff"), bytes.ReplaceAll(html, []byte("\n"), []byte("\r\n"))...)
	p := open(t, visit{html: resaved})
	if title := eval[string](p, "document.title"); title != "Frobs </title> & grass" {
		t.Errorf("the title is %q", title)
	}
	p.waitText("#notes", "<script>window.ran = true</script>")
	p.waitText("#notes", "[A link](javascript:window.ran=true)")
	p.waitFor(`[...document.querySelectorAll("#notes img")].map((image) => image.naturalWidth).join() === "1200,9"`)
	p.audit("notes")
	p.runBatch("1:2")
	p.click("#batch-csv")
	if _, rows := p.download(); string(rows) != want {
		t.Errorf("the page's rows are\n%s\nand the command's\n%s", rows, want)
	}
	if eval[bool](p, `"ran" in window`) {
		t.Error("the notes have run as a script")
	}
}

// breachesScript tries what the policy forbids, and gives the directives that stopped it.
const breachesScript = `(async (address) => {
	const stopped = new Set();
	document.addEventListener("securitypolicyviolation", (event) => stopped.add(event.effectiveDirective));
	const add = (tag, properties) => document.body.append(Object.assign(document.createElement(tag), properties));
	add("script", {textContent: "window.ran = true"});
	add("img", {src: address});
	add("iframe", {src: address});
	add("link", {rel: "stylesheet", href: address});
	await fetch(address).catch(() => {});
	const script = "fetch(" + JSON.stringify(address) + ", {mode: 'no-cors'}).catch(() => {}).then(() => postMessage(0))";
	await new Promise((resolve) => { new Worker(URL.createObjectURL(new Blob([script]))).onmessage = resolve; });
	window.stopped = stopped;
})`

func TestThePolicyStopsRequestsAndOtherScripts(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("a request got through")
	}))
	defer server.Close()
	for _, loopback := range []bool{false, true} {
		p := open(t, visit{loopback: loopback})
		p.allow("Content Security Policy")
		p.allow(server.URL)
		p.run(breachesScript + "(" + quote(server.URL) + ")")
		p.waitFor(`["script-src-elem", "img-src", "frame-src", "style-src-elem", "connect-src"].every((name) => stopped.has(name))`)
		if eval[bool](p, `"ran" in window`) {
			t.Error("another script has run")
		}
	}
}

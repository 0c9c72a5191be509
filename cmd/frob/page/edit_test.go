package page_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const (
	editor     = "#edit-text .cm-content"
	fewerFrobs = "extends = \"course\"\n[params]\nINIT_FROBS = 31     # mine\n"
)

// spyOnRules keeps the text of the last preset that another part gave to Go in window.running.
const spyOnRules = `const post = Worker.prototype.postMessage;
	Worker.prototype.postMessage = function (message, ...rest) {
		if (/^(watch|batch)\./.test(message.method) && JSON.parse(message.json)?.source) {
			window.running = JSON.parse(message.json).source.text;
		}
		post.call(this, message, ...rest);
	};`

func (p *tab) showRules() {
	p.t.Helper()
	p.waitFor(query("#edit-status") + ".dataset.verdict")
	p.click("#tab-rules")
}

// writeRules replaces the text, and waits until it has been checked.
func (p *tab) writeRules(text string) {
	p.t.Helper()
	p.run("delete " + query("#edit-status") + ".dataset.verdict")
	p.fill(editor, text)
	p.waitFor(query("#edit-status") + ".dataset.verdict")
}

// bringBack brings back the newest of the earlier edits.
func (p *tab) bringBack() {
	p.t.Helper()
	p.waitFor(query("#edit-earlier") + ".checkVisibility()")
	p.run(query("#edit-earlier") + ".open = true")
	p.click("#edit-earlier-list button")
}

func setting(name, control string) string {
	return `#edit-leading [data-setting="` + name + `"] ` + control
}

func TestEditingAndSharingTheRules(t *testing.T) {
	everyWay(t, func(t *testing.T, v visit) {
		p := open(t, v)
		p.showRules()
		p.writeRules(fewerFrobs + "WORLD_WIDHT = 5\n[constants]\n")
		p.waitText("#edit-problems", "did you mean WORLD_WIDTH?")
		p.click("#edit-problems button")
		p.press(" # here")
		p.waitText("#edit-text .cm-lintRange-error", "WORLD_WIDHT")
		p.waitText(editor, "WORLD_WIDHT = 5 # here")
		p.press(kb.Tab)
		if eval[bool](p, `document.activeElement.matches(".cm-content")`) {
			t.Error("Tab does not leave the editor")
		}

		p.writeRules(fewerFrobs)
		p.set(setting("INIT_FROBS", "[type=range]"), "120")
		p.waitText(editor, "INIT_FROBS = 120    # mine")
		p.click("#edit-undo")
		p.waitFor(query(setting("INIT_FROBS", "[type=text]")) + `.value === "31"`)

		p.click("#share-open")
		p.waitFor(query("#share-link") + `.value.includes("#share=1.")`)
		p.waitText("#share-reach", "will not open it on another")
		link := p.value("#share-link")
		p.run(`Object.defineProperty(navigator, "clipboard", {value: {writeText: async (text) => { window.copied = text; }}})`)
		p.click("#share-copy")
		p.waitFor("window.copied === " + quote(link))
		p.click("#edit-reset")
		p.waitText(editor, "INIT_FROBS = 50")
		p.fill("#share-pasted", link)
		p.click("#share-follow")
		p.waitText(editor, "INIT_FROBS = 31")
	})
}

func TestOnlyValidRulesRun(t *testing.T) {
	p := open(t, visit{before: spyOnRules})
	p.showRules()
	p.writeRules(fewerFrobs)
	p.waitFor("window.running === " + quote(fewerFrobs))
	p.writeRules(fewerFrobs + "oops")
	if got := eval[string](p, "window.running"); got != fewerFrobs {
		t.Errorf("with a mistake in the text, this runs: %q", got)
	}
	p.reload()
	p.waitText(editor, "oops")
	p.waitFor("window.running === " + quote(fewerFrobs))
}

func TestTheRulesOfEveryWorldHaveControls(t *testing.T) {
	test := func(t *testing.T, v visit) {
		p := open(t, v)
		p.showRules()
		for _, preset := range []string{"wolf-classic", "eruntic", "evolve-small", "predators"} {
			p.waitFor(query(`#edit-preset [value="` + preset + `"]`))
			p.set("#edit-preset", preset)
			p.showRules()
			p.waitFor(query("#edit-leading [type=range]") + `.matches(":enabled")`)
			p.screenshotAll(fmt.Sprint("rules-", preset, "-phone-", v.phone))
		}
		p.click(editor)
		p.screenshot(fmt.Sprint("editor-phone-", v.phone))
		p.choose("All settings")
		p.click("#edit-sections > :first-child summary")
		p.click(`#edit-sections [data-setting="WORLD_WRAPS"] input[type=checkbox]`)
		p.waitFor(query("#edit-preset") + `.value === ":own"`)
		p.run(`for (const section of document.querySelectorAll("#edit-sections details")) { section.open = section.innerText === "Rules"; }`)
		p.fill(`#edit-sections [data-setting="may_breed"] input[type=text]`, "age > 9")
		p.press(kb.Enter)
		p.fill(setting("GRASS_MASS_TAX_MILLS", "[type=text]"), "1,000")
		p.press(kb.Enter)
		p.waitText(setting("GRASS_MASS_TAX_MILLS", ".complaint"), "Not changed")
		p.click("#edit-save")
		name, saved := p.download()
		text := string(saved)
		hasBoth := strings.Contains(text, "WORLD_WRAPS = false") && strings.HasSuffix(text, "may_breed = \"age > 9\"\n")
		if name != "my-predators.toml" || !hasBoth {
			t.Errorf("it saved %s as %s", text, name)
		}

		p.waitText("#edit-status", "in use")
		p.click("#edit-spell-out")
		p.waitText(editor, `world = "frobworld"`)
		p.writeRules(fewerFrobs + "INIT_ROCKS = 99999\n[constants]\nUNREAD = 1\n")
		p.click("#share-open")
		p.click("#edit-earlier-title")
		p.audit("rules")
	}
	t.Run("laptop", func(t *testing.T) { test(t, visit{}) })
	t.Run("phone", func(t *testing.T) { test(t, visit{phone: true}) })
}

func TestOpeningFiles(t *testing.T) {
	folder := t.TempDir()
	files := map[string]string{
		"lab.toml": "\ufeffextends = \"evolve-small\"\r\nstrains.0.program = \"code/walk.kf\"\r\n",
		"walk.kf":  "main: { 1 0 OMOVE }",
		"big.toml": strings.Repeat("#", 1<<20+1),
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	p := open(t, visit{})
	p.showRules()
	p.writeRules(fewerFrobs)
	p.upload("#edit-files", filepath.Join(folder, "big.toml"))
	p.waitText("#message", "Nothing was opened: big.toml")
	p.upload("#edit-files", filepath.Join(folder, "walk.kf"), filepath.Join(folder, "lab.toml"))
	p.choose("Other files")
	p.waitText("#edit-others", "code/walk.kf")
	p.waitText("#edit-status", "in use")
	p.bringBack()
	p.waitText(editor, "INIT_FROBS = 31")

	p.run(`const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File(['extends = "torus"'], "dropped.toml"));
		` + query(editor) + `.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));`)
	p.waitFor(query(editor) + `.textContent === 'extends = "torus"'`)
}

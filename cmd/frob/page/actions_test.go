package page_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// patience only ends a test that would otherwise hang. It is far longer than any step takes.
const patience = 90 * time.Second

func (p *tab) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// do runs actions of chromedp.
func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	p.check(chromedp.Do(ctx, steps...))
}

// eval returns the value of a JavaScript expression, or of the promise that it gives.
func eval[T any](p *tab, expression string) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.frame, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatalf("%.300s: %v", expression, err)
	}
	return value
}

// run runs JavaScript for its effect.
func (p *tab) run(script string) {
	p.t.Helper()
	eval[chromedp.Void](p, script)
}

// quote returns text as a string of JavaScript.
func quote(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

func query(selector string) string { return "document.querySelector(" + quote(selector) + ")" }

// eventually reports whether a JavaScript expression becomes true.
func (p *tab) eventually(expression string) bool {
	p.t.Helper()
	deadline := time.Now().Add(patience)
	for !eval[bool](p, "Boolean("+expression+")") {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(30 * time.Millisecond)
	}
	return true
}

// waitFor waits until a JavaScript expression is true.
func (p *tab) waitFor(expression string) {
	p.t.Helper()
	if !p.eventually(expression) {
		p.t.Fatalf("this never became true: %s", expression)
	}
}

// waitReady waits until the engine has started.
func (p *tab) waitReady() {
	p.t.Helper()
	p.waitFor(`document.readyState === "complete" && document.documentElement.dataset.state !== "loading"`)
	if eval[bool](p, `document.documentElement.dataset.state === "failed"`) {
		p.t.Fatalf("the page failed: %s", p.text("#failure"))
	}
}

// waitShown is waitText for an element that must also be on show.
func (p *tab) waitShown(selector, text string) {
	p.t.Helper()
	p.waitFor(query(selector) + "?.checkVisibility()")
	p.waitText(selector, text)
}

// waitText waits until the first element that a selector finds contains the text. The element may be hidden.
func (p *tab) waitText(selector, text string) {
	p.t.Helper()
	if !p.eventually(query(selector) + "?.innerText.includes(" + quote(text) + ")") {
		p.t.Fatalf("%s never had %q; it has %q", selector, text, p.text(selector))
	}
}

func (p *tab) text(selector string) string {
	p.t.Helper()
	return eval[string](p, query(selector)+".innerText")
}

func (p *tab) value(selector string) string {
	p.t.Helper()
	return eval[string](p, query(selector)+".value")
}

func (p *tab) visible(selector string) bool {
	p.t.Helper()
	return eval[bool](p, "Boolean("+query(selector)+"?.checkVisibility())")
}

// click clicks the middle of an element, or taps it on a phone, once it is shown, enabled and not covered.
func (p *tab) click(selector string) {
	p.t.Helper()
	p.clickElement(query(selector), 0.5, 0.5)
}

// clickAt is click at fractions of the element's width and height.
func (p *tab) clickAt(selector string, across, down float64) {
	p.t.Helper()
	p.clickElement(query(selector), across, down)
}

// choose clicks the first button, tab, link, label or summary on show that has exactly these words.
func (p *tab) choose(words string) {
	p.t.Helper()
	p.clickElement(`[...document.querySelectorAll("button, a, label, summary")].find((control) =>
		control.checkVisibility() && [control.innerText.trim(), control.ariaLabel].includes(`+quote(words)+`))`, 0.5, 0.5)
}

func (p *tab) clickElement(element string, across, down float64) {
	p.t.Helper()
	p.waitFor(fmt.Sprintf(`window.aim = ((element) => {
		if (!element?.checkVisibility() || element.disabled) return null;
		for (const block of ["nearest", "center"]) {
			element.scrollIntoView({block, behavior: "instant"});
			const box = element.getBoundingClientRect();
			const point = [box.left + box.width * %g, box.top + box.height * %g];
			if (element.contains(document.elementFromPoint(...point))) return point;
		}
	})(%s)`, across, down, element))
	point := eval[[]float64](p, "window.aim")
	if p.phone {
		p.do(chromedp.TapXY(point[0], point[1]))
	} else {
		p.do(chromedp.MouseClickXY(point[0], point[1]))
	}
}

// press presses keys, such as kb.Tab, or types the characters of a text one by one.
func (p *tab) press(keys string, modifiers ...kb.Modifier) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// fill replaces all the text of a field or an editor, as pasting does. The focus stays there.
func (p *tab) fill(selector, text string) {
	p.t.Helper()
	p.waitFor(query(selector) + "?.checkVisibility()")
	p.run(query(selector) + ".focus()")
	p.press("a", kb.ModifierCtrl)
	if text == "" {
		p.press(kb.Backspace)
		return
	}
	send(p, input.InsertText, input.InsertTextParams{Text: text})
}

// set gives a menu or a slider a value.
func (p *tab) set(selector, value string) {
	p.t.Helper()
	p.waitFor(query(selector) + "?.checkVisibility()")
	p.run(`((control) => {
		control.value = ` + quote(value) + `;
		control.dispatchEvent(new Event("input", {bubbles: true}));
		control.dispatchEvent(new Event("change", {bubbles: true}));
	})(` + query(selector) + `)`)
}

// upload gives files to an <input type="file">.
func (p *tab) upload(selector string, files ...string) {
	p.t.Helper()
	p.do(chromedp.SetUploadFiles(chromedp.CSS(selector), files))
}

// download waits for the next download to finish, and returns the file's name and contents.
func (p *tab) download() (string, []byte) {
	p.t.Helper()
	select {
	case id := <-p.finished:
		contents, err := os.ReadFile(filepath.Join(p.downloads, id))
		p.check(err)
		p.lock.Lock()
		defer p.lock.Unlock()
		return p.names[id], contents
	case <-time.After(patience):
		p.t.Fatal("nothing was downloaded")
		return "", nil
	}
}

func (p *tab) reload() {
	p.t.Helper()
	p.do(chromedp.Reload())
	p.waitReady()
}

// follow loads the page afresh with the fragment of a link. Storage is kept.
func (p *tab) follow(link string) {
	p.t.Helper()
	_, fragment, _ := strings.Cut(link, "#")
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(p.address+"#"+fragment))
	p.waitReady()
}

// screenshot saves what is on the screen as NAME.png, if FROB_SCREENSHOTS names a folder.
func (p *tab) screenshot(name string) { p.savePicture(name, chromedp.CaptureScreenshot()) }

// screenshotAll is screenshot for the whole length of the page.
func (p *tab) screenshotAll(name string) { p.savePicture(name, chromedp.FullScreenshot(100)) }

func (p *tab) savePicture(name string, take chromedp.Action[[]byte]) {
	folder := os.Getenv("FROB_SCREENSHOTS")
	if folder == "" {
		return
	}
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	picture, err := chromedp.Run(ctx, take)
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o600)
	}
	if err != nil {
		p.t.Errorf("the screenshot %s: %v", name, err)
	}
}

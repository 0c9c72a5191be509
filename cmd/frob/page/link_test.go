package page_test

import (
	"fmt"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func (p *tab) linkToRules() string {
	p.t.Helper()
	p.click("#share-open")
	p.waitFor(query("#share-link") + ".value")
	return p.value("#share-link")
}

func TestShortLinksAreFollowedAndLoseNoEdit(t *testing.T) {
	p := open(t, visit{fragment: "#preset=torus&seed=7"})
	p.showRules()
	if link := p.linkToRules(); !strings.HasSuffix(link, "#preset=torus&seed=7") {
		t.Errorf("the link is %s", link)
	}
	p.writeRules(fewerFrobs)
	p.reload()
	p.waitText(editor, "INIT_FROBS = 31")

	p.run(`location.hash = "#preset=cours"`)
	p.waitText("#message", "did you mean course?")
	p.run(`location.hash = "#seed=9"`)
	p.waitText(editor, "INIT_FROBS = 50")
	p.showRules()
	if link := p.linkToRules(); !strings.HasSuffix(link, "#preset=course&seed=9") {
		t.Errorf("the link is %s", link)
	}

	p.follow("#preset=v1.0&seeds=1:3")
	p.waitFor(`document.querySelectorAll("#batch-rows tr").length === 3`)
	p.waitText("#batch-answers", "Q2")
	p.showRules()
	p.bringBack()
	p.waitText(editor, "INIT_FROBS = 31")
}

func TestTextFromALinkStaysText(t *testing.T) {
	const markup = `</script><img src=x onerror=window.ran=1><script>window.ran=1</script>`
	p := open(t, visit{})
	p.showRules()
	p.writeRules(fmt.Sprintf("extends = 'course'\ndescription = %q\nintroduction = %[1]q\n", markup))
	link := p.linkToRules()
	p.follow(link[:len(link)-5])
	p.waitText("#message", "cut short")
	p.follow(link)
	p.waitText("#edit-description", markup)
	p.showRules()
	p.writeRules(markup)
	p.waitText("#edit-problems", "<img src=x")
	p.run(`location.hash = "#preset=" + ` + quote(url.PathEscape(markup)))
	p.waitText("#message", "<img src=x")
	if eval[bool](p, `"ran" in window || document.querySelector("img[src=x]") !== null`) {
		t.Error("text became part of the page")
	}
}

func TestASlowCheckCanBeStopped(t *testing.T) {
	var slow strings.Builder
	slow.WriteString("extends = 'course'\nparams.GRASS_MAX_UPDATE_PERIOD = 100000\nrules.grass_backoff = 'min(period+1, 100000)'\n")
	for day := 1; day <= 900; day++ {
		fmt.Fprintf(&slow, "intervention.i%d = {day = %[1]d, set.GRASS_MASS_TAX_MILLS = -%[1]d}\n", day)
	}
	p := open(t, visit{})
	p.showRules()
	p.fill(editor, slow.String())
	p.choose("Stop checking")
	p.waitText("#edit-delay", "was stopped")
	p.follow(p.linkToRules())
	p.waitText("#edit-delay", "long time")
	p.writeRules(fewerFrobs)
	p.waitText("#edit-status", "valid, and in use")
}

// A crash is a page that leaves without its pagehide.
func TestAReloadAfterACrashStartsNothing(t *testing.T) {
	const crashes = `addEventListener("pagehide", (event) => window.crashes && event.stopImmediatePropagation());`
	p := open(t, visit{before: spyOnRules + crashes, fragment: "#preset=v1.0&seeds=1:2"})
	p.showRules()
	p.run("window.crashes = true")
	for range 2 {
		p.reload()
		p.waitText("#edit-delay", "did not close properly")
	}
	if eval[bool](p, `"running" in window`) {
		t.Error("it has started the rules that crashed")
	}
	p.choose("Run this preset")
	p.waitFor(`document.querySelectorAll("#batch-rows tr").length === 2`)
}

// Never change the stored edit: students keep theirs.
func TestAStoredEditOfTheFirstFormatOpens(t *testing.T) {
	edit, err := os.ReadFile("../../../testdata/page-1/edit.json")
	if err != nil {
		t.Fatal(err)
	}
	const damaged = `localStorage.setItem("frob.edit.3-4", "{");`
	p := open(t, visit{before: damaged + `localStorage.setItem("frob.edit.1-2", ` + quote(string(edit)) + `);`})
	p.showRules()
	p.bringBack()
	p.waitText(editor, "# frozen")
	p.waitText("#edit-status", "valid, and in use")
	p.click("#share-open")
	p.waitText("#share-about", "seed 12")
}

func TestEditsAreKeptApartByLessonAndOutlastANewVersion(t *testing.T) {
	p := open(t, visit{})
	p.showRules()
	p.writeRules(fewerFrobs)
	other := pageOfRules(t, "extends = 'torus'")
	otherAddress := publish(t, visit{html: other})
	p.allow(otherAddress)
	p.do(chromedp.Navigate(otherAddress))
	p.showRules()
	if p.text(editor) != "extends = 'torus'" || p.visible("#edit-earlier") {
		t.Errorf("another lesson has the text %q, or offers an earlier one", p.text(editor))
	}

	if err := os.WriteFile(strings.TrimPrefix(p.address, "file://"), other, 0o600); err != nil {
		t.Fatal(err)
	}
	p.do(chromedp.Navigate(p.address))
	p.waitText("#message", "another version")
	p.showRules()
	p.bringBack()
	p.waitText(editor, "INIT_FROBS = 31")
}

func TestTwoTabsKeepTheirOwnEdits(t *testing.T) {
	p := open(t, visit{loopback: true})
	p.showRules()
	p.writeRules(fewerFrobs)

	ctx, closeSecond := chromedp.NewContext(p.ctx)
	defer closeSecond()
	p.check(chromedp.Do(ctx))
	second := &tab{t: t, ctx: ctx, frame: ctx}
	second.do(chromedp.Navigate(p.address))
	second.showRules()
	second.waitText(editor, "INIT_FROBS = 31")
	second.writeRules("extends = 'torus'")
	closeSecond()

	p.reload()
	p.showRules()
	p.waitText(editor, "INIT_FROBS = 31")
	p.bringBack()
	p.waitText(editor, "torus")
}

func TestWithoutStorageThePageSaysSoOnce(t *testing.T) {
	for name, before := range map[string]string{
		"full": fullStorage,
		"forbidden": `for (const name of ["localStorage", "sessionStorage"]) {
			Object.defineProperty(window, name, {get() { throw new Error("no"); }});
		}`,
	} {
		t.Run(name, func(t *testing.T) {
			p := open(t, visit{before: before})
			p.showRules()
			p.writeRules("extends = 'torus'")
			p.waitText("#message", "full or switched off")
			p.click("#message-close")
			p.writeRules(fewerFrobs)
			if p.visible("#message") {
				t.Errorf("it goes on to say %s", p.text("#message"))
			}
			p.click("#edit-reset")
			p.bringBack()
			p.waitText(editor, "INIT_FROBS = 31")
		})
	}
}

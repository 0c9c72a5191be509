package page_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"frobworld/cmd/frob/internal/webpage"
)

const ownRules = "extends = \"course\"\n\n[params]\nINIT_FROBS = 60\n"

func TestAPageThatCannotStartSaysWhyAndKeepsTheRules(t *testing.T) {
	whole := build(t, webpage.Lesson{Preset: webpage.Preset{Name: "mine.toml", Text: ownRules, Files: map[string]string{}}, Notes: usualNotes})
	middle := len(whole) / 2
	changed := slices.Concat(whole[:middle], bytes.Repeat([]byte("A"), 100), whole[middle+100:])
	for _, test := range []struct {
		name  string
		visit visit
		want  string
	}{
		{"no-webassembly", visit{html: whole, before: "delete window.WebAssembly"}, "WebAssembly is switched off"},
		{"old-browser", visit{html: whole, before: "delete window.DecompressionStream"}, "This browser is too old"},
		{"blocked-worker", visit{html: whole, loopback: true, policy: "worker-src 'none'", phone: true}, "not allowed to start"},
		{"blocked-webassembly", visit{html: whole, loopback: true, policy: "script-src 'unsafe-inline' blob:"}, "not allowed to start"},
		{"cut-short", visit{html: whole[:middle]}, "This file is incomplete"},
		{"changed", visit{html: changed}, "This file is damaged"},
	} {
		t.Run(test.name, func(t *testing.T) {
			test.visit.noWait = true
			p := open(t, test.visit)
			if test.visit.policy != "" {
				p.allow("Content Security Policy")
			}
			p.waitText("#failure-title", test.want)
			p.wantShown("notes")
			if shown := p.value("#failure-rules"); shown != ownRules {
				t.Errorf("the rules on show are %q", shown)
			}
			p.choose("Save my preset")
			if name, saved := p.download(); name != "mine.toml" || string(saved) != ownRules {
				t.Errorf("%s has %q", name, saved)
			}
			if test.name == "blocked-worker" {
				p.audit(test.name)
			}
		})
	}
}

func TestAPageThatFailsStillOffersTheStudentsEdit(t *testing.T) {
	p := open(t, visit{loopback: true})
	p.showRules()
	p.writeRules(ownRules)
	p.emulate(visit{before: "delete window.WebAssembly"})
	p.do(chromedp.Reload())
	p.waitText("#failure-title", "WebAssembly is switched off")
	p.waitFor(query("#failure-rules") + ".value === " + quote(ownRules))
}

func TestAViewerWithoutScriptsSaysToDownloadTheFile(t *testing.T) {
	for name, v := range map[string]visit{
		"switched-off": {noScript: true, phone: true, dark: true},
		"forbidden":    {noWait: true, loopback: true, policy: "script-src 'none'"},
	} {
		t.Run(name, func(t *testing.T) {
			p := open(t, v)
			p.allow("script-src 'none'")
			p.waitFor(query("#unstarted") + ".checkVisibility({opacityProperty: true})")
			p.waitText("#unstarted", "Download this file and open it in a browser")
			p.wantShown("notes")
			p.screenshot("no-script-" + name)
			if p.visible("#tabs") || p.visible("#loading") {
				t.Error("the page shows controls that cannot work")
			}
		})
	}
}

func TestAnUnforeseenErrorIsShown(t *testing.T) {
	p := open(t, visit{phone: true})
	p.allow("on purpose")
	p.run(`window.dispatchEvent(new ErrorEvent("error", {error: new Error(), message: "on purpose"}))`)
	p.waitText("#message", "Save your preset")
	p.waitText("[role=alert]#spoken-at-once", "on purpose")
	p.audit("message")
	p.choose("Dismiss")
	if p.visible("#message") {
		t.Error("the message has stayed")
	}
}

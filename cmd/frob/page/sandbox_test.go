package page_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// openInFrame opens the usual page as a course site shows it: in a sandboxed frame, which here fills the window.
func openInFrame(t *testing.T, v visit, sandbox string) *tab {
	t.Helper()
	needChromium(t)
	inner := publish(t, visit{loopback: true})
	v.loopback = true
	v.html = []byte(`<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">` +
		`<iframe style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0" sandbox="` + sandbox +
		`" src="` + inner + v.fragment + `"></iframe>`)
	p := newTab(t, v)
	p.allow("made a request for " + inner)
	p.do(chromedp.Navigate(p.address))

	// Chromium gives a sandboxed frame a process of its own, which is a target of its own.
	targets, err := chromedp.Targets(p.ctx)
	p.check(err)
	at := slices.IndexFunc(targets, func(info *target.Info) bool { return strings.HasPrefix(info.URL, inner) })
	if at < 0 {
		t.Fatal("the frame has not loaded")
	}
	p.frame, _ = chromedp.NewContext(p.ctx, chromedp.WithTargetID(targets[at].TargetID), chromedp.WithListener(p.notice))
	p.check(chromedp.Do(p.frame))
	return p
}

func TestAFrameWithoutScriptsSaysToDownloadTheFile(t *testing.T) {
	p := openInFrame(t, visit{}, "")
	p.allow("Blocked script execution")
	p.waitText("#unstarted", "Download this file and open it in a browser")
	p.wantShown("notes")
}

func TestThePageWorksInASandboxedFrame(t *testing.T) {
	p := openInFrame(t, visit{}, "allow-scripts")
	p.allow("Clipboard API has been blocked")
	p.waitReady()
	if origin := eval[string](p, "window.origin"); origin != "null" {
		t.Fatalf("the frame has the origin %s, so it is not sandboxed", origin)
	}
	p.choose("Dark theme")
	p.waitFor(`document.documentElement.dataset.theme === "dark"`)
	p.waitForMap()

	// The frame has no storage, clipboard or downloads, so the link and the CSV must be there as text.
	p.showRules()
	p.writeRules(shortRules)
	p.choose("Share")
	p.choose("Copy link")
	p.waitFor(`getSelection().toString().includes("#share=")`)
	p.runBatch("1:2")
	p.click("#batch-csv-details summary")
	p.waitFor(query("#batch-csv-text") + `.value.split("\n").length === 4`)
}

// Every other test relies on this.
func TestFaultsOfThePageAreNoticed(t *testing.T) {
	server := publish(t, visit{loopback: true, html: []byte("elsewhere")})
	html := `<!doctype html><meta http-equiv="Content-Security-Policy" content="img-src 'none'"><img src="data:,">` +
		`<iframe src="` + server + `"></iframe><script>console.error("one"); throw new Error("two")</script>`
	p := open(t, visit{html: []byte(html), noWait: true})
	p.waitFor(`document.readyState === "complete"`)
	p.lock.Lock()
	faults := strings.Join(p.faults, "\n")
	p.lock.Unlock()
	for _, want := range []string{`logged an error: "one"`, "Error: two", "img-src 'none'", "made a request for " + server} {
		p.allow(want)
		if !strings.Contains(faults, want) {
			t.Errorf("%q is not among the faults:\n%s", want, faults)
		}
	}
}

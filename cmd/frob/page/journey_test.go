package page_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A student watches, edits, runs a batch, downloads it and shares the run. The teacher checks the results and opens the link.
func TestAWholeLesson(t *testing.T) {
	const rules = "extends = \"course\"\n[params]\nMAX_SIMULATION_LENGTH = 600\nFROB_FIXED_OVERHEAD = 0\n"
	everyWay(t, func(t *testing.T, v visit) {
		v.html = exampleLesson(t)
		v.before = twoCores
		p := open(t, v)
		p.waitFor(query("#watch-timeline") + ".valueAsNumber > 3")
		p.fill("#watch-seed", "3")
		p.press(kb.Enter)
		p.showRules()
		p.writeRules(rules)
		p.runBatch("1:4")

		frob := newCommandLine(t)
		frob.write("mine.toml", []byte(rules))
		frob.fetchResults(p)
		frob.run("batch", "--preset", "mine.toml", "--seeds", "1:4", "--out", "native")
		if got, want := frob.read("results/runs.csv"), frob.read("native/runs.csv"); got != want {
			t.Errorf("the page's rows are\n%s\nand the command's\n%s", got, want)
		}

		p.showRules()
		p.choose("Share")
		p.waitText("#share-about", "seed 3")
		_, fragment, _ := strings.Cut(p.value("#share-link"), "#")

		v.fragment = "#" + fragment
		teacher := open(t, v)
		teacher.waitText("#watch-day", "of 600")
		teacher.set("#watch-speed", "flat out")
		teacher.waitFor(query("#watch-row") + ".textContent")
		frob.run("batch", "--preset", "mine.toml", "--seeds", "3:3", "--out", "one")
		if got, want := eval[string](teacher, query("#watch-row")+".textContent"), frob.read("one/runs.csv"); got != want {
			t.Errorf("the link's run is\n%s\nand the command's\n%s", got, want)
		}
	})
}

// With FROB_SCREENSHOTS, this draws web.png for docs/img.
func TestThePictureOfTheManual(t *testing.T) {
	p := watchStill(t, visit{html: exampleLesson(t)})
	p.do(chromedp.EmulateViewport(1366, 832))
	p.run(query("footer") + ".hidden = true") // it has the version of the test's build
	p.set("#watch-timeline", "6000")
	p.waitText("#watch-day", "Day 6,000 of")
	p.showRules()
	p.set(setting("FROB_FIXED_OVERHEAD", "[type=range]"), "0")
	p.waitText("#watch-charts", "Faint: earlier rules")
	p.set("#watch-timeline", "4500")
	p.waitText("#watch-day", "Day 4,500 of")
	p.waitText("#watch-charts b:not(figcaption b)", "238")
	p.screenshot("web")
}

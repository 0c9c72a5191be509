package page_test

import (
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

func BenchmarkFileSize(b *testing.B) {
	size := 0
	for b.Loop() {
		size = len(exampleLesson(b))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(size)/1e6, "MB")
}

// timesFirstFrame gives the milliseconds from the start of navigation until the first map has been put on the screen.
const timesFirstFrame = `window.firstFrame = new Promise((resolve) => {
	new MutationObserver(() => {
		if (document.querySelector("#watch[data-run=shown]")) {
			requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
		}
	}).observe(document, {subtree: true, attributeFilter: ["data-run"]});
});`

// BenchmarkFirstFrame opens the file in a new profile each time, so that nothing is cached.
func BenchmarkFirstFrame(b *testing.B) {
	html := exampleLesson(b)
	var times []float64
	for b.Loop() {
		p := open(b, visit{html: html, before: timesFirstFrame, noWait: true})
		times = append(times, eval[float64](p, "firstFrame"))
		p.do(chromedp.Navigate("about:blank"))
	}
	reportTimes(b, times)
}

// timesInputs keeps the milliseconds from each press of a key or a button until the next frame has been drawn.
const timesInputs = `window.answers = [];
	for (const kind of ["keydown", "click"]) {
		addEventListener(kind, (event) => {
			requestAnimationFrame(() => setTimeout(() => answers.push(performance.now() - event.timeStamp)));
		}, true);
	}`

// BenchmarkAnswerWhileFlatOut clicks and types while a run goes flat out beside the editor, and a batch takes the cores.
func BenchmarkAnswerWhileFlatOut(b *testing.B) {
	const longRules = "extends = 'course'\n[params]\nMAX_SIMULATION_LENGTH = 100000000\n"
	const inputsInATurn = 20
	p := open(b, visit{html: pageOfRules(b, longRules)})
	p.waitForMap()
	p.set("#watch-speed", "flat out")
	p.startBatch("1:1000")
	p.waitText("#batch-status", "of 1000")
	p.showRules()
	p.click("#share-open")
	p.run(timesInputs)
	firstDay := p.value("#watch-timeline")
	for b.Loop() {
		for range inputsInATurn / 4 {
			for _, control := range []string{"#watch-zoom-in", "#watch-fit", "#share-pasted"} {
				p.click(control)
				time.Sleep(100 * time.Millisecond)
			}
			p.press("a")
			time.Sleep(100 * time.Millisecond)
		}
	}
	if p.value("#watch-timeline") == firstDay || p.text("#watch-play") != "Pause" || eval[bool](p, query("#batch-working")+".hidden") {
		b.Fatal("the run and the batch did not go on to the end")
	}
	reportTimes(b, eval[[]float64](p, "answers"))
}

func reportTimes(b *testing.B, milliseconds []float64) {
	slices.Sort(milliseconds)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds[len(milliseconds)/2], "median-ms")
	b.ReportMetric(slices.Max(milliseconds), "longest-ms")
}

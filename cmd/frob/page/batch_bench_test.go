package page_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"
)

// BenchmarkCourseAgainstNative does the same batch with the command and in the page, in turns, on one core.
// The page's time is from the button to the answers, so it includes the start of a worker, the merge and the zip.
// Each side counts with its best turn. On a busy machine only the ratio of processor times means much.
func BenchmarkCourseAgainstNative(b *testing.B) {
	for _, seeds := range []string{"1:25", "1:200"} {
		b.Run(seeds, func(b *testing.B) { compareWithNative(b, seeds) })
	}
}

func compareWithNative(b *testing.B, seeds string) {
	frob := newCommandLine(b)
	p := open(b, visit{before: `Object.defineProperty(navigator, "hardwareConcurrency", {value: 1})`})
	p.runBatch(seeds)
	frob.fetchResults(p)
	command := []string{"batch", "--preset", "course", "--seeds", seeds, "--every", frob.every(), "--jobs", "1", "--out", "native"}
	var native, nativeCPU, page, pageCPU []float64 // in seconds
	for b.Loop() {
		p.check(os.RemoveAll(filepath.Join(frob.folder, "native")))
		began := time.Now()
		_, used := frob.runAndTime(command...)
		native = append(native, time.Since(began).Seconds())
		nativeCPU = append(nativeCPU, used.Seconds())

		before := p.rendererSeconds()
		page = append(page, p.timeBatch().Seconds())
		pageCPU = append(pageCPU, p.rendererSeconds()-before)
	}
	if frob.read("native/runs.csv") != frob.read("results/runs.csv") {
		b.Fatal("the two have not done the same runs")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(slices.Min(native), "native-s")
	b.ReportMetric(slices.Min(page), "page-s")
	b.ReportMetric(slices.Min(page)/slices.Min(native), "times-native")
	b.ReportMetric(slices.Min(pageCPU)/slices.Min(nativeCPU), "times-native-cpu")
}

// rendererSeconds returns the processor time that pages and their workers have used so far.
func (p *tab) rendererSeconds() (seconds float64) {
	all, err := chromedp.CallBrowser(p.ctx, systeminfo.GetProcessInfo, cdp.Empty{})
	p.check(err)
	for _, process := range all.ProcessInfo {
		if process.Type == "renderer" {
			seconds += process.CPUTime
		}
	}
	return seconds
}

// timeBatch runs the batch again. The page does the timing, since asking it again and again would take a core.
func (p *tab) timeBatch() time.Duration {
	milliseconds := eval[float64](p, `new Promise((resolve) => {
		const began = performance.now();
		document.getElementById("batch-start").click();
		const working = document.getElementById("batch-working");
		new MutationObserver(() => resolve(performance.now() - began)).observe(working, {attributeFilter: ["hidden"]});
	})`)
	if p.visible("#batch-outcome") {
		p.t.Fatal(p.text("#batch-outcome"))
	}
	return time.Duration(milliseconds * float64(time.Millisecond))
}

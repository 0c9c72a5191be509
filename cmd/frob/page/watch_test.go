package page_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"frobworld/internal/run"
	"frobworld/internal/testkit"
	"frobworld/internal/text/table"
)

// watchedPage is a page whose preset extends a built-in one.
func watchedPage(t *testing.T, preset, params string) []byte {
	t.Helper()
	text := fmt.Sprintf("extends = %q\n[params]\n%s\n", preset, params)
	return pageOfRules(t, text)
}

func (p *tab) waitForMap() {
	p.t.Helper()
	p.waitFor(`document.querySelector("#watch").dataset.run === "shown"`)
}

// goToDay pauses the run on a day.
func (p *tab) goToDay(day int) {
	p.t.Helper()
	p.set("#watch-timeline", fmt.Sprint(day))
	p.waitText("#watch-day", fmt.Sprintf("Day %d of", day))
}

func (p *tab) mapPicture() string { return eval[string](p, query("#watch-canvas")+".toDataURL()") }

// watchStill opens a page for someone who prefers reduced motion, so that it starts paused and nothing glides.
func watchStill(t *testing.T, v visit) *tab {
	t.Helper()
	v.before += `window.matchMedia = ((real) => (query) =>
		real(query.includes("reduced-motion") ? "all" : query))(matchMedia.bind(window));`
	p := open(t, v)
	p.waitForMap()
	return p
}

func nativeWatchedRow(t *testing.T, preset string, days int, seed int64) string {
	t.Helper()
	model := testkit.Load(t, preset, fmt.Sprint("MAX_SIMULATION_LENGTH=", days))
	r, err := run.New(run.Setup{Model: model, Seed: seed})
	if err == nil {
		err = r.Play(t.Context(), model.Days)
	}
	if err != nil {
		t.Fatal(err)
	}
	row, err := r.Row(nil)
	if err != nil {
		t.Fatal(err)
	}
	encoder := table.NewEncoder(table.CSV, run.Columns(model))
	return string(encoder.Append(encoder.Header(), row))
}

func TestWatchEveryWorldGivesTheNativeRow(t *testing.T) {
	const days = 60
	for preset, v := range map[string]visit{
		"course":       {},
		"wolf-island":  {phone: true, dark: true},
		"eruntic":      {loopback: true, dark: true},
		"evolve-small": {loopback: true, phone: true},
	} {
		t.Run(preset, func(t *testing.T) {
			v.html = watchedPage(t, preset, fmt.Sprint("MAX_SIMULATION_LENGTH = ", days))
			p := watchStill(t, v)
			p.fill("#watch-seed", "7")
			p.press(kb.Enter)
			p.waitFor(`document.querySelector("#watch-seed").value === "7"`)
			p.goToDay(20)
			p.choose("Follow a creature")
			p.waitText("#watch-story", "day")
			p.waitFor(query("#watch-fields dd"))
			p.set("#watch-speed", "flat out")
			p.choose("Play")
			p.waitFor(query("#watch-row") + ".textContent")
			got := eval[string](p, query("#watch-row")+".textContent")
			if want := nativeWatchedRow(t, preset, days, 7); got != want {
				t.Errorf("the row is\n%s\nand natively\n%s", got, want)
			}
			p.choose("The numbers")
			p.waitFor(query("#watch-metrics dd"))
			if v.dark { // between them, these two have a table, a program and a layer
				p.audit("watch-" + preset)
			}
			if p.value("#watch-seed") != "7" || p.text("#watch-play") != "Play" {
				t.Error("the run that ended did not wait")
			}
		})
	}
}

func TestACommandRightAfterASeedIsForThatSeed(t *testing.T) {
	p := watchStill(t, visit{})
	p.waitText("#watch-day", "Day 0 of")
	p.run(`for (const [id, value, event] of [["watch-seed", "7", "change"], ["watch-timeline", "20", "input"]]) {
		document.getElementById(id).value = value;
		document.getElementById(id).dispatchEvent(new Event(event));
	}`)
	p.waitText("#watch-day", "Day 20 of")
	p.click("#watch-step")
	p.waitText("#watch-day", "Day 21 of")
	if seed := p.value("#watch-seed"); seed != "7" {
		t.Errorf("the seed is %s", seed)
	}
}

func TestWatchByKeyboardAndWheel(t *testing.T) {
	p := watchStill(t, visit{})
	p.waitText("#watch-day", "Day 0 of")
	p.goToDay(300)
	whole := p.mapPicture()
	p.run(query("#watch-map") + ".focus()")
	p.press("..")
	p.waitText("#watch-day", "Day 302 of")
	if p.mapPicture() == whole {
		t.Error("two days on, the map is the same")
	}
	p.press(",,")
	p.waitText("#watch-day", "Day 300 of")
	if p.mapPicture() != whole {
		t.Error("back on the same day, the map differs")
	}
	p.press("++" + kb.ArrowRight + kb.Enter)
	p.waitText("#watch-thing-title", "Frob")
	p.waitText("#spoken-politely", "Following Frob")
	p.choose("Go to its birth")
	p.waitFor(`/^Day (?!300)/.test(` + query("#watch-day") + `.innerText)`)
	p.choose("Close")
	p.choose("Fit")
	p.waitFor(query("#watch-pan") + ".hidden")

	const turnWheel = `document.querySelector("#watch-map").dispatchEvent(new WheelEvent("wheel", {deltaY: -100, cancelable: true}))`
	if scrolls := eval[bool](p, turnWheel); !scrolls {
		t.Error("the map takes the wheel before it is clicked")
	}
	p.click("#watch-map")
	p.run(turnWheel)
	p.waitFor("!" + query("#watch-pan") + ".hidden")

	p.fill("#watch-seed", "0")
	p.press(kb.Enter)
	p.waitText("#message", "0 is not a seed")
	p.choose("Next")
	p.waitFor(query("#watch-seed") + `.value === "2"`)
}

func TestWatchRerunsBesideTheOldCurves(t *testing.T) {
	p := watchStill(t, visit{html: watchedPage(t, "drought", "INIT_FROBS = 44")})
	p.goToDay(300)
	p.choose("Rules")
	p.fill(editor, "extends = 'drought'\n[params]\nINIT_FROBS = 55\n")
	p.waitText("#watch-charts", "Faint: earlier rules (frobs 44")
	p.waitText("#watch-charts b:not(figcaption b)", "55")
	if !p.visible("#watch-interventions-box") {
		t.Error("the interventions are not listed")
	}
}

// touch moves fingers over the map in a few steps. Each has where it starts and ends, in CSS pixels from the map's middle.
func (p *tab) touch(fingers ...[4]float64) {
	p.t.Helper()
	const steps = 6
	middle := eval[[]float64](p, `((box) => [box.x + box.width / 2, box.y + box.height / 2])(`+
		query("#watch-map")+`.getBoundingClientRect())`)
	kind := input.DispatchTouchEventTypeTouchStart
	for step := range steps + 1 {
		share := float64(step) / steps
		var points []*input.TouchPoint
		for _, f := range fingers {
			points = append(points, &input.TouchPoint{X: middle[0] + f[0] + (f[2]-f[0])*share, Y: middle[1] + f[1] + (f[3]-f[1])*share})
		}
		send(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
		kind = input.DispatchTouchEventTypeTouchMove
	}
	end := input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}}
	send(p, input.DispatchTouchEvent, end)
}

func TestWatchByTouch(t *testing.T) {
	p := watchStill(t, visit{phone: true})
	if !eval[bool](p, `((c) => c.width >= 2.5 * c.clientWidth && c.width * c.height < 725000)(`+query("#watch-canvas")+`)`) {
		t.Error("the map is not sharp, or has too many pixels")
	}
	p.goToDay(900)
	p.touch([4]float64{-20, 0, -90, 0}, [4]float64{20, 0, 90, 0})
	p.waitFor("!" + query("#watch-pan") + ".hidden")
	p.touch([4]float64{0, 40, 0, -40})
	if eval[float64](p, "scrollY") != 0 {
		t.Error("a drag on a map that is zoomed in scrolled the page")
	}
	p.choose("Fit")
	p.waitFor(query("#watch-pan") + ".hidden")
	p.clickAt("#watch-map", 0.63, 0.53) // a few cells off a lone frob
	p.waitText("#watch-thing-title", "Frob")
	p.touch([4]float64{0, 60, 0, -60})
	p.waitFor("scrollY > 0")
}

// countsRequests keeps the page's workers, and counts the frames that they are asked for.
const countsRequests = `window.asked = 0;
	Worker.prototype.postMessage = ((real) => function (message) {
		if (message.method === "watch.frame") { window.asked++; window.watcher = this; }
		real.call(this, message);
	})(Worker.prototype.postMessage);`

// staysIdle reports whether no frame is asked for while the screen is drawn twenty times.
func (p *tab) staysIdle() bool {
	p.t.Helper()
	return eval[bool](p, `(async () => {
		const pass = async () => { for (let i = 0; i < 20; i++) await new Promise(requestAnimationFrame); };
		await pass();
		const before = asked;
		await pass();
		return asked === before;
	})()`)
}

func TestWatchRestsWhenHiddenAndSurvivesItsWorker(t *testing.T) {
	p := open(t, visit{before: countsRequests})
	p.waitFor(query("#watch-timeline") + ".valueAsNumber > 3")
	p.choose("Batch")
	if !p.staysIdle() {
		t.Error("it plays while it is hidden")
	}
	p.choose("Watch")
	day := p.value("#watch-timeline")
	p.waitFor(query("#watch-timeline") + ".valueAsNumber > " + day)

	p.run(`watcher.dispatchEvent(new MessageEvent("message", {data: {kind: "crash", text: "out of memory"}}))`)
	p.waitText("#watch-trouble", "lack of memory")
	if !p.staysIdle() {
		t.Error("it goes on by itself after a crash")
	}
	p.choose("Start again")
	p.waitForMap()
	p.choose("Pause")
	p.waitText("#watch-play", "Play")
	if p.visible("#watch-trouble") || !p.staysIdle() {
		t.Error("the trouble still shows, or it works while it is paused")
	}
}

func TestWatchRefusesAWorldTooLargeForTheDevice(t *testing.T) {
	p := open(t, visit{html: watchedPage(t, "course", "WORLD_WIDTH = 5000\nWORLD_HEIGHT = 5000\nINIT_FROBS = 24_000_000")})
	p.waitText("#watch-trouble", "too large for this device")
	if text := p.text("#watch-trouble"); !strings.Contains(text, "smaller world") {
		t.Errorf("the message does not say how to go on: %s", text)
	}
}

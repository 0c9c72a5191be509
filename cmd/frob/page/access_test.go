package page_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestEveryStateIsAccessible(t *testing.T) {
	for device, isPhone := range map[string]bool{"laptop": false, "phone": true} {
		t.Run(device, func(t *testing.T) {
			p := open(t, visit{phone: isPhone, html: exampleLesson(t), before: twoCores})
			p.waitFor(query("#watch-timeline") + ".valueAsNumber > 3")
			p.audit("running")
			p.goToDay(900)
			p.choose("Follow a creature")
			p.waitText("#watch-story", "day")
			p.audit("inspecting")

			p.showRules()
			p.audit("rules")
			p.writeRules("extends = 'v1.0'\n[params]\nFROB_FIXED_OVERHED = 9\n")
			p.waitText("#edit-problems", "did you mean")
			p.audit("mistake")

			p.writeRules("extends = 'v1.0'\n[params]\nFROB_FIXED_OVERHEAD = 9\nMAX_SIMULATION_LENGTH = 900\n")
			p.click("#tab-watch")
			p.waitText("#watch-day", "of 900")
			p.set("#watch-speed", "flat out")
			p.choose("Play")
			p.waitFor(query("#watch-ending") + ".checkVisibility()")
			p.audit("ended")

			p.showRules()
			p.choose("Back to the lesson")
			p.showRules()
			p.startBatch("1:1000")
			p.waitText("#batch-status", "of 1000")
			p.audit("batch-running")
			p.click("#batch-cancel")
			p.runBatch("1:8")
			p.audit("batch-done")

			if isPhone {
				p.choose("Notes")
			}
			p.click("footer summary")
			p.audit("notes")
		})
	}
}

// tabTo presses Tab until an element has the focus. Each stop on the way must be on the screen, uncovered, and have a ring.
func (p *tab) tabTo(selector string, modifiers ...kb.Modifier) {
	p.t.Helper()
	const mostStops = 60
	const flaw = `((stop) => {
		const box = stop.getBoundingClientRect();
		const top = Math.max(box.top, 0);
		const middle = (top + Math.min(box.bottom, innerHeight)) / 2;
		const isSeen = [middle, top + 4].some((y) => stop.contains(document.elementFromPoint(box.left + box.width / 2, y)));
		const hasRing = getComputedStyle(stop.closest(".cm-editor") ?? stop).outlineStyle !== "none";
		return isSeen && hasRing ? "" : stop.outerHTML.slice(0, 120);
	})(document.activeElement)`
	for range mostStops {
		from := eval[string](p, "document.activeElement.outerHTML.slice(0, 120)")
		p.press(kb.Tab, modifiers...)
		if stop := eval[string](p, flaw); stop != "" {
			p.t.Errorf("the focus cannot be seen on %s, after %s", stop, from)
		}
		if eval[bool](p, "document.activeElement.matches("+quote(selector)+")") {
			return
		}
	}
	p.t.Fatalf("Tab does not reach %s", selector)
}

func TestTheWholePageWorksByKeyboard(t *testing.T) {
	p := watchStill(t, visit{html: pageOfRules(t, shortRules), before: twoCores})
	p.waitFor(query("#edit-status") + ".dataset.verdict")
	p.tabTo("#skip")
	p.press(kb.Enter)
	p.waitFor(`document.activeElement.id === "watch" && location.hash === ""`)
	p.tabTo("#watch-step")
	p.press(" ")
	p.waitText("#watch-day", "Day 1 of")
	p.tabTo("#watch-map")
	p.press(kb.Enter)
	p.waitText("#watch-thing-title", "Frob")

	p.tabTo("#tab-watch", kb.ModifierShift)
	p.press(kb.ArrowRight)
	p.tabTo(setting("MAX_SIMULATION_LENGTH", "[type=range]"))
	p.press(kb.ArrowRight)
	p.waitText(editor, "MAX_SIMULATION_LENGTH = "+p.value(":focus"))
	if p.value(":focus") == "3000" {
		t.Error("the arrow did not move the slider")
	}
	p.waitText("#watch-day", "Day 0 of")
	p.tabTo("#edit-spell-out")

	p.tabTo("#tab-rules", kb.ModifierShift)
	p.press(kb.End)
	p.tabTo("#batch-seeds")
	p.press("1:2" + kb.Enter)
	p.waitText("#spoken-politely", "The batch is done")
	p.tabTo("#batch-csv")
	p.press(kb.Enter)
	if _, rows := p.download(); strings.Count(string(rows), "\n") != 3 {
		t.Errorf("the CSV is %s", rows)
	}
	p.tabTo("footer summary")
}

func TestAScreenReaderIsGivenTheFacts(t *testing.T) {
	p := watchStill(t, visit{html: exampleLesson(t)})
	p.showRules()
	p.waitFor(query("#watch-chart-list canvas"))
	lines := p.spoken()
	rest := lines
	for _, want := range []string{
		"banner:", "link: Skip to the work", "heading: What does a turn cost?", "navigation: Parts of the page", "tab: Watch",
		"main:", "tabpanel: Rules", "region: Notes", "heading: 1. Watch",
		"region: Watch", "button: Play", "image: The world: ", "slider: Day", "image: Populations", "list: Today's values",
		"region: Rules", "combobox: Preset", "slider: ", "textbox: The preset's text",
		"status:", "alert:", "contentinfo:",
	} {
		at := slices.IndexFunc(rest, func(line string) bool { return strings.HasPrefix(line, want) })
		if at < 0 {
			t.Errorf("%q is missing, or out of order", want)
			continue
		}
		rest = rest[at+1:]
	}
	if slices.Contains(lines, "region: Batch") {
		t.Error("a part that is not on show is read")
	}
}

package page_test

import (
	"cmp"
	"encoding/json"
	"os"
	"slices"

	"github.com/chromedp/cdproto/accessibility"
)

const violationsScript = `axe.run({resultTypes: ["violations"], preload: false}).then((result) => result.violations.flatMap((rule) =>
	rule.nodes.map((node) => rule.id + " at " + node.target + ": " + node.failureSummary)))`

// smallTargetsScript lists the controls that a finger may miss. A label is part of its control, and a link in a sentence is exempt.
const smallTargetsScript = `[...document.querySelectorAll("button, input, select, textarea, summary, a.button")]
	.filter((control) => control.checkVisibility())
	.filter((control) => ![control, ...control.labels ?? []].some((target) => {
		const box = target.getBoundingClientRect();
		return box.width >= 43.9 && box.height >= 43.9;
	}))
	.filter((control) => !control.matches("input[type=file].visually-hidden"))
	.map((control) => control.outerHTML.slice(0, 120))`

// A phone widens its viewport to fit what sticks out, so the width of the document is compared with that of the body.
const sidewaysScript = `[document.documentElement, ...document.querySelectorAll("#panels > section")]
	.filter((pane) => pane.scrollWidth > Math.min(pane.clientWidth, document.body.clientWidth))
	.map((pane) => pane.id || "the page")`

// audit checks what is on show in both themes: axe-core finds no violation, nothing scrolls sideways, and a phone's
// controls are large enough. It leaves the system's theme light.
func (p *tab) audit(state string) {
	p.t.Helper()
	device := "laptop"
	if p.phone {
		device = "phone"
		for _, control := range eval[[]string](p, smallTargetsScript) {
			p.t.Errorf("%s: this is smaller than 44 px: %s", state, control)
		}
	}
	p.checkWidth(state)
	for _, theme := range []string{"dark", "light"} {
		p.setSystemTheme(theme == "dark")
		p.waitFor("document.documentElement.dataset.theme === " + quote(theme))
		for _, violation := range p.violations() {
			p.t.Errorf("%s, %s: %s", state, theme, violation)
		}
		p.screenshotAll(device + "-" + state + "-" + theme)
	}
}

func (p *tab) checkWidth(state string) {
	p.t.Helper()
	for _, pane := range eval[[]string](p, sidewaysScript) {
		p.t.Errorf("%s: %s scrolls sideways", state, pane)
	}
}

func (p *tab) violations() []string {
	p.t.Helper()
	if !eval[bool](p, `"axe" in window`) {
		axe, err := os.ReadFile("node_modules/axe-core/axe.min.js")
		if err != nil {
			p.t.Fatalf("%v; run `npm ci` in cmd/frob/page", err)
		}
		p.run(string(axe))
	}
	return eval[[]string](p, violationsScript)
}

// spoken returns what a screen reader is given, in its order, as lines such as "button: Play".
func (p *tab) spoken() []string {
	p.t.Helper()
	nodes := send(p, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{}).Nodes
	byID := map[accessibility.NodeID]*accessibility.Node{}
	for _, node := range nodes {
		byID[node.NodeID] = node
	}
	var lines []string
	var visit func(node *accessibility.Node)
	visit = func(node *accessibility.Node) {
		role := textOfValue(node.Role)
		if !node.Ignored && !slices.Contains([]string{"generic", "none", "InlineTextBox"}, role) {
			lines = append(lines, role+": "+textOfValue(node.Name))
		}
		for _, id := range node.ChildIDs {
			if child, found := byID[id]; found {
				visit(child)
			}
		}
	}
	visit(nodes[0])
	return lines
}

func textOfValue(value *accessibility.Value) string {
	var text string
	_ = json.Unmarshal(cmp.Or(value, &accessibility.Value{}).Value, &text)
	return text
}

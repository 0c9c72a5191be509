package page_test

import (
	"bytes"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"frobworld/cmd/frob/internal/webpage"
)

// wantShown fails unless exactly these parts are on show.
func (p *tab) wantShown(parts ...string) {
	p.t.Helper()
	all := []string{"notes", "watch", "rules", "batch"}
	shown := slices.DeleteFunc(all, func(part string) bool { return !p.visible("#" + part) })
	if !slices.Equal(shown, parts) {
		p.t.Errorf("%v are on show, and not %v", shown, parts)
	}
}

func TestALaptopShowsPartsSideBySide(t *testing.T) {
	p := open(t, visit{})
	p.wantShown("notes", "watch")
	p.choose("Rules")
	p.wantShown("notes", "watch", "rules")
	p.choose("Hide notes")
	p.wantShown("watch", "rules")
	p.choose("Batch")
	p.wantShown("batch")
	p.choose("Show notes")
	p.wantShown("notes", "batch")
}

func TestAPhoneShowsOnePartAtATime(t *testing.T) {
	p := open(t, visit{phone: true})
	p.wantShown("watch")
	for _, part := range []string{"rules", "batch", "notes"} {
		p.click("#tab-" + part)
		p.wantShown(part)
	}
	// A tablet that is turned on its side has no tab for the notes.
	p.do(chromedp.EmulateViewport(1180, 820))
	p.waitFor(query("#tab-watch") + `.ariaSelected === "true"`)
	p.wantShown("notes", "watch")
}

func TestALessonWithoutNotesHasNoPlaceForThem(t *testing.T) {
	html := build(t, webpage.Lesson{Preset: webpage.Preset{Name: "course", Files: map[string]string{}}})
	p := open(t, visit{html: html, phone: true})
	p.run(query("#tab-watch") + ".focus()")
	p.press(kb.ArrowLeft)
	p.wantShown("batch")
	if p.visible("#tab-notes") {
		t.Error("there is a tab for notes")
	}
}

func TestTheThemeIsTheSystemsUntilItIsChosen(t *testing.T) {
	const isDark = `getComputedStyle(document.body).backgroundColor === "rgb(11, 15, 20)"`
	const isLight = `getComputedStyle(document.body).backgroundColor === "rgb(233, 237, 242)"`
	p := open(t, visit{dark: true})
	p.waitFor(isDark)
	p.choose("Dark theme")
	p.reload()
	p.waitFor(isLight)

	// Choosing the system's theme goes back to following the system.
	p.choose("Dark theme")
	p.waitFor(isDark)
	p.setSystemTheme(false)
	p.waitFor(isLight)
}

// Zooming a laptop to 200% or 400% leaves it this many pixels.
func TestThePageFitsWhenZoomed(t *testing.T) {
	p := open(t, visit{})
	for _, size := range [][2]int64{{683, 384}, {320, 256}} {
		p.do(chromedp.EmulateViewport(size[0], size[1]))
		for _, part := range []string{"notes", "watch", "rules", "batch"} {
			p.click("#tab-" + part)
			p.wantShown(part)
			p.checkWidth(part)
		}
	}
}

func TestPaperIsLightAndHasTheNotes(t *testing.T) {
	p := open(t, visit{phone: true, dark: true})
	send(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Media:    "print",
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}},
	})
	p.wantShown("notes", "watch")
	if ink := eval[string](p, "getComputedStyle(document.body).color"); ink != "rgb(16, 22, 29)" {
		t.Errorf("the ink is %s", ink)
	}
	if p.visible("#tabs") {
		t.Error("the tabs are printed")
	}
}

func TestPaperHasTheMapThatIsBesideTheRules(t *testing.T) {
	p := open(t, visit{})
	p.waitFor(query("#watch") + ".dataset.run")
	p.showRules()
	printed := send(p, cdppage.PrintToPDF, cdppage.PrintToPDFParams{})
	cmd := exec.Command("pdftotext", "-", "-")
	cmd.Stdin = bytes.NewReader(printed.Data)
	text, err := cmd.Output()
	p.check(err)
	for _, want := range []string{"grass by mass", "The preset's text"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("the paper lacks %q", want)
		}
	}
}

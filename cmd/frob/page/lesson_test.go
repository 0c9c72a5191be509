package page_test

import (
	"context"
	"sync"
	"testing"

	"frobworld/cmd/frob/internal/webpage"
	"frobworld/internal/testkit"
)

// usualNotes are those of the usual page.
var usualNotes = webpage.Notes{Title: "A lesson", HTML: "<h2>Who survives?</h2><p>Watch a run, change a rule, and run a batch.</p>"}

func buildPage(lesson webpage.Lesson) ([]byte, error) {
	lesson.Version = "test"
	return webpage.Build(context.Background(), lesson, func(string) {})
}

// build makes the page of a lesson, for visit.html. The module is built only once.
func build(t testing.TB, lesson webpage.Lesson) []byte {
	t.Helper()
	needChromium(t)
	html, err := buildPage(lesson)
	if err != nil {
		t.Fatal(err)
	}
	return html
}

var buildUsualPage = sync.OnceValues(func() ([]byte, error) {
	return buildPage(webpage.Lesson{Preset: webpage.Preset{Name: "course", Files: map[string]string{}}, Notes: usualNotes})
})

// usualPage has the preset course and a few notes.
func usualPage(t testing.TB) []byte {
	t.Helper()
	html, err := buildUsualPage()
	if err != nil {
		t.Fatal(err)
	}
	return html
}

// exampleLesson is the page of examples/lesson.md.
func exampleLesson(t testing.TB) []byte {
	t.Helper()
	fail := func(remark string) { t.Errorf("the example lesson: %s", remark) }
	preset, err := webpage.PackPreset(testkit.Load(t, "../../../examples/lesson.toml").Preset, fail)
	if err != nil {
		t.Fatal(err)
	}
	notes, err := webpage.ReadNotes("../../../examples/lesson.md", fail)
	if err != nil {
		t.Fatal(err)
	}
	return build(t, webpage.Lesson{Preset: preset, Notes: notes})
}

// Package webpage makes the HTML file of `frob web`: the engine as WebAssembly,
// the page's scripts and styles, a preset and its notes, all in one.
package webpage

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"html/template"
	"io/fs"
	"strings"

	_ "frobworld" // which embeds the sources
	"frobworld/internal/sources"
)

// MaxBytes is the size that a page should stay under, so that it can be mailed, and opens quickly on a small device.
const MaxBytes = 10_000_000

const pageFolder = "cmd/frob/page"

// A Lesson is what sets one page apart from another.
type Lesson struct {
	Title   string `json:"title"` // if it is empty, the notes may give one
	Preset  Preset `json:"preset"`
	Version string `json:"version"` // of frob

	Notes Notes `json:"-"`
}

// parts are the fields that index.html can use.
type parts struct {
	Title    string
	Policy   string
	Lesson   Lesson
	Notes    template.HTML
	Licences string
	Style    template.CSS
	Script   template.JS
	Worker   template.HTML
	Module   template.HTML
}

// Build returns the page. It calls say before it does anything slow.
func Build(ctx context.Context, lesson Lesson, say func(line string)) ([]byte, error) {
	built, err := loadEngine(ctx, say)
	if err != nil {
		return nil, err
	}
	return assemble(lesson, built)
}

func assemble(lesson Lesson, built *engine) ([]byte, error) {
	files, err := fs.Sub(sources.Files, pageFolder)
	if err != nil {
		return nil, err
	}
	code, err := bundlePage(files, built.glue)
	if err != nil {
		return nil, err
	}
	libraryLicences, err := fs.ReadFile(files, "libraries/LICENCES.txt")
	if err != nil {
		return nil, err
	}
	layout, err := template.ParseFS(files, "index.html")
	if err != nil {
		return nil, err
	}
	const usualTitle = "frob: artificial life" // it names no preset, since a student can open another
	lesson.Title = cmp.Or(lesson.Title, lesson.Notes.Title, usualTitle)
	lesson.Preset.Text = cmp.Or(lesson.Preset.Text, builtinText(lesson.Preset.Name))
	var page bytes.Buffer
	err = layout.Execute(&page, parts{
		Title:    lesson.Title,
		Policy:   policy(code.script),
		Lesson:   lesson,
		Notes:    lesson.Notes.HTML,
		Licences: string(built.licences) + string(libraryLicences),
		Style:    template.CSS(code.style),
		Script:   template.JS(code.script),
		Worker:   template.HTML(code.worker),
		Module:   template.HTML(encodeModule(built.module)),
	})
	return page.Bytes(), err
}

// policy returns the Content-Security-Policy. It allows no request, and only the given script.
// The workers inherit it.
func policy(script string) string {
	digest := sha256.Sum256([]byte(script))
	return strings.Join([]string{
		"default-src 'none'",
		"script-src 'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "' 'wasm-unsafe-eval'",
		"worker-src blob:",
		"style-src 'unsafe-inline'", // the editor adds its own styles
		"img-src data: blob:",
		"base-uri 'none'",
		"form-action 'none'",
	}, "; ")
}

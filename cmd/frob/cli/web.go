package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"frobworld/cmd/frob/internal/webpage"
	"frobworld/internal/text/outfile"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
	"frobworld/presets"
)

func (a *app) webCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "web",
		Short: "Write one HTML file that runs frob in a browser",
		Long: `Web writes a page on which students watch a world, change its rules and run a
batch, with the same results as here. It is one file, which opens from a disk or
any web host, and makes no network request. It holds the preset with all that it
reads, and your notes.

Without -o, it serves the page to this computer alone, until Ctrl-C.

A frob that was installed with Go needs Go for this, and takes a minute or two
the first time. One from a release archive needs nothing.`,
		Example: `  frob web -o lesson.html --preset course
  frob web -o lesson.html --preset mine.toml --notes lesson.md`,
		Args: takes(0, 0),
	}
	model := a.addModelFlags(cmd)
	path := &option[string]{kind: "FILE", parse: notEmpty("a file")}
	cmd.Flags().VarP(path, "output", "o", "the .html file to write (default: serve the page, and print its address)")
	notes := addPath(cmd, "notes", "show this Markdown file on the page; its first heading is the title")
	cmd.RunE = func(*cobra.Command, []string) error {
		lesson, err := a.readLesson(model, notes.value)
		if err != nil {
			return err
		}
		if path.given {
			return a.writePage(path.value, lesson)
		}
		return a.servePage(lesson)
	}
	return cmd
}

// readLesson finds every mistake in the preset and the notes, before anything is built.
func (a *app) readLesson(flags *modelFlags, notesPath string) (webpage.Lesson, error) {
	lesson := webpage.Lesson{Version: a.lab.Version}
	model, err := a.lab.Model(flags.choice())
	if err != nil {
		return lesson, err
	}
	lesson.Preset, err = webpage.PackPreset(model.Preset, a.lab.Say)
	if err != nil {
		return lesson, err
	}
	a.warnOfExtraWorlds()
	if notesPath == "" {
		return lesson, nil
	}
	lesson.Notes, err = webpage.ReadNotes(notesPath, a.lab.Warn)
	a.lab.Guard().Protect("the notes", notesPath)
	a.lab.Guard().Protect("an image of the notes", lesson.Notes.Images...)
	return lesson, err
}

func (a *app) warnOfExtraWorlds() {
	builtIn := len(presets.NewLibrary().Catalog().Schemas)
	var extra []string
	for _, schema := range a.library.Catalog().Schemas[builtIn:] {
		extra = append(extra, schema.World)
	}
	if extra != nil {
		a.lab.Warn("the page has only frob's own worlds, and not " + words.List(extra, "or"))
	}
}

func (a *app) writePage(path string, lesson webpage.Lesson) error {
	extension := strings.ToLower(filepath.Ext(path))
	if extension != ".html" && extension != ".htm" {
		return problem.Errorf("-o "+path, "a browser knows a page by its name; end that in .html")
	}
	file, err := a.lab.Guard().Claim(path)
	if err != nil {
		return err
	}
	defer file.Release()
	page, err := webpage.Build(interruptible(), lesson, a.lab.Say)
	if err != nil {
		return err
	}
	if err := file.Replace(outfile.Text(page)); err != nil {
		return err
	}
	a.say("wrote %s (%.1f MB)", path, float64(len(page))/1e6)
	if len(page) > webpage.MaxBytes {
		a.lab.Warn("the page is over 10 MB, which some mail and course sites refuse; use smaller images or maps")
	}
	return nil
}

func (a *app) servePage(lesson webpage.Lesson) error {
	page, err := webpage.Build(interruptible(), lesson, a.lab.Say)
	if err != nil {
		return err
	}
	return webpage.Serve(interruptible(), page, func(address string) error {
		a.say("open this address in a browser on this computer; Ctrl-C stops serving it, and -o FILE writes a page to hand out")
		_, err := fmt.Fprintln(a.stdout, address)
		return err
	})
}

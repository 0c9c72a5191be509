package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"frobworld/internal/analysis/compare"
	"frobworld/internal/analysis/feedback"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

// A feedbackFolder is where compare puts a page for each student, if it is asked to.
type feedbackFolder struct {
	dir     *option[string]
	samples []*compare.Sample
	pages   map[string]string // the path of each sample's page, by the sample's name
}

func addFeedbackFlag(cmd *cobra.Command) *feedbackFolder {
	dir := &option[string]{kind: "DIR", parse: notEmpty("a folder")}
	cmd.Flags().Var(dir, "feedback", "write a one-page PDF for each B in this folder, in plain words for the student")
	return &feedbackFolder{dir: dir}
}

// prepareFeedback makes the folder, and finds out whether every page can be written. Call it before any long work.
func (a *app) prepareFeedback(f *feedbackFolder, samples []*compare.Sample) error {
	if !f.dir.given {
		return nil
	}
	dir := filepath.Clean(f.dir.value)
	err := os.MkdirAll(dir, 0o777)
	if cause, failed := errors.AsType[*fs.PathError](err); failed {
		return problem.Errorf("--feedback "+dir, "cannot make this folder: %v; name a folder that is new or can be written in", cause.Err)
	}
	var paths []string
	for _, sample := range samples {
		paths = append(paths, sample.Name)
	}
	a.lab.Guard().Protect("results that are being compared", paths...)
	f.samples = samples
	f.pages = feedback.Names(paths[1:])
	for name, page := range f.pages {
		f.pages[name] = filepath.Join(dir, page)
	}
	for _, name := range paths[1:] {
		if err := a.checkPage(f.pages[name]); err != nil {
			return err
		}
	}
	return nil
}

// checkPage refuses a link as well as what the guard does, since the user chose the folder but not the page's name.
func (a *app) checkPage(path string) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return problem.Errorf(path, "a page must go here, but this is not an ordinary file; move it, or give --feedback another folder")
	}
	file, err := a.lab.Guard().Claim(path)
	if err == nil {
		file.Release()
	}
	return err
}

// writeFeedback writes the pages that were prepared.
func (a *app) writeFeedback(f *feedbackFolder, all []compare.Comparison) error {
	if f.pages == nil {
		return nil
	}
	class := feedback.NewClass(f.samples, compare.BaseModels(a.library))
	for i := range all {
		if err := context.Cause(interruptible()); err != nil {
			return err
		}
		path := f.pages[all[i].Sample.Name]
		page := class.Page(&all[i])
		if err := a.writeFile(path, page.WritePDF); err != nil {
			return err
		}
		a.sayEach("warning: "+path, page.Warnings)
	}
	a.say("wrote %s in %s", words.Count(int64(len(f.pages)), "page"), f.dir.value)
	return nil
}

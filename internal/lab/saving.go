package lab

import (
	"context"
	"fmt"

	"frobworld/engine"
	"frobworld/internal/run"
	"frobworld/internal/run/saved"
	"frobworld/internal/text/words"
)

// load returns a saved run under any overrides, and says where it stands.
func (l *Lab) load(path string, overrides []string) (*saved.Loaded, error) {
	file, err := saved.Read(l.Library, path)
	if err != nil {
		return nil, err
	}
	loaded, err := file.Resume(overrides...)
	if err != nil {
		return nil, err
	}
	l.protectFilesOf(loaded.Model.Preset)
	if loaded.Imported {
		l.Guard().Protect("another program's world, which is loaded", path)
		l.sayf("the imported world goes on from day %d; its limits count from day 0, and %s is %d",
			file.Day, engine.Length().Name, loaded.Model.Days)
	} else {
		l.sayf("seed %d goes on from day %d", file.Seed, file.Day)
	}
	if change := loaded.Change; change != nil {
		l.sayf("the intervention %s %s, %s", change.Name, change.Does, change.When())
	}
	if loaded.Altered && !loaded.Imported {
		l.Say("note: this run was imported, steered or changed partway, so its preset and seed alone do not repeat it")
	}
	if loaded.Status.Ended() {
		l.sayf("note: the run has ended (%s)%s", loaded.Status.End, howToGoOn(loaded.Run))
	}
	return loaded, nil
}

func howToGoOn(r *run.Run) string {
	if !r.Status.Survived && r.Status.End != engine.EndLimit {
		return ""
	}
	var limits []string
	for _, param := range r.Model.Preset.Schema.Params {
		if param.Stops {
			limits = append(limits, param.Name)
		}
	}
	return "; to go on, raise " + words.List(limits, "or") + " with --set"
}

// Saver claims the file of a save, and returns nil if none is asked for. The origin is the run to be saved, if that was loaded.
func (l *Lab) Saver(saving Saving, origin *saved.Loaded) (*saved.Saver, error) {
	if saving.Path == "" {
		return nil, nil
	}
	return saved.NewSaver(l.Guard(), saving.Path, saving.Schedule, origin)
}

// Play runs up to a day or the end. Unless saver is nil, it saves the run on the way and when it stops.
func (l *Lab) Play(ctx context.Context, r *run.Run, saver *saved.Saver, day int64) error {
	if saver == nil {
		return r.Play(ctx, day)
	}
	saver.Follow(r)
	stopped := r.Play(ctx, day)
	if stopped != nil && !isCancellation(ctx, stopped) {
		return stopped
	}
	if err := saver.Save(r); err != nil {
		return err
	}
	done := fmt.Sprintf("saved day %d in %s", r.Status.Day, saver.File.Path)
	if stopped != nil {
		return fmt.Errorf("%w; %s, and --load carries it on", stopped, done)
	}
	l.Say(done)
	return nil
}

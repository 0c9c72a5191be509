package screen

import (
	"flag"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"testing"

	"frobworld/engine"
	"frobworld/internal/text/outfile"
)

var pictureFolder = flag.String("pictures", "", "draw the manual's pictures of the window in this folder")

// TestPictures draws the window on a day of seed 1, following one creature.
func TestPictures(t *testing.T) {
	if *pictureFolder == "" {
		t.Skip("give -pictures FOLDER to draw them")
	}
	for _, picture := range []struct {
		file, preset, group string
		day                 int64
	}{
		{"window.png", "course", "frob", 12000},
		{"wolf-island.png", "wolf-island", "wolf", 940},
		{"eruntic.png", "eruntic", "animal", 3170},
		{"evolve.png", "evolve", "cell", 12600},
	} {
		r := newRig(t, 1280, 860, picture.preset)
		r.player.Visit(picture.day)
		r.tick(3)
		r.selected = r.oldestNearTheMiddle(picture.group)
		r.tick(60) // until nothing glides
		if r.frame.Details == nil {
			t.Fatalf("%s has no %s to follow", picture.preset, picture.group)
		}
		err := outfile.Replace(filepath.Join(*pictureFolder, picture.file), func(w io.Writer) error { return png.Encode(w, r.Image) })
		if err != nil {
			t.Fatal(err)
		}
	}
}

func (r *rig) oldestNearTheMiddle(group string) (oldest engine.ID) {
	model := r.frame.Model
	middle := model.Grid.Bounds().Inset(model.Grid.Height / 4)
	for _, thing := range r.frame.Things {
		fits := model.Groups[thing.Group].Name == group && image.Pt(int(thing.X), int(thing.Y)).In(middle)
		if fits && (oldest == 0 || thing.ID < oldest) {
			oldest = thing.ID
		}
	}
	return oldest
}

package folder

import (
	"errors"
	"path/filepath"
	"testing"

	"frobworld/internal/text/outfile"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/texttest"
	"frobworld/presets"
)

func FuzzManifest(f *testing.F) {
	const head = "format = 1\nshard = '1/2'\npreset = 'world = \"frobworld\"'\n[plan]\nruns = 3\n"
	for _, plan := range []string{
		"seeds = 'derived'\nfirst_seed = 7\nevery = 5\nlineage = 'all'\nexport = ['founders']",
		"seeds = 'range'\nfirst_seed = 1\n[[vary]]\nname = 'INIT_FROBS'\nnumeric = true\nlabels = ['1', '2']",
		"seeds = 'range'\nfirst_seed = -2", "seeds = 'range'\nfirst_seed = 9223372036854775807", "seeds = 'derived'\nseeds_sha256 = 'a'",
	} {
		f.Add(head + plan)
	}
	library, dir := presets.NewLibrary(), f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		texttest.Write(t, filepath.Join(dir, manifestFile), text)
		stored, err := Load(library, dir, nil)
		if err != nil {
			if _, ok := errors.AsType[*problem.Error](err); !ok {
				t.Fatalf("%v: want an input error", err)
			}
			return
		}
		if s := stored.Plan.Seeds; s.Count > 0 && (s.At(0) == 0 || s.At(s.Count-1) == 0 || stored.Manifest.Plan.Seeds == "range" && (s.At(0) > 0) != (s.At(s.Count-1) > 0)) {
			t.Fatalf("the seeds %+v include 0, or wrap round", s)
		}
		if err := outfile.Replace(stored.path(manifestFile), stored.Manifest.write); err != nil {
			t.Fatal(err)
		}
		if again, err := readManifest(library, dir, nil); err != nil || again.difference(stored.Manifest) != "" {
			t.Fatalf("written again, it is another plan: %v\n%v", err, again)
		}
	})
}

package player

import (
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"

	"frobworld/internal/text/outfile"
)

// createFree is [outfile.CreateFree]. A window may be started in a folder that
// cannot be written to, and then it tries the home folder.
func createFree(name, extension string, create func(path string) error) (string, error) {
	path, err := outfile.CreateFree(name, extension, create)
	if home, homeless := os.UserHomeDir(); err != nil && homeless == nil {
		return outfile.CreateFree(filepath.Join(home, name), extension, create)
	}
	return path, err
}

// absolute returns a path in full, for telling the user where a file is.
func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// SavePicture writes a PNG under a free name, and says where.
func (p *Player) SavePicture(picture image.Image) {
	p.saveNew(p.fileName(), ".png", func(w io.Writer) error { return png.Encode(w, picture) })
}

func (p *Player) saveNew(name, extension string, write func(io.Writer) error) {
	path, err := createFree(name, extension, func(path string) error { return outfile.Create(path, write) })
	if err != nil {
		p.Announce(Warning, "Nothing was saved: "+err.Error())
		return
	}
	p.Announce(Info, "Saved "+absolute(path))
}

// SaveText writes a text file under a free name, and says where.
func (p *Player) SaveText(name, extension, text string) {
	p.saveNew(name, extension, outfile.Text(text))
}

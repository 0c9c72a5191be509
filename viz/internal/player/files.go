package player

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"frobworld/internal/outfile"
)

// createFree calls create with NAME.EXT, NAME-2.EXT and so on, until one does
// not exist already. A window may be started in a folder that cannot be written
// to, and then it tries the home folder.
func createFree(name, extension string, create func(path string) error) (path string, err error) {
	home, _ := os.UserHomeDir()
	for _, folder := range []string{"", home} {
		path = filepath.Join(folder, name+extension)
		for n := 2; ; n++ {
			if err = create(path); !errors.Is(err, fs.ErrExist) {
				break
			}
			path = filepath.Join(folder, fmt.Sprint(name, "-", n, extension))
		}
		if err == nil {
			break
		}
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
func (p *Player) SavePicture(name string, picture image.Image) {
	p.saveNew(name, ".png", func(w io.Writer) error { return png.Encode(w, picture) })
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

package webpage

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"regexp"
	"strings"

	"github.com/gabriel-vasile/mimetype"
	"github.com/yuin/goldmark/ast"
	markup "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"

	"frobworld/internal/text/problem"
	"frobworld/internal/text/tomlfile"
)

// maxImageBytes is the limit for all the images of the notes together.
const maxImageBytes = 10_000_000

// imageTypes are those that every browser shows. An SVG runs no script when it is an image.
var imageTypes = []string{"image/png", "image/vnd.mozilla.apng", "image/jpeg", "image/gif", "image/webp", "image/svg+xml"}

// inlineImages puts each image's bytes in the place of its name.
func (r *notesReader) inlineImages(document ast.Node) error {
	total := 0
	for _, image := range nodesOf[*ast.Image](document) {
		data, err := r.readImage(string(image.Destination))
		if err != nil {
			return problem.Errorf(r.where(image), "the image %s %v", problem.Excerpt(string(image.Destination)), err)
		}
		kind := mimetype.Detect(data).String()
		if !mimetype.EqualsAny(kind, imageTypes...) {
			const message = "%s is not an image that every browser shows; save it as PNG, JPEG, GIF, WebP or SVG"
			return problem.Errorf(r.where(image), message, problem.Excerpt(string(image.Destination)))
		}
		total += len(data)
		if total > maxImageBytes {
			return problem.Errorf(r.where(image), "with this one, the images are over 10 MB together; scale them down")
		}
		if !image.HasChildren() {
			r.warn(r.where(image) + ": the image has no words for those who cannot see it; write them between its square brackets")
		}
		kind = strings.Replace(kind, "vnd.mozilla.apng", "png", 1)
		image.Destination = []byte("data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(data))
	}
	return nil
}

// readImage returns an error that goes on from the words "the image NAME".
func (r *notesReader) readImage(destination string) ([]byte, error) {
	if strings.HasPrefix(destination, "data:") {
		_, encoded, _ := strings.Cut(destination, ";base64,")
		data, err := base64.StdEncoding.DecodeString(encoded)
		if err != nil {
			return nil, errors.New("is not in base 64; save it as a file beside the notes, and give that file's name")
		}
		return data, nil
	}
	// One letter before a colon is a drive of Windows.
	if regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]+:|//)`).MatchString(destination) {
		return nil, errors.New("is an address, and the page makes no network request; save it beside the notes, and give that file's name")
	}
	path := r.imagePath(destination)
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("is not there; its path counts from the folder of %s", r.path)
	case err == nil && !info.Mode().IsRegular():
		return nil, errors.New("is not a file; give the name of one")
	case err == nil && info.Size() > maxImageBytes:
		return nil, errors.New("is over 10 MB; scale it down")
	}
	r.notes.Images = append(r.notes.Images, path)
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot be read: %w", err)
	}
	return data, nil
}

// imagePath takes a name as it stands if there is such a file, and otherwise as Markdown means it, with %20 for a space.
func (r *notesReader) imagePath(destination string) string {
	literal, _ := tomlfile.Path(r.path, destination) // a name that no file can have gives ""
	if _, err := os.Stat(literal); err == nil {
		return literal
	}
	name, _ := url.PathUnescape(string(util.URLEscape([]byte(destination), true)))
	path, _ := tomlfile.Path(r.path, cmp.Or(name, destination))
	return path
}

// renderImage writes an image that inlineImages has been through.
func renderImage(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	_, _ = fmt.Fprintf(w, `<img src="%s" alt="`, node.(*ast.Image).Destination)
	markup.DefaultWriter.Write(w, []byte(plainText(node, source)))
	_, err := w.WriteString(`">`)
	return ast.WalkSkipChildren, err
}

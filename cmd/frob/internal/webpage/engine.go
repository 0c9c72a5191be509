package webpage

import (
	"archive/zip"
	"bytes"
	"context"
	_ "embed"
	"io"
	"io/fs"

	"frobworld/internal/sources"
)

// released is the archive of an engine. The file is empty in the repository, and a release is built with a full one in its place.
//
//go:embed engine.zip
var released []byte

// An engine is the part of the page that only a Go toolchain can make.
type engine struct {
	module   []byte // WebAssembly, compressed with gzip
	glue     []byte // the wasm_exec.js of the toolchain that built the module
	licences []byte // of all that is in the module
}

func loadEngine(ctx context.Context, say func(string)) (*engine, error) {
	if len(released) > 0 {
		return readEngine(released)
	}
	return cachedEngine(ctx, sources.Files, say)
}

// WriteEngine writes the archive that a release embeds.
func WriteEngine(ctx context.Context, w io.Writer, say func(line string)) error {
	built, err := loadEngine(ctx, say)
	if err != nil {
		return err
	}
	return built.write(w)
}

// A member is one file in the archive of an engine.
type member struct {
	name string
	data *[]byte
}

func (e *engine) members() []member {
	return []member{{"frob.wasm.gz", &e.module}, {"wasm_exec.js", &e.glue}, {"LICENCES.txt", &e.licences}}
}

// write makes a zip archive, whose checksums let readEngine refuse one that is not whole.
func (e *engine) write(w io.Writer) error {
	archive := zip.NewWriter(w)
	for _, m := range e.members() {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: m.name, Method: zip.Store})
		if err != nil {
			return err
		}
		if _, err := file.Write(*m.data); err != nil {
			return err
		}
	}
	return archive.Close()
}

func readEngine(data []byte) (*engine, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	e := &engine{}
	for _, m := range e.members() {
		*m.data, err = fs.ReadFile(archive, m.name)
		if err != nil {
			return nil, err
		}
	}
	return e, nil
}

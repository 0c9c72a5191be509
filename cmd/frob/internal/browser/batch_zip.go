package browser

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Folders pass between workers, and to the student, as zips.

const (
	shardsFolder  = "shards"
	resultsFolder = "results"
)

// batchPath returns the path of a folder of batches. Those lie beside the preset's, which is emptied for each source.
func batchPath(name string) string { return filepath.Join(filepath.Dir(presetFolder), "batch", name) }

// pack returns a zip that holds a folder of plain files, under its own name.
func pack(folder string, method uint16) ([]byte, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	archive.RegisterCompressor(zip.Deflate, func(out io.Writer) (io.WriteCloser, error) { return flate.NewWriter(out, flate.BestSpeed) })
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue // the lock
		}
		contents, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		header := &zip.FileHeader{Name: filepath.Base(folder) + "/" + entry.Name(), Method: method, Modified: time.Now()}
		file, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(contents); err != nil {
			return nil, err
		}
	}
	err = archive.Close()
	return packed.Bytes(), err
}

// unpack writes what a zip holds into a folder.
func unpack(packed []byte, into string) error {
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return err
	}
	return os.CopyFS(into, archive)
}

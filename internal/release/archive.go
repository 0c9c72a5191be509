package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"strings"
	"time"
)

// stamp is the time of every file, so that an archive depends on its contents alone.
var stamp = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// pack returns an archive of the kind that is usual on the target, with the files in one folder.
func (t target) pack(files []file) (name string, data []byte, err error) {
	folder := strings.Join([]string{"frob", t.version, strings.Replace(t.system, "darwin", "macos", 1), t.processor}, "-")
	write := writeTar
	extension := ".tar.gz"
	if t.system == "windows" {
		write = writeZip
		extension = ".zip"
	}
	var out bytes.Buffer
	err = write(&out, folder+"/", files)
	return folder + extension, out.Bytes(), err
}

func writeTar(out io.Writer, prefix string, files []file) error {
	packed := gzip.NewWriter(out)
	archive := tar.NewWriter(packed)
	for _, f := range files {
		header := &tar.Header{Name: prefix + f.name, Size: int64(len(f.data)), Mode: int64(f.mode), ModTime: stamp}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		if _, err := archive.Write(f.data); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), packed.Close())
}

func writeZip(out io.Writer, prefix string, files []file) error {
	archive := zip.NewWriter(out)
	for _, f := range files {
		header := &zip.FileHeader{Name: prefix + f.name, Method: zip.Deflate, Modified: stamp}
		header.SetMode(f.mode)
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(f.data); err != nil {
			return err
		}
	}
	return archive.Close()
}

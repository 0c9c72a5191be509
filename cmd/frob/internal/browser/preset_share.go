package browser

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"frobworld/internal/text/number"
	"frobworld/internal/text/problem"
)

// What follows share= in a link is VERSION.LENGTH.CHECKSUM.DATA. DATA is a sharedRun as JSON,
// deflated, in base64url without padding. LENGTH counts its characters, and CHECKSUM is their
// CRC-32 in hexadecimal. Every later release must read version 1.
const (
	linkVersion    = "1"
	mostLinkLength = 64_000
	mostUnpacked   = 1 << 20
)

// A sharedRun has fields of its own, so that no change to [Source] can change the format.
type sharedRun struct {
	Name  string            `json:"name"`
	Text  string            `json:"text"`
	Files map[string]string `json:"files,omitempty"`
	Seed  string            `json:"seed"`
}

var (
	errLinkCut     = errors.New("it has been cut short; copy the whole of it, or ask for the preset as a file")
	errLinkDamaged = errors.New("it has been damaged on its way; ask for it again, or for the preset as a file")
)

func packLink(source Source, seed string) (string, error) {
	plain, err := json.Marshal(sharedRun{source.Name, source.Text, source.Files, seed})
	if err != nil {
		return "", err
	}
	packed := sealLink(plain)
	if len(plain) > mostUnpacked || len("share="+packed) > mostLinkLength {
		return "", fmt.Errorf("this preset is too large for a link, which may have %d characters and unpack to %d MiB; "+
			"save it, and send the file", mostLinkLength, mostUnpacked>>20)
	}
	return packed, nil
}

func sealLink(plain []byte) string {
	// Neither the level nor a write to memory can fail.
	var deflated bytes.Buffer
	writer, _ := flate.NewWriter(&deflated, flate.BestCompression)
	_, _ = writer.Write(plain)
	_ = writer.Close()
	data := base64.RawURLEncoding.EncodeToString(deflated.Bytes())
	return fmt.Sprintf("%s.%d.%s.%s", linkVersion, len(data), linkChecksum(data), data)
}

func linkChecksum(data string) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(data))) }

func unpackLink(packed string) (link, error) {
	plain, err := unsealLink(packed)
	if err != nil {
		return link{}, err
	}
	var run sharedRun
	if json.Unmarshal(plain, &run) != nil || !filepath.IsLocal(run.Name) {
		return link{}, errLinkDamaged
	}
	source := Source{Name: run.Name, Text: run.Text, Files: map[string]string{}}
	for name, text := range run.Files {
		if !filepath.IsLocal(name) {
			return link{}, errLinkDamaged
		}
		source.Files[name] = text
	}
	seed, err := linkedSeed(run.Seed)
	return link{Source: &source, Seed: seed}, err
}

func unsealLink(packed string) ([]byte, error) {
	parts := strings.SplitN(packed, ".", 4)
	version := parts[0]
	switch {
	case !number.AllDigits(version):
		return nil, errLinkDamaged
	case version != linkVersion:
		return nil, fmt.Errorf("it is in format %s, from a newer frob than this page's; ask for the newer page, or for the preset as a file",
			problem.Excerpt(version))
	case len(parts) < 4:
		return nil, errLinkCut
	}
	data := parts[3]
	length, err := strconv.Atoi(parts[1])
	switch {
	case err == nil && len(data) < length:
		return nil, errLinkCut
	case err != nil || len(data) > length || parts[2] != linkChecksum(data):
		return nil, errLinkDamaged
	}
	deflated := base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(data))
	plain, err := io.ReadAll(io.LimitReader(flate.NewReader(deflated), mostUnpacked+1))
	switch {
	case err != nil:
		return nil, errLinkDamaged
	case len(plain) > mostUnpacked:
		return nil, fmt.Errorf("it unpacks to more than the limit of %d MiB; ask for the preset as a file", mostUnpacked>>20)
	}
	return plain, nil
}

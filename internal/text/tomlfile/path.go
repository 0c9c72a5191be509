package tomlfile

import (
	"errors"
	"path/filepath"
	"strings"
)

// Path resolves a path that is written in the file called from. Either kind of
// slash parts folders, so that a file made on Windows works elsewhere.
func Path(from, written string) (string, error) {
	if strings.ContainsFunc(written, isControl) {
		return "", errors.New(`in double quotes \b, \e, \f, \n, \r and \t are escapes; write a Windows path with / or in single quotes`)
	}
	path := filepath.FromSlash(strings.ReplaceAll(written, `\`, "/"))
	if filepath.IsAbs(path) {
		return path, nil
	}
	return filepath.Join(filepath.Dir(from), path), nil
}

func isControl(c rune) bool { return c < ' ' || c == 0x7f }

package sources

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// ModuleFormat makes `go list -deps -f` print what [Licences] takes.
const ModuleFormat = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{else}}Go {{.Root}}{{end}}"

// Licences returns the licences of some modules. Each line has a module's name, a space, and its folder.
func Licences(modules string) (text []byte, err error) {
	isLicence := regexp.MustCompile(`(?i)^(licen[sc]e|copying|notice)`)
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(modules))) {
		module, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if isLicence.MatchString(entry.Name()) && !entry.IsDir() {
				licence, failure := os.ReadFile(filepath.Join(folder, entry.Name()))
				err = errors.Join(err, failure)
				text = fmt.Appendf(text, "==== %s: %s ====\n\n%s\n", module, entry.Name(), licence)
			}
		}
	}
	return text, err
}

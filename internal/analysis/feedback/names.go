package feedback

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Names returns the name of the page for each of some paths: alice/out.txt gets alice-out.pdf. A page keeps its name
// when its file is graded again alone. But paths that would share a name keep their extensions, and if that is not
// enough, are numbered in alphabetical order. No two names are the same even where case and the spelling of accents are ignored.
func Names(paths []string) map[string]string {
	paths = slices.Compact(slices.Sorted(slices.Values(paths)))
	wanted := map[string]int{}
	for _, path := range paths {
		wanted[folded(stemOf(path))]++
	}
	names := map[string]string{}
	taken := map[string]bool{}
	for _, path := range paths {
		name := stemOf(path)
		if wanted[folded(name)] > 1 {
			whole := flattened(path)
			name = whole
			for n := 2; taken[folded(name)] || wanted[folded(name)] == 1; n++ {
				name = fmt.Sprintf("%s-%d", whole, n)
			}
		}
		taken[folded(name)] = true
		names[path] = name + ".pdf"
	}
	return names
}

func stemOf(path string) string { return flattened(strings.TrimSuffix(path, filepath.Ext(path))) }

// flattened joins the words of a path with hyphens, which leaves a name that any system takes. Of a long one it keeps the end.
func flattened(path string) string {
	const mostBytes = 200 // a system allows 255, and a temporary file needs some of them
	parts := strings.FieldsFunc(filepath.Clean(path), func(c rune) bool {
		return c != '_' && !unicode.In(c, unicode.Letter, unicode.Number, unicode.Mark)
	})
	name := strings.Join(parts, "-")
	if len(name) > mostBytes {
		name = strings.TrimLeft(strings.ToValidUTF8(name[len(name)-mostBytes:], ""), "-")
	}
	if name == "" {
		return "page"
	}
	return name
}

func folded(name string) string { return strings.ToLower(strings.ToUpper(norm.NFD.String(name))) }

package internal_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// wings are those of internal/, from the top down. Each imports only those after it.
var wings = []string{"player", "settings", "analysis", "lab", "run", "draw", "lang", "text", "snapshot", "sources"}

// coreWings are the only ones that the core may import.
var coreWings = []string{"lang", "text", "snapshot"}

// core are the public packages that stand below all the other wings.
var core = []string{"engine", "params", "rules", "pqueue", "presets"}

// fronts are what users meet. They may import any wing. The package at the root embeds the sources for `frob web`.
var fronts = []string{"cmd", "viz", "examples", "."}

// tools are in internal/ but in no wing. No source file imports them.
var tools = []string{"testkit", "release"}

// groupOf returns the wing of a package of the module, or its folder at the top.
func groupOf(pkg string) string {
	group, _, _ := strings.Cut(strings.TrimPrefix(pkg, "internal/"), "/")
	return group
}

func isKnown(pkg string) bool {
	if strings.HasPrefix(pkg, "internal/") {
		return slices.Contains(slices.Concat(wings, tools), groupOf(pkg))
	}
	return slices.Contains(slices.Concat(core, fronts), groupOf(pkg))
}

// objection says why a package may not import a path, or returns "".
func objection(pkg, imported string) string {
	if strings.HasPrefix(imported, "github.com/hajimehoshi/ebiten") && pkg != "viz" {
		return "only viz imports Ebitengine"
	}
	target, isOurs := strings.CutPrefix(imported, "frobworld/")
	from, to := groupOf(pkg), groupOf(target)
	switch {
	case !isOurs || from == to:
		return ""
	case slices.Contains(tools, to):
		return "that package is a tool for tests or releases"
	case slices.Contains(fronts, to) && !slices.Contains(fronts, from):
		return "the commands and the window stand above all else"
	case slices.Contains(core, from) && !slices.Contains(core, to) && !slices.Contains(coreWings, to):
		return "of the wings, the core uses only lang, text and snapshot"
	case slices.Contains(wings, to) && slices.Index(wings, to) < slices.Index(wings, from):
		return "a wing imports only those after it"
	}
	return ""
}

// TestImportsRunOneWay reads the source for every platform. Tests may import what they like.
func TestImportsRunOneWay(t *testing.T) {
	seen := map[string]bool{}
	err := fs.WalkDir(os.DirFS(".."), ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && file != "." && (entry.Name() == "testdata" || entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".")) {
			return fs.SkipDir
		}
		if path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go") {
			return nil
		}
		seen[groupOf(path.Dir(file))] = true
		checkImports(t, file)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, group := range slices.Concat(wings, core, fronts, tools) {
		if !seen[group] {
			t.Errorf("there is no source in %s", group)
		}
	}
}

func checkImports(t *testing.T, file string) {
	pkg := path.Dir(file)
	if !isKnown(pkg) {
		t.Errorf("%s is in no known wing; move it to one, or add its wing here and to docs/architecture.md", pkg)
	}
	source, err := parser.ParseFile(token.NewFileSet(), "../"+file, nil, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	for _, spec := range source.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		if reason := objection(pkg, imported); reason != "" {
			t.Errorf("%s imports %s, but %s", file, imported, reason)
		}
	}
}

func TestWrongImportsAreCaught(t *testing.T) {
	for pkg, imported := range map[string]string{
		"internal/lab/plan":   "frobworld/internal/analysis/summary", // a plan does not know the summary
		"internal/snapshot":   "frobworld/internal/text/problem",
		"engine/frobworld":    "frobworld/internal/run",
		"presets":             "frobworld/internal/draw/paint",
		"internal/player":     "frobworld/viz",
		"internal/run":        "frobworld/internal/testkit",
		"viz/internal/screen": "github.com/hajimehoshi/ebiten/v2",
	} {
		if objection(pkg, imported) == "" {
			t.Errorf("%s may import %s", pkg, imported)
		}
	}
	if isKnown("internal/misc") || isKnown("misc") {
		t.Error("a package in no wing passes")
	}
}

package webpage

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Two modules make the linker keep much that the page never uses, and would take the page far past [MaxBytes].
// So the engine is built with copies of them, from which that is cut.
const (
	fontModule = "codeberg.org/go-fonts/liberation"
	exprModule = "github.com/expr-lang/expr"
)

// unusedFonts are the eight of gonum/plot's twelve that the report is not set in. A test of package report holds it to that.
var unusedFonts = []string{
	"sansbolditalic",
	"monobold", "monoitalic", "monobolditalic",
	"serifregular", "serifbold", "serifitalic", "serifbolditalic",
}

// standIn is the source of a font's package that has the bytes of another font, since gonum/plot parses them all.
const standIn = `package liberation%s

import "` + fontModule + `/liberationsansregular"

var TTF = liberationsansregular.TTF
`

// methodLookups are the places where expr finds a method by reflection. While a program has any, the linker must keep
// every exported method, such as all of gonum's linear algebra. They are in expr's checker and machine, and package
// rules uses only its parser, so none of them ever runs.
var methodLookups = []struct{ file, call, result string }{
	{"builtin/lib.go", "v.MethodByName(methodName)", "reflect.Value"},
	{"vm/runtime/runtime.go", "v.MethodByName(methodName)", "reflect.Value"},
	{"checker/nature/nature.go", "n.Type.Method(i)", "reflect.Method"},
	{"checker/nature/utils.go", "s.rType.Method(s.idx)", "reflect.Method"},
}

func (b *builder) dropUnusedFonts(ctx context.Context) error {
	folder, err := b.useCopyOf(ctx, fontModule)
	if err != nil {
		return err
	}
	for _, font := range unusedFonts {
		err = errors.Join(err, writeFile(filepath.Join(folder, "liberation"+font, "data.go"), fmt.Appendf(nil, standIn, font)))
	}
	return err
}

func (b *builder) dropMethodLookups(ctx context.Context) error {
	folder, err := b.useCopyOf(ctx, exprModule)
	if err != nil {
		return err
	}
	for _, lookup := range methodLookups {
		path := filepath.Join(folder, lookup.file)
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if !strings.Contains(string(text), lookup.call) {
			return fmt.Errorf("%s of %s has no %s; bring trim.go up to date with it", lookup.file, exprModule, lookup.call)
		}
		_, argument, _ := strings.Cut(lookup.call, "(")
		refusal := `func(any) ` + lookup.result + ` { panic("the page has only expr's parser") }(` + argument
		if err := writeFile(path, []byte(strings.ReplaceAll(string(text), lookup.call, refusal))); err != nil {
			return err
		}
	}
	return nil
}

// useCopyOf puts a copy of a module in its place, and returns the copy's folder.
func (b *builder) useCopyOf(ctx context.Context, module string) (string, error) {
	// Asking about a package, rather than the module, needs nothing that `go install` has not downloaded.
	original, err := b.goCommand(ctx, "list", "-find", "-f", "{{.Module.Dir}}", module)
	if err != nil {
		return "", err
	}
	relative := "./trimmed/" + module
	folder := filepath.Join(b.folder, relative)
	if err := os.CopyFS(folder, os.DirFS(strings.TrimSpace(string(original)))); err != nil {
		return "", err
	}
	_, err = b.goCommand(ctx, "mod", "edit", "-replace", module+"="+relative)
	return folder, err
}

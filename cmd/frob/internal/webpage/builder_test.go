package webpage

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"frobworld/internal/sources"
	"frobworld/internal/testkit"
)

const repository = "../../../.."

// list returns the words that `go list -deps` prints in the repository.
func list(t *testing.T, platform, format, pkg string) []string {
	system, processor, _ := strings.Cut(platform, "/")
	cmd := exec.Command("go", "list", "-deps", "-tags=nowindow", "-f", format, pkg)
	cmd.Dir = repository
	cmd.Env = append(cmd.Environ(), "GOOS="+system, "GOARCH="+processor, "CGO_ENABLED=0")
	cmd.Stderr = os.Stderr
	return strings.Fields(string(must(cmd.Output())(t)))
}

func TestEverySourceOfTheEngineIsEmbedded(t *testing.T) {
	const format = `{{if and .Module .Module.Main}}{{range .GoFiles}}{{$.ImportPath}}/{{.}} {{end}}` +
		`{{range .SFiles}}{{$.ImportPath}}/{{.}} {{end}}{{range .EmbedFiles}}{{$.ImportPath}}/{{.}} {{end}}{{end}}`
	needed := list(t, "js/wasm", format, mainPackage)
	if !slices.Contains(needed, "frobworld/presets/course.toml") {
		t.Fatalf("the list is not whole: %q", needed)
	}
	for _, file := range needed {
		if _, err := fs.Stat(sources.Files, strings.TrimPrefix(file, "frobworld/")); err != nil {
			t.Errorf("%v; add a pattern for it to sources.go, at the root", err)
		}
	}
	wantIn(t, string(must(fs.ReadFile(sources.Files, "go.mod"))(t)), "\ngo "+strings.TrimPrefix(oldestGo, "go")+".0\n")
}

// `go install` downloads only the modules of the command. The engine must need no other, or its build would need a network.
func TestTheEngineNeedsNoModuleOfItsOwn(t *testing.T) {
	const format = "{{with .Module}}{{.Path}}{{end}}"
	platforms := []string{"linux/amd64"}
	if testkit.Thorough() {
		platforms = append(platforms, "windows/amd64", "darwin/arm64")
	}
	needed := list(t, "js/wasm", format, mainPackage)
	for _, platform := range platforms {
		downloaded := list(t, platform, format, "./cmd/frob")
		for _, module := range needed {
			if !slices.Contains(downloaded, module) {
				t.Errorf("frob for %s does not use %s", platform, module)
			}
		}
	}
}

func TestWithoutAGoThatWorks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-ins for Go are shell scripts")
	}
	scratch := t.TempDir()
	setCache(t, t.TempDir())
	for script, want := range map[string]string{
		"":                                     "there is no go command on the PATH; install Go 1.26",
		`echo '{"GOVERSION": "go1.19.8"}'`:     "(go1.19.8) is too old",
		`echo '{"GOVERSION": "go1.25.1 X:a"}'`: "is too old",
		`echo '{"GOVERSION": ""}'`:             "is too old",
		`echo nonsense`:                        "cannot be read",
		`echo 'go.mod requires go >= 1.26.0' >&2; exit 1`: "requires go >= 1.26.0\nMend that",
	} {
		folder := t.TempDir()
		if script != "" {
			if err := os.WriteFile(filepath.Join(folder, "go"), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
				t.Fatal(err)
			}
		}
		t.Setenv("PATH", folder)
		t.Setenv("TMPDIR", scratch)
		_, err := cachedEngine(t.Context(), sources.Files, func(string) {})
		wantError(t, err, want, "release archive")
	}
	if left := must(os.ReadDir(scratch))(t); len(left) > 0 {
		t.Errorf("%v is left behind", left)
	}
}

func TestTheUsersSettingsChangeNothing(t *testing.T) {
	testkit.Slow(t)
	usual := must(loadEngine(t.Context(), func(string) {}))(t)
	wantIn(t, string(usual.licences), "==== Go: LICENSE", "BurntSushi/toml", "liberation: LICENSE-SIL")
	page := must(assemble(Lesson{}, usual))(t)
	if len(page) > MaxBytes {
		t.Errorf("the page has %d bytes", len(page))
	}

	module := must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(usual.module)))(t)))(t)
	if !bytes.Contains(module, []byte("Liberation Sans")) || bytes.Contains(module, []byte("Liberation Serif")) {
		t.Error("the module has the wrong fonts")
	}
	if bytes.Contains(module, []byte("fpdf.(*Fpdf).SetJavascript")) || !bytes.Contains(module, []byte("fpdf.(*Fpdf).Output")) {
		t.Error("the linker keeps methods that nothing calls; find what looks one up by reflection, with -ldflags=-dumpdep")
	}

	stored := filepath.Join(t.TempDir(), "env")
	current := exec.Command("go", "env", "-changed")
	settings := bytes.ReplaceAll(must(current.Output())(t), []byte("'"), nil)
	if err := writeFile(stored, append(settings, "GOFLAGS=-race\nGOEXPERIMENT=nosuch\nGO111MODULE=off\n"...)); err != nil {
		t.Fatal(err)
	}
	for name, value := range map[string]string{
		"GOENV": stored, "GOFLAGS": "-mod=vendor -gcflags=all=-N", "GOWORK": "/nowhere/go.work",
		"GOOS": "plan9", "GOARCH": "386", "GOPROXY": "off",
	} {
		t.Setenv(name, value)
	}
	b := must(newBuilder(t.Context(), sources.Files))(t)
	defer b.close()
	if !reflect.DeepEqual(must(b.build(t.Context()))(t), usual) {
		t.Error("the engine differs from the usual one")
	}
}

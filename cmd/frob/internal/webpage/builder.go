package webpage

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"frobworld/cmd/frob/internal/jumps"
	"frobworld/internal/sources"
)

const (
	mainPackage = "./cmd/frob/wasm"
	oldestGo    = "go1.26" // as in go.mod
	getGo       = "install Go 1.26 or later from https://go.dev/dl, or use frob from a release archive, which needs no Go"
)

// goEnvironment overrides each of the user's settings that could change what is built. None is empty,
// since Go would then take the value from `go env -w`. Where modules and toolchains come from is left to the user.
var goEnvironment = []string{
	"GOOS=js",
	"GOARCH=wasm",
	"GOWASM=satconv,signext",
	"GOEXPERIMENT=,", // the toolchain's defaults
	"GOFIPS140=off",
	"CGO_ENABLED=0",
	"GO111MODULE=on",
	"GOWORK=off",
	"GOFLAGS=-mod=readonly -trimpath -buildvcs=false",
}

// A builder has the user's Go build the engine, in a temporary folder.
type builder struct {
	folder   string
	sources  []source
	settings struct{ GOVERSION, GOROOT, GOCACHE string }
	ownCache bool // whether Go's build cache is in that folder too
}

type source struct {
	name string
	data []byte
}

// engineSources leaves out the tests and the page, which change nothing in the engine.
func engineSources(files fs.FS) (all []source, err error) {
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if name == pageFolder {
			return fs.SkipDir
		}
		if entry.IsDir() || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		data, err := fs.ReadFile(files, name)
		all = append(all, source{name, data})
		return err
	})
	return all, err
}

// newBuilder finds out which Go there is. It leaves the writing of the sources until they are needed.
func newBuilder(ctx context.Context, files fs.FS) (*builder, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, fmt.Errorf("this frob builds the page's engine with Go, and there is no go command on the PATH; %s", getGo)
	}
	all, err := engineSources(files)
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "frob-web-")
	if err != nil {
		return nil, err
	}
	b := &builder{folder: folder, sources: all}
	if err := b.askGo(ctx, files); err != nil {
		b.close()
		return nil, err
	}
	return b, nil
}

func (b *builder) close() { _ = os.RemoveAll(b.folder) }

// askGo asks beside go.mod, for which an older go command may switch to a newer toolchain.
func (b *builder) askGo(ctx context.Context, files fs.FS) error {
	module, err := fs.ReadFile(files, "go.mod")
	if err != nil {
		return err
	}
	if err := b.write("go.mod", module); err != nil {
		return err
	}
	answer, err := b.goCommand(ctx, "env", "-json", "GOVERSION", "GOROOT", "GOCACHE")
	if err != nil {
		return err
	}
	if err := json.Unmarshal(answer, &b.settings); err != nil {
		return fmt.Errorf("the answer of `go env` cannot be read (%w); %s", err, getGo)
	}
	found, _, _ := strings.Cut(b.settings.GOVERSION, " ")
	isOlder := version.IsValid(found) && version.Compare(found, oldestGo) < 0
	if found == "" || isOlder {
		return fmt.Errorf("the go command on the PATH (%s) is too old to build the page's engine; %s", found, getGo)
	}
	return nil
}

func (b *builder) write(name string, data []byte) error {
	return writeFile(filepath.Join(b.folder, name), data)
}

func (b *builder) goCommand(ctx context.Context, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = b.folder
	cmd.Env = append(cmd.Environ(), goEnvironment...)
	cmd.Env = append(cmd.Env, "GOTMPDIR="+b.folder) // so that a build that is stopped leaves nothing
	if b.ownCache {
		cmd.Env = append(cmd.Env, "GOCACHE="+filepath.Join(b.folder, ".cache"))
	}
	cmd.WaitDelay = time.Second
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err != nil {
		const message = "cannot build the page's engine, since `go %s` failed (%w):\n%s\n" +
			"Mend that and try again, or use frob from a release archive, which needs no Go"
		return nil, fmt.Errorf(message, args[0], err, strings.TrimSpace(complaint.String()))
	}
	return out, nil
}

// prepare writes all that the compiler needs.
func (b *builder) prepare(ctx context.Context) error {
	for _, file := range b.sources {
		if err := b.write(file.name, file.data); err != nil {
			return err
		}
	}
	b.ownCache = !isWritable(b.settings.GOCACHE)
	if err := b.dropUnusedFonts(ctx); err != nil {
		return err
	}
	return b.dropMethodLookups(ctx)
}

// isWritable takes the value of GOCACHE, which is "off" for a user with no home folder.
func isWritable(folder string) bool {
	if !filepath.IsAbs(folder) || os.MkdirAll(folder, 0o777) != nil {
		return false
	}
	probe, err := os.MkdirTemp(folder, "frob-")
	return err == nil && os.Remove(probe) == nil
}

func (b *builder) build(ctx context.Context) (*engine, error) {
	if err := b.prepare(ctx); err != nil {
		return nil, err
	}
	if _, err := b.goCommand(ctx, "build", "-ldflags=-s -w -buildid=", "-o", "frob.wasm", mainPackage); err != nil {
		return nil, err
	}
	modules, err := b.goCommand(ctx, "list", "-deps", "-f", sources.ModuleFormat, mainPackage)
	if err != nil {
		return nil, err
	}
	licences, licencesErr := sources.Licences(string(modules))
	module, moduleErr := finishModule(filepath.Join(b.folder, "frob.wasm"))
	glue, glueErr := os.ReadFile(filepath.Join(b.settings.GOROOT, "lib", "wasm", "wasm_exec.js"))
	return &engine{module: module, glue: glue, licences: licences}, errors.Join(licencesErr, moduleErr, glueErr)
}

// finishModule makes what the compiler wrote faster, and compresses it with gzip, the one format that every browser can undo.
func finishModule(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	data, err = jumps.Straighten(data)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	if _, err := packer.Write(data); err != nil {
		return nil, err
	}
	err = packer.Close()
	return packed.Bytes(), err
}

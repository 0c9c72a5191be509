// Command release builds frob's archives and their checksums. Run it from the
// root of the repository:
//
//	go run ./internal/release [-o DIR] [-only OS/ARCH] VERSION
//
// The same sources and the same Go give the same bytes.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"frobworld/internal/sources"
)

func main() {
	out := flag.String("o", "dist", "the `folder` to write to")
	only := flag.String("only", "", "build for this `OS/ARCH` alone")
	flag.Parse()
	platforms := []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}
	if *only != "" {
		platforms = []string{*only}
	}
	if flag.NArg() != 1 || !regexp.MustCompile(`^v\d[\w.+-]*$`).MatchString(flag.Arg(0)) {
		fmt.Fprintln(os.Stderr, "give a version after any flags: go run ./internal/release v2.0.0")
		os.Exit(2)
	}
	if err := release(*out, flag.Arg(0), platforms); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(out, version string, platforms []string) error {
	manual, err := readFiles("README.md", "CHANGELOG.md", "docs", "examples", "presets")
	if err != nil {
		return fmt.Errorf("%w; run this from the root of the repository", err)
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "frob-release")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	overlay, err := buildEngine(scratch)
	if err != nil {
		return err
	}
	var sums []byte
	for _, platform := range platforms {
		system, processor, _ := strings.Cut(platform, "/")
		t := target{system, processor, version}
		built, err := t.build(scratch, overlay)
		if err != nil {
			return err
		}
		name, data, err := t.pack(slices.Concat(built, manual))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(out, name), data, 0o666); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
		fmt.Println(filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o666)
}

type file struct {
	name string
	data []byte
	mode fs.FileMode
}

// readFiles returns what is under some paths, but for the Go files of package presets.
func readFiles(roots ...string) (files []file, err error) {
	for _, root := range roots {
		err = errors.Join(err, fs.WalkDir(os.DirFS("."), root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || root == "presets" && filepath.Ext(path) == ".go" {
				return err
			}
			data, err := os.ReadFile(path)
			files = append(files, file{path, data, 0o644})
			return err
		}))
	}
	return files, err
}

type target struct{ system, processor, version string }

func (t target) goCommand(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+t.system, "GOARCH="+t.processor, "CGO_ENABLED=0")
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s for %s/%s: %w", args[0], t.system, t.processor, err)
	}
	return string(out), nil
}

// build returns the program, and the licences of the modules that are in it.
func (t target) build(scratch, overlay string) ([]file, error) {
	program := file{name: "frob", mode: 0o755}
	if t.system == "windows" {
		program.name += ".exe"
	}
	path := filepath.Join(scratch, program.name)
	linkerFlags := "-s -w -X frobworld/cmd/frob/cli.version=" + t.version
	_, err := t.goCommand("build", "-trimpath", "-buildvcs=false", "-overlay", overlay, "-ldflags", linkerFlags, "-o", path, "./cmd/frob")
	if err != nil {
		return nil, err
	}
	program.data, err = os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	notices, err := t.licences()
	return []file{program, {"THIRD-PARTY-LICENCES.txt", notices, 0o644}}, err
}

// licences are those of the Go modules in the program, and of the libraries of the web page.
func (t target) licences() ([]byte, error) {
	modules, err := t.goCommand("list", "-deps", "-f", sources.ModuleFormat, "./cmd/frob")
	if err != nil {
		return nil, err
	}
	ofModules, modulesErr := sources.Licences(modules)
	ofPage, pageErr := os.ReadFile("cmd/frob/page/libraries/LICENCES.txt")
	return slices.Concat(ofModules, ofPage), errors.Join(modulesErr, pageErr)
}

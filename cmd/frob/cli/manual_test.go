//go:build linux && !race

package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"frobworld/internal/testkit"
)

// prelude makes a window close after one run, at full speed.
const prelude = `set -euo pipefail
frob() { if [[ $1 == run ]]; then command frob "$@" --runs 1 --speed max; else command frob "$@"; fi; }
`

// TestTheManualsCommands runs each page's sh blocks, in order, in a folder of
// their own. It leaves out Go's commands, which .ci/run has, and the cluster's,
// which TestSlurm has. Pages other than the first two run only in CI.
func TestTheManualsCommands(t *testing.T) {
	startDisplay(t)
	root, _ := filepath.Abs("../../..")
	pages, _ := filepath.Glob(root + "/docs/*.md")
	if pages = append(pages, root+"/README.md"); !testkit.Thorough() {
		pages = []string{root + "/README.md", root + "/docs/lesson.md"}
	}
	blocks, foreign := regexp.MustCompile("(?ms)^```sh\n(.*?)^```"), regexp.MustCompile(`(?m)^(go|git|cd|sbatch) .*$`)
	for _, page := range pages {
		t.Run(filepath.Base(page), func(t *testing.T) {
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			script := ""
			for _, block := range blocks.FindAllStringSubmatch(string(text), -1) {
				if !strings.Contains(block[1], "sbatch") {
					script += foreign.ReplaceAllString(block[1], "")
				}
			}
			shell := exec.CommandContext(t.Context(), "bash", "-xc", prelude+script)
			shell.Dir = t.TempDir()
			for _, folder := range []string{"examples", "presets"} {
				if err := os.Symlink(filepath.Join(root, folder), filepath.Join(shell.Dir, folder)); err != nil {
					t.Fatal(err)
				}
			}
			if out, err := shell.CombinedOutput(); err != nil {
				t.Errorf("%v:\n%s", err, out[max(len(out)-2000, 0):])
			}
			checkLinks(t, page, string(text))
		})
	}
}

func checkLinks(t *testing.T, page, text string) {
	for _, link := range regexp.MustCompile(`\]\(([^):#]+)[#)]`).FindAllStringSubmatch(text, -1) {
		if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
			t.Error(err)
		}
	}
}

func TestAWorldFromAnotherModule(t *testing.T) {
	root, _ := filepath.Abs("../../..")
	shell := exec.CommandContext(t.Context(), "bash", "-euxc", `
		cp "$ROOT"/examples/embers/* "$ROOT"/go.sum .
		{ sed 's/^module .*/module mine/' "$ROOT"/go.mod; echo "require frobworld v0.0.0"; echo "replace frobworld => \"$ROOT\""; } > go.mod
		go build -o mine .
		./mine sweep -p embers --seeds 1:5 --vary FADE=0.1,0.6 --every 50 --out results
		./mine report results -o report.pdf
		./mine record -p embers --seed 2 -o run.gif
		./mine map -p embers --seed 2 --day 30 --save w.frob
		./mine batch --load w.frob | tee loaded | grep ,true,
		./mine batch -p embers --seeds 2:2 | cmp - loaded`)
	shell.Dir, shell.Env = t.TempDir(), append(os.Environ(), "ROOT="+root, "GOFLAGS=-buildvcs=false")
	if out, err := shell.CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, out)
	}
}

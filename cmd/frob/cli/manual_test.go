//go:build linux && !race

package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"frobworld/internal/testkit"
)

// prelude makes a window close after one run, at full speed. It writes a web page only in CI,
// since the first takes a minute, and never serves one, which would not end.
const prelude = `set -euo pipefail
frob() {
  if [[ $1 == run ]]; then
    command frob "$@" --runs 1 --speed max
  elif [[ $1 != web || ( -n ${FROB_CI-} && " $* " == *" -o "* ) ]]; then
    command frob "$@"
  fi
}
`

var (
	codeBlock    = regexp.MustCompile("(?ms)^```(sh|toml \\S+)\n(.*?)^```")
	otherProgram = regexp.MustCompile(`(?m)^(go|git|cd|sbatch) .*$`)
)

// scriptOf returns a page's sh blocks, in order. A toml block that is marked with a file's name writes that file.
// It leaves out Go's commands, which .ci/run has, and the cluster's, which TestSlurm has.
func scriptOf(page string) string {
	var script strings.Builder
	for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
		code := block[2]
		if file, isFile := strings.CutPrefix(block[1], "toml "); isFile {
			fmt.Fprintf(&script, "cat > %s <<'END'\n%sEND\n", file, code)
		} else if !strings.Contains(code, "sbatch") {
			code = strings.ReplaceAll(code, "go run ./cmd/frob ", "frob ")
			script.WriteString(otherProgram.ReplaceAllString(code, ""))
		}
	}
	return script.String()
}

// TestTheManualsCommands runs each page in a folder of its own. Outside CI it runs only the README and the concepts.
func TestTheManualsCommands(t *testing.T) {
	startDisplay(t)
	root, _ := filepath.Abs("../../..")
	pages := []string{root + "/README.md", root + "/docs/concepts.md"}
	if testkit.Thorough() {
		pages, _ = filepath.Glob(root + "/docs/*.md")
		pages = append(pages, root+"/README.md")
	}
	for _, page := range pages {
		t.Run(filepath.Base(page), func(t *testing.T) {
			shell := exec.CommandContext(t.Context(), "bash", "-xc", prelude+scriptOf(readFile(t, page)))
			shell.Dir = t.TempDir()
			for _, folder := range []string{"examples", "presets"} {
				if err := os.Symlink(filepath.Join(root, folder), filepath.Join(shell.Dir, folder)); err != nil {
					t.Fatal(err)
				}
			}
			out, err := shell.CombinedOutput()
			if err != nil {
				t.Fatalf("%v:\n%s", err, out[max(len(out)-2000, 0):])
			}
			if filepath.Base(page) == "course.md" {
				mustContain(t, string(out), "23 of 25", "12 of 25", "21 of 25", "mean period 8.56", "mean period 16.96")
				mustContain(t, readFile(t, shell.Dir+"/gradebook.csv"), "ada,50,consistent,,", "bo.csv,50,differs,no-rock-penalty,")
			}
		})
	}
}

func TestTheManualsLinks(t *testing.T) {
	pages, _ := filepath.Glob("../../../docs/*.md")
	pages = append(pages, "../../../README.md", "../../../CHANGELOG.md")
	links := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	for _, page := range pages {
		for _, link := range links.FindAllStringSubmatch(readFile(t, page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if link[2] != "" && !slices.Contains(anchorsOf(readFile(t, target)), link[2]) {
				t.Errorf("%s: %s has no heading %s", page, target, link[2])
			}
		}
	}
}

// anchorsOf returns the names by which links reach a page's headings.
func anchorsOf(page string) (anchors []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(page, -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(heading[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

func TestAWorldFromAnotherModule(t *testing.T) {
	testkit.Slow(t)
	root, _ := filepath.Abs("../../..")
	shell := exec.CommandContext(t.Context(), "bash", "-euxc", `
		cp "$ROOT"/examples/embers/* "$ROOT"/go.sum .
		{ sed 's/^module .*/module mine/' "$ROOT"/go.mod; echo "require frobworld v0.0.0"; echo "replace frobworld => \"$ROOT\""; } > go.mod
		go build -o mine .
		./mine sweep -p embers --seeds 1:5 --vary FADE=0.1,0.6 --every 50 --out results
		./mine report results -o report.pdf
		{ ./mine web -p embers -o page.html 2>&1 || echo "exit $?"; } | tr -d "\n" | grep "from another module.*exit 2"
		./mine record -p embers --seed 2 -o run.gif
		./mine map -p embers --seed 2 --day 30 --save w.frob
		./mine batch --load w.frob | tee loaded | grep ,true,
		./mine batch -p embers --seeds 2:2 | cmp - loaded`)
	shell.Dir, shell.Env = t.TempDir(), append(os.Environ(), "ROOT="+root, "GOFLAGS=-buildvcs=false")
	if out, err := shell.CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, out)
	}
}

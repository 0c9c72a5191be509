//go:build linux

package cli_test

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"frobworld/internal/testkit"
)

func TestWebServesWhatItWritesUntilCtrlC(t *testing.T) {
	testkit.Slow(t)
	path := filepath.Join(t.TempDir(), "page.html")
	succeeds(t, "web", "--preset", "course", "-o", path)
	hasOnly(t, filepath.Dir(path), "page.html")

	cmd, stdout, stderr := start(t, "web", "--preset", "course")
	address, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil || !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Fatalf("the address is %q (%v)", address, err)
	}
	response, err := http.Get(strings.TrimSpace(address))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	if served, err := io.ReadAll(response.Body); err != nil || string(served) != readFile(t, path) {
		t.Errorf("the page that is served differs from the file (%v)", err)
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); err != nil {
		t.Errorf("%v:\n%s", err, stderr)
	}
}

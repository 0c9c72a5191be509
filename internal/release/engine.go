package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// buildEngine builds the WebAssembly of `frob web`, which is the same for all platforms. It returns a file
// for `go build -overlay`, which has that embedded in place of the repository's empty file.
func buildEngine(scratch string) (overlay string, err error) {
	const webpage = "./cmd/frob/internal/webpage"
	engine := filepath.Join(scratch, "engine.zip")
	cmd := exec.Command("go", "run", webpage+"/prebuild", engine)
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("building the engine of the web page: %w", err)
	}
	replacements, err := json.Marshal(map[string]map[string]string{"Replace": {webpage + "/engine.zip": engine}})
	if err != nil {
		return "", err
	}
	overlay = filepath.Join(scratch, "overlay.json")
	return overlay, os.WriteFile(overlay, replacements, 0o666)
}

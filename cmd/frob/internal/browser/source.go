package browser

import (
	"os"
	"path/filepath"

	"frobworld/engine"
	"frobworld/internal/text/problem"
	"frobworld/params"
)

// A Source is a preset as the page holds it.
type Source struct {
	Name  string            `json:"name"`  // of its file, such as mine.toml; or that of a built-in preset, and then Text is not read
	Text  string            `json:"text"`  // TOML
	Files map[string]string `json:"files"` // what it extends and reads, by their paths from its folder
}

// presetFolder is the working folder of a worker. It holds the files of one source at a time.
var presetFolder = "/preset"

// load reads a source as the command line would, by writing its files and naming the first.
func (s *Session) load(source Source) (*params.Preset, error) {
	if !params.IsPath(source.Name) {
		return s.library.Catalog().Load(source.Name)
	}
	if err := enterEmptyFolder(presetFolder); err != nil {
		return nil, err
	}
	for name, text := range source.Files {
		if err := writeFile(name, text); err != nil {
			return nil, err
		}
	}
	if err := writeFile(source.Name, source.Text); err != nil {
		return nil, err
	}
	return s.library.Catalog().Load(source.Name)
}

// build returns the model of a source.
func (s *Session) build(source Source) (*engine.Model, error) {
	preset, err := s.load(source)
	if err != nil {
		return nil, err
	}
	return s.library.Build(preset)
}

func enterEmptyFolder(folder string) error {
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	return os.Chdir(folder)
}

func writeFile(name, text string) error {
	if !filepath.IsLocal(name) {
		return problem.Errorf(problem.Excerpt(name), "a preset's files must be in its own folder, or below it; move this one there")
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return os.WriteFile(name, []byte(text), 0o666)
}

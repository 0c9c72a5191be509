package webpage

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// code is what esbuild makes of the page's sources.
type code struct{ style, script, worker string }

// bundlePage puts glue, which is Go's wasm_exec.js, before the worker's own script.
func bundlePage(files fs.FS, glue []byte) (code, error) {
	style, styleErr := bundle(files, "styles/page.css", "")
	script, scriptErr := bundle(files, "src/main.ts", "")
	worker, workerErr := bundle(files, "src/engine/worker.ts", string(glue))
	return code{style: style, script: script, worker: worker}, errors.Join(styleErr, scriptErr, workerErr)
}

// bundle returns a script or a style sheet with all that it imports, fit to stand inside its HTML element.
func bundle(files fs.FS, entry, prelude string) (string, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints:       []string{entry},
		Plugins:           []api.Plugin{readingFrom(files)},
		Bundle:            true,
		Format:            api.FormatIIFE,
		Target:            api.ES2020,
		MinifyWhitespace:  true,
		MinifySyntax:      true,
		MinifyIdentifiers: true,
		TsconfigRaw:       `{"compilerOptions": {"target": "ES2020", "strict": true}}`,
	})
	if len(result.Errors) > 0 {
		messages := api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage})
		return "", fmt.Errorf("cannot bundle %s:\n%s", entry, strings.Join(messages, ""))
	}
	text := prelude + string(result.OutputFiles[0].Contents)
	for _, markup := range []string{"</script", "</style", "<!--"} {
		if strings.Contains(strings.ToLower(text), markup) {
			return "", fmt.Errorf("the bundle of %s has %s in it, which would break the page's HTML", entry, markup)
		}
	}
	return text, nil
}

// readingFrom makes esbuild read the given files, and not the disk.
func readingFrom(files fs.FS) api.Plugin {
	loaders := map[string]api.Loader{".ts": api.LoaderTS, ".js": api.LoaderJS, ".css": api.LoaderCSS}
	resolve := func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		if strings.HasPrefix(args.Path, "data:") {
			return api.OnResolveResult{Path: args.Path, External: true}, nil
		}
		name := path.Join(path.Dir(args.Importer), args.Path)
		for _, file := range []string{name, name + ".ts", name + ".js", strings.TrimSuffix(name, ".js") + ".ts"} {
			if info, err := fs.Stat(files, file); err == nil && !info.IsDir() {
				return api.OnResolveResult{Path: file, Namespace: "page"}, nil
			}
		}
		return api.OnResolveResult{}, fmt.Errorf("there is no %s in %s", name, pageFolder)
	}
	load := func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		data, err := fs.ReadFile(files, args.Path)
		return api.OnLoadResult{Contents: new(string(data)), Loader: loaders[path.Ext(args.Path)]}, err
	}
	return api.Plugin{Name: "page", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: ".*"}, resolve)
		build.OnLoad(api.OnLoadOptions{Filter: ".*"}, load)
	}}
}

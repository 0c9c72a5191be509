package cli

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"frobworld/internal/lab/presetimport"
	"frobworld/internal/text/read"
	"frobworld/internal/text/words"
	"frobworld/params"
)

func (a *app) presetImportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import FILE",
		Short: "Write a preset with the constants of a table, or of a Java or C file",
		Long: `Import takes the constants that FILE defines, and lays them over --preset. FILE is a
table of NAME = VALUE lines, as a specification prints it, or Java or C source.
Import lists the names that it ignored. A value of --set wins over the file's.`,
		Example: `  frob preset import table.txt -o mine.toml
  frob preset import Params.java --preset course -o mine.toml`,
		Args: takes(1, 1),
	}
	flags := a.addModelFlags(cmd)
	path := cmd.Flags().StringP("output", "o", "", "the preset `FILE` to write, which must be new (default: standard output)")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		imported, err := a.importConstants(flags, args[0])
		if err != nil {
			return err
		}
		if *path == "" {
			return a.stdout.print(imported.CommentedTOML())
		}
		return a.createPreset(*path, imported)
	}
	return cmd
}

func (a *app) importConstants(flags *modelFlags, path string) (*params.Preset, error) {
	base, err := a.lab.Preset(flags.choice())
	if err != nil {
		return nil, err
	}
	text, err := read.File(path, read.MaxFile, a.lab.Warn)
	if err != nil {
		return nil, err
	}
	imported, err := presetimport.Read(base, path, text)
	if err != nil {
		return nil, err
	}
	model, err := a.library.Build(imported.Preset)
	if err != nil {
		return nil, err
	}
	a.say("took %s from %s, over the preset %s", words.Count(int64(len(imported.Taken)), "value"), path, base.Source())
	if imported.Ignored != nil {
		a.say("ignored, since the preset has no such parameter: %s", strings.Join(imported.Ignored, ", "))
	}
	if imported.Kept != nil {
		a.say("not in the file, so left as in the preset: %s", strings.Join(imported.Kept, ", "))
	}
	a.sayEach("warning", model.Warnings)
	imported.Preset.Description = "The constants of " + filepath.Base(path)
	imported.Preset.Introduction = "" // it is about the preset that the constants replace
	return imported.Preset, nil
}

package cli

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/lang/f7"
	"frobworld/internal/lang/f7/picture"
	"frobworld/internal/text/outfile"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

// maxRandomLetters keeps a saved genome, with its line end, within read.MaxFile.
const maxRandomLetters = 1_000_000

type f7Flags struct {
	random, seed    *option[int64]
	classes         *option[[]*f7.Class]
	threshold       *option[f7.Threshold]
	path            string
	explain, genome bool
}

func (a *app) f7Command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "f7 [FILE]",
		Short: "Convert a Framsticks f7 genome to f0, or draw it",
		Long: `F7 reads a "messy" Framsticks genome from a FILE or standard input, and prints the
creature's parts, joints, neurons and connections as f0 text. Any string of the
letters A to Z is a genome. Case and white space do not count.

The neuron classes are N sigmoid, G tilt, T touch, S smell, * constant, | bend and
@ twist. --classes takes the symbols or the words.`,
		Example: `  frob f7 square.f7
  frob f7 square.f7 --explain
  frob f7 --random 1000 --seed 1 -o creature.png
  frob f7 --random 1000 --seed 1 --genome > creature.f7
  frob f7 creature.f7 --classes sigmoid,touch,bend --threshold off`,
		Args: takes(0, 1),
	}
	usual := f7.Defaults()
	f := &f7Flags{
		random: addNumber(cmd, "random", "make a genome of this many random letters", 0, 0, maxRandomLetters),
		seed:   addOption(cmd, "seed", "N", "the seed of --random (default: drawn at random)", 0, seeds.ParseSeed),
		classes: addOption(cmd, "classes", "LIST", "the active neuron classes, in order (default N,G,T,S,*,|,@)",
			usual.Classes, f7.ParseClasses),
		threshold: addOption(cmd, "threshold", "N", "how near a token must be to extend a record, or off (default 5940688)",
			usual.Threshold, f7.ParseThreshold),
	}
	cmd.Flags().StringVarP(&f.path, "output", "o", "",
		"the `FILE` to write: a picture if it ends in .svg or .png, text if in .f0, .gen or .txt")
	cmd.Flags().BoolVar(&f.explain, "explain", false, "show what each token became, as comments before the f0 text")
	cmd.Flags().BoolVar(&f.genome, "genome", false, "write the genome's letters in place of f0, to keep a random one")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if err := checkF7Flags(cmd, f, args); err != nil {
			return err
		}
		genome, err := a.chooseGenome(f, args)
		if err != nil {
			return err
		}
		if f.genome {
			return a.deliver(f.path, outfile.Text(genome.String()+"\n"), words.Count(int64(genome.Len()), "letter"))
		}
		return a.convertGenome(f, genome)
	}
	return cmd
}

func (f *f7Flags) extension() string { return strings.ToLower(filepath.Ext(f.path)) }

func checkF7Flags(cmd *cobra.Command, f *f7Flags, args []string) error {
	switch {
	case f.random.given && len(args) > 0:
		return usageError("a FILE and --random each give the genome; leave one out")
	case f.seed.given && !f.random.given:
		return usageError("--seed has no use without --random; leave it out, or add --random 1000")
	}
	extensions := []string{".svg", ".png", ".f0", ".gen", ".txt"}
	advice := "end the name in .svg or .png for a picture, or in .f0, .gen or .txt for f0 text; for the letters, add --genome"
	if f.genome {
		if err := refuseWith(cmd, "genome", "that converts nothing", "explain", "classes", "threshold"); err != nil {
			return err
		}
		extensions = []string{".f7", ".txt"}
		advice = "--genome writes letters; end the name in .f7 or .txt"
	}
	switch {
	case f.path == "":
		return nil
	case !slices.Contains(extensions, f.extension()):
		return problem.Errorf("-o "+f.path, "%s", advice)
	}
	return outfile.Check(f.path)
}

func (a *app) chooseGenome(f *f7Flags, args []string) (f7.Genome, error) {
	if f.random.given {
		if !f.seed.given {
			f.seed.value = seeds.Draw()
			a.say("seed drawn at random; repeat it with --seed %d", f.seed.value)
		}
		var generator engine.Rand
		generator.Seed(f.seed.value)
		return f7.Random(int(f.random.value), generator.Below), nil
	}
	name, text, err := a.readSource(args, "--random 1000, or a file (as an argument or with <) that holds letters from A to Z")
	if err != nil {
		return f7.Genome{}, err
	}
	genome, err := f7.Parse(name, text)
	if err == nil && genome.Len() == 0 {
		a.say("note: %s has no letters, so the genome is empty", name)
	}
	return genome, err
}

func (a *app) convertGenome(f *f7Flags, genome f7.Genome) error {
	options := f7.Options{Classes: f.classes.value, Threshold: f.threshold.value}
	model := f7.Convert(genome, options)
	explanation := ""
	if f.explain {
		explanation = f7.Explain(genome, options)
	}
	text := f7.Marker + explanation + model.F0()
	var draw func(io.Writer, *f7.Model) error
	switch f.extension() {
	case ".svg":
		draw = picture.SVG
	case ".png":
		draw = picture.PNG
	default:
		return a.deliver(f.path, outfile.Text(text), model.Summary())
	}
	err := a.deliver(f.path, func(out io.Writer) error { return draw(out, model) }, model.Summary())
	if err != nil || !f.explain {
		return err
	}
	return a.stdout.print(text) // a picture has no room for the explanation
}

// deliver writes to standard output if path is empty, or else to that file.
func (a *app) deliver(path string, write func(io.Writer) error, summary string) error {
	if path == "" {
		return write(a.stdout)
	}
	err := a.writeFile(path, write)
	if err == nil {
		a.say("wrote %s: %s", path, summary)
	}
	return err
}

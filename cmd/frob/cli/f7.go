package cli

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/lab/seeds"
	"frobworld/internal/lang/f7"
	"frobworld/internal/text/number"
	"frobworld/internal/text/outfile"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/table"
)

type f7Flags struct {
	random, seed, count *option[int64]
	classes             *option[[]*f7.Class]
	threshold           *option[f7.Threshold]
	format              *option[table.Format]
	path                string
	explain, genome     bool
	mutate, cross       bool
}

func (a *app) f7Command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "f7 [FILE...]",
		Short: "Convert Framsticks f7 genomes to f0, draw them or vary them",
		Long: `F7 reads a "messy" Framsticks genome from a FILE or standard input, and prints the
creature's parts, joints, neurons and connections as f0 text. Any string of the
letters A to Z is a genome. Case and white space do not count.

Given several genomes, it prints a row of figures for each. They may come from
several files, from a .gen file, or from a file in which each begins with /*7*/.
With --mutate or --cross, their children take their place.

The neuron classes are N sigmoid, G tilt, T touch, S smell, * constant, | bend and
@ twist. --classes takes the symbols or the words.`,
		Example: `  frob f7 square.f7
  frob f7 square.f7 --explain
  frob f7 --random 1000 --seed 1 -o creature.png
  frob f7 --random 1000 --seed 1 --genome > creature.f7
  frob f7 creature.f7 --classes sigmoid,touch,bend --threshold off
  frob f7 creature.f7 --mutate --count 20 --seed 1
  frob f7 mother.f7 father.f7 --cross --count 20 --genome | frob f7 -o children.gen`,
		Args: takes(0, math.MaxInt),
	}
	usual := f7.Defaults()
	f := &f7Flags{
		random: addNumber(cmd, "random", "make a genome of this many random letters", 0, 0, f7.MaxLetters),
		seed: addOption(cmd, "seed", "N", "the seed of --random, --mutate and --cross (default: drawn at random)",
			0, seeds.ParseSeed),
		count: addNumber(cmd, "count", "how many genomes --random, --mutate or --cross makes (default: one, or one for each parent)",
			1, 1, f7.MaxGenomes),
		classes: addOption(cmd, "classes", "LIST", "the active neuron classes, in order (default N,G,T,S,*,|,@)",
			usual.Classes, f7.ParseClasses),
		threshold: addOption(cmd, "threshold", "N", "how near a token must be to extend a record, or off (default 5940688)",
			usual.Threshold, f7.ParseThreshold),
		format: addFormat(cmd),
	}
	cmd.Flags().Lookup("format").Usage = "print a row of figures for each genome, as csv, tsv or jsonl (default: csv, if there are several)"
	cmd.Flags().StringVarP(&f.path, "output", "o", "",
		"the `FILE` to write: a picture if it ends in .svg or .png, text if in .f0 or .txt, a file for Framsticks if in .gen")
	cmd.Flags().BoolVar(&f.explain, "explain", false, "show what each token became, as comments before the f0 text")
	cmd.Flags().BoolVar(&f.genome, "genome", false, "write the letters in place of f0, to keep them or to pipe them into another call")
	cmd.Flags().BoolVar(&f.mutate, "mutate", false, "make one random change to each genome")
	cmd.Flags().BoolVar(&f.cross, "cross", false, "cross each genome with one of the others")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if err := checkF7Input(f, args); err != nil {
			return err
		}
		if err := checkF7Output(cmd, f); err != nil {
			return err
		}
		population, err := a.chooseGenomes(f, args)
		if err != nil {
			return err
		}
		return a.writeGenomes(f, population.Members)
	}
	return cmd
}

func (f *f7Flags) extension() string { return strings.ToLower(filepath.Ext(f.path)) }

func (f *f7Flags) options() f7.Options {
	return f7.Options{Classes: f.classes.value, Threshold: f.threshold.value}
}

func (f *f7Flags) breeds() bool { return f.mutate || f.cross }

func (f *f7Flags) usesChance() bool { return f.random.given || f.breeds() }

func checkF7Input(f *f7Flags, args []string) error {
	for i, arg := range args {
		_, statErr := os.Stat(arg)
		switch {
		case f.breeds() && statErr != nil && number.AllDigits(arg):
			return usageError("there is no file called %s; for that many children, write --count %[1]s", arg)
		case arg == "-" && slices.Contains(args[:i], "-"):
			return usageError("standard input can be read only once; leave out the second -")
		}
	}
	switch {
	case f.random.given && len(args) > 0:
		return usageError("a FILE and --random each give the genome; leave one out")
	case f.seed.given && !f.usesChance():
		return usageError("--seed has no use without --random, --mutate or --cross; leave it out, or add one of them")
	case f.count.given && !f.usesChance():
		return usageError("--count has no use without --random, --mutate or --cross; leave it out, or add one of them")
	}
	return nil
}

func checkF7Output(cmd *cobra.Command, f *f7Flags) error {
	extensions := []string{".svg", ".png", ".f0", ".gen", ".txt"}
	advice := "end the name in .svg or .png for a picture, or in .f0, .gen or .txt for f0 text; for the letters, add --genome"
	if f.genome {
		needless := []string{"explain", "classes", "threshold"}
		if f.cross || f.format.given {
			needless = []string{"explain"} // the others shape the sections and the figures
		}
		if err := refuseWith(cmd, "genome", "that converts nothing", needless...); err != nil {
			return err
		}
		extensions = []string{".f7", ".gen", ".txt"}
		advice = "--genome writes letters; end the name in .f7 or .txt, or in .gen to keep the names too"
	}
	if f.format.given {
		if err := refuseWith(cmd, "format", "that prints only rows", "explain"); err != nil {
			return err
		}
	}
	format, notRows := table.ParseFormat(strings.TrimPrefix(f.extension(), "."))
	switch {
	case f.path == "":
		return nil
	case notRows == nil:
		return problem.Errorf("-o "+f.path, "rows go to standard output; write --format %s > %s", format, f.path)
	case !slices.Contains(extensions, f.extension()):
		return problem.Errorf("-o "+f.path, "%s", advice)
	}
	return outfile.Check(f.path)
}

// chooseGenomes returns the genomes that were read or drawn, or else their children.
func (a *app) chooseGenomes(f *f7Flags, args []string) (*f7.Population, error) {
	var generator engine.Rand
	breeder := &f7.Breeder{Below: generator.Below, Options: f.options(), Cross: f.cross, Mutate: f.mutate}
	if f.random.given {
		generator.Seed(a.chooseF7Seed(f))
		return drawGenomes(f, breeder)
	}
	parents, err := a.readGenomes(args)
	if err != nil || !f.breeds() {
		return parents, err
	}
	if f.cross && len(parents.Members) < 2 {
		return nil, usageError("--cross needs two genomes or more, and there is one; give another file, or begin each genome with /*7*/")
	}
	generator.Seed(a.chooseF7Seed(f))
	return breedGenomes(f, breeder, parents.Members)
}

func (a *app) chooseF7Seed(f *f7Flags) int64 {
	if f.seed.given {
		return f.seed.value
	}
	seed := seeds.Draw()
	a.say("seed drawn at random; repeat it with --seed %d", seed)
	return seed
}

// drawGenomes makes random genomes. If it is their children that are wanted, it makes as few as those need.
func drawGenomes(f *f7Flags, breeder *f7.Breeder) (*f7.Population, error) {
	count := int(f.count.value)
	switch {
	case f.cross:
		count = 2
	case f.mutate:
		count = 1
	}
	founders, err := breeder.Founders(count, int(f.random.value))
	if err != nil || !f.breeds() {
		return founders, err
	}
	return breedGenomes(f, breeder, founders.Members)
}

func breedGenomes(f *f7Flags, breeder *f7.Breeder, parents []*f7.Member) (*f7.Population, error) {
	if f.count.given {
		return breeder.Breed(parents, int(f.count.value))
	}
	return breeder.Breed(parents, len(parents))
}

// readGenomes reads each file, or standard input if there is none.
func (a *app) readGenomes(files []string) (*f7.Population, error) {
	const advice = "--random 1000, or a file (as an argument or with <) that holds letters from A to Z"
	sources := slices.Collect(slices.Chunk(files, 1))
	if len(files) == 0 {
		sources = [][]string{nil}
	}
	population := &f7.Population{}
	for _, source := range sources {
		name, text, err := a.readSource(source, f7.MaxFile, advice)
		if err != nil {
			return nil, err
		}
		before := len(population.Members)
		err = population.Read(name, text)
		if err != nil {
			return nil, err
		}
		added := population.Members[before:]
		if len(added) == 1 && added[0].Len() == 0 {
			a.say("note: %s has no letters, so the genome is empty", name)
		}
	}
	return population, nil
}

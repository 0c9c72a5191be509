package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/draw/paint"
	"frobworld/internal/draw/tree"
	"frobworld/internal/run"
	"frobworld/internal/run/lineage"
	"frobworld/internal/text/number"
	"frobworld/internal/text/words"
)

func (a *app) treeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tree -o FILE",
		Short: "Save a run's family tree as a picture, as Newick or as CSV",
		Long: `Tree plays a run and writes the family tree of the living and their ancestors, or
with --lineage=all of everyone. A run that died out shows its dead instead.

The end of the file's name picks the form: .svg or .png for a figure, .nwk for
Newick by first parents, with branch lengths in days, or .csv for the phylogeny
format of the ALife Data Standards, with both parents and the cause of death.`,
		Example: `  frob tree --preset course --seed 1 -o tree.svg
  frob tree --preset course --seed 1 --day 5000 --lineage=all --colour family -o all.png
  frob tree --from results --run 3 -o tree.nwk`,
		Args: takes(0, 0),
	}
	const (
		colourHelp  = "the `TRAIT` at birth to colour by, or age, family or cause_of_death (default: the first that varies)"
		lineageHelp = "whom the tree has: living, with their ancestors, or all (default living)"
	)
	flags := a.addRunFlags(cmd)
	path := cmd.Flags().StringP("output", "o", "", "the `FILE` to write, ending in .svg, .png, .nwk or .csv")
	colour := cmd.Flags().String("colour", "", colourHelp)
	day := addNumber(cmd, "day", "stop just before this day (default: at the end)", math.MaxInt64, 0, number.LastDay)
	mode := addOption(cmd, "lineage", "MODE", lineageHelp, lineage.Living, parseTreeMode)
	cmd.RunE = func(*cobra.Command, []string) error {
		job := &treeJob{app: a, kind: strings.ToLower(filepath.Ext(*path)), mode: mode.value, day: day}
		switch {
		case !slices.Contains([]string{".svg", ".png", ".nwk", ".csv"}, job.kind):
			return usageError("give -o FILE, ending in .svg or .png for a picture, .nwk for Newick or .csv for a table")
		case *colour != "" && (job.kind == ".nwk" || job.kind == ".csv"):
			return usageError("--colour is for a picture; leave it out, or give -o a name that ends in .svg or .png")
		}
		if err := job.start(flags, *colour); err != nil {
			return err
		}
		if err := a.writeFile(*path, job.write); err != nil {
			return err
		}
		a.say("wrote %s: %s", *path, job.contents)
		return job.run.Failure()
	}
	return cmd
}

func parseTreeMode(text string) (lineage.Mode, error) {
	mode, err := lineage.ParseMode(text)
	if err == nil && mode == lineage.Off {
		return mode, errors.New("a tree needs a lineage; give living or all")
	}
	return mode, err
}

// A treeJob is one use of the command.
type treeJob struct {
	*app
	kind string // the extension of the file
	mode lineage.Mode
	day  *option[int64]

	run       *run.Run
	chronicle *lineage.Chronicle
	traits    []lineage.Trait // those that may colour the picture
	title     string
	progress  *progress

	loaded   bool
	stored   lineage.Mode // of a loaded world
	savedOn  int64
	contents string // what was written, in words
}

func (j *treeJob) start(flags *runFlags, colour string) (err error) {
	j.run, err = j.startRun(flags, j.day)
	if err != nil {
		return err
	}
	j.title = treeTitle(j.run, flags)
	j.loaded = flags.load.given
	j.savedOn = j.run.Status.Day
	_, j.stored = j.run.Keeps()
	j.chronicle, err = j.run.KeepChronicle(j.mode, j.loaded)
	if err != nil {
		return err
	}
	j.traits = lineage.Traits(j.run.Model, j.chronicle.Columns())
	if colour == "" {
		return nil
	}
	return j.chooseTrait(colour)
}

// chooseTrait takes the name of a trait, or that of its column in the CSV.
func (j *treeJob) chooseTrait(name string) error {
	var described []engine.Trait
	for _, trait := range j.traits {
		if strings.EqualFold(trait.Column, name) {
			name = trait.Label
		}
		described = append(described, trait.Trait)
	}
	chosen, err := findTrait(described, name)
	if err == nil {
		j.traits = j.traits[chosen : chosen+1]
		return nil
	}
	if _, unknown := findTrait(j.run.Model.Traits, name); unknown != nil {
		return err
	}
	var labels []string
	for _, trait := range described {
		labels = append(labels, `"`+trait.Label+`"`)
	}
	return usageError("--colour %s: a family tree does not record that trait; it has %s", name, words.List(labels, "and"))
}

// Due makes the job a [run.Observer], which needs no day in particular.
func (j *treeJob) Due(int64) int64 { return run.Never }

// Observe shows the progress, and stops the run before its tree outgrows the memory.
func (j *treeJob) Observe(r *run.Run) error {
	j.progress.show(r.Status.Day)
	if j.chronicle.Memory() <= run.Memory() {
		return nil
	}
	const message = "on day %d the tree outgrows the %d MB that this process may have; name an earlier --day"
	return fmt.Errorf(message, r.Status.Day, run.Memory()/1e6)
}

func (j *treeJob) play() (*lineage.Pedigree, error) {
	j.progress = j.newDayProgress(min(j.day.value, j.run.Model.Days))
	j.run.Watch(j)
	err := j.run.Play(interruptible(), j.day.value)
	j.progress.clear()
	if err != nil {
		return nil, err
	}
	pedigree := j.chronicle.Finish(j.run.Status.Day)
	switch {
	case pedigree.Len() > 0:
		return pedigree, nil
	case j.loaded:
		return nil, usageError("nobody is alive in the saved world, and it holds none of the dead; %s", j.wayToWholeTree())
	}
	return nil, cmp.Or(j.run.Failure(), usageError("nobody lived in this run, so it has no tree; use a preset with founders"))
}

func (j *treeJob) write(out io.Writer) error {
	pedigree, err := j.play()
	if err != nil {
		return err
	}
	j.noteEarlyEnd(j.run.Status, j.day)
	if pedigree.Living() == 0 && j.mode == lineage.Living {
		j.say("note: the population died out on day %d, so the tree has its dead; --day stops sooner", pedigree.Day)
	}
	gaps := j.gaps(pedigree)
	if gaps != "" {
		j.say("note: %s; %s", gaps, j.wayToWholeTree())
	}
	if j.kind == ".csv" {
		j.contents = describeTree(pedigree)
		return pedigree.WriteCSV(out)
	}
	firstParents := pedigree.ByFirstParents()
	j.contents = describeTree(firstParents)
	if pedigree.HasSecondParents() {
		j.contents += ", by first parents"
	}
	if j.kind == ".nwk" {
		return firstParents.WriteNewick(out)
	}
	trait := firstParents.FirstVarying(j.traits)
	figure := &tree.Figure{
		Title:      j.title,
		Caption:    "The tree has " + j.contents + ".",
		Day:        firstParents.Day,
		Trait:      trait.Trait,
		Creatures:  firstParents.Members(trait),
		WholeLives: firstParents.Scope != lineage.Ancestors,
	}
	if gaps != "" {
		figure.Caption += " Note that " + gaps + "."
	}
	if j.kind == ".png" {
		return figure.PNG(out)
	}
	return figure.SVG(out)
}

// gaps says what the file lacks because a saved world could not tell it, if anything.
func (j *treeJob) gaps(pedigree *lineage.Pedigree) string {
	day := paint.Commas(j.savedOn)
	showsCauses := j.kind == ".csv" || j.traits[0].Label == lineage.CauseOfDeath
	switch {
	case !j.loaded:
		return ""
	case j.stored == lineage.Off:
		return "the saved world has no lineage, so those alive on day " + day + " stand as founders, and nothing is known of their ancestors"
	case j.savedOn == 0:
		return ""
	case j.stored == lineage.Living && pedigree.Scope != lineage.Ancestors:
		return "before day " + day + " the saved world has only the ancestors of those then alive, and no causes of death"
	case showsCauses:
		return "the saved world has no causes of death from before day " + day
	}
	return ""
}

func (j *treeJob) wayToWholeTree() string {
	if j.run.Altered {
		return "the run was imported, steered or changed, so its seed cannot bring back more"
	}
	return fmt.Sprintf("its preset with --seed %d, in place of --load, gives the whole tree", j.run.Seed)
}

func treeTitle(r *run.Run, flags *runFlags) string {
	preset := r.Model.Preset
	name := filepath.Base(preset.Name)
	if flags.from != "" {
		name = fmt.Sprintf("run %d of %s", flags.run.value, filepath.Base(flags.from))
	}
	title := fmt.Sprintf("Family tree of %s (%s), seed %d", name, preset.Schema.World, r.Seed)
	if len(preset.Overrides) > 0 {
		title += ", with " + strings.Join(preset.Overrides, ", ")
	}
	if r.Altered {
		title += ", changed as it ran"
	}
	return title
}

func describeTree(p *lineage.Pedigree) string {
	day := paint.Commas(p.Day)
	living := paint.Commas(int64(p.Living()))
	dead := paint.Commas(int64(p.Len() - p.Living()))
	switch {
	case p.Living() == p.Len():
		return fmt.Sprintf("the %s alive on day %s", living, day)
	case p.Scope == lineage.Ancestors:
		return fmt.Sprintf("the %s alive on day %s and their ancestors, %s in all", living, day, paint.Commas(int64(p.Len())))
	case p.Scope == lineage.LastToDie:
		last := paint.Commas(lineage.LastDeaths)
		return fmt.Sprintf("the last %s to die and their ancestors, %s in all, with none left on day %s", last, dead, day)
	case p.Living() == 0:
		return fmt.Sprintf("%s dead, with none left on day %s", dead, day)
	}
	return fmt.Sprintf("the %s alive on day %s and %s dead", living, day, dead)
}

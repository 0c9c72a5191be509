package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/analysis/summary"
	"frobworld/internal/lab"
	"frobworld/internal/lab/plan"
	"frobworld/internal/run/lineage"
	"frobworld/internal/text/table"
	"frobworld/internal/text/words"
)

// experimentFlags are what batch and sweep have in common.
type experimentFlags struct {
	cmd         *cobra.Command
	model       *modelFlags
	seeds       *seedFlags
	format      *option[table.Format]
	jobs, every *option[int64]
	lineage     *option[lineage.Mode]
	shard       *option[share]
	exports     []string
	out, from   string
}

func (a *app) addExperimentFlags(cmd *cobra.Command) *experimentFlags {
	const (
		everyHelp   = "every N days, write a row of series.csv, and any census or programs that --export names"
		exportHelp  = "write the export `NAME`, such as census, for each run; repeatable"
		lineageHelp = "write each run's family tree; it has the living and their ancestors, or with =all everyone"
	)
	f := &experimentFlags{
		cmd:     cmd,
		model:   a.addModelFlags(cmd),
		seeds:   addSeedFlags(cmd),
		format:  addFormat(cmd),
		jobs:    addJobs(cmd),
		every:   addNumber(cmd, "every", everyHelp, 0, 1, engine.Length().Max),
		lineage: addOption(cmd, "lineage", "MODE", lineageHelp, lineage.Off, lineage.ParseMode),
		shard:   addOption(cmd, "shard", "I/N|slurm", "do only share I of N, counting from 0, or the share of this Slurm task", share{}, parseShare),
	}
	cmd.Flags().Lookup("lineage").NoOptDefVal = string(lineage.Living)
	cmd.Flags().StringArrayVar(&f.exports, "export", nil, exportHelp)
	cmd.Flags().StringVar(&f.out, "out", "", "keep the results in the output folder `DIR`; the same command again resumes")
	cmd.Flags().StringVar(&f.from, "from", "", "repeat the experiment of the output folder `DIR`")
	return f
}

// A share is the value of --shard: a shard, or a task of a Slurm job array.
type share struct {
	shard plan.Shard
	task  *plan.Task
}

func parseShare(text string) (s share, err error) {
	if strings.EqualFold(text, "slurm") {
		s.task, err = plan.SlurmTask(os.Getenv)
	} else {
		s.shard, err = plan.ParseShard(text)
	}
	return s, err
}

// requestOf describes the work that the flags and a seed file, if there is one, ask for.
func (a *app) requestOf(f *experimentFlags, seedFile string) (lab.Request, error) {
	request := lab.Request{
		Preset:  f.model.choice(),
		Every:   f.every.value,
		Lineage: f.lineage.ifGiven(),
		Exports: f.exports,
		From:    f.from,
		Out:     f.out,
		Format:  f.format.value,
		Shard:   f.shard.value.shard,
		Task:    f.shard.value.task,
		Jobs:    int(f.jobs.value),
	}
	if f.from != "" {
		return request, refuseWithFrom(f.cmd, seedFile)
	}
	var err error
	request.Seeds, err = a.seedChoice(f.seeds, seedFile)
	return request, err
}

func refuseWithFrom(cmd *cobra.Command, file string) error {
	const because = "the folder says what to run"
	if file != "" {
		return usageError("%s cannot go with --from, since %s; leave one out", file, because)
	}
	return refuseWith(cmd, "from", because, "preset", "set", "vary", "sample", "each",
		"runs", "seed", "seeds", "every", "lineage", "export")
}

// runExperiment has the lab do the work, and ends with its summary.
func (a *app) runExperiment(request lab.Request) error {
	experiment, err := a.lab.Prepare(request)
	if err != nil {
		return err
	}
	chosen, err := summary.Choose(experiment.Plan.First, request.Metrics)
	if err != nil {
		return err
	}
	ctx := interruptible()
	answers := summary.New(experiment.Plan, chosen...)
	progress := a.newProgress(experiment.Size())
	err = experiment.Run(ctx, lab.Output{Rows: progress, Outcome: answers.Add, Progress: progress.show})
	progress.clear()
	if err != nil {
		return err
	}
	if experiment.Shard().Count > 0 {
		a.say("shard %s alone:", experiment.Shard())
	}
	a.say("%s", answers)
	if experiment.Dir() != "" {
		a.say("the results are in %s", experiment.Dir())
	}
	return failedRuns(answers.Failed)
}

func failedRuns(failed int64) error {
	if failed > 0 {
		return fmt.Errorf("%s ended with an error; mend the rule, and try it with `frob preset check`", words.Count(failed, "run"))
	}
	return nil
}

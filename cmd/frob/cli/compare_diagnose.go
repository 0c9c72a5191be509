package cli

import (
	"github.com/spf13/cobra"

	"frobworld/engine"
	"frobworld/internal/analysis/compare"
	"frobworld/internal/analysis/diagnose"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/read"
)

// diagnosisFlags are --diagnose and the flags that serve it.
type diagnosisFlags struct {
	cmd      *cobra.Command
	wanted   bool
	mistakes *option[string]
	model    *modelFlags
}

func (a *app) addDiagnosisFlags(cmd *cobra.Command) *diagnosisFlags {
	f := &diagnosisFlags{cmd: cmd, model: a.addModelFlags(cmd)}
	cmd.Flags().BoolVar(&f.wanted, "diagnose", false, "simulate typical mistakes, and rank them for each B that differs")
	f.mistakes = addPath(cmd, "mistakes", "for --diagnose, your own mistakes, in the form that frob preset mistakes prints")
	cmd.Flags().Lookup("preset").Usage = "for --diagnose, the preset that made A, if A is a file"
	cmd.Flags().Lookup("set").Usage = "for --diagnose, a `NAME=VALUE` on top of that preset; repeatable"
	return f
}

// diagnose gives a diagnosis to each comparison that differs, if that is asked for.
func (a *app) diagnose(f *diagnosisFlags, all []compare.Comparison) error {
	if !f.wanted {
		return f.refuseUnused()
	}
	model, err := a.referenceModel(f, all[0].Reference)
	if err != nil {
		return err
	}
	own, err := a.ownMistakes(f.mistakes.value)
	if err != nil {
		return err
	}
	world := model.Preset.Schema.World
	mistakes, err := diagnose.For(world, own)
	if err != nil {
		return err
	}
	if mistakes == nil {
		a.say("note: no causes are named, since there are no built-in mistakes for the world %s; give your own with --mistakes", world)
		return nil
	}
	bar := &progress{}
	defer func() { bar.clear() }()
	class := diagnose.Class{Library: a.library, Model: model, Runs: diagnose.Runs}
	class.Note = func(text string) {
		bar.clear()
		a.say("note: %s", text)
	}
	class.Progress = func(done, runs int64) {
		if bar.bar == nil {
			bar = a.newProgress(runs)
		}
		bar.show(done)
	}
	if err := class.Admit(mistakes); err != nil {
		return err
	}
	return class.Diagnose(interruptible(), all)
}

// refuseUnused refuses the flags that mean nothing without --diagnose.
func (f *diagnosisFlags) refuseUnused() error {
	for _, name := range []string{"mistakes", "preset", "set"} {
		if f.cmd.Flags().Changed(name) {
			return usageError("--%s serves only --diagnose; add that, or leave --%s out", name, name)
		}
	}
	return nil
}

// referenceModel returns the rules behind the reference. A folder knows them, and a file needs the flags.
func (a *app) referenceModel(f *diagnosisFlags, reference *compare.Sample) (*engine.Model, error) {
	isNamed := f.cmd.Flags().Changed("preset") || f.cmd.Flags().Changed("set")
	if !isNamed && reference.Model == nil {
		const message = "a file does not say which rules made it, and --diagnose needs them; name them, as in --preset course"
		return nil, problem.Errorf(reference.Name, message)
	}
	if !isNamed {
		return reference.Model, nil
	}
	model, err := a.lab.Model(f.model.choice())
	if err == nil && reference.Model != nil && !diagnose.SameRules(model, reference.Model) {
		return nil, problem.Errorf(reference.Name, "this folder was made by other rules than --preset and --set give; leave those out")
	}
	return model, err
}

// ownMistakes reads the file of --mistakes, or returns nil if there is none.
func (a *app) ownMistakes(path string) (*diagnose.Library, error) {
	if path == "" {
		return nil, nil
	}
	text, err := read.File(path, read.MaxFile, a.lab.Warn)
	if err != nil {
		return nil, err
	}
	a.lab.Guard().Protect("the file of mistakes", path)
	return diagnose.Parse(path, text)
}

func (a *app) presetMistakesCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "mistakes",
		Short:   "Print the typical mistakes that compare --diagnose tries",
		Example: "  frob preset mistakes",
		Args:    takes(0, 0),
		RunE:    func(*cobra.Command, []string) error { return a.stdout.print(diagnose.Builtin) },
	}
}

package lab

import (
	"cmp"
	"slices"
	"strings"

	"frobworld/internal/lab/folder"
	"frobworld/internal/lab/plan"
	"frobworld/internal/run/lineage"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/table"
	"frobworld/params"
)

// Prepare checks a request, and works out its plan. Nothing is run yet, but the file of
// a save is claimed, and only [Experiment.Run] releases it.
func (l *Lab) Prepare(request Request) (*Experiment, error) {
	e := &Experiment{lab: l, out: request.Out, format: cmp.Or(request.Format, table.CSV), shard: request.Shard}
	if request.Task != nil {
		if err := e.takeTask(request.Task); err != nil {
			return nil, err
		}
	}
	var err error
	switch {
	case request.From != "":
		err = e.planFromFolder(request.From)
	case request.Load != "":
		err = e.planFromSave(&request)
	default:
		err = e.planFromPreset(&request)
	}
	if err != nil {
		return nil, err
	}
	isSingle := request.Load != "" || request.Save.Path != ""
	if err := e.checkDestination(isSingle); err != nil {
		return nil, err
	}
	l.announce(e.Plan.Preset, e.Plan.Warnings)
	e.jobs, err = e.settleJobs(int64(request.Jobs))
	if err != nil {
		return nil, err
	}
	if isSingle {
		return e, e.makeSingle(request.Save)
	}
	return e, nil
}

func (e *Experiment) planFromPreset(request *Request) error {
	preset, err := e.lab.loadPreset(request.Preset)
	if err != nil {
		return err
	}
	if request.letFlagsWin(preset) {
		return e.planFromPreset(request)
	}
	design := plan.Design{Preset: preset, Every: request.Every, Lineage: request.lineage(), Exports: request.exports()}
	design.Axes, err = axesOf(preset, request.Vary)
	if err != nil {
		return err
	}
	if request.Seeds.isGiven() {
		design.Seeds, err = request.Seeds.sequence()
		if err != nil {
			return err
		}
	}
	if err := e.adopt(design); err != nil {
		return err
	}
	if request.Seeds.isGiven() {
		return nil
	}
	// Asking may wait for input, so it comes after all else has been checked.
	asked, err := request.Seeds.sequence()
	if err != nil {
		return err
	}
	return e.Plan.UseSeeds(asked)
}

func (e *Experiment) adopt(design plan.Design) (err error) {
	e.Plan, err = plan.New(e.lab.Library, design)
	if err != nil {
		return err
	}
	for _, axis := range design.Axes {
		e.lab.Guard().Protect("a file that the sweep reads", axis.Files...)
	}
	e.source = folder.SourceOf(&design)
	e.columns = folder.AllColumns(e.Plan)
	return nil
}

// axesOf lets a flag's axis replace that of the same name in an experiment file.
func axesOf(preset *params.Preset, entries []plan.Entry) ([]plan.Axis, error) {
	var axes []plan.Axis
	inFile := map[string]int{}
	for _, entry := range entries {
		axis, err := entry.Axis(preset)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(preset.Overrides, func(set string) bool { return strings.HasPrefix(set, axis.Name+"=") }) {
			return nil, problem.Errorf(entry.Where, "%s is both set and varied; leave one out", axis.Name)
		}
		at, replaces := inFile[axis.Name]
		if replaces && entry.File == "" {
			axes[at] = axis
			delete(inFile, axis.Name)
			continue
		}
		if entry.File != "" {
			inFile[axis.Name] = len(axes)
		}
		axes = append(axes, axis)
	}
	return axes, nil
}

// planFromFolder repeats a folder's experiment, in the columns that it has.
func (e *Experiment) planFromFolder(dir string) error {
	stored, err := e.lab.repeatable(dir)
	if err != nil {
		return err
	}
	e.Plan = stored.Plan
	e.source = stored.Manifest.Source
	e.columns = stored.Columns
	return nil
}

// repeatable returns a folder, if doing its plan again would give the same runs.
func (l *Lab) repeatable(dir string) (*folder.Folder, error) {
	stored, err := folder.LoadPlan(l.Library, dir, l.Warn)
	if err != nil {
		return nil, err
	}
	stored.Protect(l.Guard())
	if stored.Plan.Altered {
		const advice = "--load the saved world that it came from"
		return nil, problem.Errorf(dir, "this run was steered or its rules changed partway, so the folder cannot repeat it; %s", advice)
	}
	return stored, nil
}

func (e *Experiment) checkDestination(isSingle bool) error {
	keepsMore := e.Plan.Every > 0 || e.Plan.Lineage != lineage.Off // which a saved world can hold
	switch {
	case isSingle && e.Plan.Runs() != 1:
		return usageError("--save keeps one run, not %d; give --seed N alone, or use --out DIR, which resumes a whole batch", e.Plan.Runs())
	case e.out == "" && (keepsMore && !isSingle || len(e.Plan.Exports) > 0):
		return usageError("a series (--every), a lineage and exports are files; add --out DIR")
	case e.out != "" && e.format != table.CSV:
		return usageError("--out always writes CSV; leave out --format")
	case e.shard.Count > 0 && e.Plan.Undrawn():
		return usageError("all shards must have the same seeds; add --seed N, or use --seeds LO:HI")
	}
	return nil
}

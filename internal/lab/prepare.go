package lab

import (
	"cmp"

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
	preset, err := e.lab.Preset(request.Preset)
	if err != nil {
		return err
	}
	if request.letFlagsWin(preset) {
		return e.planFromPreset(request)
	}
	design := plan.Design{Preset: preset, Every: request.Every, Lineage: request.lineage(), Exports: request.exports()}
	design.Axes, design.Layout, err = e.lab.pointsOf(preset, request)
	if err != nil {
		return err
	}
	design.Preset, err = withVariedProfiles(preset, design.Axes)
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

// withVariedProfiles names the first of each profile that a sweep varies. The copy of
// the preset in a folder then says which values were chosen, and which are left to a profile.
func withVariedProfiles(preset *params.Preset, axes []plan.Axis) (*params.Preset, error) {
	for _, axis := range axes {
		param, err := preset.Lookup(axis.Name)
		if err != nil || param.Profiles == nil {
			continue
		}
		named, err := preset.WithFrom("--vary", axis.Name+"="+axis.Values[0])
		if err != nil {
			return nil, err
		}
		named.Overrides = preset.Overrides
		preset = named
	}
	return preset, nil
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
		return nil, problem.Errorf(dir, "this run was imported, steered or changed partway, so the folder cannot repeat it; %s", advice)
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

package lab

import (
	"frobworld/internal/lab/folder"
	"frobworld/internal/lab/plan"
	"frobworld/internal/text/problem"
	"frobworld/internal/text/words"
)

// takeTask finds the shard of a Slurm task. If the folder has shards already, a
// smaller array is there to redo some of them, and not to share the runs out anew.
func (e *Experiment) takeTask(task *plan.Task) error {
	submitted, unevenErr := task.Array()
	earlier, count := folder.Sharing(e.lab.Library, e.out)
	switch {
	case count == 0 || unevenErr == nil && count == submitted.Count:
		if unevenErr != nil {
			return problem.Errorf("--shard slurm", "%w", unevenErr)
		}
		if count == 0 && submitted.Count == 1 {
			e.lab.Warn("the job array has only one task, and no shards are there yet, so this task does the whole experiment")
		}
		return e.takeTaskOf(submitted, task)
	case earlier == nil:
		const message = "this folder has an experiment in %s, and the job array has %s; " +
			"to redo one, give it --shard I/%d, counting from 0, or submit the whole array again"
		return problem.Errorf(e.out, message, words.Count(count, "shard"), words.Count(task.Count, "task"), count)
	}
	_, firstErr := earlier.Shard(task.First)
	ownErr := e.takeTaskOf(*earlier, task)
	if task.Count > count || firstErr != nil || ownErr != nil {
		const message = "this folder was shared out among the tasks of --array=%s; submit those or some of them, or use another --out"
		return problem.Errorf(e.out, message, earlier)
	}
	e.lab.sayf("task %d of --array=%s is shard %s", task.ID, earlier, e.shard)
	return nil
}

func (e *Experiment) takeTaskOf(array plan.Array, task *plan.Task) (err error) {
	e.array = &array
	e.shard, err = array.Shard(task.ID)
	if err != nil {
		return problem.Errorf("--shard slurm", "%w", err)
	}
	return nil
}

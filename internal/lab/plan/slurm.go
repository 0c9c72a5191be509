package plan

import (
	"errors"
	"fmt"
	"strconv"
)

// A Task is one task of a Slurm job array, as its environment describes it.
type Task struct {
	ID, First, Last, Count int64
	step                   int64 // as stated, which some versions of Slurm always give as 1
}

// SlurmTask reads the present task from the environment.
func SlurmTask(getenv func(string) string) (*Task, error) {
	t := &Task{}
	t.step, _ = strconv.ParseInt(getenv("SLURM_ARRAY_TASK_STEP"), 10, 64)
	targets := []*int64{&t.ID, &t.First, &t.Last, &t.Count}
	for i, name := range []string{"ID", "MIN", "MAX", "COUNT"} {
		value, err := strconv.ParseInt(getenv("SLURM_ARRAY_TASK_"+name), 10, 32)
		if err != nil {
			return nil, fmt.Errorf("SLURM_ARRAY_TASK_%s is not set to a number; submit the job with sbatch --array, or write I/N", name)
		}
		*targets[i] = value
	}
	return t, nil
}

// An Array is the evenly spaced tasks among which an experiment is shared out.
type Array struct {
	First int64 `toml:"first"`
	Step  int64 `toml:"step"`
	Count int64 `toml:"count"`
}

var errUneven = errors.New("the tasks of the job array are not evenly spaced; use --array=FIRST-LAST or FIRST-LAST:STEP, or write I/N")

// Array returns the array that the task was submitted in.
func (t *Task) Array() (Array, error) {
	span := t.Last - t.First
	gaps := t.Count - 1
	step := max(span/max(gaps, 1), 1)
	if t.step > 1 {
		step = t.step
	}
	if gaps < 0 || span/step != gaps {
		return Array{}, errUneven
	}
	return Array{First: t.First, Step: step, Count: t.Count}, nil
}

// Shard numbers the array's tasks from 0.
func (a Array) Shard(id int64) (Shard, error) {
	offset := id - a.First
	if a.Step < 1 || offset < 0 || offset%a.Step != 0 || offset/a.Step >= a.Count {
		return Shard{}, errUneven
	}
	return newShard(offset/a.Step, a.Count)
}

// String writes the array as sbatch takes it.
func (a Array) String() string {
	text := fmt.Sprintf("%d-%d", a.First, a.First+(a.Count-1)*a.Step)
	if a.Step > 1 {
		text += fmt.Sprint(":", a.Step)
	}
	return text
}
